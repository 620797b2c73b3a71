package integration_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	kstatus "sigs.k8s.io/cli-utils/pkg/kstatus/status"

	"github.com/optjob/optjob/api/v1alpha1"
)

// readiness is what Flux and helm --wait make of the job. They go on at Current and give up at Failed.
func (j *job) readiness() kstatus.Status {
	GinkgoHelper()
	result, err := kstatus.Compute(j.stored())
	Expect(err).NotTo(HaveOccurred())
	return result.Status
}

var _ = Describe("For kstatus, a job", func() {
	It("is in progress until its last trial ends, and again once it is extended", func() {
		j := newJob().trials(1, 1).gated(reportX).create()
		Eventually(j.history).Should(Equal([]string{"x=1 Running"}))
		Expect(j.readiness()).To(Equal(kstatus.InProgressStatus))
		j.release(0)
		Expect(j.ending()).To(Equal("Complete/MaxTrialsReached"))
		Expect(j.readiness()).To(Equal(kstatus.CurrentStatus))

		withoutController(func() {
			j.edit(func(s *jobSpec) { s.NumTrials = 2 })
			Expect(j.readiness()).To(Equal(kstatus.InProgressStatus))
		})
		j.awaitObserved()
		Expect(j.readiness()).To(Equal(kstatus.InProgressStatus))

		By("suspending it, which is all that the spec then asks for")
		j.update(suspend(true))
		Expect(j.readiness()).To(Equal(kstatus.CurrentStatus))
	})

	It("has failed while its search has", func() {
		j := newJob().trials(2, 1).gated("exit 1").with(func(s *jobSpec) { s.MaxFailedTrials = new(int32(0)) }).create()
		j.release(0)
		Expect(j.ending()).To(Equal("Failed/TooManyFailedTrials"))
		Expect(j.readiness()).To(Equal(kstatus.FailedStatus))
		j.update(func(s *jobSpec) { s.MaxFailedTrials = nil })
		Expect(j.readiness()).To(Equal(kstatus.InProgressStatus))
	})

	It("has failed if no trial can ever start", func() {
		j := newJob().with(func(s *jobSpec) { s.Constraints = []v1alpha1.Constraint{{Rule: "x == 1 +"}} }).create()
		Eventually(j.conditions).Should(ContainElement("Created=False/InvalidSpec"))
		Expect(j.readiness()).To(Equal(kstatus.FailedStatus))
	})
})
