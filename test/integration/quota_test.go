package integration_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

var _ = Describe("A quota that refuses the child", func() {
	It("is reported, costs no budget, and holds the job only until it allows the child", func() {
		jobCount := func(n string) corev1.ResourceList {
			return corev1.ResourceList{"count/jobs.batch": resource.MustParse(n)}
		}
		quota := &corev1.ResourceQuota{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: "few-jobs"}}
		Expect(k8s.Create(ctx, quota)).To(Succeed())
		// Admission goes by the status, which no controller manager fills in here.
		allow := func(n string) {
			GinkgoHelper()
			quota.Spec.Hard = jobCount(n)
			Expect(k8s.Update(ctx, quota)).To(Succeed())
			quota.Status = corev1.ResourceQuotaStatus{Hard: jobCount(n), Used: jobCount("0")}
			Expect(k8s.Status().Update(ctx, quota)).To(Succeed())
		}
		allow("0")
		j := newJob().trials(3, 2).with(func(s *jobSpec) { s.MaxFailedTrials = new(int32(0)) })
		Eventually(func() error {
			probe := &batchv1.Job{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: "probe"}, Spec: *j.Spec.JobTemplate.Spec.DeepCopy()}
			probe.Spec.Template.Spec.RestartPolicy = corev1.RestartPolicyNever
			return k8s.Create(ctx, probe, client.DryRunAll)
		}).Should(MatchError(ContainSubstring("exceeded quota")))

		Eventually(j.create().state).Should(Equal("Blocked"))
		Expect(j.conditions()).To(ConsistOf("Created=False/TrialCreationFailed"))
		Expect(meta.FindStatusCondition(j.Status.Conditions, "Created").Message).To(ContainSubstring("exceeded quota: few-jobs"))
		Eventually(j.events).Should(ContainElement(And(HavePrefix("Warning/TrialCreationFailed: "), ContainSubstring("exceeded quota: few-jobs"))))

		By("trying again without adding or failing a record")
		Eventually(func() int { return countOf(k8s.controller.writesIn(namespace))["POST jobs"] }).Should(BeNumerically(">=", 3))
		Expect(j.history()).To(Equal([]string{"x=1 Pending", "x=2 Pending"}))

		allow("3")
		Expect(j.ending()).To(Equal("Complete/MaxTrialsReached"))
		Expect(j.conditions()).To(ContainElement("Created=True/TrialsCreated"))
		Expect(j.history()).To(Equal([]string{"x=1 Succeeded loss=1", "x=2 Succeeded loss=2", "x=3 Succeeded loss=3"}))
		Expect(j.runs()).To(ConsistOf(upTo(3)))
	})
})
