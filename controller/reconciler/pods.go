package reconciler

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"sigs.k8s.io/controller-runtime/pkg/client"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/internal/podwatch"
	"github.com/optjob/optjob/controller/observed"
	"github.com/optjob/optjob/controller/reconciler/trialpod"
	"github.com/optjob/optjob/controller/workload"
)

const (
	// troubleInterval is how often to look at a child whose trouble would come with no event.
	troubleInterval = 5 * time.Second
	// podLag is how far the watch on pods may be behind that on their child.
	podLag = 2 * time.Second
	// A child that only a proxy keeps alive is stopped proxyGrace after the last of the template's containers,
	// and at the latest rankGrace after the reporting one.
	proxyGrace, rankGrace = 5 * time.Second, time.Minute
	// podlessGrace is how long an operator may take to make a pod.
	podlessGrace = 2 * time.Minute
)

// inspect adds to each child's state what its pods and its queue show. The records are those of the job, with what is unsaved.
func (r *Reconciler) inspect(ctx context.Context, job *api.OptimizationJob, kind workload.Adapter, records []api.Trial, seen *observation) error {
	now, children := r.Clock.Now(), map[string]podwatch.Child{}
	for _, trial := range records {
		name, state := trial.TrainJobName, seen.states[trial.TrainJobName]
		child, exists := seen.objects[name]
		switch {
		case state.Terminating && state.Phase == observed.Active:
			if seen.lookAgainAfter = soonest(seen.lookAgainAfter, troubleInterval); now.Sub(child.GetDeletionTimestamp().Time) >= podwatch.Grace {
				state.Trouble = observed.Trouble{Reason: api.ReasonChildNotEnding, Cause: "does not go away", Advice: fmt.Sprintf(
					"its %s was deleted and does not go away, so it keeps its slot; look at its finalizers, %v, or its node", kind.GroupVersionKind().Kind, child.GetFinalizers())}
				seen.states[name] = state
			}
			fallthrough
		case exists:
			if !trial.State.Finished() {
				children[name] = podwatch.Child{UID: child.GetUID(), Created: child.GetCreationTimestamp().Time, Idle: state.StartTime.IsZero() && trial.StartTime == nil}
			}
		case trial.State == api.TrialRunning:
			children[name] = podwatch.Child{}
		}
	}
	if r.pods == nil || len(children) == 0 && job.Status.State.Finished() {
		return nil
	}

	views := r.pods.Look(ctx, client.ObjectKeyFromObject(job), kind.PodLabel(), children, now)
	// The condition tells what a controller saw before this one started.
	health := meta.FindStatusCondition(job.Status.Conditions, api.ConditionTrialsHealthy)
	held := health != nil && (health.Reason == api.ReasonPodsRefused || health.Reason == api.ReasonUnschedulable)
	for _, trial := range records {
		name := trial.TrainJobName
		pods, known := views[name]
		watched := trial.StartTime == nil || pods.Since.Sub(trial.StartTime.Time) <= podwatch.Grace
		if known && pods.Placed.IsZero() && pods.Failure.Message == "" && (watched || held) {
			seen.unplaced[name] = true
		}
		state, exists := seen.states[name]
		if !exists || children[name].UID == "" {
			continue
		}
		queued := state.StartTime.IsZero()
		if !queued && !pods.Placed.IsZero() {
			if state.StartTime, state.Restarted = pods.Placed, pods.Restarted; pods.AwaitsNode() {
				state.StartTime = time.Time{}
			}
		}
		if trial.StartTime != nil && state.Phase == observed.Active && (state.StartTime.IsZero() || state.Restarted && state.StartTime.After(trial.StartTime.Time)) {
			r.Follows.drop(client.ObjectKeyFromObject(job), children[name].UID)
			r.Pushes.restart(children[name].UID)
		}
		settled := true
		switch state.Failure = pods.Failure; {
		case state.Phase == observed.Failed:
			// The cause may be on its way.
			state.Unread = pods.Reading || pods.Failure.Message == "" && slices.ContainsFunc(pods.All, podwatch.IsLive) && now.Sub(state.FinishTime) < podLag
		case state.Phase != observed.Active || state.Terminating:
		case queued:
			state.Trouble, settled = r.queueTrouble(ctx, job, seen.objects[name], trial.StartTime != nil), false
		case slices.ContainsFunc(pods.All, podwatch.IsOutlived):
			if err := r.outlived(ctx, seen.objects[name], kind, pods, &state); err != nil {
				return err
			}
			settled = false
		case known:
			state.Trouble, settled = r.podTrouble(ctx, job, seen.objects[name], pods, state)
		}
		if state.Unread {
			seen.lookAgainAfter = soonest(seen.lookAgainAfter, podLag/4)
		} else if !settled {
			seen.lookAgainAfter = soonest(seen.lookAgainAfter, troubleInterval)
		}
		seen.states[name] = state
	}
	return nil
}

func (r *Reconciler) podTrouble(ctx context.Context, job *api.OptimizationJob, child client.Object, pods podwatch.Pods, state observed.Child) (observed.Trouble, bool) {
	health, started := meta.FindStatusCondition(job.Status.Conditions, api.ConditionTrialsHealthy), child.GetCreationTimestamp().Time
	trouble, settled := pods.Trouble(started, r.Clock.Now(), health != nil && health.Reason == api.ReasonPodsRefused, func() []corev1.Event {
		return r.warningsAbout(ctx, job, child)
	})
	if trouble.Reason == "" && len(pods.All) == 0 && pods.Placed.IsZero() && len(state.Metrics) == 0 && r.Clock.Since(state.StartTime) > podlessGrace {
		return observed.Trouble{Reason: api.ReasonPodsRefused, Cause: "has no pod", Advice: "it has no pod, and no Event says why; see whether the operator of its kind runs"}, true
	}
	return trouble, settled
}

// outlived ends a trial whose reporting pod only a proxy keeps alive. Anyone can copy labels, so it finds that pod by its owners.
func (r *Reconciler) outlived(ctx context.Context, child client.Object, kind workload.Kind, pods podwatch.Pods, state *observed.Child) error {
	reporter := kind.Reporter(child.GetName())
	pod, err := trialpod.Find(ctx, r.Client, child, reporter)
	if pod == nil || podwatch.Exit(pod, reporter.Container) == nil {
		return err
	}
	exit := podwatch.Exit(pod, reporter.Container)
	own, proxies := podwatch.StillRunning(pod)
	busy := slices.ContainsFunc(pods.All, func(other *corev1.Pod) bool {
		running, _ := podwatch.StillRunning(other)
		return len(running) > 0
	})
	switch waited := r.Clock.Since(exit.FinishedAt.Time); {
	case len(own) == 0 && len(proxies) > 0 && (waited >= rankGrace || !busy && waited >= proxyGrace):
		state.Phase, state.FinishTime, state.Lingering = observed.Succeeded, exit.FinishedAt.Time, true
		if exit.ExitCode != 0 {
			state.Phase, state.Unread = observed.Failed, pods.Reading
		}
	case waited >= podwatch.Grace && len(own)+len(proxies) > 0:
		state.Trouble = observed.Trouble{Reason: api.ReasonChildNotEnding, Cause: "has ended", Advice: fmt.Sprintf(
			"container %s has ended, and %s keeps pod %s alive; write a sidecar as an init container with restartPolicy: Always",
			reporter.Container, strings.Join(slices.Concat(own, proxies), " and "), pod.Name)}
	}
	return nil
}
