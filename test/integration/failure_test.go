package integration_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var _ = Describe("Failed trials", func() {
	DescribeTable("do not end the search when one runs out of memory", func(kind trialKind) {
		// The kernel's answer to that is SIGKILL. The kubelet turns $$ into $.
		j := newJob().trials(3, 1).running(`[ "$OPTJOB_TRIAL_INDEX" != 0 ] || kill -KILL $$$$; ` + reportX).as(kind).create()
		Expect(j.ending()).To(Equal("Complete/MaxTrialsReached"))
		Expect(j.history()).To(Equal([]string{"x=1 Failed/TrainJobFailed", "x=2 Succeeded loss=2", "x=3 Succeeded loss=3"}))
		Expect(j.best()).To(Equal("x=2 loss=2"))
		Expect(j.runs()).To(Equal(upTo(3)))
	}, eachKind)

	It("stop a template that always fails after 10 trials", func() {
		j := newJob().trials(50, 1).running("exit 1").create()
		Expect(j.ending()).To(Equal("Failed/TooManyFailedTrials"))
		j.settle()
		Expect(j.history()).To(And(HaveLen(10), HaveEach(HaveSuffix(" Failed/TrainJobFailed"))))
		Expect(j.runs()).To(Equal(upTo(10)))
		Expect(j.best()).To(BeEmpty())
	})

	It("have no limit once one of the first 10 has succeeded", func() {
		j := newJob().trials(13, 13).gated(`[ "$OPTJOB_TRIAL_INDEX" = 0 ] && ` + reportX).create()
		j.release(upTo(13)[1:]...)
		Eventually(func() int32 { return j.refresh().Status.Failed }).Should(BeEquivalentTo(12))
		j.release(0)
		Expect(j.ending()).To(Equal("Complete/MaxTrialsReached"))
		Expect(j.best()).To(Equal("x=1 loss=1"))
	})

	It("end the job with one more than maxFailedTrials, and raising that reopens it", func() {
		j := newJob().trials(5, 2).gated(`[ "$OPTJOB_TRIAL_INDEX" -ge 3 ] && ` + reportX).
			with(func(s *jobSpec) { s.MaxFailedTrials = new(int32(1)) }).create()
		j.release(0)
		Eventually(j.history).Should(Equal([]string{"x=1 Failed/TrainJobFailed", "x=2 Running", "x=3 Running"}))
		j.release(1)
		Expect(j.ending()).To(Equal("Failed/TooManyFailedTrials"))
		ended := []string{"x=1 Failed/TrainJobFailed", "x=2 Failed/TrainJobFailed", "x=3 EarlyStopped/TooManyFailedTrials"}
		Expect(j.history()).To(Equal(ended))
		Eventually(j.children).Should(ConsistOf(0, 1))

		j.update(func(s *jobSpec) { s.MaxFailedTrials = new(int32(2)) })
		expectReopened(j)
		j.release(3, 4)
		Expect(j.ending()).To(Equal("Complete/MaxTrialsReached"))
		Expect(j.history()).To(Equal(append(ended, "x=4 Succeeded loss=4", "x=5 Succeeded loss=5")))
	})

	It("end the job at the first failure when maxFailedTrials is 0, even after a success", func() {
		j := newJob().trials(5, 1).running(`[ "$OPTJOB_TRIAL_INDEX" = 0 ] && ` + reportX).
			with(func(s *jobSpec) { s.MaxFailedTrials = new(int32(0)) }).create()
		Expect(j.ending()).To(Equal("Failed/TooManyFailedTrials"))
		Expect(j.history()).To(Equal([]string{"x=1 Succeeded loss=1", "x=2 Failed/TrainJobFailed"}))
		Expect(j.best()).To(Equal("x=1 loss=1"))
	})
})

var _ = Describe("Deleting a child", func() {
	DescribeTable("of the best finished trial leaves the result, and nothing reruns", func(kind trialKind) {
		j := newJob().trials(2, 1).gated(reportX).as(kind).create()
		j.release(0)
		Eventually(j.history).Should(Equal([]string{"x=1 Succeeded loss=1", "x=2 Running"}))
		j.deleteChild(0)
		// The controller learns of the deletion before it learns that the next child has finished.
		j.release(1)
		Expect(j.ending()).To(Equal("Complete/MaxTrialsReached"))
		j.settle()
		Expect(j.history()).To(Equal([]string{"x=1 Succeeded loss=1", "x=2 Succeeded loss=2"}))
		Expect(j.best()).To(Equal("x=1 loss=1"))
		Expect(j.children()).To(ConsistOf(1))
		Expect(j.runs()).To(Equal(upTo(2)))
	}, eachKind)

	DescribeTable("of a running trial fails that trial, and the search goes on", func(kind trialKind) {
		j := newJob().trials(2, 1).gated(reportX).as(kind).create()
		Eventually(j.history).Should(Equal([]string{"x=1 Running"}))
		Eventually(j.runs).Should(HaveLen(1))
		j.deleteChild(0)
		j.release(1)
		Expect(j.ending()).To(Equal("Complete/MaxTrialsReached"))
		Expect(j.history()).To(Equal([]string{"x=1 Failed/TrainJobDeleted", "x=2 Succeeded loss=2"}))
		Expect(j.runs()).To(Equal(upTo(2)))
	}, eachKind)
})
