package reconciler

import (
	"context"
	"fmt"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/observed"
	"github.com/optjob/optjob/controller/plan"
	"github.com/optjob/optjob/controller/workload"
)

// pollInterval is how often to look at a child that the cache lacks. Usually the
// cache is only behind, but a child that has lost its label sends no events.
const pollInterval = 10 * time.Second

// recheckInterval is how often to look at running children.
// If the rights to their kind are taken away, its events stop without a sign.
const recheckInterval = 30 * time.Second

// confirm returns the children by name. It reads live wherever a stale cache would cost a trial: a child that seems to be missing,
// and one that may have been deleted so that its trial can run again. It also says how soon to look again at those that it has read.
func (r *Reconciler) confirm(ctx context.Context, job *api.OptimizationJob, kind workload.Kind, cached []client.Object) (_ map[string]client.Object, lookAgain time.Duration, _ error) {
	children := map[string]client.Object{}
	for _, child := range cached {
		children[child.GetName()] = child
	}
	everSuspended := meta.FindStatusCondition(job.Status.Conditions, api.ConditionSuspended) != nil
	// Children are created in order, up to the first that is refused. The cache will show any that got through beside it.
	var refused bool
	// A child of an earlier template counts as gone only once the cache has lost it too, or a later pass would take it for a new one.
	replacing := plan.IsReplacingChildren(job)
	for _, trial := range job.Status.Trials {
		name, pending := trial.TrainJobName, trial.State == api.TrialPending
		ranBefore := everSuspended || trial.Interruptions > 0 || pending && trial.Progress != nil
		switch cached := children[name]; {
		case trial.State.Finished():
			continue
		case cached == nil && pending && refused:
			continue
		case cached != nil && (replacing || !ranBefore || stillRunning(trial, kind.Observe(cached))):
			continue
		}
		child, err := r.getChild(ctx, job, kind, name)
		if err != nil {
			return nil, 0, err
		}
		delete(children, name)
		refused = refused || child == nil && pending && job.Status.State == api.JobBlocked
		if child != nil {
			children[name], lookAgain = child, pollInterval
		}
	}
	return children, lookAgain, nil
}

func stillRunning(trial api.Trial, child observed.Child) bool {
	return trial.State == api.TrialRunning && child.Phase == observed.Active && !child.Terminating
}

// getChild reads a child live. It returns nil if the job has no child of that name.
func (r *Reconciler) getChild(ctx context.Context, job *api.OptimizationJob, kind workload.Kind, name string) (client.Object, error) {
	child := kind.New()
	switch err := r.Client.Get(ctx, client.ObjectKey{Namespace: job.Namespace, Name: name}, child); {
	case apierrors.IsNotFound(err), meta.IsNoMatchError(err), err == nil && !metav1.IsControlledBy(child, job):
		return nil, nil
	case err != nil:
		return nil, fmt.Errorf("reading trial %s: %w", name, err)
	default:
		return child, nil
	}
}
