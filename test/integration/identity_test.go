package integration_test

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/optjob/optjob/api/v1alpha1"
)

var _ = Describe("A job's name", func() {
	long := strings.Repeat("n", 62)
	// Each job has a loss of its own, so that a result that crosses over shows.
	reporting := func(loss string) *job { return newJob().trials(2, 2).running("echo loss=" + loss) }
	expectOwnResults := func(j *job, loss string) {
		GinkgoHelper()
		Expect(j.ending()).To(Equal("Complete/MaxTrialsReached"))
		Expect(j.history()).To(Equal([]string{"x=1 Succeeded loss=" + loss, "x=2 Succeeded loss=" + loss}))
		Expect(j.children()).To(ConsistOf(0, 1))
		Expect(j.runs()).To(ConsistOf(0, 1))
	}

	DescribeTable("may have 63 characters, and its children's have at most 33", func(kind trialKind) {
		j := reporting("1").named(long + "a").as(kind).create()
		expectOwnResults(j, "1")
		Expect(j.Status.Trials).To(HaveEach(HaveField("TrainJobName", MatchRegexp("^n[-a-z0-9]{1,32}$"))))
	}, eachKind)

	It("may differ from another's only in its last character", func() {
		a, b := reporting("1").named(long+"a").create(), reporting("2").named(long+"b").create()
		expectOwnResults(a, "1")
		expectOwnResults(b, "2")
	})

	It("may be in use in another namespace", func() {
		a := reporting("1").create()
		enter(k8s)
		b := reporting("2").create()
		expectOwnResults(a, "1")
		expectOwnResults(b, "2")
	})

	DescribeTable("may be that of a deleted job", func(policy metav1.DeletionPropagation) {
		old := reporting("1").create()
		expectOwnResults(old, "1")
		Expect(k8s.Delete(ctx, &old.OptimizationJob, client.PropagationPolicy(policy))).To(Succeed())
		Eventually(func() error {
			return k8s.Get(ctx, client.ObjectKeyFromObject(old), &v1alpha1.OptimizationJob{})
		}).Should(MatchError(ContainSubstring("not found")))
		expectOwnResults(reporting("2").create(), "2")
	},
		Entry("whose children are being collected", metav1.DeletePropagationBackground),
		Entry("whose children were left behind", metav1.DeletePropagationOrphan),
	)
})

var _ = Describe("managedBy", func() {
	It("makes the controller leave the job alone, unless it names the controller", func() {
		theirs := newJob().named("theirs").with(func(s *jobSpec) { s.ManagedBy = new("example.com/other") }).create()
		version := theirs.ResourceVersion
		ours := newJob().named("ours").with(func(s *jobSpec) { s.ManagedBy = new("trainer.kubeflow.org/optimizationjob-controller") }).create()
		Expect(ours.ending()).To(Equal("Complete/MaxTrialsReached"))
		Expect(theirs.refresh().ResourceVersion).To(Equal(version))
		Expect(theirs.children()).To(BeEmpty())
		Expect(theirs.events()).To(BeEmpty())
	})
})
