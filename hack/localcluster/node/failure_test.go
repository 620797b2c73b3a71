package node_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
)

var _ = Describe("A Job's podFailurePolicy", func() {
	withRule := func(script string, rule batchv1.PodFailurePolicyRule) *batchv1.Job {
		job := shellJob(script)
		job.Spec.PodFailurePolicy = &batchv1.PodFailurePolicy{Rules: []batchv1.PodFailurePolicyRule{rule}}
		return job
	}

	It("can ignore an eviction, but not with it a deletion", func() {
		job := create(withRule(hang, batchv1.PodFailurePolicyRule{
			Action:          batchv1.PodFailurePolicyActionIgnore,
			OnPodConditions: []batchv1.PodFailurePolicyOnPodConditionsPattern{{Type: corev1.DisruptionTarget}},
		}))
		hangingProcess()
		victim := onlyPod()
		evict(victim)
		Eventually(pods).Should(ConsistOf(HaveField("UID", Not(Equal(victim.UID)))))
		hangingProcess()
		Expect(conditions(job)()).To(BeEmpty())

		Expect(k8s.Delete(ctx, onlyPod())).To(Succeed())
		Eventually(conditions(job)).Should(ContainElement(jobFailed))
		Expect(job.Status.Failed).To(BeEquivalentTo(1))
	})

	It("counts an eviction when it is unset", func() {
		job := create(shellJob(hang))
		hangingProcess()
		evict(onlyPod())
		Eventually(conditions(job)).Should(ContainElement(jobFailed))
	})

	DescribeTable("can fail the Job by exit code", func(operator batchv1.PodFailurePolicyOnExitCodesOperator, end string, failed int) {
		job := withRule("exit 3", batchv1.PodFailurePolicyRule{
			Action:      batchv1.PodFailurePolicyActionFailJob,
			OnExitCodes: &batchv1.PodFailurePolicyOnExitCodesRequirement{Operator: operator, Values: []int32{3}},
		})
		job.Spec.BackoffLimit = new(int32(1))
		Eventually(conditions(create(job))).Should(ContainElement(end))
		Expect(job.Status.Failed).To(BeEquivalentTo(failed))
	},
		Entry("a rule that matches", batchv1.PodFailurePolicyOnExitCodesOpIn, "Failed/PodFailurePolicy", 1),
		Entry("a rule that does not", batchv1.PodFailurePolicyOnExitCodesOpNotIn, jobFailed, 2),
	)
})
