package reconciler

import (
	"context"
	"fmt"

	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/observed"
	"github.com/optjob/optjob/controller/plan"
	"github.com/optjob/optjob/controller/workload"
)

// collectMetrics adds what each unfinished trial has reported to its state. Pushes
// have the last word, and the pod is asked only while they lack an objective or an output.
func (r *Reconciler) collectMetrics(ctx context.Context, job *api.OptimizationJob, kind workload.Kind, seen *observation) {
	wanted, key := plan.Wants(&job.Spec), client.ObjectKeyFromObject(job)
	reads := map[string]*logRead{}
	for _, trial := range job.Status.Trials {
		name := trial.TrainJobName
		child, exists := seen.objects[name]
		if !exists || trial.State.Finished() {
			continue
		}
		state := seen.states[name]
		if r.Pushes.isStale(child) {
			state.Metrics = nil
		}
		state.Pushed = len(state.Metrics) > 0
		state.Progress = r.Pushes.seen(child.GetUID(), wanted).Then(state.Progress)
		scored := wanted.Scored(state.Metrics)
		seen.followed[name] = !scored
		switch {
		case state.Phase == observed.Succeeded && !wanted.Satisfied(state.Metrics):
			reads[name] = r.Logs.start(ctx, child, kind.Reporter(name), wanted, scored)
		case !scored:
			if state.Phase == observed.Active && !state.Terminating && !state.StartTime.IsZero() {
				r.Follows.start(ctx, key, child, kind.Reporter(name), wanted)
			}
			logged, news := r.Follows.of(key, child.GetUID()).interim()
			if len(wanted.Rungs) == 0 {
				// Only a pruner has a use for interim values.
				logged = observed.Progress{Doubts: logged.Doubts}
			}
			state.Progress = logged.Then(state.Progress)
			if news != nil {
				r.emit(job, plan.Event{Warning: true, Reason: api.ReasonLogUnreadable, Trial: name,
					Message: fmt.Sprintf("Cannot follow the log of trial %s for the pruner, and will keep trying: %v", name, news)})
			}
		}
		seen.states[name] = state
	}

	patience, cancel := context.WithTimeout(ctx, logPatience)
	defer cancel()
	for name, read := range reads {
		state, result := seen.states[name], r.Logs.await(patience, read)
		// The kubelet serves only what came after the last rotation. A follower has seen the rest.
		followed, streaming := r.Follows.of(key, seen.objects[name].GetUID()).upTo(result.progress.Ended)
		if streaming && !wanted.Satisfied(result.progress.Metrics) && r.Clock.Since(read.since) < logStall {
			result = logResult{retryAfter: logPatience}
		}
		if result.final {
			state.Progress = followed.Then(result.progress).Then(state.Progress)
		}
		state.Unread, state.LogError, state.Overdue = !result.final, result.failure, result.overdue
		seen.states[name] = state
		seen.lookAgainAfter = soonest(seen.lookAgainAfter, result.retryAfter)
	}
}

// forgetFinished frees what was kept in memory for trials whose records are now final.
func (r *Reconciler) forgetFinished(job *api.OptimizationJob, seen *observation) {
	followed := map[types.UID]bool{}
	for _, trial := range job.Status.Trials {
		if child, exists := seen.objects[trial.TrainJobName]; exists && trial.State.Finished() {
			r.forget(child)
		} else if exists {
			followed[child.GetUID()] = seen.followed[trial.TrainJobName]
		}
	}
	r.Follows.keep(client.ObjectKeyFromObject(job), followed)
	if job.Status.State.Finished() || job.Status.State == api.JobSuspended && len(followed) == 0 {
		r.forgetPods(client.ObjectKeyFromObject(job))
	}
}

func (r *Reconciler) forgetPods(job client.ObjectKey) {
	if r.pods != nil {
		r.pods.Forget(job)
	}
}

func (r *Reconciler) forget(child client.Object) {
	r.Logs.forget(child.GetUID())
	r.Pushes.forget(child.GetUID())
}
