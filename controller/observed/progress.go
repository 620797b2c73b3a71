package observed

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/optjob/optjob/controller/metriclog"
)

// Progress is what a trial has reported so far.
type Progress struct {
	Metrics Metrics
	// Rungs holds the objective as it stood at each rung that the trial has reached.
	Rungs []Series
	// Step is how far the trial has come, which may be beyond its last value.
	Step float64
	// StepMissing says that the objective is being reported, and the metric that should give its step is not.
	StepMissing bool
	// Doubts says, for each name that is ambiguous, why.
	Doubts map[string]string
	// Lost says why the end of the log cannot be had.
	Lost string
	// Ended is when the reporting container exited, if that is known.
	Ended time.Time
}

// Then returns p followed by later, whose rungs replace those of p if it has any. It changes neither.
func (p Progress) Then(later Progress) Progress {
	if len(later.Rungs) > 0 {
		p.Rungs = later.Rungs
	}
	doubts := map[string]string{}
	for name, doubt := range p.Doubts {
		if !later.Metrics.Has(name) {
			doubts[name] = doubt
		}
	}
	for name, doubt := range later.Doubts {
		if later.Metrics.Has(name) || !p.Metrics.Has(name) {
			doubts[name] = doubt
		}
	}
	p.Metrics, p.Doubts = p.Metrics.Then(later.Metrics), doubts
	p.Step, p.Lost = max(p.Step, later.Step), cmp.Or(later.Lost, p.Lost)
	p.StepMissing = p.Step == 0 && (p.StepMissing || later.StepMissing)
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
	// Names are the metrics to keep whatever else is reported, the first objective first.
	Names []string
	// Objectives is how many of the names are objectives.
	Objectives int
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
	return grammar, err
}

// Final reads a termination message, whose values replace those of the log.
func (w Wanted) Final(grammar metriclog.Grammar, message string) Progress {
	accumulator := NewAccumulator(Wanted{Names: w.Names, Outputs: w.Outputs})
	// Reading a string cannot fail.
	_ = grammar.Scan(strings.NewReader(message), func(line []metriclog.Report) { accumulator.Take(line, nil) })
	accumulator.Close()
	read := accumulator.Progress()
	for name, series := range read.Metrics {
		series.Final = read.Metrics.Has(name)
		read.Metrics[name] = series
	}
	maps.DeleteFunc(read.Doubts, func(name, _ string) bool { return !read.Metrics.Has(name) })
	return Progress{Metrics: read.Metrics, Doubts: read.Doubts}
}

// Scored reports whether the metrics hold every objective.
func (w Wanted) Scored(metrics Metrics) bool { return metrics.hasAll(w.Names[:w.Objectives]) }

// Satisfied reports whether the metrics hold every objective and every output.
func (w Wanted) Satisfied(metrics Metrics) bool {
	return w.Scored(metrics) && metrics.hasAll(w.Outputs)
}

// Complete reports whether the metrics hold all that is wanted.
func (w Wanted) Complete(metrics Metrics) bool {
	return metrics.hasAll(w.Names) && metrics.hasAll(w.Outputs)
}
