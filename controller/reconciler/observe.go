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
	"github.com/optjob/optjob/controller/workload"
)

// pollInterval is how often to look at a child that the cache lacks. Usually the
// cache is only behind, but a child that has lost its label sends no events.
const pollInterval = 10 * time.Second

// recheckInterval is how often to look at running children.
// If the rights to their kind are taken away, its events stop without a sign.
const recheckInterval = 30 * time.Second

// observation is what one pass has seen of a job's children, by name.
type observation struct {
	objects map[string]client.Object
	states  map[string]observed.Child
	// followed marks the trials whose result is to come from their log.
	followed map[string]bool
	// unplaced marks the trials that are known to have had no pod on a node.
	unplaced map[string]bool
	// lookAgainAfter, unless zero, is when to look again even if no event comes.
	lookAgainAfter time.Duration
}

func (r *Reconciler) observe(ctx context.Context, job *api.OptimizationJob, kind workload.Adapter, records []api.Trial, cached []client.Object) (*observation, error) {
	seen := &observation{objects: map[string]client.Object{}, states: map[string]observed.Child{}, followed: map[string]bool{}, unplaced: map[string]bool{}}
	for _, child := range cached {
		seen.objects[child.GetName()] = child
	}
	if err := r.confirm(ctx, job, kind, seen); err != nil {
		return nil, err
	}
	for name, child := range seen.objects {
		state := kind.Observe(child)
		state.StopRequested = workload.StopRequested(child)
		if seen.states[name] = state; state.Phase == observed.Active {
			seen.lookAgainAfter = soonest(seen.lookAgainAfter, recheckInterval)
		}
	}
	if err := r.inspect(ctx, job, kind, records, seen); err != nil {
		return nil, err
	}
	r.collectMetrics(ctx, job, kind, seen)
	return seen, nil
}

// confirm reads live wherever a stale cache would cost a trial: a child that seems
// to be missing, and a child that may be the one that suspending has deleted.
func (r *Reconciler) confirm(ctx context.Context, job *api.OptimizationJob, kind workload.Kind, seen *observation) error {
	everSuspended := meta.FindStatusCondition(job.Status.Conditions, api.ConditionSuspended) != nil
	// Children are created in order, up to the first that is refused. The cache will show any that got through beside it.
	var refused bool
	for _, trial := range job.Status.Trials {
		cached := seen.objects[trial.TrainJobName]
		if refused && cached == nil && trial.State == api.TrialPending {
			continue
		}
		if trial.State.Finished() || cached != nil && (!everSuspended || stillRunning(trial, kind.Observe(cached))) {
			continue
		}
		child, err := r.getChild(ctx, job, kind, trial.TrainJobName)
		if err != nil {
			return err
		}
		delete(seen.objects, trial.TrainJobName)
		refused = refused || child == nil && trial.State == api.TrialPending && job.Status.State == api.JobBlocked
		if child != nil {
			seen.objects[trial.TrainJobName] = child
			seen.lookAgainAfter = pollInterval
		}
	}
	return nil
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
