package plan

import (
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/observed"
)

// followChildren brings each unfinished record up to date with its child.
func (p *pass) followChildren() {
	trials := p.unfinished()
	// Trials that are found finished together get their completion indexes in the order in which they finished.
	slices.SortStableFunc(trials, func(a, b *api.Trial) int { return p.finishTime(a).Compare(p.finishTime(b).Time) })
	for _, trial := range trials {
		p.follow(trial)
	}
}

func (p *pass) follow(trial *api.Trial) {
	child, exists := p.Children[trial.TrainJobName]
	switch {
	case exists && child.Unread:
		p.run(trial, child)
	case exists && child.Phase == observed.Succeeded && (!child.Terminating || p.reportedObjectives(trial)):
		p.judge(trial)
	case exists && child.StopRequested && child.Phase == observed.Active:
		p.end(trial, api.TrialEarlyStopped, api.ReasonStoppedByUser)
	case !exists || child.Terminating:
		// For a Pending record this is a child not yet created, or one that suspending removed.
		if trial.State == api.TrialRunning {
			p.fail(trial, api.ReasonTrainJobDeleted, "was deleted before its result was recorded", "")
		}
	case child.Phase == observed.Failed:
		p.failWithChild(trial, child)
	case trial.State == api.TrialRunning || !ptr.Deref(p.spec.Suspend, false):
		if p.run(trial, child); trial.StartTime != nil {
			p.prune(trial)
		}
	}
}

// run marks a trial as Running, and follows its child into and out of a queue.
func (p *pass) run(trial *api.Trial, child observed.Child) {
	trial.State = api.TrialRunning
	switch {
	case child.StartTime.IsZero():
		p.interrupt(trial, p.now)
	case trial.StartTime == nil, child.StartTime.After(trial.StartTime.Time):
		if child.Restarted {
			p.interrupt(trial, new(metav1.NewTime(child.StartTime)))
		}
		trial.StartTime = new(metav1.NewTime(child.StartTime))
	}
}

// interrupt ends a run. What it reported says nothing about the next.
func (p *pass) interrupt(trial *api.Trial, at *metav1.Time) {
	if p.chargeGPUs(trial, at); trial.StartTime != nil {
		trial.StartTime, trial.Metrics, trial.Outputs, trial.Rungs = nil, nil, nil, nil
	}
}

// end makes a record final.
func (p *pass) end(trial *api.Trial, state api.TrialState, reason string) {
	child := p.Children[trial.TrainJobName]
	// The child of a Pending record that is on its way out was charged when the job was suspended.
	if !child.StartTime.IsZero() && (trial.State == api.TrialRunning || !child.Terminating) {
		trial.StartTime = new(metav1.NewTime(child.StartTime))
	}
	trial.CompletionTime = p.finishTime(trial)
	p.chargeGPUs(trial, trial.CompletionTime)
	trial.Metrics, trial.Outputs = p.recordable(trial), p.outputs(trial)
	p.recordRungs(trial)
	trial.State, trial.Reason = state, reason
	trial.CompletionIndex = new(p.finished)
	p.finished++
}

func (p *pass) finishTime(trial *api.Trial) *metav1.Time {
	if finished := p.Children[trial.TrainJobName].FinishTime; !finished.IsZero() {
		return new(metav1.NewTime(finished))
	}
	return p.now
}

func (p *pass) chargeGPUs(trial *api.Trial, until *metav1.Time) {
	trial.GPUSeconds += p.uncharged(trial, until)
}

// uncharged is the GPU seconds of a trial's present run.
func (p *pass) uncharged(trial *api.Trial, until *metav1.Time) int64 {
	// A pod that ended at once may not have been seen, nor one in another cluster. Only a deadline ends a child that had none.
	child := p.Children[trial.TrainJobName]
	ran := !p.Unplaced[trial.TrainJobName] || child.Phase != observed.Active && !pastDeadline(child) || len(child.Metrics.Names())+len(trial.Metrics) > 0
	if trial.StartTime == nil || !ran {
		return 0
	}
	return p.GPUs * max(0, int64(until.Sub(trial.StartTime.Time)/time.Second))
}

// stopUnfinished ends every trial but those that have a result waiting to be read, and have not waited too long.
func (p *pass) stopUnfinished(reason string) {
	for _, trial := range p.unfinished() {
		if child := p.Children[trial.TrainJobName]; !child.Unread || child.Overdue {
			p.end(trial, api.TrialEarlyStopped, reason)
		}
	}
}

// requeueRunning returns running trials to Pending, to start afresh on resume.
func (p *pass) requeueRunning() {
	for _, trial := range p.unfinished() {
		if trial.State == api.TrialRunning && !p.Children[trial.TrainJobName].Unread {
			p.interrupt(trial, p.now)
			trial.State, trial.Metrics, trial.Outputs, trial.Rungs = api.TrialPending, nil, nil, nil
		}
	}
}

// noteProgress copies what running trials have reported into their records. That
// is not worth a write of its own, so it is done only when there is one anyway.
func (p *pass) noteProgress() {
	for _, trial := range p.unfinished() {
		if trial.State == api.TrialRunning && trial.StartTime != nil {
			trial.Metrics, trial.Outputs = p.recordable(trial), p.outputs(trial)
		}
	}
}
