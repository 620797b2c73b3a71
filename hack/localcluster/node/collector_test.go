package node_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

var _ = Describe("Deletion", func() {
	It("reaches every dependent in the background", func() {
		trainJob := create(shellTrainJob(hang))
		alive := hangingProcess()
		set, job := chain()
		Expect(k8s.Delete(ctx, trainJob)).To(Succeed())
		Eventually(alive).Should(BeFalse())
		Eventually(gone(set)).Should(BeTrue())
		Eventually(gone(job)).Should(BeTrue())
		Eventually(pods).Should(BeEmpty())
	})

	It("waits for the last dependent in the foreground", func() {
		trainJob := create(shellTrainJob(hang))
		alive, pod := hangingProcess(), onlyPod()
		setFinalizers := func(list string) error {
			return k8s.Patch(ctx, pod, client.RawPatch("application/merge-patch+json", []byte(`{"metadata":{"finalizers":`+list+`}}`)))
		}
		Expect(setFinalizers(`["example.com/hold"]`)).To(Succeed())
		Expect(k8s.Delete(ctx, trainJob, client.PropagationPolicy(metav1.DeletePropagationForeground))).To(Succeed())
		Eventually(alive).Should(BeFalse())
		Eventually(pods).Should(ConsistOf(HaveField("DeletionTimestamp", Not(BeNil()))))
		Expect(gone(trainJob)()).To(BeFalse())
		Expect(setFinalizers("null")).To(Succeed())
		Eventually(gone(trainJob)).Should(BeTrue())
		Expect(pods()).To(BeEmpty())
	})

	It("can orphan dependents", func() {
		gate := newGate()
		job := create(shellJob("echo up; " + gate.wait()))
		awaitLog("up\n")
		Expect(k8s.Delete(ctx, job, client.PropagationPolicy(metav1.DeletePropagationOrphan))).To(Succeed())
		Eventually(gone(job)).Should(BeTrue())
		Expect(onlyPod().OwnerReferences).To(BeEmpty())
		gate.open()
		Eventually(onlyPod).Should(And(HaveField("Status.Phase", corev1.PodSucceeded), HaveField("Finalizers", BeEmpty())))
	})
})
