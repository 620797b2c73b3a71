package integration_test

import (
	trainer "github.com/kubeflow/trainer/v2/pkg/apis/trainer/v1alpha1"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/optjob/optjob/api/v1alpha1"
)

var _ = Describe("A job that Trainer's controller", func() {
	// leftBehind stores a job with the status that Trainer gives it, while our controller is not running.
	leftBehind := func(ending, reason string, more func(*job)) *job {
		GinkgoHelper()
		k8s.controller.kill()
		defer k8s.controller.start()
		j := newJob().random(new(int64(1)), choices("x", "1", "2", "3", "4")).trials(4, 2).as(trainJobs).create()
		condition := func(kind, reason string) metav1.Condition {
			return metav1.Condition{Type: kind, Status: metav1.ConditionTrue, Reason: reason, LastTransitionTime: metav1.Now()}
		}
		j.Status.Conditions = []metav1.Condition{condition("Created", "AlgorithmServiceCreated")}
		if ending != "" {
			j.Status.Conditions = append(j.Status.Conditions, condition(ending, reason))
		}
		j.Status.Result = &v1alpha1.Result{TrainJobName: "search-aaaaa", Parameters: []v1alpha1.ParameterAssignment{{Name: "x", Value: "3"}}}
		Expect(k8s.Status().Update(ctx, &j.OptimizationJob)).To(Succeed())
		more(j)
		return j
	}
	trainersChild := func(j *job, name, x string) *trainer.TrainJob {
		GinkgoHelper()
		child := &trainer.TrainJob{Spec: *j.Spec.TrainJobTemplate.Spec.DeepCopy(), ObjectMeta: metav1.ObjectMeta{
			Namespace: namespace, Name: name, Labels: map[string]string{v1alpha1.LabelOptimizationJob: j.Name},
			OwnerReferences: []metav1.OwnerReference{*metav1.NewControllerRef(j, v1alpha1.GroupVersion.WithKind("OptimizationJob"))},
		}}
		child.Spec.Trainer.Env = append(child.Spec.Trainer.Env, corev1.EnvVar{Name: "KUBEFLOW_TRAINER_OPT_x", Value: x})
		Expect(k8s.Create(ctx, child)).To(Succeed())
		return child
	}
	BeforeEach(driveByHand)

	DescribeTable("finished keeps its result and never reruns", func(ending, reason string) {
		j := leftBehind(ending, reason, func(j *job) { trainersChild(j, "search-aaaaa", "3") })
		result := j.Status.Result
		j.update(func(s *jobSpec) { s.NumTrials = 10 })
		j.settle()
		Expect(j.ending()).To(Equal(ending + "/" + reason))
		Expect(j.Status.Result).To(Equal(result))
		Expect(j.history()).To(BeEmpty())
		Expect(k8s.controller.writesIn(namespace)).NotTo(ContainElement(HaveSuffix(" trainjobs")))
	}, Entry("as Complete", "Complete", "OptimizationJobCompleted"), Entry("as Failed", "Failed", "TrialFailed"))

	It("left running has its TrainJobs adopted, and goes on with other points", func() {
		j := leftBehind("", "", func(j *job) {
			editStatus(trainersChild(j, "search-aaaaa", "3"), func(status *trainer.TrainJobStatus) {
				setCondition(trainer.TrainJobComplete)(status)
				status.TrainerStatus = &trainer.TrainerStatus{Metrics: []trainer.Metric{{Name: "loss", Value: "0.1"}}, LastUpdatedTime: metav1.Now()}
			})
			trainersChild(j, "search-bbbbb", "1")
		})
		Eventually(j.history).Should(HaveExactElements("x=3 Succeeded loss=0.1", "x=1 Running", HaveSuffix(" Running")))
		for index := 1; index < 4; index++ {
			j.push(index, "loss=0.5")
			j.finish(index, trainer.TrainJobComplete)
		}
		Expect(j.ending()).To(Equal("Complete/MaxTrialsReached"))
		Expect(j.points()).To(ConsistOf("x=1", "x=2", "x=3", "x=4"))
		Expect(j.Status.Result.TrainJobName).To(Equal("search-aaaaa"))
		Expect(j.best()).To(Equal("x=3 loss=0.1"))
		Expect(countOf(k8s.controller.writesIn(namespace))).To(HaveKeyWithValue("POST trainjobs", 2))
	})
})
