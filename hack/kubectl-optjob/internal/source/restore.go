package source

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic"
	"k8s.io/utils/ptr"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/plan"
)

// ErrRestoredAlready means that the saved job is on the cluster, with a history.
var ErrRestoredAlready = errors.New("it is there already, with its history")

// Restore creates a saved job, or takes up a copy of it that waits, and puts its status back.
// It sends the fields as they were saved, so that the server sees any which this program does not know.
func (c *Cluster) Restore(ctx context.Context, saved SavedJob) error {
	status, hasStatus := saved.Object.Object["status"]
	if !hasStatus || plan.LacksHistory(saved.Job) {
		return errors.New("it was saved without a history; to start it as a new search, apply it without the annotation " + api.AnnotationHistory)
	}
	client, err := dynamic.NewForConfig(c.Config)
	if err != nil {
		return err
	}
	jobs, name := client.Resource(api.GroupVersion.WithResource("optimizationjobs")).Namespace(c.Namespace), saved.Job.Name
	patch := func(kind types.PatchType, change any, subresource ...string) error {
		data, err := json.Marshal(change)
		if err == nil {
			_, err = jobs.Patch(ctx, name, kind, data, patchOptions, subresource...)
		}
		return c.Explain(err)
	}
	setSpec := func(suspend bool, numTrials int) error {
		return patch(types.MergePatchType, map[string]any{"spec": map[string]any{"suspend": suspend, "numTrials": numTrials}})
	}

	_, err = jobs.Create(ctx, waitingCopy(saved), metav1.CreateOptions{FieldManager: patchOptions.FieldManager, FieldValidation: metav1.FieldValidationStrict})
	if apierrors.IsAlreadyExists(err) {
		err = c.checkWaits(ctx, saved.Job)
	}
	if err != nil {
		return c.explainRead(err)
	}
	// The server takes no more records than numTrials, which may have been lowered since they were made.
	budget := int(saved.Job.Spec.NumTrials)
	if err := setSpec(true, max(budget, len(saved.Job.Status.Trials))); err != nil {
		return err
	}
	if err := patch(types.JSONPatchType, []any{map[string]any{"op": "add", "path": "/status", "value": status}}, "status"); err != nil {
		return fmt.Errorf("it is created and starts nothing, but its history was refused; correct that, and run this again: %w", err)
	}
	if err := setSpec(saved.Job.Status.State == api.JobSuspended, budget); err != nil {
		return fmt.Errorf("it has its history, and is still suspended; set spec.numTrials to %d and resume it: %w", budget, err)
	}
	return nil
}

// waitingCopy returns a job to create that starts nothing. Its owners stay behind, since the garbage collector
// would delete a job whose owner has another UID by now.
func waitingCopy(saved SavedJob) *unstructured.Unstructured {
	job := &unstructured.Unstructured{Object: map[string]any{"spec": saved.Object.DeepCopy().Object["spec"]}}
	job.SetGroupVersionKind(saved.Object.GroupVersionKind())
	job.SetName(saved.Job.Name)
	job.SetLabels(saved.Job.Labels)
	job.SetAnnotations(saved.Job.Annotations)
	if plan.NeedsMark(saved.Job) {
		job.SetAnnotations(labels.Merge(saved.Job.Annotations, labels.Set{api.AnnotationHistory: saved.Job.Name}))
	}
	job.Object["spec"].(map[string]any)["suspend"] = true
	return job
}

// checkWaits refuses to touch a job of the same name that is anything but a copy which waits for its history.
func (c *Cluster) checkWaits(ctx context.Context, saved *api.OptimizationJob) error {
	job, err := c.Get(ctx, saved.Name)
	switch {
	case err != nil:
		return err
	case plan.LacksHistory(job) && !isSameSearch(job.Spec, saved.Spec):
		return errors.New("the copy that waits has another spec, which did not give these results; delete it, and run this again")
	case plan.LacksHistory(job):
		return nil
	case firstTrial(job) != "" && firstTrial(job) == firstTrial(saved):
		if ptr.Deref(job.Spec.Suspend, false) && saved.Status.State != api.JobSuspended {
			return fmt.Errorf("%w, but suspended; if a restore was cut short, set spec.numTrials to %d and resume it", ErrRestoredAlready, saved.Spec.NumTrials)
		}
		return ErrRestoredAlready
	default:
		return errors.New("another job has that name; delete it, or restore into another namespace with --namespace")
	}
}

// isSameSearch leaves out the fields that Restore sets.
func isSameSearch(a, b api.OptimizationJobSpec) bool {
	a.Suspend, a.NumTrials = b.Suspend, b.NumTrials
	return equality.Semantic.DeepEqual(a, b)
}

// firstTrial identifies a history, because a trial's name holds a hash of its job's UID.
func firstTrial(job *api.OptimizationJob) string {
	if len(job.Status.Trials) == 0 {
		return ""
	}
	return job.Status.Trials[0].TrainJobName
}
