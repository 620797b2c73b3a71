package node_test

import (
	trainer "github.com/kubeflow/trainer/v2/pkg/apis/trainer/v1alpha1"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	jobset "sigs.k8s.io/jobset/api/jobset/v1alpha2"
)

const trainJobComplete = "Complete/AllJobsCompleted"

func shellTrainJob(script string) *trainer.TrainJob {
	return &trainer.TrainJob{
		ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: "train"},
		Spec: trainer.TrainJobSpec{
			RuntimeRef: trainer.RuntimeRef{Name: "torch-distributed"},
			Trainer:    &trainer.Trainer{Command: []string{"sh", "-c", script}},
		},
	}
}

func chain() (*jobset.JobSet, *batchv1.Job) {
	GinkgoHelper()
	set, job := &jobset.JobSet{}, &batchv1.Job{}
	Expect(k8s.Get(ctx, client.ObjectKey{Namespace: namespace, Name: "train"}, set)).To(Succeed())
	Expect(k8s.Get(ctx, client.ObjectKey{Namespace: namespace, Name: "train-node-0"}, job)).To(Succeed())
	return set, job
}

var _ = Describe("A TrainJob", func() {
	It("runs through a JobSet and a Job, in a pod with the labels of rank 0", func() {
		trainJob := shellTrainJob("echo $(LR)")
		trainJob.Spec.Trainer.Env = []corev1.EnvVar{{Name: "LR", Value: "0.1"}}
		Eventually(conditions(create(trainJob))).Should(ConsistOf(trainJobComplete))
		set, job := chain()
		pod := onlyPod()
		Expect(metav1.IsControlledBy(set, trainJob)).To(BeTrue())
		Expect(metav1.IsControlledBy(job, set)).To(BeTrue())
		Expect(metav1.IsControlledBy(pod, job)).To(BeTrue())
		Expect(pod.Labels).To(And(
			HaveKeyWithValue("jobset.sigs.k8s.io/jobset-name", "train"),
			HaveKeyWithValue("jobset.sigs.k8s.io/replicatedjob-name", "node"),
			HaveKeyWithValue("jobset.sigs.k8s.io/job-index", "0"),
			HaveKeyWithValue("batch.kubernetes.io/job-completion-index", "0"),
		))
		Expect(logOf(pod, corev1.PodLogOptions{Container: "node"})).To(Equal("0.1\n"))
	})

	It("fails when one of its nodes does", func() {
		trainJob := shellTrainJob(`[ "$JOB_COMPLETION_INDEX" = 0 ] && sleep 600`)
		trainJob.Spec.Trainer.NumNodes = new(int32(2))
		Eventually(conditions(create(trainJob))).Should(ConsistOf("Failed/FailedJobs"))
	})

	It("fails at its deadline", func() {
		trainJob := shellTrainJob(hang)
		trainJob.Spec.ActiveDeadlineSeconds = 1
		Eventually(conditions(create(trainJob))).Should(ConsistOf("Failed/DeadlineExceeded"))
	})

	It("waits while suspended", func() {
		trainJob := shellTrainJob("true")
		trainJob.Spec.Suspend = new(true)
		Eventually(conditions(create(trainJob))).Should(ConsistOf("Suspended/Suspended"))
		Expect(pods()).To(BeEmpty())
		setSuspend(trainJob, false)
		Eventually(conditions(trainJob)).Should(ConsistOf(trainJobComplete))
	})

	It("takes nothing over from an earlier one of its name", func() {
		first := create(shellTrainJob("true"))
		Eventually(conditions(first)).Should(ConsistOf(trainJobComplete))
		Expect(k8s.Delete(ctx, first)).To(Succeed())
		Eventually(conditions(create(shellTrainJob("false")))).Should(ConsistOf("Failed/FailedJobs"))
	})
})
