package integration_test

import (
	"fmt"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/optjob/optjob/api/v1alpha1"
)

func deadline(d time.Duration) func(*jobSpec) {
	return func(s *jobSpec) { s.ActiveDeadlineSeconds = new(int64(d.Seconds())) }
}

func expectReopened(j *job) {
	GinkgoHelper()
	Expect(j.state()).To(Equal("Running"))
	Expect(j.Status.CompletionTime).To(BeNil())
	Expect(j.conditions()).NotTo(ContainElement(MatchRegexp("^(Complete|Failed)=True")))
	Eventually(j.events).Should(ContainElement(HavePrefix("Normal/Reopened: ")))
}

var _ = Describe("A goal", func() {
	DescribeTable("that a trial just meets ends the job for good, and stops the running trials", func(kind trialKind) {
		j := newJob().trials(10, 2).gated(reportX).
			objective(v1alpha1.Objective{Direction: v1alpha1.ObjectiveDirectionMaximize, Goal: "2.0"}).as(kind).create()
		j.release(0)
		Eventually(j.history).Should(Equal([]string{"x=1 Succeeded loss=1", "x=2 Running", "x=3 Running"}))
		j.release(1)
		Expect(j.ending()).To(Equal("Complete/GoalReached"))
		Eventually(j.children).Should(ConsistOf(0, 1))

		j.update(func(s *jobSpec) { s.NumTrials = 20 })
		Expect(j.state()).To(Equal("Complete"))
		Expect(j.history()).To(Equal([]string{"x=1 Succeeded loss=1", "x=2 Succeeded loss=2", "x=3 EarlyStopped/GoalReached"}))
		Expect(j.best()).To(Equal("x=2 loss=2"))
		Expect(j.Status).To(And(HaveField("Active", int32(0)), HaveField("EarlyStopped", int32(1))))
	}, eachKind)
})

var _ = Describe("A deadline", func() {
	It("ends a job in which nothing else happens", func() {
		driveByHand()
		j := newJob().with(deadline(2 * time.Second)).create()
		Expect(j.ending()).To(Equal("Failed/NoSuccessfulTrial"))
		Expect(j.history()).To(Equal([]string{"x=1 EarlyStopped/DeadlineExceeded"}))
		Expect(j.Status.CompletionTime.Sub(j.Status.StartTime.Time)).To(BeNumerically(">=", 2*time.Second))
		Eventually(j.children).Should(BeEmpty())
	})

	It("completes a job that has a result, and raising it reopens the job", func() {
		j := newJob().trials(3, 1).gated(reportX).create()
		j.release(0)
		Eventually(j.history).Should(Equal([]string{"x=1 Succeeded loss=1", "x=2 Running"}))
		j.age(time.Hour)
		j.update(deadline(time.Hour))
		Expect(j.ending()).To(Equal("Complete/DeadlineExceeded"))
		ended := []string{"x=1 Succeeded loss=1", "x=2 EarlyStopped/DeadlineExceeded"}
		Expect(j.history()).To(Equal(ended))
		Eventually(j.children).Should(ConsistOf(0))

		By("not counting the day for which the job was finished")
		j.age(24 * time.Hour)
		j.update(deadline(2 * time.Hour))
		expectReopened(j)
		Expect(j.Status.InactiveSeconds).To(BeNumerically("~", 24*3600, 60))
		j.release(2)
		Expect(j.ending()).To(Equal("Complete/MaxTrialsReached"))
		Expect(j.history()).To(Equal(append(ended, "x=3 Succeeded loss=3")))
	})

	It("counts the time before and after a suspension, but not the suspension", func() {
		driveByHand()
		j := newJob().with(deadline(time.Hour)).create()
		Eventually(j.history).Should(Equal([]string{"x=1 Running"}))
		j.age(40 * time.Minute)
		j.update(suspend(true))
		Eventually(j.history).Should(Equal([]string{"x=1 Pending"}))
		j.age(24 * time.Hour)
		j.update(suspend(false))
		Eventually(j.history).Should(Equal([]string{"x=1 Running"}))
		Expect(j.Status.InactiveSeconds).To(BeNumerically("~", 24*3600, 60))

		j.age(20 * time.Minute)
		j.update(deadline(59 * time.Minute))
		Expect(j.history()).To(Equal([]string{"x=1 EarlyStopped/DeadlineExceeded"}))
	})
})

var _ = Describe("The budget", func() {
	It("of a finished search of 10, raised to 20, continues it from its history", func() {
		j := newJob().random(new(int64(3)), ints("x", 1, 20)).trials(10, 5).gated(reportX).create()
		j.release(upTo(10)...)
		Expect(j.ending()).To(Equal("Complete/MaxTrialsReached"))
		before := j.Status
		Expect(before.Trials).To(HaveLen(10))

		j.update(func(s *jobSpec) { s.NumTrials = 20 })
		expectReopened(j)
		j.release(upTo(20)[10:]...)
		Expect(j.ending()).To(Equal("Complete/MaxTrialsReached"))
		Expect(j.Status.Trials[:10]).To(Equal(before.Trials))
		Expect(j.Status.StartTime).To(Equal(before.StartTime))
		var all []string
		for i := range 20 {
			all = append(all, fmt.Sprintf("x=%d Succeeded loss=%[1]d", i+1))
		}
		Expect(j.history()).To(ConsistOf(all))
		Expect(j.runs()).To(ConsistOf(upTo(20)))
		Expect(j.best()).To(Equal("x=1 loss=1"))
	})

	It("lowered below the number of records lets the running trials finish, and starts no more", func() {
		j := newJob().trials(10, 2).gated(reportX).create()
		Eventually(j.history).Should(Equal([]string{"x=1 Running", "x=2 Running"}))
		j.update(func(s *jobSpec) { s.NumTrials, s.ParallelTrials = 1, new(int32(1)) })
		j.release(0)
		Eventually(j.history).Should(Equal([]string{"x=1 Succeeded loss=1", "x=2 Running"}))
		j.release(1)
		Expect(j.ending()).To(Equal("Complete/MaxTrialsReached"))
		Expect(j.history()).To(Equal([]string{"x=1 Succeeded loss=1", "x=2 Succeeded loss=2"}))
	})
})
