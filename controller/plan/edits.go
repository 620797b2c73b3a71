package plan

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/utils/ptr"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/observed"
)

// This file follows the edits that admission allows until a trial has succeeded or been pruned.

func (p *pass) isEditable() bool {
	return !slices.ContainsFunc(p.Status.Trials, func(t api.Trial) bool { return t.State == api.TrialSucceeded || t.Reason == api.ReasonPruned })
}

// followEdits reports whether an edit takes up this pass, because what is known of the unfinished trials no longer counts.
func (p *pass) followEdits() bool {
	if !p.isEditable() {
		return false
	}
	template, metrics := templateHash(p.spec), metricsHash(p.spec)
	p.Status.TemplateHash, p.Status.MetricsHash = cmp.Or(p.Status.TemplateHash, template), cmp.Or(p.Status.MetricsHash, metrics)
	switch {
	case p.Status.TemplateHash != template:
		// The old hash stays until the old children are gone. So after a crash, a child that exists is still known to be old.
		if p.removeChildren() {
			p.forgetAttempts()
			p.startAfresh(template, metrics, "The template has changed, so unfinished trials start again")
		} else if end := p.ending(); end != nil {
			p.stopUnfinished(end.stopReason)
		}
		return true
	case p.Status.MetricsHash != metrics:
		p.startAfresh(template, metrics, "The metrics have changed, so the logs of unfinished trials are read again")
		return true
	default:
		p.applyConstraints()
		return false
	}
}

// removeChildren takes the children from all unfinished trials, and reports whether the last is gone with its pods.
func (p *pass) removeChildren() (gone bool) {
	gone = true
	for _, trial := range p.unfinished() {
		p.noteProgress(trial)
		p.requeue(trial)
		child, exists := p.Children[trial.TrainJobName]
		if exists && !child.Terminating {
			p.Delete = append(p.Delete, trial.TrainJobName)
		}
		if exists || p.tracked[trial.TrainJobName].Draining {
			gone = false
			p.wakeAfter(observed.Grace)
		}
	}
	p.assessHealth()
	return gone
}

func (p *pass) forgetAttempts() {
	for _, trial := range p.unfinished() {
		trial.Progress = nil
	}
}

// startAfresh drops what the unfinished trials have reported, and marks the finished ones as outdated.
func (p *pass) startAfresh(template, metrics, message string) {
	for _, trial := range p.unfinished() {
		trial.Metrics, trial.Outputs, trial.Rungs = nil, nil, nil
		if was := trial.Progress; was != nil {
			trial.Progress = &api.TrialProgress{
				Time: was.Time, Attempt: was.Attempt, Resumed: was.Resumed, Interrupted: was.Interrupted, Cause: was.Cause, Stalls: was.Stalls,
			}
		}
	}
	p.Status.TemplateHash, p.Status.MetricsHash, p.Status.OutdatedTrials = template, metrics, p.finished
	p.Status.Units = nil
	meta.RemoveStatusCondition(&p.Status.Conditions, api.ConditionTrialsHealthy)
	p.Events = append(p.Events, Event{Reason: api.ReasonEdited, Message: message})
	p.Forget = true
	p.wakeAfter(time.Millisecond)
}

// applyConstraints stops the trials at points that are now excluded. While the spec is invalid no trial is judged,
// because a result would make the mistake final.
func (p *pass) applyConstraints() {
	trials := p.unfinished()
	if len(trials) == 0 || len(p.spec.Constraints) == 0 && p.spec.Metrics == nil {
		return
	}
	_, err := p.space()
	if err = cmp.Or(err, Invalid(p.Job)); err != nil {
		p.invalid = true
		p.block(api.ReasonInvalidSpec, err.Error())
		return
	}
	for _, trial := range trials {
		if p.breaks(trial.Parameters) != nil {
			p.end(trial, api.TrialEarlyStopped, api.ReasonConstraintViolated)
		}
	}
}

// isOutdated reports whether a trial finished under an earlier template, or with other metrics.
func (p *pass) isOutdated(trial *api.Trial) bool {
	return trial.CompletionIndex != nil && *trial.CompletionIndex < p.Status.OutdatedTrials
}

// current returns the records that are not outdated.
func (p *pass) current() []api.Trial {
	if p.Status.OutdatedTrials == 0 {
		return p.Status.Trials
	}
	return slices.DeleteFunc(slices.Clone(p.Status.Trials), func(t api.Trial) bool { return p.isOutdated(&t) })
}

// IsReplacingChildren reports whether the children that a job has are from an earlier template.
func IsReplacingChildren(job *api.OptimizationJob) bool {
	return job.Status.TemplateHash != "" && job.Status.TemplateHash != templateHash(&job.Spec)
}

// templateHash also covers which container reports, because an attempt is a run of that one, and the names of arguments.
func templateHash(spec *api.OptimizationJobSpec) string {
	metrics := ptr.Deref(spec.Metrics, api.MetricsSpec{})
	parts := []any{spec.JobTemplate, spec.TrainJobTemplate, spec.WorkloadTemplate, metrics.Container, ptr.Deref(metrics.Rank, 0)}
	for _, parameter := range spec.Parameters {
		if parameter.Argument != "" {
			parts = append(parts, parameter.Name, parameter.Argument)
		}
	}
	return hashOf(parts...)
}

// metricsHash covers what decides the values and steps that rank a trial. Other metrics and outputs can be added without a loss.
func metricsHash(spec *api.OptimizationJobSpec) string {
	return hashOf(spec.Objectives, withNumbers(spec), ptr.Deref(spec.PruneAlgorithm, api.PruneAlgorithm{}).StepMetric, ptr.Deref(spec.Metrics, api.MetricsSpec{}).Patterns)
}

func hashOf(values ...any) string {
	// API types always encode.
	encoded, _ := json.Marshal(values)
	return fmt.Sprintf("%.8x", sha256.Sum256(encoded))
}
