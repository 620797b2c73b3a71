package plan

import (
	"fmt"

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

// assessHealth sets TrialsHealthy. A finished trial is not looked at again, so what it showed stands until another one succeeds.
func (p *pass) assessHealth() {
	old := meta.FindStatusCondition(p.Status.Conditions, api.ConditionTrialsHealthy)
	var reason, first, advice string
	var others int
	var cleared bool
	for i, before := range p.Job.Status.Trials {
		trial := &p.Status.Trials[i]
		child, exists := p.Children[trial.TrainJobName]
		if !exists || before.State.Finished() {
			continue
		}
		switch its, how := p.trouble(trial, child); {
		case its == "":
			cleared = cleared || old == nil || trial.State == api.TrialSucceeded || old.Reason == api.ReasonStepMissing && child.Step > 0
		case reason == "":
			reason, first, advice = its, trial.TrainJobName, how
		case reason == its:
			others++
		}
	}
	if others > 0 {
		first += fmt.Sprintf(" and %d more", others)
	}
	switch {
	case reason != "" && (old == nil || old.Reason != reason):
		p.announce(api.ConditionTrialsHealthy, metav1.ConditionFalse, reason, Shorten("Trial "+first+": "+advice), true)
	case reason != "":
		p.healthMessage = Shorten("Trial " + first + ": " + advice)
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
