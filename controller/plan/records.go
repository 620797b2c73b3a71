package plan

import (
	"fmt"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/observed"
)

// So many interruptions in a row that bring no new step are trouble, and so many fail the trial.
const stallsOfTrouble, stallsOfFailure = 3, 10

// followChildren brings each unfinished record up to date with its child.
func (p *pass) followChildren() {
	trials := p.unfinished()
	// A pruner compares each trial with what the others have reported by now.
	for _, trial := range trials {
		p.noteInterruptions(trial)
		p.noteProgress(trial)
	}
	// Trials that are found finished together get their completion indexes in the order in which they finished.
	slices.SortStableFunc(trials, func(a, b *api.Trial) int { return p.finishTime(a).Compare(p.finishTime(b).Time) })
	for _, trial := range trials {
		if p.follow(trial); !trial.State.Finished() {
			p.noteProgress(trial)
		}
	}
	if ptr.Deref(p.spec.Suspend, false) {
		p.keepRestingRecords()
	}
}

// follow decides what becomes of one record. The first case that holds wins.
func (p *pass) follow(trial *api.Trial) {
	child, exists := p.Children[trial.TrainJobName]
	tracked := p.tracked[trial.TrainJobName]
	if exists && child.Phase == observed.Active && tracked.Outlived != nil {
		child.Phase = p.phaseOfOutlived(trial)
	}
	deleted := !exists || child.Terminating
	if deleted && tracked.PhaseBeforeRemoval != observed.Active {
		child.Phase = tracked.PhaseBeforeRemoval
	}
	// A child that was deleted only after its end still counts, if that left nothing unknown.
	if child.Phase == observed.Succeeded && p.hasResult(tracked) || tracked.PhaseBeforeRemoval == observed.Failed {
		deleted = false
	}
	switch {
	case trial.State == api.TrialPending && (deleted || tracked.Unread && (tracked.Interrupted || child.Terminating)):
		// Its child is not created yet, or is on its way out so that the trial can run again.
	case tracked.Unread:
		p.run(trial)
	case child.StopRequested && (child.Phase == observed.Active || tracked.Interrupted):
		p.end(trial, api.TrialEarlyStopped, api.ReasonStoppedByUser)
	case deleted && !tracked.Evicted:
		p.fail(trial, api.ReasonTrainJobDeleted, "was deleted before its result was recorded", "")
	case tracked.Stalls >= stallsOfFailure:
		p.fail(trial, api.ReasonDisrupted, fmt.Sprintf("was interrupted %d times in a row without a new step: %s", tracked.Stalls, tracked.Cause), "")
	case deleted, tracked.Interrupted && !child.PastDeadline && (child.Phase != observed.Active || tracked.Broken):
		p.requeue(trial)
	case p.invalid:
		// Its result waits in its child until the spec is mended.
		p.run(trial)
	case child.Phase != observed.Active && p.prune(trial, true):
	case child.Phase == observed.Succeeded:
		p.judge(trial)
	case child.Phase == observed.Failed:
		p.failWithChild(trial, child)
	case trial.State == api.TrialRunning || !ptr.Deref(p.spec.Suspend, false):
		p.run(trial)
		p.prune(trial, tracked.Ended)
	}
}

// run marks a trial as Running, and follows its child into and out of a queue.
func (p *pass) run(trial *api.Trial) {
	trial.State = api.TrialRunning
	if _, exists := p.Children[trial.TrainJobName]; exists {
		trial.StartTime = p.startTime(trial)
	}
}

// requeue returns a trial to Pending. Its child is then deleted, and created again under the same name.
func (p *pass) requeue(trial *api.Trial) {
	trial.State, trial.StartTime = api.TrialPending, nil
}

// end makes a record final.
func (p *pass) end(trial *api.Trial, state api.TrialState, reason string) {
	if started := p.startTime(trial); started != nil {
		trial.StartTime = started
	}
	p.noteProgress(trial)
	trial.State, trial.Reason, trial.Progress = state, reason, nil
	trial.CompletionTime, trial.CompletionIndex = p.finishTime(trial), new(p.finished)
	p.finished++
	if trial.Interruptions > 0 && !p.takeSpare(len(`"interruptions":2147483647,`)) {
		trial.Interruptions = 0
	}
	p.keepCurve(trial)
}

// startTime is nil for a trial that has no child, or whose child waits in a queue.
func (p *pass) startTime(trial *api.Trial) *metav1.Time {
	started := p.Children[trial.TrainJobName].StartTime
	if started.IsZero() {
		return nil
	}
	if placed := p.tracked[trial.TrainJobName].PlacedTime; placed.After(started) {
		started = placed
	}
	return new(metav1.NewTime(started))
}

func (p *pass) finishTime(trial *api.Trial) *metav1.Time {
	if finished := p.Children[trial.TrainJobName].FinishTime; !finished.IsZero() {
		return new(metav1.NewTime(finished))
	}
	return p.now
}

func (p *pass) noteInterruptions(trial *api.Trial) {
	if tracked := p.tracked[trial.TrainJobName]; tracked.Interruptions > trial.Interruptions {
		p.Events = append(p.Events, Event{Reason: api.ReasonInterrupted, Trial: trial.TrainJobName,
			Message: fmt.Sprintf("Trial %s was interrupted: %s", trial.TrainJobName, tracked.Cause)})
	}
}

// stopUnfinished ends every trial but those that have a result waiting to be read, and have not waited too long.
func (p *pass) stopUnfinished(reason string) {
	for _, trial := range p.unfinished() {
		if tracked := p.tracked[trial.TrainJobName]; !tracked.Unread || tracked.Overdue {
			p.end(trial, api.TrialEarlyStopped, reason)
		}
	}
}

// stopFirstRuns ends the search for new points, while the top ones go on to be confirmed.
func (p *pass) stopFirstRuns() {
	if !p.isConfirming() {
		return
	}
	if end := p.satisfied(); end != nil {
		for _, trial := range p.unfinished() {
			if trial.Repeat == 0 && !p.tracked[trial.TrainJobName].Unread {
				p.end(trial, api.TrialEarlyStopped, end.stopReason)
			}
		}
	}
}

// requeueRunning frees the resources of a suspended job, once what its trials have reported is in their records.
func (p *pass) requeueRunning() {
	for _, trial := range p.unfinished() {
		if tracked := p.tracked[trial.TrainJobName]; tracked.CatchingUp {
			p.wakeAfter(time.Second)
		} else if holdsResult := p.invalid && p.Children[trial.TrainJobName].Phase == observed.Succeeded; !tracked.Unread && !holdsResult && trial.State == api.TrialRunning {
			p.requeue(trial)
			p.noteProgress(trial)
		}
	}
}
