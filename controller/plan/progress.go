package plan

import (
	"slices"
	"strconv"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/utils/ptr"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/observed"
)

// A running trial's new best value or rung is saved after saveInterval, or after
// fleetingSaveInterval if a restarted controller might not be able to read it again.
const saveInterval, fleetingSaveInterval = 2 * time.Minute, 10 * time.Second

// noteProgress copies what is known of an unfinished trial into its record. Recall is its inverse.
func (p *pass) noteProgress(trial *api.Trial) {
	tracked := p.tracked[trial.TrainJobName]
	trial.Metrics, trial.Outputs, trial.Rungs = p.recordable(trial), p.outputs(trial), p.rungs(trial)
	trial.GPUSeconds, trial.Interruptions = tracked.GPUSeconds, tracked.Interruptions

	progress := api.TrialProgress{
		Attempt: tracked.Attempt, Resumed: tracked.Resumed, Interrupted: tracked.Interrupted, Cause: shortCause(tracked.Cause),
		Stalls: tracked.Stalls, JudgedRungs: int32(tracked.JudgedRungs), LastReport: len(trial.Metrics) > 0,
	}
	if span := tracked.Span; span.Known {
		progress.FirstStep, progress.Step, progress.Stride = formatStep(span.First), formatStep(span.Furthest), formatStep(span.Stride)
		// A suspension may find an attempt read to its end before its child has ended. Once its pod is gone,
		// a restarted controller would take an attempt that is named here for one whose last reports it has missed.
		// Without steps, its values could not end the next attempt anyway.
		if trial.State == api.TrialPending && tracked.Ended && !tracked.Unread && !tracked.Interrupted {
			progress.Attempt = ""
		}
	}
	for _, objective := range p.spec.Objectives {
		progress.LastReport = progress.LastReport && !tracked.Metrics[objective.Metric].Interim
		if value := p.value(trial, objective.Metric); value.HasStep {
			progress.ObjectiveSteps = append(progress.ObjectiveSteps, formatStep(value.Step))
		} else if tracked.Span.Known {
			progress.ObjectiveSteps = append(progress.ObjectiveSteps, "")
		}
	}
	trial.Progress = nil
	if trial.GPUSeconds > 0 || len(trial.Rungs) > 0 || !equality.Semantic.DeepEqual(progress, api.TrialProgress{}) {
		progress.Time = *p.now
		trial.Progress = &progress
	}
}

// keepRestingRecords keeps the time of a write from changing a Pending record of which nothing new is known.
func (p *pass) keepRestingRecords() {
	for i, stored := range p.Job.Status.Trials {
		trial := &p.Status.Trials[i]
		if stored.State != api.TrialPending || stored.Progress == nil || trial.Progress == nil {
			continue
		}
		undated := trial.DeepCopy()
		undated.Progress.Time = stored.Progress.Time
		if equality.Semantic.DeepEqual(*undated, stored) {
			*trial = *undated
		}
	}
}

func formatStep(step float64) string { return strconv.FormatFloat(step, 'g', -1, 64) }

// Recall returns what an unfinished trial's record says of it.
func Recall(job *api.OptimizationJob, trial api.Trial) observed.Trial {
	saved := ptr.Deref(trial.Progress, api.TrialProgress{JudgedRungs: int32(len(trial.Rungs))})
	tracked := observed.Trial{
		Attempt: saved.Attempt, Interrupted: saved.Interrupted, Cause: saved.Cause, Interruptions: trial.Interruptions, Stalls: saved.Stalls,
		JudgedRungs: int(saved.JudgedRungs), GPUSeconds: trial.GPUSeconds,
	}
	tracked.Metrics, tracked.Resumed = observed.Metrics{}, saved.Resumed
	if step := observed.ParseValue(saved.Step); step.Finite {
		tracked.Span = observed.Span{
			Known: true, First: observed.ParseValue(saved.FirstStep).Number, Furthest: step.Number, Stride: observed.ParseValue(saved.Stride).Number,
		}
	}
	// The record does not say which attempt a value is from, so any may be replaced that could be an earlier one's.
	seriesOf := func(name, text, step string) (series observed.Series) {
		value, at := observed.ParseValue(text), observed.ParseValue(step)
		value.Step, value.HasStep, value.Earlier = at.Number, at.Finite, saved.Resumed
		value.Unit = unitOf(&job.Status, name)
		series.Add(value)
		series.Interim = !saved.LastReport
		return series
	}
	for _, metric := range trial.Metrics {
		var step string
		if i := slices.Index(job.Spec.MetricNames(), metric.Name); i >= 0 && i < len(saved.ObjectiveSteps) {
			step = saved.ObjectiveSteps[i]
		}
		tracked.Metrics[metric.Name] = seriesOf(metric.Name, metric.Value, step)
	}
	for _, output := range trial.Outputs {
		tracked.Metrics[output.Name] = seriesOf(output.Name, output.Value, "")
	}
	for _, rung := range trial.Rungs {
		tracked.Rungs = append(tracked.Rungs, seriesOf(job.Spec.Objectives[0].Metric, rung, ""))
	}
	return tracked
}

// withoutPatientProgress returns the status without the changes that can wait for another write.
func (p *pass) withoutPatientProgress() api.OptimizationJobStatus {
	status := p.Status
	status.Trials = slices.Clone(status.Trials)
	for i, stored := range p.Job.Status.Trials {
		if !stored.State.Finished() && p.canWait(stored, status.Trials[i]) {
			status.Trials[i] = stored
		}
	}
	status.GPUHours = gpuHours(status.Trials)
	return status
}

// canWait reports whether the change of an unfinished record can wait. If not for long, it asks for a pass in time.
func (p *pass) canWait(stored, trial api.Trial) bool {
	tracked := p.tracked[trial.TrainJobName]
	was, is := ptr.Deref(stored.Progress, api.TrialProgress{}), ptr.Deref(trial.Progress, api.TrialProgress{})
	switch {
	case stored.State != trial.State, (stored.StartTime == nil) != (trial.StartTime == nil):
		return false
	case trial.StartTime != nil && trial.StartTime.Sub(stored.StartTime.Time) > observed.Grace:
		return false
	case stored.Interruptions != trial.Interruptions, was.Interrupted != is.Interrupted, is.Resumed && was.Attempt != is.Attempt:
		return false
	case tracked.Interrupted && tracked.Ended:
		// The log goes with the pod.
		return slices.Equal(stored.Metrics, trial.Metrics) && slices.Equal(stored.Rungs, trial.Rungs) && was.Step == is.Step && was.LastReport == is.LastReport
	}

	before, now := p.milestones(stored), p.milestones(trial)
	if slices.Equal(before, now) {
		return true
	} else if len(before) == 0 || len(stored.Rungs) == 0 && len(trial.Rungs) > 0 {
		return false
	}
	interval := saveInterval
	if tracked.Fleeting {
		interval = fleetingSaveInterval
	}
	wait := was.Time.Add(interval).Sub(p.Now)
	p.wakeAfter(wait)
	return wait > 0
}

// milestones are the values of a record that the end of a log does not give again: its best ones and its rungs.
func (p *pass) milestones(trial api.Trial) []string {
	values := slices.Clone(trial.Rungs)
	for _, objective := range p.spec.Objectives {
		if value, reported := trial.Metric(objective.Metric); reported && objective.Strategy == api.MetricStrategyBest {
			values = append(values, value)
		}
	}
	return values
}

// fitProgress leaves the progress out of all records if it would take the room that later trials need.
func (p *pass) fitProgress() {
	if !slices.ContainsFunc(p.unfinished(), func(t *api.Trial) bool { return t.Progress != nil }) || p.spareBytes() >= 0 {
		return
	}
	for i, stored := range p.Job.Status.Trials {
		if trial := &p.Status.Trials[i]; !trial.State.Finished() {
			// Without progress.time, a restarted controller counts on from startTime.
			trial.Progress, trial.GPUSeconds = nil, stored.GPUSeconds
		}
	}
	p.Status.GPUHours = gpuHours(p.Status.Trials)
}
