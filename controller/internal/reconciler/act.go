package reconciler

import (
	"context"
	"errors"
	"fmt"

	"golang.org/x/sync/errgroup"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/workload"
)

// maxRequests bounds the requests that one pass has in flight.
const maxRequests = 16

// create makes children in batches and stops at a refusal, which the rest would meet too. Until the job's children
// are known to get through, the first batch is one. A name that is taken holds up only its own trial.
func (r *Reconciler) create(ctx context.Context, job *api.OptimizationJob, kind workload.Kind, trials []api.Trial) error {
	var taken error
	size := 1
	if meta.IsStatusConditionTrue(job.Status.Conditions, api.ConditionCreated) {
		size = maxRequests
	}
	for ; len(trials) > 0; size = min(2*size, maxRequests) {
		batch := trials[:min(size, len(trials))]
		trials = trials[len(batch):]
		errs := forEach(batch, func(trial api.Trial) error { return r.createOne(ctx, job, kind, trial) })
		for _, err := range errs {
			if apierrors.IsAlreadyExists(err) {
				taken = fmt.Errorf("%w, and belongs to something else; delete it to let the trial start", err)
			} else if err != nil {
				return &trouble{api.ReasonTrialCreationFailed, adviseInstalling(kind, err)}
			}
		}
	}
	if taken != nil {
		return &trouble{api.ReasonTrialCreationFailed, taken}
	}
	return nil
}

func (r *Reconciler) createOne(ctx context.Context, job *api.OptimizationJob, kind workload.Kind, trial api.Trial) error {
	// The kind may have been installed since this pass looked for children.
	if err := checkResource(r.Client.RESTMapper(), kind); err != nil {
		return err
	}
	created := kind.Build(trial)
	err := r.Client.Create(ctx, created)
	if err == nil {
		// Its pods may be seen before the cache has it.
		r.Tracker.NoteChild(created)
	} else if apierrors.IsAlreadyExists(err) {
		if child, getErr := r.getChild(ctx, job, kind, trial.TrainJobName); child != nil || getErr != nil {
			return getErr
		}
	}
	return err
}

// delete removes children only as they were observed. One that has changed
// since, perhaps by finishing, is a conflict, and the next pass decides afresh.
func (r *Reconciler) delete(ctx context.Context, children map[string]client.Object, names []string) error {
	return errors.Join(forEach(names, func(name string) error {
		child := children[name].DeepCopyObject().(client.Object)
		err := r.Client.Delete(ctx, child, client.PropagationPolicy(metav1.DeletePropagationBackground),
			client.Preconditions{UID: new(child.GetUID()), ResourceVersion: new(child.GetResourceVersion())})
		return client.IgnoreNotFound(err)
	})...)
}

// forEach calls do for all items, several at a time, and returns the errors in the items' order.
func forEach[T any](items []T, do func(T) error) []error {
	errs := make([]error, len(items))
	var group errgroup.Group
	group.SetLimit(maxRequests)
	for i, item := range items {
		group.Go(func() error {
			errs[i] = do(item)
			return nil
		})
	}
	_ = group.Wait()
	return errs
}
