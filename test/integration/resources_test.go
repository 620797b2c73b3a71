package integration_test

import (
	"time"

	trainer "github.com/kubeflow/trainer/v2/pkg/apis/trainer/v1alpha1"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/optjob/optjob/api/v1alpha1"
)

func retain(policy v1alpha1.RetentionPolicy) func(*jobSpec) {
	return func(s *jobSpec) { s.RetainTrials = policy }
}

var _ = Describe("retainTrials", func() {
	history := []string{"x=5 Succeeded loss=5", "x=nan Failed/MetricInvalid", "x=1 Succeeded loss=1"}
	threeTrials := func() *job { return newJob().grid(choices("x", "5", "nan", "1")).trials(3, 3) }

	DescribeTable("Best keeps the running children and that of the result, as the result moves on", func(kind trialKind) {
		j := threeTrials().gated(reportX).with(retain(v1alpha1.RetainBest)).as(kind).create()
		j.release(0, 1)
		Eventually(j.history).Should(Equal([]string{history[0], history[1], "x=1 Running"}))
		Eventually(j.children).Should(ConsistOf(0, 2))
		j.release(2)
		Expect(j.ending()).To(Equal("Complete/MaxTrialsReached"))
		j.settle()
		Expect(j.children()).To(ConsistOf(2))
		Expect(j.history()).To(Equal(history))
	}, eachKind)

	It("None deletes each child, but only after its log is read", func() {
		j := threeTrials().with(retain(v1alpha1.RetainNone)).create()
		Expect(j.ending()).To(Equal("Complete/MaxTrialsReached"))
		Eventually(j.children).Should(BeEmpty())
		Expect(j.history()).To(Equal(history))
		Expect(j.runs()).To(ConsistOf(upTo(3)))
	})

	It("is All by default, and can be lowered on a finished job", func() {
		j := threeTrials().create()
		Expect(j.ending()).To(Equal("Complete/MaxTrialsReached"))
		j.settle()
		Expect(j.children()).To(ConsistOf(upTo(3)))
		j.update(retain(v1alpha1.RetainBest))
		Eventually(j.children).Should(ConsistOf(2))
		j.update(retain(v1alpha1.RetainNone))
		Eventually(j.children).Should(BeEmpty())
		Expect(j.history()).To(Equal(history))
		Expect(j.best()).To(Equal("x=1 loss=1"))
	})
})

var _ = Describe("gpuHours", func() {
	twoGPUs := corev1.ResourceRequirements{Limits: corev1.ResourceList{"nvidia.com/gpu": resource.MustParse("2")}}
	BeforeEach(driveByHand)

	It("sums the GPUs of all nodes times the time that each TrainJob ran, failed ones too", func() {
		j := newJob().trials(2, 2).as(trainJobs).with(func(s *jobSpec) {
			s.TrainJobTemplate.Spec.Trainer.NumNodes, s.TrainJobTemplate.Spec.Trainer.ResourcesPerNode = new(int32(3)), &twoGPUs
		}).create()
		end := func(index int, condition string, after time.Duration) {
			child := j.child(index).(*trainer.TrainJob)
			editStatus(child, func(status *trainer.TrainJobStatus) {
				setCondition(condition)(status)
				status.Conditions[0].LastTransitionTime.Time = child.CreationTimestamp.Add(after)
			})
		}
		j.push(0, "loss=1")
		end(0, trainer.TrainJobComplete, time.Hour)
		end(1, trainer.TrainJobFailed, 15*time.Minute)
		Expect(j.ending()).To(Equal("Complete/MaxTrialsReached"))
		Expect(j.Status.Trials).To(HaveExactElements(HaveField("GPUSeconds", int64(6*3600)), HaveField("GPUSeconds", int64(6*900))))
		Expect(j.Status.GPUHours).To(Equal("7.5"))
	})

	It("counts a Job from when its pod got a node, and keeps what a suspended one used", func() {
		j := newJob()
		j.pod().Containers[0].Resources = twoGPUs
		j.Spec.JobTemplate.Labels = map[string]string{"kueue.x-k8s.io/queue-name": "gpus"}
		j.Spec.JobTemplate.Spec.Suspend = new(true)
		child := j.create().child(0).(*batchv1.Job)
		started := metav1.NewTime(time.Now().Add(-3 * time.Hour).Truncate(time.Second))
		child.Status.StartTime = &started
		Expect(k8s.Status().Update(ctx, child)).To(Succeed())
		patch := client.MergeFrom(child.DeepCopy())
		child.Spec.Suspend = new(false)
		Expect(k8s.Patch(ctx, child, patch)).To(Succeed())
		Eventually(func() *metav1.Time { return j.refresh().Status.Trials[0].StartTime }).Should(Equal(&started))

		placed := started.Add(2 * time.Hour)
		pod := j.addPod(0, running)
		binding := &corev1.Binding{ObjectMeta: metav1.ObjectMeta{Name: pod.Name}, Target: corev1.ObjectReference{Name: "elsewhere"}}
		setPodStatus(pod, `{"conditions": [{"type": "PodScheduled", "status": "True", "lastTransitionTime": "`+placed.Format(time.RFC3339)+`"}]}`)
		Expect(k8s.SubResource("binding").Create(ctx, pod, binding)).To(Succeed())
		Eventually(func() time.Time { return j.refresh().Status.Trials[0].StartTime.Time }).Should(BeTemporally("==", placed))

		j.update(suspend(true))
		Expect(j.history()).To(Equal([]string{"x=1 Pending"}))
		Expect(j.Status.Trials[0].GPUSeconds).To(BeNumerically("~", 2*3600, 2*60))
		Expect(j.Status.GPUHours).To(MatchRegexp(`^2(\.0\d+)?$`))
	})
})
