package observed

import (
	"maps"
	"slices"
	"time"

	"github.com/optjob/optjob/controller/metriclog"
)

// Progress is what a trial has reported so far.
type Progress struct {
	Metrics Metrics
	// Rungs holds the objective as it stood at each rung that the trial has reached.
	Rungs []Series
}

// Then returns p followed by later, whose rungs replace those of p if it has any. It changes neither.
func (p Progress) Then(later Progress) Progress {
	if len(later.Rungs) > 0 {
		p.Rungs = later.Rungs
	}
	p.Metrics = p.Metrics.Then(later.Metrics)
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
	return metriclog.NewGrammar(w.Patterns, w.Outputs)
}

// Tally folds reports into Progress, in constant memory.
type Tally struct {
	wanted   Wanted
	progress Progress
	// count is the number of times that the objective has been reported.
	count int
}

// NewTally returns an empty tally.
func NewTally(wanted Wanted) *Tally {
	metrics := Metrics{wanted.StepMetric: {}}
	for _, name := range slices.Concat(wanted.Names, wanted.Outputs) {
		metrics[name] = Series{}
	}
	return &Tally{wanted: wanted, progress: Progress{Metrics: metrics}}
}

// Take adds a log line or a push, and reports whether the trial has reached a new rung with it.
func (t *Tally) Take(reports []metriclog.Report, percent *int32) (climbed bool) {
	objective, scored := t.wanted.Names[0], false
	for _, report := range reports {
		t.progress.Metrics.Report(report.Name, report.Value)
		scored = scored || report.Name == objective
	}
	if !scored {
		return false
	}
	t.count++
	step := float64(t.count)
	if t.wanted.StepMetric != "" {
		// The step may have come on an earlier line.
		step = t.progress.Metrics[t.wanted.StepMetric].Last.Number
	} else if percent != nil {
		step = float64(*percent)
	}
	for _, rung := range t.wanted.Rungs[len(t.progress.Rungs):] {
		if step >= rung {
			t.progress.Rungs, climbed = append(t.progress.Rungs, t.progress.Metrics[objective]), true
		}
	}
	return climbed
}

// Progress returns a copy of what has been taken.
func (t *Tally) Progress() Progress {
	return Progress{Metrics: maps.Clone(t.progress.Metrics), Rungs: slices.Clone(t.progress.Rungs)}
}
