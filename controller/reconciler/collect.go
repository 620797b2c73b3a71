package reconciler

import (
	"context"
	"fmt"
	"slices"

	"sigs.k8s.io/controller-runtime/pkg/client"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/observed"
	"github.com/optjob/optjob/controller/plan"
	"github.com/optjob/optjob/controller/workload"
)

// collectMetrics adds what each unfinished trial has reported to its state. Pushes
// have the last word, and the log is used only while they lack an objective or an output.
func (r *Reconciler) collectMetrics(ctx context.Context, job *api.OptimizationJob, kind workload.Kind, seen *observation) {
	wanted := plan.Wants(&job.Spec)
	reads := map[string]*logRead{}
	for _, trial := range job.Status.Trials {
		name := trial.TrainJobName
		child, exists := seen.objects[name]
		if !exists || trial.State.Finished() {
			continue
		}
		state := seen.states[name]
		state.Progress = r.Pushes.seen(child.GetUID(), wanted).Then(state.Progress)
		unpushed := func(name string) bool { return !state.Metrics.Has(name) }
		unscored := slices.ContainsFunc(wanted.Names[:len(job.Spec.Objectives)], unpushed)
		switch {
		case state.Phase == observed.Succeeded && (unscored || slices.ContainsFunc(wanted.Outputs, unpushed)):
			reads[name] = r.Logs.start(ctx, child, kind.Reporter(name), wanted)
		case !unscored:
			r.Follows.forget(child.GetUID())
		case len(wanted.Rungs) > 0:
			if state.Phase == observed.Active && !state.Terminating && !state.StartTime.IsZero() {
				r.Follows.start(ctx, child, kind.Reporter(name), wanted)
			}
			logged, news := r.Follows.seen(child.GetUID())
			state.Progress = logged.Then(state.Progress)
			r.warnOfLog(job, name, news)
		}
		seen.states[name] = state
	}

	patience, cancel := context.WithTimeout(ctx, logPatience)
	defer cancel()
	for name, read := range reads {
		state, result := seen.states[name], r.Logs.await(patience, read)
		if result.final {
			state.Progress = result.progress.Then(state.Progress)
		}
		state.Unread = !result.final
		seen.states[name] = state
		seen.lookAgainAfter = soonest(seen.lookAgainAfter, result.retryAfter)
		r.warnOfLog(job, name, result.news)
	}
}

func (r *Reconciler) warnOfLog(job *api.OptimizationJob, trial string, err error) {
	if err != nil {
		r.emit(job, plan.Event{Warning: true, Reason: api.ReasonLogUnreadable, Trial: trial,
			Message: fmt.Sprintf("Cannot read the log of trial %s, and will keep trying: %v", trial, err)})
	}
}

// forgetFinished frees what was kept in memory for trials whose records are now final.
func (r *Reconciler) forgetFinished(job *api.OptimizationJob, seen *observation) {
	for _, trial := range job.Status.Trials {
		if child, exists := seen.objects[trial.TrainJobName]; exists && trial.State.Finished() {
			r.forget(child)
		}
	}
}

func (r *Reconciler) forget(child client.Object) {
	r.Logs.forget(child.GetUID())
	r.Follows.forget(child.GetUID())
	r.Pushes.forget(child.GetUID())
}
