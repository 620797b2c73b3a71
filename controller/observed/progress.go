package observed

import (
	"maps"
	"slices"
	"time"

	"github.com/optjob/optjob/controller/metriclog"
)

// Progress is what a trial has reported so far, in all of its attempts.
type Progress struct {
	Metrics Metrics
	// Rungs holds the objective as it stood at each rung that the trial has reached. A rung that it skipped is empty.
	Rungs []Series
	// Reached is how many of those the latest attempt has come to.
	Reached int
	// Step is how far the latest attempt has come, which may be beyond its last value, and may be a count of reports.
	Step float64
	// Span holds the steps that were printed with the objective.
	Span Span
	// Resumed says that there was an attempt before the latest.
	Resumed bool
	// Gap says that the reports were not all seen as they came.
	Gap bool
	// StepMissing says that the objective is being reported, and the metric that should give its step is not.
	StepMissing bool
	// Curve is a sample of the first objective's values.
	Curve []Point
	// Doubts holds, for each name that is ambiguous, a name for each of the series that it fits.
	Doubts map[string][]string
	// Lost says why the end of the log cannot be had.
	Lost string
}

// Span is a range of steps. The zero value has none.
type Span struct {
	Known           bool
	First, Furthest float64
	// Stride is the number of steps from one report to the next, or 0 if that is not known yet.
	Stride float64
}

func (s Span) join(other Span) Span {
	if !s.Known {
		return other
	} else if !other.Known {
		return s
	}
	return Span{true, min(s.First, other.First), max(s.Furthest, other.Furthest), max(s.Stride, other.Stride)}
}

// Beyond reports whether s has a step that earlier had not come to.
func (s Span) Beyond(earlier Span) bool {
	return s.Known && (!earlier.Known || s.Furthest > earlier.Furthest)
}

// Resume returns the progress with which a new attempt begins.
func (p Progress) Resume() Progress {
	age := func(s Series) Series {
		s.Last.Earlier, s.Min.Earlier, s.Max.Earlier = true, true, true
		// An attempt that finds nothing left to do ends on the last value of the one before. Without a step, nothing shows that it went on from there.
		s.Interim = s.Interim || !s.Last.HasStep
		return s
	}
	next := Progress{Metrics: Metrics{}, Span: p.Span, Curve: p.Curve, Resumed: true, Gap: true, Doubts: p.Doubts}
	for name, series := range p.Metrics {
		next.Metrics[name] = age(series)
	}
	for _, rung := range p.Rungs {
		next.Rungs = append(next.Rungs, age(rung))
	}
	return next
}

// Unfinished returns p for the case that more was reported than has been read.
func (p Progress) Unfinished() Progress {
	p.Metrics = maps.Clone(p.Metrics)
	for name, series := range p.Metrics {
		series.Interim = true
		p.Metrics[name] = series
	}
	return p
}

// Without returns p without a metric. isFirst says that this is the objective of the rungs and the curve.
func (p Progress) Without(name string, isFirst bool) Progress {
	p.Metrics = maps.Clone(p.Metrics)
	if delete(p.Metrics, name); isFirst {
		p.Rungs, p.Reached, p.Curve = nil, 0, nil
	}
	return p
}

// In returns p with a metric in another unit of the same quantity.
func (p Progress) In(name, unit string, isFirst bool) Progress {
	p.Metrics, p.Rungs, p.Curve = maps.Clone(p.Metrics), slices.Clone(p.Rungs), slices.Clone(p.Curve)
	if p.Metrics[name] = p.Metrics[name].in(unit); isFirst {
		for i := range p.Rungs {
			p.Rungs[i] = p.Rungs[i].in(unit)
		}
		for i := range p.Curve {
			p.Curve[i].Value = p.Curve[i].Value.in(unit)
		}
	}
	return p
}

// Push is one version of the metrics in a child's status.
type Push struct {
	Reports []metriclog.Report
	// Percent is how far the trial has come, if it says so.
	Percent *int32
	Time    time.Time
}

// Wanted says what a job needs from its trials' reports.
type Wanted struct {
	// Names are the metrics to keep whatever else is reported, the objectives first.
	Names []string
	// Objectives has the strategy of each objective.
	Objectives []Strategy
	// Required are the names without which a trial cannot be judged.
	Required []string
	// FixedUnits are the names that a goal or a rule compares with a number, which has a meaning only in one unit.
	FixedUnits []string
	// Patterns, if any, replace the built-in log grammar.
	Patterns []string
	// Outputs are the names of texts to keep.
	Outputs []string
	// Rungs are the steps at which trials are compared, if they are.
	Rungs []float64
	// StepMetric, if set, is the metric that gives the step.
	StepMetric string
}

// Grammar says how to find the reports in a log.
func (w Wanted) Grammar() (metriclog.Grammar, error) {
	grammar, err := metriclog.NewGrammar(w.Patterns, w.Outputs)
	grammar.Names, grammar.Step = slices.Concat(w.Names, w.Outputs, []string{w.StepMetric}), w.StepMetric
	for _, name := range w.Names {
		if base := parseSelector(name).base; base != name {
			grammar.Names = append(grammar.Names, base)
		}
	}
	return grammar, err
}

// WholeLog reports whether the outcome depends on more than the last values.
func (w Wanted) WholeLog() bool {
	return len(w.Rungs) > 0 || slices.ContainsFunc(w.Objectives, func(s Strategy) bool { return s != Last })
}
