package results

import (
	"fmt"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/plan"
	"github.com/optjob/optjob/controller/workload"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/display"
)

// Child returns the manifest of a trial's child, as the controller creates it.
func Child(job *api.OptimizationJob, trial api.Trial) (*unstructured.Unstructured, error) {
	kind, err := workload.For(job)
	if err != nil {
		return nil, err
	}
	built := kind.Build(trial)
	if child, untyped := built.(*unstructured.Unstructured); untyped {
		return child, nil
	}
	content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(built)
	if err != nil {
		return nil, err
	}
	delete(content, "status")
	display.Tidy(content)
	child := &unstructured.Unstructured{Object: content}
	child.SetGroupVersionKind(kind.GroupVersionKind())
	return child, nil
}

// finalRun is a trial's child, cut loose from the search so that it outlives it. Its own name, which it is also told,
// keeps it from overwriting the trial's checkpoints.
func finalRun(job *api.OptimizationJob, trial api.Trial) (*unstructured.Unstructured, error) {
	trial.TrainJobName = fmt.Sprintf("%s-best-%d", job.Name, trial.Index)
	if len(trial.TrainJobName) > plan.MaxTrialName {
		renamed := &api.OptimizationJob{}
		renamed.Name, renamed.UID = "best-"+job.Name, job.UID
		trial.TrainJobName = plan.TrialName(renamed, int(trial.Index))
	}
	run, err := Child(job, trial)
	if err != nil {
		return nil, err
	}
	run.SetOwnerReferences(nil)
	unlabel(run.Object)
	return run, nil
}

// unlabel takes the job's label off an object and its pod templates, and with it the mappings that held nothing else.
// A selector keeps it, since an empty one would select every pod.
func unlabel(value any) {
	switch value := value.(type) {
	case map[string]any:
		metadata, _ := value["metadata"].(map[string]any)
		if labels, _ := metadata["labels"].(map[string]any); labels[api.LabelOptimizationJob] != nil {
			if delete(labels, api.LabelOptimizationJob); len(labels) == 0 {
				delete(metadata, "labels")
			}
			if len(metadata) == 0 {
				delete(value, "metadata")
			}
		}
		for _, member := range value {
			unlabel(member)
		}
	case []any:
		for _, item := range value {
			unlabel(item)
		}
	}
}
