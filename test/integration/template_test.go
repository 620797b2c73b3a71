package integration_test

import (
	"strconv"

	trainer "github.com/kubeflow/trainer/v2/pkg/apis/trainer/v1alpha1"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/optjob/optjob/api/v1alpha1"
)

var _ = Describe("A child", func() {
	DescribeTable("has its job as owner, and the template's labels and annotations but not the job's", func(kind trialKind) {
		driveByHand()
		j := newJob()
		j.Labels, j.Annotations = map[string]string{"of": "job"}, map[string]string{"about": "job"}
		j.Spec.JobTemplate.Labels, j.Spec.JobTemplate.Annotations = map[string]string{"team": "vision"}, map[string]string{"note": "a b"}
		child := j.as(kind).create().child(0)

		Expect(child.GetLabels()).To(Equal(map[string]string{"team": "vision", "trainer.kubeflow.org/optimization-job": "search"}))
		Expect(child.GetAnnotations()).To(Equal(map[string]string{"note": "a b"}))
		Expect(child.GetOwnerReferences()).To(ConsistOf(metav1.OwnerReference{
			APIVersion: "trainer.kubeflow.org/v1alpha1", Kind: "OptimizationJob", Name: "search", UID: j.UID,
			Controller: new(true), BlockOwnerDeletion: new(true),
		}))
		Expect(child.GetFinalizers()).To(BeEmpty())
		Expect(j.Finalizers).To(BeEmpty())
	}, eachKind)

	Describe("has the trial's variables ahead of the template's", func() {
		var j *job
		BeforeEach(func() {
			driveByHand()
			j = newJob().grid(ints("x", 1, 2), choices("batchSize", "32")).trials(2, 2)
		})
		secondTrial := func(own ...corev1.EnvVar) []corev1.EnvVar {
			return append([]corev1.EnvVar{
				{Name: "KUBEFLOW_TRAINER_OPT_x", Value: "2"},
				{Name: "KUBEFLOW_TRAINER_OPT_batchSize", Value: "32"},
				{Name: "OPTJOB_TRIAL_NAME", Value: j.Status.Trials[1].TrainJobName},
				{Name: "OPTJOB_TRIAL_INDEX", Value: "1"},
				{Name: "OPTJOB_PARAMETERS", Value: `{"batchSize":"32","x":2}`},
			}, own...)
		}

		It("in every container and init container of a Job", func() {
			j.pod().InitContainers = []corev1.Container{{Name: "init", Image: "unused"}}
			j.pod().Containers = append(j.pod().Containers, corev1.Container{Name: "second", Image: "unused"})
			pod := j.create().child(1).(*batchv1.Job).Spec.Template.Spec
			Expect(pod.Containers).To(HaveExactElements(HaveField("Env", secondTrial(j.variable())), HaveField("Env", secondTrial())))
			Expect(pod.InitContainers).To(HaveExactElements(HaveField("Env", secondTrial())))
		})

		It("in a TrainJob's trainer.env", func() {
			child := j.as(trainJobs).create().child(1).(*trainer.TrainJob)
			Expect(child.Spec.Trainer.Env).To(Equal(secondTrial(j.variable())))
		})

		It("in a TrainJob whose template has no trainer", func() {
			j.as(trainJobs).Spec.TrainJobTemplate.Spec.Trainer = nil
			child := j.create().child(1).(*trainer.TrainJob)
			Expect(child.Spec.Trainer).To(Equal(&trainer.Trainer{Env: secondTrial()}))
		})
	})

	DescribeTable("hands a value to the program exactly as written", func(kind trialKind) {
		values := []string{`$(OPTJOB_TRIAL_INDEX) $HOME $$ $`, ` it's "two"  words \n `, "$$(first) `pwd`; é"}
		j := newJob().grid(choices("first", "1"), choices("x", values...)).trials(3, 3).
			running(`printf '%s\n' "$KUBEFLOW_TRAINER_OPT_x" "$DERIVED" "$1" >"$SCRATCH/$OPTJOB_TRIAL_INDEX"; echo loss=1`)
		container := &j.pod().Containers[0]
		container.Env = append(container.Env, corev1.EnvVar{Name: "DERIVED", Value: "<$(KUBEFLOW_TRAINER_OPT_x)>"})
		container.Args = []string{"sh", "--x=$(KUBEFLOW_TRAINER_OPT_x)"}

		Expect(j.as(kind).create().ending()).To(Equal("Complete/MaxTrialsReached"))
		for i, value := range values {
			Expect(j.lines(strconv.Itoa(i))).To(Equal([]string{value, "<" + value + ">", "--x=" + value}))
			Expect(j.points()[i]).To(Equal("first=1 x=" + value))
		}
	}, eachKind)

	DescribeTable("has a conditional parameter only with its choices", func(otherwise *string, seen string) {
		momentum := choices("momentum", "0.5", "0.9")
		momentum.When = &v1alpha1.ParameterCondition{Parameter: "optimizer", Values: []string{"sgd"}, Otherwise: otherwise}
		j := newJob().grid(choices("optimizer", "adam", "sgd"), momentum).trials(4, 4).
			running(`echo "$KUBEFLOW_TRAINER_OPT_optimizer [${KUBEFLOW_TRAINER_OPT_momentum-unset}]" >>"$SCRATCH/seen"; echo loss=1`).create()
		Expect(j.ending()).To(Equal("Complete/SearchSpaceExhausted"))
		Expect(j.points()).To(Equal([]string{"optimizer=adam", "optimizer=sgd momentum=0.5", "optimizer=sgd momentum=0.9"}))
		Expect(j.lines("seen")).To(ConsistOf("adam ["+seen+"]", "sgd [0.5]", "sgd [0.9]"))
	},
		Entry("and no variable without otherwise", nil, "unset"),
		Entry("and otherwise as written", new("$$0"), "$$0"),
		Entry("and an empty otherwise", new(""), ""),
	)

	It("that is a Job neither restarts nor retries, and survives an eviction", func() {
		driveByHand()
		spec := newJob().create().child(0).(*batchv1.Job).Spec
		Expect(spec.Template.Spec.RestartPolicy).To(Equal(corev1.RestartPolicyNever))
		Expect(spec.BackoffLimit).To(HaveValue(BeZero()))
		Expect(spec.PodFailurePolicy.Rules).To(Equal([]batchv1.PodFailurePolicyRule{{
			Action:          batchv1.PodFailurePolicyActionIgnore,
			OnPodConditions: []batchv1.PodFailurePolicyOnPodConditionsPattern{{Type: corev1.DisruptionTarget, Status: corev1.ConditionTrue}},
		}}))
	})

	It("that is a Job keeps the template's own restarts and retries", func() {
		driveByHand()
		j := newJob()
		j.pod().RestartPolicy, j.Spec.JobTemplate.Spec.BackoffLimit = corev1.RestartPolicyOnFailure, new(int32(3))
		spec := j.create().child(0).(*batchv1.Job).Spec
		Expect(spec.Template.Spec.RestartPolicy).To(Equal(corev1.RestartPolicyOnFailure))
		Expect(spec.BackoffLimit).To(HaveValue(BeEquivalentTo(3)))
		Expect(spec.PodFailurePolicy).To(BeNil())
	})

	It("waits in a queue, untouched, until another controller admits it", func() {
		j := newJob().with(func(s *jobSpec) {
			s.JobTemplate.Labels = map[string]string{"kueue.x-k8s.io/queue-name": "gpus"}
			s.JobTemplate.Spec.Suspend = new(true)
		}).create()
		Eventually(j.history).Should(Equal([]string{"x=1 Running"}))
		j.settle()
		Expect(j.Status.Trials[0].StartTime).To(BeNil())
		child := j.child(0).(*batchv1.Job)
		Expect(child.Generation).To(BeEquivalentTo(1))

		patch := client.MergeFrom(child.DeepCopy())
		child.Spec.Suspend = new(false)
		Expect(k8s.Patch(ctx, child, patch)).To(Succeed())
		Expect(j.ending()).To(Equal("Complete/MaxTrialsReached"))
		Expect(j.Status.Trials[0].StartTime).NotTo(BeNil())
	})
})
