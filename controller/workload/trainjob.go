package workload

import (
	"slices"
	"strconv"

	trainer "github.com/kubeflow/trainer/v2/pkg/apis/trainer/v1alpha1"
	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
	jobset "sigs.k8s.io/jobset/api/jobset/v1alpha2"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/metriclog"
	"github.com/optjob/optjob/controller/observed"
)

// Trainer's names for the replicated jobs of a runtime. The training container is called node in both.
const (
	trainerNode     = "node"
	trainerLauncher = "launcher"
)

// LabelAncestorStep says which step of a TrainJob a runtime's replicated job is, whatever its name.
const LabelAncestorStep = "trainer.kubeflow.org/trainjob-ancestor-step"

// trainJob runs trials as Kubeflow TrainJobs.
type trainJob struct{ job *api.OptimizationJob }

func (trainJob) GroupVersionKind() schema.GroupVersionKind {
	return trainer.GroupVersion.WithKind(trainer.TrainJobKind)
}

// Pods goes by JobSet's label, since a TrainJob's labels do not reach its pods.
func (trainJob) Pods(names []string) labels.Selector { return labelledAs(jobset.JobSetNameKey, names) }

func (trainJob) Resource() schema.GroupResource {
	return trainer.GroupVersion.WithResource("trainjobs").GroupResource()
}

func (trainJob) New() client.Object         { return &trainer.TrainJob{} }
func (trainJob) NewList() client.ObjectList { return &trainer.TrainJobList{} }

func (k trainJob) Build(trial api.Trial) client.Object {
	template := k.job.Spec.TrainJobTemplate
	child := &trainer.TrainJob{ObjectMeta: childMeta(k.job, template.ObjectMeta, trial), Spec: *template.Spec.DeepCopy()}
	if child.Spec.Trainer == nil {
		child.Spec.Trainer = &trainer.Trainer{}
	}
	own := child.Spec.Trainer
	own.Env = withTrialEnv(k.job, trial, own.Env)
	own.Command, own.Args = withArguments(k.job, trial, own.Command), withArguments(k.job, trial, own.Args)
	return child
}

func (trainJob) Observe(object client.Object) observed.Child {
	job := object.(*trainer.TrainJob)
	child := observeMeta(job)
	if !ptr.Deref(job.Spec.Suspend, false) {
		child.StartTime = job.CreationTimestamp.Time
		if resumed := meta.FindStatusCondition(job.Status.Conditions, trainer.TrainJobSuspended); resumed != nil && resumed.Status == metav1.ConditionFalse {
			child.StartTime = resumed.LastTransitionTime.Time
		}
	}
	for _, condition := range job.Status.Conditions {
		if condition.Status != metav1.ConditionTrue {
			continue
		}
		switch condition.Type {
		case trainer.TrainJobComplete:
			child.Phase, child.FinishTime = observed.Succeeded, condition.LastTransitionTime.Time
		case trainer.TrainJobFailed:
			child.Phase, child.FinishTime = observed.Failed, condition.LastTransitionTime.Time
			child.Message, child.PastDeadline = failureMessage(condition.Reason, condition.Message), isDeadline(condition.Reason)
		}
	}
	return child
}

// Pushed returns the metrics that a child holds in its status. Only a TrainJob has any.
func Pushed(child client.Object) observed.Push {
	job, ok := child.(*trainer.TrainJob)
	if !ok || job.Status.TrainerStatus == nil {
		return observed.Push{}
	}
	status := job.Status.TrainerStatus
	push := observed.Push{Percent: status.ProgressPercentage, Time: status.LastUpdatedTime.Time}
	for _, metric := range status.Metrics {
		push.Reports = append(push.Reports, metriclog.Report{Name: metric.Name, Value: metric.Value})
	}
	return push
}

// TrainersTrial describes a child that Trainer's own controller made. It returns false for any other, and for nil.
func TrainersTrial(job *api.OptimizationJob, object client.Object) (api.Trial, bool) {
	child, ok := object.(*trainer.TrainJob)
	if !ok || child.Spec.Trainer == nil {
		return api.Trial{}, false
	}
	env := map[string]string{}
	for _, variable := range child.Spec.Trainer.Env {
		env[variable.Name] = variable.Value
	}
	trial := api.Trial{TrainJobName: child.Name, CreationTime: &child.CreationTimestamp}
	for _, parameter := range job.Spec.Parameters {
		if value := env[api.EnvParameterPrefix+parameter.Name]; value != "" {
			trial.Parameters = append(trial.Parameters, api.ParameterAssignment{Name: parameter.Name, Value: value})
		}
	}
	return trial, env[api.EnvTrialName] == ""
}

// Reporter has to wait for the JobSet, which shows what the runtime has made of the template.
func (k trainJob) Reporter(string) Reporter {
	return Reporter{Container: metricsContainer(k.job, trainerNode), Within: k.reporterWithin}
}

// reporterWithin selects one pod and no other in its place. An MPI runtime runs the command in a launcher, which
// prints for all ranks. Any other may spread its nodes over several Jobs.
func (k trainJob) reporterWithin(set *jobset.JobSet) Reporter {
	role, job, index, ranks := trainerNode, 0, 0, int32(1)
	// Trainer goes by its label. A runtime without one is taken to use the usual names.
	for _, trains := range []func(jobset.ReplicatedJob) bool{
		func(j jobset.ReplicatedJob) bool { return j.Name == trainerLauncher },
		func(j jobset.ReplicatedJob) bool { return j.Template.Labels[LabelAncestorStep] == "trainer" },
		func(j jobset.ReplicatedJob) bool { return j.Name == trainerNode },
	} {
		if i := slices.IndexFunc(set.Spec.ReplicatedJobs, trains); i >= 0 {
			replicated := set.Spec.ReplicatedJobs[i]
			if role = replicated.Name; role != trainerLauncher {
				each := max(1, ptr.Deref(replicated.Template.Spec.Completions, 1))
				ranks = max(1, replicated.Replicas) * each
				rank := reportingRank(k.job, ranks)
				job, index = rank/int(each), rank%int(each)
			}
			break
		}
	}
	selector := labels.Set{
		jobset.JobSetNameKey: set.Name, jobset.ReplicatedJobNameKey: role,
		jobset.JobIndexKey: strconv.Itoa(job), batchv1.JobCompletionIndexAnnotation: strconv.Itoa(index),
	}
	return Reporter{Selector: selector.AsSelector(), Container: metricsContainer(k.job, trainerNode), Ranks: int(ranks), CleansUp: role == trainerLauncher}
}

func (k trainJob) GPUs() int64 {
	spec := k.job.Spec.TrainJobTemplate.Spec.Trainer
	if spec == nil || spec.ResourcesPerNode == nil {
		return 0
	}
	return int64(ptr.Deref(spec.NumNodes, 1)) * gpus(spec.ResourcesPerNode.Limits)
}
