// Package reconciler does all of the controller's I/O. A pass reads a job and
// its children, asks package plan what to do, saves the status, and only then
// creates and deletes children.
package reconciler

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/cache"
	"k8s.io/client-go/tools/events"
	"k8s.io/utils/clock"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/internal/podwatch"
	"github.com/optjob/optjob/controller/plan"
	"github.com/optjob/optjob/controller/workload"
)

// retrySoon is the wait after losing a race, which is no error.
const retrySoon = 10 * time.Millisecond

// Reconciler runs the passes. What it keeps in memory saves work or fills in a trial's progress, and may be lost at any time.
type Reconciler struct {
	// Client reads from and writes to the API server, with no cache.
	Client    client.Client
	Children  ChildCache
	Logs      *LogReads
	Follows   *LogFollows
	Pushes    *Pushes
	Events    events.EventRecorder
	Clock     clock.PassiveClock
	Telemetry *Telemetry

	// Without pods, a trial is judged by its child alone.
	pods    *podwatch.Watches
	answers *cache.Expiring
	kept    atomic.Pointer[memory]
}

// memory is what one pass over a job leaves for the next.
type memory struct {
	unsaved sync.Map
	large   largeJobs
}

func (r *Reconciler) memory() *memory {
	r.kept.CompareAndSwap(nil, &memory{})
	return r.kept.Load()
}

// ChildCache lists a job's children, possibly as they were a while ago. The caller must not change them.
type ChildCache interface {
	List(ctx context.Context, job *api.OptimizationJob, kind workload.Kind) ([]client.Object, error)
}

// Reconcile makes one pass over a job. An error makes the caller retry with backoff.
func (r *Reconciler) Reconcile(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
	leave := r.memory().large.enter(request.NamespacedName)
	defer leave()
	// The job is read live: children may only be created from its current version.
	job := &api.OptimizationJob{}
	err := r.Client.Get(ctx, request.NamespacedName, job)
	if err == nil && r.memory().large.note(job) {
		leave()
	}
	if client.IgnoreNotFound(err) != nil {
		return reconcile.Result{}, err
	}
	if err != nil || job.DeletionTimestamp != nil || ptr.Deref(job.Spec.ManagedBy, api.ControllerName) != api.ControllerName {
		r.Telemetry.jobIs(request.NamespacedName, "")
		r.Follows.keep(request.NamespacedName, nil)
		r.memory().unsaved.Delete(request.NamespacedName)
		r.memory().large.small.Delete(request.NamespacedName)
		r.forgetPods(request.NamespacedName)
		return reconcile.Result{}, nil
	}

	wakeAfter, err := r.pass(ctx, job)
	if trouble, ok := errors.AsType[*trouble](err); ok {
		err = r.report(ctx, job, trouble)
	}
	r.Telemetry.jobIs(request.NamespacedName, job.Status.State)
	switch {
	case apierrors.IsConflict(err):
		log.FromContext(ctx).V(1).Info("The job changed during the pass", "error", err)
		return reconcile.Result{RequeueAfter: retrySoon}, nil
	case err != nil:
		return reconcile.Result{}, err
	default:
		return reconcile.Result{RequeueAfter: wakeAfter}, nil
	}
}

func (r *Reconciler) pass(ctx context.Context, job *api.OptimizationJob) (_ time.Duration, err error) {
	kind, err := workload.AdapterFor(job)
	if err != nil {
		// Admission requires a template, so the installed CRD is hiding it.
		return 0, errIncompatibleCRD
	}
	defer func() { err = adviseGranting(kind, err) }()
	if plan.FinishedByTrainer(job) {
		return 0, r.commit(ctx, job, plan.Acknowledge(job))
	}
	var cached []client.Object
	if err = checkResource(r.Client.RESTMapper(), kind); err == nil {
		cached, err = r.Children.List(ctx, job, kind)
	}
	// A kind that is not installed has no children. Creating one will show the trouble.
	if err != nil && !notServed(err) {
		return 0, &trouble{api.ReasonTrialCreationFailed, fmt.Errorf("cannot watch %s objects: %w", kind.GroupVersionKind().Kind, err)}
	}
	if err := r.adopt(ctx, job, kind, cached); err != nil {
		return 0, err
	}
	kept, records := r.recall(job)
	seen, err := r.observe(ctx, job, kind, records, cached)
	if err != nil {
		return 0, err
	}

	now := r.Clock.Now()
	next := plan.Next(plan.Input{
		Job: job, Children: seen.states, GPUs: kind.GPUs(), Now: now,
		Unplaced: seen.unplaced, Unsaved: kept.records, Save: len(kept.records) > 0 && now.Sub(kept.since) >= maxUnsaved,
	})
	r.Telemetry.suggested(plan.AlgorithmOf(job).Name, len(next.Status.Trials)-len(job.Status.Trials), r.Clock.Since(now))
	if err := r.commit(ctx, job, next); err != nil {
		return 0, err
	}
	r.forgetFinished(job, seen)
	seen.lookAgainAfter = soonest(seen.lookAgainAfter, r.memorize(job, kept, next.Unsaved))

	// A child that cannot be deleted does not keep others from being created.
	deleteErr := r.delete(ctx, seen, next.Delete)
	if err := r.create(ctx, job, kind, next.Create); err != nil {
		return 0, err
	}
	if deleteErr != nil {
		return 0, fmt.Errorf("deleting children: %w", deleteErr)
	}
	return soonest(next.WakeAfter, seen.lookAgainAfter), nil
}

// soonest returns the shorter of two waits, where zero means never.
func soonest(a, b time.Duration) time.Duration {
	if a == 0 || b == 0 {
		return max(a, b)
	}
	return min(a, b)
}
