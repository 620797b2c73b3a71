package integration_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/optjob/optjob/api/v1alpha1"
)

func suspend(value bool) func(*jobSpec) { return func(s *jobSpec) { s.Suspend = &value } }

func parallel(n int32) func(*jobSpec) { return func(s *jobSpec) { s.ParallelTrials = &n } }

var _ = Describe("A job", func() {
	whole := []string{"x=1 Succeeded loss=1", "x=2 Succeeded loss=2", "x=3 Succeeded loss=3", "x=4 Succeeded loss=4"}
	midway := func(kind trialKind) *job {
		GinkgoHelper()
		j := newJob().trials(4, 2).gated(reportX).as(kind).create()
		j.release(0)
		Eventually(j.history).Should(Equal([]string{"x=1 Succeeded loss=1", "x=2 Running", "x=3 Running"}))
		Eventually(j.runs).Should(HaveLen(3))
		return j
	}

	DescribeTable("that is suspended frees its resources, and loses no budget and no result", func(kind trialKind) {
		j := midway(kind)
		j.update(suspend(true))
		Eventually(j.history).Should(Equal([]string{"x=1 Succeeded loss=1", "x=2 Pending", "x=3 Pending"}))
		Eventually(func() ([]corev1.Pod, error) {
			var pods corev1.PodList
			err := k8s.List(ctx, &pods, client.InNamespace(namespace))
			return pods.Items, err
		}).Should(ConsistOf(HaveField("Status.Phase", corev1.PodSucceeded)))
		j.settle()
		Expect(j.children()).To(ConsistOf(0))
		Expect(j.conditions()).To(ContainElement("Suspended=True/Suspended"))
		Expect(j.Status).To(And(HaveField("State", v1alpha1.JobSuspended), HaveField("Active", int32(0))))
		Expect(j.best()).To(Equal("x=1 loss=1"))

		j.update(suspend(false))
		Expect(j.conditions()).To(ContainElement("Suspended=False/Resumed"))
		j.release(1, 2, 3)
		Expect(j.ending()).To(Equal("Complete/MaxTrialsReached"))
		Expect(j.history()).To(Equal(whole))
		Expect(j.runs()).To(ConsistOf(0, 1, 1, 2, 2, 3))
	}, eachKind)

	It("that is resumed at once loses no budget", func() {
		j := midway(jobs)
		for range 3 {
			j.update(suspend(true))
			j.update(suspend(false))
		}
		// A child that is on its way out may take a release with it.
		for range 4 {
			j.release(1, 2, 3)
		}
		Expect(j.ending()).To(Equal("Complete/MaxTrialsReached"))
		Expect(j.history()).To(Equal(whole))
	})

	It("that is created suspended starts nothing until it is resumed", func() {
		j := newJob().with(suspend(true)).create()
		j.settle()
		Expect(j.state()).To(Equal("Suspended"))
		Expect(j.history()).To(BeEmpty())
		Expect(j.children()).To(BeEmpty())
		Expect(j.Status.StartTime).To(BeNil())
		j.update(suspend(false))
		Expect(j.ending()).To(Equal("Complete/MaxTrialsReached"))
	})

	It("that is scaled to 0 drains, and loses no budget and no result", func() {
		j := midway(jobs)
		j.update(parallel(0))
		j.release(1, 2, 3)
		Eventually(j.history).Should(Equal(whole[:3]))
		j.settle()
		Expect(j.history()).To(Equal(whole[:3]))
		Expect(j.Status).To(And(HaveField("State", v1alpha1.JobRunning), HaveField("Active", int32(0))))

		j.update(parallel(2))
		Expect(j.ending()).To(Equal("Complete/MaxTrialsReached"))
		Expect(j.history()).To(Equal(whole))
		Expect(j.runs()).To(ConsistOf(upTo(4)))
	})
})
