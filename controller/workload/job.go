package workload

import (
	"strconv"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/observed"
)

// batchJob runs trials as batch/v1 Jobs.
type batchJob struct{ job *api.OptimizationJob }

func (batchJob) GroupVersionKind() schema.GroupVersionKind {
	return batchv1.SchemeGroupVersion.WithKind("Job")
}

func (batchJob) Pods(names []string) labels.Selector { return labelledAs(batchv1.JobNameLabel, names) }

func (batchJob) Resource() schema.GroupResource { return batchv1.Resource("jobs") }

func (batchJob) New() client.Object         { return &batchv1.Job{} }
func (batchJob) NewList() client.ObjectList { return &batchv1.JobList{} }

func (k batchJob) Build(trial api.Trial) client.Object {
	template := k.job.Spec.JobTemplate
	child := &batchv1.Job{ObjectMeta: childMeta(k.job, template.ObjectMeta, trial), Spec: *template.Spec.DeepCopy()}
	pod := &child.Spec.Template
	pod.Labels = withJobLabel(k.job, pod.Labels)
	for _, containers := range [][]corev1.Container{pod.Spec.InitContainers, pod.Spec.Containers} {
		for i := range containers {
			containers[i].Env = withTrialEnv(k.job, trial, containers[i].Env)
			containers[i].Command = withArguments(k.job, trial, containers[i].Command)
			containers[i].Args = withArguments(k.job, trial, containers[i].Args)
		}
	}
	setTrialDefaults(&child.Spec)
	return child
}

// setTrialDefaults makes a failure final, since the same parameters would fail
// again, and an eviction free, since it says nothing about them.
func setTrialDefaults(spec *batchv1.JobSpec) {
	if spec.Template.Spec.RestartPolicy == "" {
		spec.Template.Spec.RestartPolicy = corev1.RestartPolicyNever
	}
	if spec.BackoffLimit == nil && spec.BackoffLimitPerIndex == nil {
		spec.BackoffLimit = new(int32(0))
	}
	// A Job allows a failure policy only with these two settings.
	if spec.PodFailurePolicy == nil && spec.Template.Spec.RestartPolicy == corev1.RestartPolicyNever &&
		ptr.Deref(spec.PodReplacementPolicy, batchv1.Failed) == batchv1.Failed {
		spec.PodFailurePolicy = &batchv1.PodFailurePolicy{Rules: []batchv1.PodFailurePolicyRule{{
			Action:          batchv1.PodFailurePolicyActionIgnore,
			OnPodConditions: []batchv1.PodFailurePolicyOnPodConditionsPattern{{Type: corev1.DisruptionTarget, Status: corev1.ConditionTrue}},
		}}}
	}
}

func (batchJob) Observe(object client.Object) observed.Child {
	job := object.(*batchv1.Job)
	child := observeMeta(job)
	if !ptr.Deref(job.Spec.Suspend, false) {
		child.StartTime = ptr.Deref(job.Status.StartTime, job.CreationTimestamp).Time
	}
	for _, condition := range job.Status.Conditions {
		if condition.Status != corev1.ConditionTrue {
			continue
		}
		switch condition.Type {
		case batchv1.JobComplete:
			child.Phase, child.FinishTime = observed.Succeeded, ptr.Deref(job.Status.CompletionTime, condition.LastTransitionTime).Time
		case batchv1.JobFailed:
			child.Phase, child.FinishTime = observed.Failed, condition.LastTransitionTime.Time
			child.Message, child.PastDeadline = failureMessage(condition.Reason, condition.Message), isDeadline(condition.Reason)
		}
	}
	return child
}

func failureMessage(reason, message string) string {
	return strings.Trim(reason+": "+message, ": ")
}

// isDeadline recognizes the reason that Jobs, TrainJobs, RayJobs, MPIJobs and Pods have in common.
func isDeadline(reason string) bool { return reason == batchv1.JobReasonDeadlineExceeded }

func (k batchJob) Reporter(name string) Reporter {
	var first string
	if containers := k.job.Spec.JobTemplate.Spec.Template.Spec.Containers; len(containers) > 0 {
		first = containers[0].Name
	}
	selector := labels.Set{batchv1.JobNameLabel: name}
	spec := k.job.Spec.JobTemplate.Spec
	ranks := ptr.Deref(spec.Completions, 1)
	if ptr.Deref(spec.CompletionMode, "") == batchv1.IndexedCompletion {
		selector[batchv1.JobCompletionIndexAnnotation] = strconv.Itoa(reportingRank(k.job, ranks))
	}
	reporter := Reporter{Selector: selector.AsSelector(), Container: metricsContainer(k.job, first), Ranks: int(ranks)}
	if spec.SuccessPolicy != nil {
		reporter.Ranks, reporter.CleansUp = 1, true
	}
	return reporter
}

func (k batchJob) GPUs() int64 {
	spec := k.job.Spec.JobTemplate.Spec
	pods := ptr.Deref(spec.Parallelism, 1)
	return int64(min(pods, ptr.Deref(spec.Completions, pods))) * PodGPUs(spec.Template.Spec)
}
