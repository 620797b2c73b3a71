package plan

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/observed"
)

// trouble says what holds a trial up.
func (p *pass) trouble(trial *api.Trial) observed.Trouble {
	child, exists := p.Children[trial.TrainJobName]
	tracked := p.tracked[trial.TrainJobName]
	switch {
	case exists && child.Terminating && child.Phase == observed.Active:
		if wait := child.DeletionTime.Add(observed.Grace).Sub(p.Now); wait > 0 {
			p.wakeAfter(wait)
			return observed.Trouble{}
		}
		return observed.Trouble{Reason: api.ReasonChildNotEnding, Cause: "does not go away", Advice: fmt.Sprintf(
			"its child was deleted and does not go away, so it keeps its slot; look at its finalizers, %v, or its node", child.Finalizers)}
	case trial.State == api.TrialRunning && tracked.Trouble.Reason != "":
		return tracked.Trouble
	case !trial.State.Finished() && tracked.Stalls >= stallsOfTrouble:
		return observed.Trouble{Reason: api.ReasonInterrupted, Advice: fmt.Sprintf(
			"it was interrupted %d times in a row without a new step, and fails at %d; save checkpoints more often, or use steadier nodes: %s",
			tracked.Stalls, stallsOfFailure, tracked.Cause)}
	default:
		return observed.Trouble{}
	}
}

// reportTrouble says what is wrong with the reports of a trial that was unfinished when the pass began, and what to do about it.
func (p *pass) reportTrouble(trial *api.Trial, tracked observed.Trial) (reason, advice string) {
	if tracked.LogError != "" {
		return api.ReasonLogUnreadable, "the result waits in a log that cannot be read; delete the pod to give it up: " + tracked.LogError
	} else if tracked.Lost != "" && trial.Reason == api.ReasonMetricsUnavailable {
		return api.ReasonLogUnreadable, "there is no result, because " + tracked.Lost
	}
	if doubt := p.doubt(trial, p.spec.MetricNames()); doubt != "" {
		return api.ReasonMetricAmbiguous, doubt + "; it is not recorded, so use one of those names, or write the result to /dev/termination-log"
	}
	if tracked.StepMissing {
		return api.ReasonStepMissing, fmt.Sprintf("%s is never reported, so nothing is pruned; write stepMetric as it is printed, or remove it; metrics seen: %s",
			p.spec.PruneAlgorithm.StepMetric, namesSeen(tracked))
	}
	return "", ""
}

// transient are the reasons that last only while a trial shows them.
var transient = []string{
	api.ReasonPodsRefused, api.ReasonUnschedulable, api.ReasonContainerNotStarting, api.ReasonQueued, api.ReasonChildNotEnding, api.ReasonInterrupted,
}

// assessHealth sets TrialsHealthy. A finished trial's reports are not looked at again, so what they showed stands until another trial succeeds.
func (p *pass) assessHealth() {
	old := meta.FindStatusCondition(p.Status.Conditions, api.ConditionTrialsHealthy)
	var worst observed.Trouble
	var first string
	var others int
	cleared := old != nil && slices.Contains(transient, old.Reason)
	for i, before := range p.Job.Status.Trials {
		trial := &p.Status.Trials[i]
		its := p.trouble(trial)
		if _, exists := p.Children[trial.TrainJobName]; exists && its.Reason == "" && !before.State.Finished() {
			tracked := p.tracked[trial.TrainJobName]
			its.Reason, its.Advice = p.reportTrouble(trial, tracked)
			cleared = cleared || old == nil || trial.State == api.TrialSucceeded || old.Reason == api.ReasonStepMissing && tracked.Step > 0
		}
		switch {
		case its.Reason == "":
		case its.Reason == worst.Reason:
			others++
		// A wait in a queue is usual, and must not hide another trial's trouble.
		case worst.Reason == "" || worst.Reason == api.ReasonQueued:
			worst, first, others = its, trial.TrainJobName, 0
		}
	}
	if others > 0 {
		first += fmt.Sprintf(" and %d more", others)
	}
	switch message := Shorten("Trial " + first + ": " + worst.Advice); {
	case worst.Reason != "" && (old == nil || old.Reason != worst.Reason || !strings.Contains(old.Message, Shorten(worst.Cause))):
		p.Events = append(p.Events, Event{Warning: true, Reason: worst.Reason, Message: message, Trial: strings.Fields(first)[0]})
		p.setCondition(api.ConditionTrialsHealthy, metav1.ConditionFalse, worst.Reason, message)
	case worst.Reason != "":
		p.healthMessage = message
	case cleared:
		p.setCondition(api.ConditionTrialsHealthy, metav1.ConditionTrue, api.ReasonHealthy, "No trial is in trouble")
	}
}

// noteHealth brings the message up to date, which is not worth a write of its own.
func (p *pass) noteHealth() {
	if p.healthMessage != "" {
		meta.FindStatusCondition(p.Status.Conditions, api.ConditionTrialsHealthy).Message = p.healthMessage
	}
}

// Trouble returns the reason why an unfinished job is blocked or its trials are not healthy, or nothing.
func Trouble(status *api.OptimizationJobStatus) string {
	condition := api.ConditionTrialsHealthy
	if status.State == api.JobBlocked {
		condition = api.ConditionCreated
	}
	if status.State.Finished() || !meta.IsStatusConditionFalse(status.Conditions, condition) {
		return ""
	}
	return meta.FindStatusCondition(status.Conditions, condition).Reason
}
