// Package reconciler runs the passes. A pass observes a job with its children and its trials, asks package plan
// what to do, saves the status, and only then creates and deletes children. It decides nothing itself.
package reconciler

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/tools/events"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/internal/tracker"
	"github.com/optjob/optjob/controller/observed"
	"github.com/optjob/optjob/controller/plan"
	"github.com/optjob/optjob/controller/workload"
)

// retrySoon is the wait after losing a race, which is no error.
const retrySoon = 10 * time.Millisecond

// Reconciler keeps nothing from one pass to the next that bears on a decision.
type Reconciler struct {
	// Client reads from and writes to the API server, with no cache.
	Client    client.Client
	Children  ChildCache
	Tracker   *tracker.Tracker
	Events    events.EventRecorder
	Telemetry *Telemetry

	// passes counts those under way.
	passes atomic.Int64
	large  largeJobs
}

// ChildCache lists a job's children, possibly as they were a while ago. The caller must not change them.
type ChildCache interface {
	List(ctx context.Context, job *api.OptimizationJob, kind workload.Kind) ([]client.Object, error)
}

// Reconcile makes one pass over a job. An error makes the caller retry with backoff.
func (r *Reconciler) Reconcile(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
	r.passes.Add(1)
	defer r.passes.Add(-1)
	leave := r.large.enter(request.NamespacedName)
	defer leave()
	// The job is read live: children may only be created from its current version.
	job := &api.OptimizationJob{}
	err := r.Client.Get(ctx, request.NamespacedName, job)
	if err == nil && r.large.note(job) {
		leave()
	}
	if client.IgnoreNotFound(err) != nil {
		return reconcile.Result{}, err
	}
	if err != nil || job.DeletionTimestamp != nil || ptr.Deref(job.Spec.ManagedBy, api.ControllerName) != api.ControllerName {
		r.Telemetry.jobIs(request.NamespacedName, "", "")
		r.Tracker.Forget(request.NamespacedName)
		r.large.small.Delete(request.NamespacedName)
		return reconcile.Result{}, nil
	}

	wakeAfter, err := r.pass(ctx, job)
	reason := plan.Trouble(&job.Status)
	if trouble, ok := errors.AsType[*trouble](err); ok {
		// Under Trainer's CRD, the status cannot show it.
		reason, err = trouble.reason, r.report(ctx, job, trouble)
	}
	r.Telemetry.jobIs(request.NamespacedName, job.Status.State, reason)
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
	kind, err := workload.For(job)
	if err != nil {
		// Admission requires a template, so the installed CRD is hiding it.
		return 0, errIncompatibleCRD
	}
	defer func() { err = adviseGranting(kind, err) }()
	if plan.FinishedByTrainer(job) {
		if err := r.commit(ctx, job, plan.Acknowledge(job)); err != nil {
			return 0, err
		}
		return r.mark(ctx, job), nil
	}
	if plan.LacksHistory(job) {
		next := plan.AwaitHistory(job, time.Now())
		return next.WakeAfter, r.commit(ctx, job, next)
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
	children, lookAgain, err := r.confirm(ctx, job, kind, cached)
	if err != nil {
		return 0, err
	}
	in := plan.Input{Job: job, Children: map[string]observed.Child{}, Now: time.Now()}
	for name, child := range children {
		if in.Children[name] = kind.Observe(child); in.Children[name].Phase == observed.Active {
			lookAgain = tracker.Soonest(lookAgain, recheckInterval)
		}
	}
	var trackAgain time.Duration
	in.Trials, trackAgain = r.Tracker.Look(ctx, job, children, in.Now)

	began := time.Now()
	next := plan.Next(in)
	r.Telemetry.suggested(plan.AlgorithmOf(job).Name, len(next.Status.Trials)-len(job.Status.Trials), time.Since(began))
	if next.Forget {
		r.Tracker.Forget(client.ObjectKeyFromObject(job))
		return next.WakeAfter, r.commit(ctx, job, next)
	}
	if err := r.commit(ctx, job, next); err != nil {
		return 0, err
	}
	r.Tracker.Keep(ctx, job, next.Status.Trials)
	r.Telemetry.used(client.ObjectKeyFromObject(job), next.Status.Trials)
	lookAgain = tracker.Soonest(lookAgain, r.mark(ctx, job))

	// A child that cannot be deleted does not keep others from being created.
	deleteErr := r.delete(ctx, children, next.Delete)
	if err := r.create(ctx, job, kind, next.Create); err != nil {
		return 0, err
	}
	if deleteErr != nil {
		return 0, fmt.Errorf("deleting children: %w", deleteErr)
	}
	return tracker.Soonest(next.WakeAfter, tracker.Soonest(lookAgain, trackAgain)), nil
}
