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

// trouble says what is wrong with a trial that was unfinished when the pass began, and what to do about it.
func (p *pass) trouble(trial *api.Trial, child observed.Child) (reason, advice string) {
	if child.LogError != "" {
		return api.ReasonLogUnreadable, "the result waits in a log that cannot be read; delete the pod to give it up: " + child.LogError
	} else if child.Lost != "" && trial.Reason == api.ReasonMetricsUnavailable {
		return api.ReasonLogUnreadable, "there is no result, because " + child.Lost
	}
	for _, objective := range p.spec.Objectives {
		if doubt := child.Doubts[objective.Metric]; doubt != "" {
			return api.ReasonMetricAmbiguous, doubt + "; create the job anew with the whole name, or write the result to /dev/termination-log"
		}
	}
	if child.StepMissing {
		return api.ReasonStepMissing, fmt.Sprintf("%s is never reported, so nothing is pruned; create the job anew with stepMetric as it is printed, or without it; metrics seen: %s",
			p.spec.PruneAlgorithm.StepMetric, p.namesSeen(trial))
	}
	return "", ""
}

// transient are the reasons that last only while a child shows them.
var transient = []string{api.ReasonPodsRefused, api.ReasonUnschedulable, api.ReasonContainerNotStarting, api.ReasonQueued, api.ReasonChildNotEnding}

// assessHealth sets TrialsHealthy. A finished trial's reports are not looked at again, so what they showed stands until another trial succeeds.
func (p *pass) assessHealth() {
	old := meta.FindStatusCondition(p.Status.Conditions, api.ConditionTrialsHealthy)
	var worst observed.Trouble
	var first string
	var others int
	cleared := old != nil && slices.Contains(transient, old.Reason)
	for i, before := range p.Job.Status.Trials {
		trial := &p.Status.Trials[i]
		child, exists := p.Children[trial.TrainJobName]
		its := child.Trouble
		if !exists || trial.State != api.TrialRunning && !child.Terminating {
			// It is being stopped.
			its = observed.Trouble{}
		}
		if exists && its.Reason == "" && !before.State.Finished() {
			its.Reason, its.Advice = p.trouble(trial, child)
			cleared = cleared || old == nil || trial.State == api.TrialSucceeded || old.Reason == api.ReasonStepMissing && child.Step > 0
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
