package integration_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	batchapply "k8s.io/client-go/applyconfigurations/batch/v1"
	coreapply "k8s.io/client-go/applyconfigurations/core/v1"

	apply "github.com/optjob/optjob/api/client/applyconfiguration/api/v1alpha1"
	"github.com/optjob/optjob/api/client/clientset/versioned"
	"github.com/optjob/optjob/api/client/informers/externalversions"
	"github.com/optjob/optjob/api/v1alpha1"
)

var _ = Describe("The generated client", func() {
	It("applies and scales a job, and its lister sees the result and the deletion", func(ctx SpecContext) {
		clientset, err := versioned.NewForConfig(k8s.Config)
		Expect(err).NotTo(HaveOccurred())
		informers := externalversions.NewSharedInformerFactoryWithOptions(clientset, 0, externalversions.WithNamespace(namespace))
		lister := informers.Trainer().V1alpha1().OptimizationJobs().Lister().OptimizationJobs(namespace)
		informers.Start(ctx.Done())
		DeferCleanup(informers.Shutdown)
		cached := func() (*v1alpha1.OptimizationJob, error) { return lister.Get("typed") }

		pod := coreapply.PodSpec().WithContainers(coreapply.Container().WithName("main").WithImage("unused").WithCommand(shell(reportX)...))
		typed := clientset.TrainerV1alpha1().OptimizationJobs(namespace)
		applied, err := typed.Apply(ctx, apply.OptimizationJob("typed", namespace).WithSpec(apply.OptimizationJobSpec().
			WithObjectives(apply.Objective().WithMetric("loss")).
			WithParameters(apply.Parameter().WithName("x").WithSearchSpace(apply.SearchSpace().WithDiscrete(apply.DiscreteSpace().WithValues("3", "4")))).
			WithNumTrials(2).
			WithParallelTrials(0).
			WithJobTemplate(apply.JobTemplateSpec().WithSpec(batchapply.JobSpec().WithTemplate(coreapply.PodTemplateSpec().WithSpec(pod)))),
		), metav1.ApplyOptions{FieldManager: "test"})
		Expect(err).NotTo(HaveOccurred())
		Expect(applied.Spec.RetainTrials).To(Equal(v1alpha1.RetainAll))
		Eventually(cached).Should(HaveField("Status.Progress", "0/2"))

		scale, err := typed.GetScale(ctx, "typed", metav1.GetOptions{})
		Expect(err).NotTo(HaveOccurred())
		Expect(scale.Spec.Replicas).To(BeZero())
		scale.Spec.Replicas = 2
		Expect(typed.UpdateScale(ctx, "typed", scale, metav1.UpdateOptions{})).To(HaveField("Spec.Replicas", int32(2)))
		Eventually(cached).Should(HaveField("Status.State", v1alpha1.JobComplete))
		Expect(cached()).To(HaveField("Status.Result.Metrics", []v1alpha1.Metric{{Name: "loss", Value: "3"}}))

		Expect(typed.Delete(ctx, "typed", metav1.DeleteOptions{})).To(Succeed())
		Eventually(func() error { _, err := cached(); return err }).Should(MatchError(ContainSubstring("not found")))
	})
})
