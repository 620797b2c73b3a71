// Package workload knows the kinds of object that can run a trial: how to build
// one from the job's template, how to read its state, and which pod reports.
package workload

import (
	"errors"
	"maps"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/selection"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
	jobset "sigs.k8s.io/jobset/api/jobset/v1alpha2"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/observed"
)

// Kind is the trial template of one job.
type Kind interface {
	// GroupVersionKind names the kind of the children.
	GroupVersionKind() schema.GroupVersionKind
	// Resource is the one that admission has authorized the job's author to create.
	Resource() schema.GroupResource
	// New returns an empty child to read into.
	New() client.Object
	// NewList returns an empty list of children to read into.
	NewList() client.ObjectList
	// Build returns the child that runs a trial.
	Build(trial api.Trial) client.Object
	// Observe reads a child's state. The child may have been through Trim.
	Observe(child client.Object) observed.Child
	// Reporter says whose log holds the metrics of the named child.
	Reporter(name string) Reporter
	// Pods selects at least the pods of the named children.
	Pods(names []string) labels.Selector
	// GPUs is the number of GPUs that the template asks for in one trial.
	GPUs() int64
}

// Reporter locates the log that holds a trial's metrics.
type Reporter struct {
	// Selector matches the child's pods that may report. It is nil until Within has been called, if that is set.
	Selector  labels.Selector
	Container string
	// Within, if set, returns the reporter once the JobSet that has the child's name has been read.
	Within func(*jobset.JobSet) Reporter
	// IsChild says that the child is itself the pod.
	IsChild bool
	// Ranks is how many pods stay once the child has succeeded, at the least.
	Ranks int
	// CleansUp says that the operator may delete running pods once the child has ended.
	CleansUp bool
	// Scaled, unless nil, matches the pods that the operator may delete at any time, the reporter aside.
	Scaled labels.Selector
	// EndsLate says that the child may succeed before the reporter has ended.
	EndsLate bool
	// GoesOn says that other containers are meant to run after the reporter, as the later steps of a pipeline are.
	GoesOn bool
	// DeletesAtTimeout says that the operator deletes a pod that is out of time, and only then fails the child.
	DeletesAtTimeout bool
}

// ErrNoTemplate means that the job has no template that this controller knows.
var ErrNoTemplate = errors.New("the job has no trial template")

// For returns the kind that runs the job's trials.
func For(job *api.OptimizationJob) (Kind, error) {
	switch {
	case job.Spec.TrainJobTemplate != nil:
		return trainJob{job}, nil
	case job.Spec.JobTemplate != nil:
		return batchJob{job}, nil
	case job.Spec.WorkloadTemplate != nil:
		return newGeneric(job)
	default:
		return nil, ErrNoTemplate
	}
}

// observeMeta reads what every kind has in its metadata.
func observeMeta(object client.Object) observed.Child {
	child := observed.Child{StopRequested: StopRequested(object)}
	if deleted := object.GetDeletionTimestamp(); deleted != nil {
		child.Terminating, child.DeletionTime, child.Finalizers = true, deleted.Time, object.GetFinalizers()
	}
	return child
}

// labelledAs selects the pods that have one of the names under a label.
func labelledAs(label string, names []string) labels.Selector {
	requirement, err := labels.NewRequirement(label, selection.In, names)
	if err != nil {
		// Only an adopted child can have a name that is no label value.
		return labels.Everything()
	}
	return labels.NewSelector().Add(*requirement)
}

func childMeta(job *api.OptimizationJob, template metav1.ObjectMeta, trial api.Trial) metav1.ObjectMeta {
	return metav1.ObjectMeta{
		Name:            trial.TrainJobName,
		Namespace:       job.Namespace,
		Labels:          withJobLabel(job, template.Labels),
		Annotations:     maps.Clone(template.Annotations),
		OwnerReferences: []metav1.OwnerReference{*metav1.NewControllerRef(job, api.GroupVersion.WithKind(api.OptimizationJobKind))},
	}
}

func withJobLabel(job *api.OptimizationJob, others map[string]string) map[string]string {
	return labels.Merge(others, labels.Set{api.LabelOptimizationJob: job.Name})
}

func metricsContainer(job *api.OptimizationJob, fallback string) string {
	if job.Spec.Metrics != nil && job.Spec.Metrics.Container != "" {
		return job.Spec.Metrics.Container
	}
	return fallback
}

// reportingRank resolves metrics.rank for a trial of so many pods.
func reportingRank(job *api.OptimizationJob, pods int32) int {
	rank := ptr.Deref(ptr.Deref(job.Spec.Metrics, api.MetricsSpec{}).Rank, 0)
	if rank < 0 {
		rank += pods
	}
	return int(rank)
}
