package plan

import (
	"fmt"
	"maps"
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
	wanted := observed.Wanted{Names: spec.MetricNames(), Outputs: spec.OutputNames(), Patterns: ptr.Deref(spec.Metrics, api.MetricsSpec{}).Patterns}
	wanted.FixedUnits = withNumbers(spec)
	for _, objective := range spec.Objectives {
		wanted.Objectives, wanted.Required = append(wanted.Objectives, strategyOf(objective)), append(wanted.Required, objective.Metric)
	}
	if len(spec.Constraints) > 0 {
		// A rule may read any metric.
		wanted.Required = wanted.Names
	}
	if pruner := prunerOf(spec); pruner != nil {
		wanted.Rungs, wanted.StepMetric = pruner.Rungs(), spec.PruneAlgorithm.StepMetric
		wanted.Rungs = slices.DeleteFunc(wanted.Rungs, func(step float64) bool { return isDone(spec, step) })
	}
	return wanted
}

func strategyOf(objective api.Objective) observed.Strategy {
	switch {
	case objective.Strategy != api.MetricStrategyBest:
		return observed.Last
	case objective.Direction == api.ObjectiveDirectionMaximize:
		return observed.Highest
	default:
		return observed.Lowest
	}
}

// judge records a child that succeeded. Its trial succeeds only with a finite result for every objective.
func (p *pass) judge(trial *api.Trial) {
	if doubt := p.doubt(trial, p.decisive()); doubt != "" {
		p.fail(trial, api.ReasonMetricAmbiguous, "has no result, because "+doubt, "")
		return
	}
	reported := p.tracked[trial.TrainJobName]
	p.tracked[trial.TrainJobName] = p.withoutInterim(reported)
	for _, objective := range p.spec.Objectives {
		switch value := p.value(trial, objective.Metric); {
		case value.Text == "":
			p.failWithout(trial, objective.Metric, reported)
			return
		case !value.Finite:
			cause := fmt.Sprintf("reported %s as %q, which is not a finite number", objective.Metric, value.Text)
			p.fail(trial, api.ReasonMetricInvalid, cause, "; metrics seen: "+namesSeen(reported))
			return
		}
	}
	trial.Metrics = p.recordable(trial)
	if !slices.ContainsFunc(p.excess(trial), func(excess float64) bool { return excess > 0 }) {
		p.end(trial, api.TrialSucceeded, "")
		return
	}
	// A rule also counts as broken where its metric is missing, which must not be for want of a log.
	for _, name := range p.spec.MetricNames() {
		if reported.Lost != "" && p.value(trial, name).Text == "" {
			p.failWithout(trial, name, reported)
			return
		}
	}
	p.end(trial, api.TrialSucceeded, api.ReasonConstraintViolated)
}

// withoutInterim keeps only results. Any name but an objective may well have been reported by an earlier attempt alone.
func (p *pass) withoutInterim(tracked observed.Trial) observed.Trial {
	tracked.Metrics = maps.Clone(tracked.Metrics)
	maps.DeleteFunc(tracked.Metrics, func(name string, series observed.Series) bool {
		isObjective := slices.ContainsFunc(p.spec.Objectives, func(o api.Objective) bool { return o.Metric == name })
		return series.Interim && (isObjective || tracked.Lost != "")
	})
	return tracked
}

func (p *pass) failWithout(trial *api.Trial, metric string, reported observed.Trial) {
	cause := "did not report " + metric
	if reported.Lost != "" {
		cause = fmt.Sprintf("has no value for %s, because %s", metric, reported.Lost)
	} else if reported.Metrics.Has(metric) {
		cause = fmt.Sprintf("has only an interim value for %s, because its last attempt reported none or its log was rotated", metric)
	}
	p.fail(trial, api.ReasonMetricsUnavailable, cause, "; metrics seen: "+namesSeen(reported))
}

func (p *pass) hasResult(tracked observed.Trial) bool {
	results := p.withoutInterim(tracked).Metrics
	return !tracked.Interrupted && !slices.ContainsFunc(p.spec.Objectives, func(o api.Objective) bool { return !results.Has(o.Metric) })
}

func namesSeen(tracked observed.Trial) string {
	names := tracked.Metrics.Names()
	switch {
	case len(names) == 0:
		return "none"
	case len(names) > maxNamesShown:
		names = append(names[:maxNamesShown], "...")
	}
	return strings.Join(names, ", ")
}

// value is the one that counts of all that a trial has reported under a name.
func (p *pass) value(trial *api.Trial, name string) observed.Value {
	series := p.tracked[trial.TrainJobName].Metrics[name]
	for _, objective := range p.spec.Objectives {
		if objective.Metric == name {
			return series.By(strategyOf(objective))
		}
	}
	return series.Recorded()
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
