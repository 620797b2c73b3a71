package plan

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/metriclog"
	"github.com/optjob/optjob/controller/observed"
)

// This file keeps values from being compared that do not mean the same: those of different series, or in different units.

// withNumbers returns the metrics that a goal or a rule compares with a number.
func withNumbers(spec *api.OptimizationJobSpec) (names []string) {
	for i, name := range spec.MetricNames() {
		hasGoal := i < len(spec.Objectives) && spec.Objectives[i].Goal != ""
		if hasGoal || slices.ContainsFunc(spec.Constraints, func(c api.Constraint) bool { return readsMetric(c.Rule, name) }) {
			names = append(names, name)
		}
	}
	return names
}

// readsMetric goes by the text of the rule, where a name stands after a dot or in quotes.
func readsMetric(rule, name string) bool {
	rule = strings.ReplaceAll(rule, `\`, "")
	return slices.ContainsFunc([]string{"metrics." + name, `'` + name + `'`, `"` + name + `"`}, func(s string) bool { return strings.Contains(rule, s) })
}

// setAsideAmbiguous puts each unfinished trial's values in the job's units, and takes away those that are in doubt.
func (p *pass) setAsideAmbiguous() {
	for _, trial := range p.unfinished() {
		tracked := p.tracked[trial.TrainJobName]
		for i, name := range p.spec.MetricNames() {
			own := tracked.Metrics[name].Last.Unit
			if own != "" && tracked.Doubts[name] == nil {
				tracked.Progress = p.inJobsUnit(tracked.Progress, name, own, i == 0)
			}
			if tracked.Doubts[name] != nil {
				tracked.Progress = tracked.Without(name, i == 0)
			}
		}
		p.tracked[trial.TrainJobName] = tracked
	}
}

// inJobsUnit converts a metric to the first unit in which any trial has printed it.
func (p *pass) inJobsUnit(progress observed.Progress, name, own string, isFirst bool) observed.Progress {
	switch unit := unitOf(&p.Status, name); {
	case unit == "":
		p.Status.Units = append(p.Status.Units, api.MetricUnit{Metric: name, Unit: own})
	case unit == own:
	case metriclog.Convertible(own, unit) && !slices.Contains(withNumbers(p.spec), name):
		return progress.In(name, unit, isFirst)
	default:
		doubts := map[string][]string{name: {observed.InUnit(name, unit), observed.InUnit(name, own)}}
		maps.Copy(doubts, progress.Doubts)
		progress.Doubts = doubts
	}
	return progress
}

func unitOf(status *api.OptimizationJobStatus, metric string) string {
	for _, known := range status.Units {
		if known.Metric == metric {
			return known.Unit
		}
	}
	return ""
}

// doubt says why one of the names is ambiguous in a trial's reports, if one is.
func (p *pass) doubt(trial *api.Trial, names []string) string {
	for _, name := range names {
		if series := p.tracked[trial.TrainJobName].Doubts[name]; series != nil {
			return observed.Ambiguity(name, series)
		}
	}
	return ""
}

// decisive returns the names without which a trial cannot be ranked.
func (p *pass) decisive() []string {
	return append(p.spec.MetricNames()[:len(p.spec.Objectives)], withNumbers(p.spec)...)
}

// blockOnAmbiguity holds all trials while a name that would rank one is ambiguous, and can still be corrected.
// Without a pruner that waits for the trial's end, since its termination message may settle the matter.
func (p *pass) blockOnAmbiguity() {
	if p.invalid || !p.isEditable() {
		return
	}
	decisive := p.decisive()
	for _, trial := range p.unfinished() {
		tracked := p.tracked[trial.TrainJobName]
		hasEnded := p.Children[trial.TrainJobName].Phase == observed.Succeeded || tracked.Outlived != nil && tracked.Outlived.ExitCode == 0
		if doubt := p.doubt(trial, decisive); doubt != "" && (hasEnded && !tracked.Unread && !tracked.Interrupted || p.spec.PruneAlgorithm != nil) {
			p.invalid = true
			p.block(api.ReasonMetricAmbiguous, fmt.Sprintf("Trial %s: %s; write one of those names in the job, and its trials are read again", trial.TrainJobName, doubt))
			return
		}
	}
}
