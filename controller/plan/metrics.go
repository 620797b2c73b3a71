package plan

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/utils/ptr"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/observed"
)

// maxNamesShown keeps the Event about a missing metric readable.
const maxNamesShown = 20

// Wants says what the decisions about a job need from its trials' reports.
func Wants(spec *api.OptimizationJobSpec) observed.Wanted {
	wanted := observed.Wanted{
		Names: spec.MetricNames(), Objectives: len(spec.Objectives), Outputs: spec.OutputNames(),
		Patterns: ptr.Deref(spec.Metrics, api.MetricsSpec{}).Patterns,
	}
	if pruner := prunerOf(spec); pruner != nil {
		wanted.Rungs, wanted.StepMetric = pruner.Rungs(), spec.PruneAlgorithm.StepMetric
		wanted.Rungs = slices.DeleteFunc(wanted.Rungs, func(step float64) bool { return isDone(spec, step) })
	}
	return wanted
}

// judge records a child that succeeded. Its trial succeeds only with a finite value for every objective.
func (p *pass) judge(trial *api.Trial) {
	for _, objective := range p.spec.Objectives {
		switch value := p.value(trial, objective.Metric); {
		case value.Text == "":
			cause := "did not report " + objective.Metric
			if lost := p.Children[trial.TrainJobName].Lost; lost != "" {
				cause = fmt.Sprintf("has no value for %s, because %s", objective.Metric, lost)
			}
			p.fail(trial, api.ReasonMetricsUnavailable, cause, "; metrics seen: "+p.namesSeen(trial))
			return
		case !value.Finite:
			cause := fmt.Sprintf("reported %s as %q, which is not a finite number", objective.Metric, value.Text)
			p.fail(trial, api.ReasonMetricInvalid, cause, "; metrics seen: "+p.namesSeen(trial))
			return
		}
	}
	p.end(trial, api.TrialSucceeded, "")
	if slices.ContainsFunc(p.excess(trial), func(excess float64) bool { return excess > 0 }) {
		trial.Reason = api.ReasonConstraintViolated
	}
}

func (p *pass) reportedObjectives(trial *api.Trial) bool {
	for _, objective := range p.spec.Objectives {
		if p.value(trial, objective.Metric).Text == "" {
			return false
		}
	}
	return true
}

func (p *pass) namesSeen(trial *api.Trial) string {
	names := p.Children[trial.TrainJobName].Metrics.Names()
	switch {
	case len(names) == 0:
		return "none"
	case len(names) > maxNamesShown:
		names = append(names[:maxNamesShown], "...")
	}
	return strings.Join(names, ", ")
}

// value reduces all that a trial has reported under a name, what its record saved earlier included.
func (p *pass) value(trial *api.Trial, name string) observed.Value {
	var series observed.Series
	if saved, found := trial.Metric(name); found && !p.onlyInterim(trial, name) {
		series.Add(observed.ParseValue(saved))
	}
	series.Extend(p.Children[trial.TrainJobName].Metrics[name])

	for _, objective := range p.spec.Objectives {
		if objective.Metric == name {
			return reduce(objective, series)
		}
	}
	return series.Last
}

// onlyInterim reports whether a pruner's look at the log may be all that is left of a name, now that the trial has succeeded.
func (p *pass) onlyInterim(trial *api.Trial, name string) bool {
	child := p.Children[trial.TrainJobName]
	return p.spec.PruneAlgorithm != nil && child.Phase == observed.Succeeded && !child.Unread &&
		!child.Metrics.Has(name) && (!child.Pushed || child.Lost != "")
}

func reduce(objective api.Objective, series observed.Series) observed.Value {
	switch {
	case objective.Strategy != api.MetricStrategyBest:
		return series.Last
	case objective.Direction == api.ObjectiveDirectionMaximize:
		return series.Max
	default:
		return series.Min
	}
}

func (p *pass) recordable(trial *api.Trial) []api.Metric {
	var metrics []api.Metric
	for _, name := range p.spec.MetricNames() {
		if value := p.value(trial, name); value.Finite {
			metrics = append(metrics, api.Metric{Name: name, Value: value.Text})
		}
	}
	return metrics
}

// Losses returns a record's objectives, signed so that lower is better, or nil if one is missing.
func Losses(objectives []api.Objective, trial *api.Trial) []float64 {
	values := make([]float64, len(objectives))
	for i, objective := range objectives {
		text, _ := trial.Metric(objective.Metric)
		value := observed.ParseValue(text)
		if !value.Finite {
			return nil
		}
		values[i] = asLoss(objective, value.Number)
	}
	return values
}

func asLoss(objective api.Objective, value float64) float64 {
	if objective.Direction == api.ObjectiveDirectionMaximize {
		return -value
	}
	return value
}
