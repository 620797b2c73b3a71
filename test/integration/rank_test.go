package integration_test

import (
	"fmt"
	"strconv"

	trainer "github.com/kubeflow/trainer/v2/pkg/apis/trainer/v1alpha1"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/client"
	jobset "sigs.k8s.io/jobset/api/jobset/v1alpha2"

	"github.com/optjob/optjob/api/v1alpha1"
)

func rank(n int32) func(*jobSpec) {
	return func(s *jobSpec) { s.Metrics = &v1alpha1.MetricsSpec{Rank: &n} }
}

// withRanks is as, for trials of several pods.
func (j *job) withRanks(count int32, kind trialKind) *job {
	spec := &j.Spec.JobTemplate.Spec
	spec.CompletionMode, spec.Completions, spec.Parallelism = new(batchv1.IndexedCompletion), &count, &count
	if j.as(kind); kind == trainJobs {
		j.Spec.TrainJobTemplate.Spec.Trainer.NumNodes = &count
	}
	return j
}

var _ = Describe("metrics.rank", func() {
	DescribeTable("picks the pod that reports", func(kind trialKind, reporting int, best string) {
		j := newJob().running(`echo "loss=1$JOB_COMPLETION_INDEX"`).with(rank(int32(reporting))).withRanks(3, kind).create()
		Expect(j.ending()).To(Equal("Complete/MaxTrialsReached"))
		Expect(j.best()).To(Equal(best))
	},
		Entry("a Job's second", jobs, 1, "x=1 loss=11"),
		Entry("a Job's last", jobs, -1, "x=1 loss=12"),
		Entry("a TrainJob's second", trainJobs, 1, "x=1 loss=11"),
		Entry("a TrainJob's last", trainJobs, -1, "x=1 loss=12"),
	)

	mpi := append(replicated("node", 1, 2), replicated("launcher", 1, 1)...)
	const unread = "x=1 Failed/MetricsUnavailable"

	// The local cluster reads no runtime. The TrainJob is suspended so that it has only the pods that a runtime would give it.
	DescribeTable("of a TrainJob whose runtime sets the nodes reads", func(reporting int, runtime, ran []jobset.ReplicatedJob, record string) {
		j := newJob().with(rank(int32(reporting))).as(trainJobs)
		j.Spec.TrainJobTemplate.Spec.Suspend = new(true)
		runJobSet(j.create().child(0), runtime, ran)
		j.finish(0, trainer.TrainJobComplete)
		Eventually(j.history).Should(Equal([]string{record}))
	},
		Entry("the last node", -1, replicated("node", 1, 3), nil, "x=1 Succeeded loss=102"),
		Entry("no other node when the last has no pod", -1, replicated("node", 1, 3), replicated("node", 1, 2), unread),
		Entry("no node when there are too few", 3, replicated("node", 1, 3), nil, unread),
		Entry("the last node of several Jobs", -1, replicated("node", 2, 2), nil, "x=1 Succeeded loss=111"),
		Entry("a rank in a later Job", 2, replicated("node", 2, 2), nil, "x=1 Succeeded loss=110"),
		Entry("an MPI launcher for any rank", -1, mpi, nil, "x=1 Succeeded loss=200"),
		Entry("no node in place of the launcher", 0, mpi, mpi[:1], unread),
	)
})

func replicated(name string, replicas, pods int32) []jobset.ReplicatedJob {
	job := jobset.ReplicatedJob{Name: name, Replicas: replicas}
	spec := &job.Template.Spec
	spec.CompletionMode, spec.Completions, spec.Parallelism = new(batchv1.IndexedCompletion), &pods, &pods
	spec.Template.Spec = corev1.PodSpec{RestartPolicy: corev1.RestartPolicyNever, Containers: []corev1.Container{{Name: "node", Image: "unused"}}}
	return []jobset.ReplicatedJob{job}
}

// runJobSet gives a TrainJob's JobSet these replicated jobs, and runs them, or else those of ran, to their end.
// Each pod reports a loss of three digits: its replicated job from 1, its Job and its completion index.
func runJobSet(child client.Object, replicatedJobs, ran []jobset.ReplicatedJob) {
	GinkgoHelper()
	set := &jobset.JobSet{}
	Eventually(k8s.Get).WithArguments(ctx, client.ObjectKeyFromObject(child), set).Should(Succeed())
	set.Spec.ReplicatedJobs = replicatedJobs
	Expect(k8s.Update(ctx, set)).To(Succeed())
	if ran == nil {
		ran = replicatedJobs
	}
	for r, group := range ran {
		for i := range int(group.Replicas) {
			run := &batchv1.Job{Spec: *group.Template.Spec.DeepCopy(), ObjectMeta: metav1.ObjectMeta{
				Namespace: namespace, GenerateName: group.Name + "-",
				OwnerReferences: []metav1.OwnerReference{*metav1.NewControllerRef(set, jobset.GroupVersion.WithKind("JobSet"))},
			}}
			pod := &run.Spec.Template
			pod.Labels = labels.Set{jobset.JobSetNameKey: set.Name, jobset.ReplicatedJobNameKey: group.Name, jobset.JobIndexKey: strconv.Itoa(i)}
			pod.Spec.Containers[0].Command = shell(fmt.Sprintf(`echo "loss=%d%d$JOB_COMPLETION_INDEX"`, r+1, i))
			Expect(k8s.Create(ctx, run)).To(Succeed())
			Eventually(func() (int32, error) {
				err := k8s.Get(ctx, client.ObjectKeyFromObject(run), run)
				return run.Status.Succeeded, err
			}).Should(Equal(*run.Spec.Completions))
		}
	}
}
