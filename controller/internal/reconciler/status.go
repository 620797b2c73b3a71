package reconciler

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/plan"
)

// trouble is an error that keeps trials from being created, and that the job's owner should see on the job.
type trouble struct {
	reason string
	cause  error
}

func (t *trouble) Error() string { return t.cause.Error() }

var errIncompatibleCRD = &trouble{api.ReasonIncompatibleCRD, errors.New(
	"the installed OptimizationJob CRD would drop status.trials, so no trial is started; install optjob's CRD")}

// commit saves a plan, unless the installed CRD would not keep the history.
func (r *Reconciler) commit(ctx context.Context, job *api.OptimizationJob, next plan.Plan) error {
	if next.Changed && len(job.Status.Trials) == 0 && !isNewUnderOurCRD(job) {
		if err := r.checkCRD(ctx, job); err != nil {
			return err
		}
	}
	if err := r.save(ctx, job, next); err != nil {
		return err
	}
	if len(job.Status.Trials) < len(next.Status.Trials) {
		return errIncompatibleCRD
	}
	return nil
}

// isNewUnderOurCRD reports whether a job has no status yet, and shows a default that Trainer's CRD lacks.
func isNewUnderOurCRD(job *api.OptimizationJob) bool {
	return len(job.Status.Conditions) == 0 && job.Spec.RetainTrials != ""
}

// save writes the planned status, provided that the job has not changed since it was read, and updates job to match.
func (r *Reconciler) save(ctx context.Context, job *api.OptimizationJob, next plan.Plan) error {
	if !next.Changed {
		return nil
	}
	saved, err := r.writeStatus(ctx, job, next.Status)
	if err != nil {
		return err
	}
	r.Telemetry.saved(job.Status.Trials, saved.Status.Trials)
	*job = *saved
	for _, event := range next.Events {
		r.emit(job, event)
	}
	return nil
}

// writeStatus patches rather than updates, which spares sending the spec and its script each time.
func (r *Reconciler) writeStatus(ctx context.Context, job *api.OptimizationJob, status api.OptimizationJobStatus, options ...client.SubResourcePatchOption) (*api.OptimizationJob, error) {
	patch, err := json.Marshal([]map[string]any{
		{"op": "replace", "path": "/metadata/resourceVersion", "value": job.ResourceVersion},
		{"op": "add", "path": "/status", "value": status},
	})
	if err != nil {
		return nil, err
	}
	saved := &api.OptimizationJob{}
	saved.Namespace, saved.Name = job.Namespace, job.Name
	if err := r.Client.Status().Patch(ctx, saved, client.RawPatch(types.JSONPatchType, patch), options...); err != nil {
		return nil, fmt.Errorf("saving the status: %w", err)
	}
	return saved, nil
}

// checkCRD finds out by a dry run whether a record would be kept. A job that
// shows no records may have some that a foreign CRD hides, and a real write would destroy them.
func (r *Reconciler) checkCRD(ctx context.Context, job *api.OptimizationJob) error {
	probe := job.Status
	probe.Trials = []api.Trial{{TrainJobName: plan.TrialName(job, 0), State: api.TrialPending}}
	result, err := r.writeStatus(ctx, job, probe, client.DryRunAll)
	if err == nil && len(result.Status.Trials) == 0 {
		return errIncompatibleCRD
	}
	return err
}

// report shows trouble on the job. It returns an error either way, so that the pass is tried again.
func (r *Reconciler) report(ctx context.Context, job *api.OptimizationJob, t *trouble) error {
	next := plan.Block(job, t.reason, t.Error(), time.Now())
	if t == errIncompatibleCRD {
		if mayHideHistory(job) {
			r.emit(job, plan.Event{Warning: true, Reason: t.reason, Message: t.Error()})
			return t
		}
		// That CRD drops most of the status, so the rest would always look changed.
		next.Changed = len(next.Events) > 0
	}
	return errors.Join(t, r.save(ctx, job, next))
}

// mayHideHistory reports whether a controller has been at work on the job under another CRD.
func mayHideHistory(job *api.OptimizationJob) bool {
	created := meta.FindStatusCondition(job.Status.Conditions, api.ConditionCreated)
	return len(job.Status.Conditions) > 0 && (created == nil || created.Reason != api.ReasonIncompatibleCRD)
}

func (r *Reconciler) emit(job *api.OptimizationJob, event plan.Event) {
	eventType := corev1.EventTypeNormal
	if event.Warning {
		eventType = corev1.EventTypeWarning
	}
	// The recorder merges Events that differ only in their message; naming the trial keeps them apart.
	var related runtime.Object
	if event.Trial != "" {
		related = &corev1.ObjectReference{Namespace: job.Namespace, Name: event.Trial}
	}
	r.Events.Eventf(job, related, eventType, event.Reason, "Reconcile", "%s", plan.Shorten(event.Message))
}
