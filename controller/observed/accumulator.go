package observed

import (
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/optjob/optjob/controller/metriclog"
)

// Accumulator folds reports into Progress, in constant memory.
type Accumulator struct {
	// KeepPoints makes Points work, at the price of memory that grows.
	KeepPoints bool

	wanted Wanted
	// tracks follow the wanted names and outputs, and seen has the first value of every other name.
	tracks []*track
	seen   Metrics
	// step is NaN until one is reported.
	step float64
	// indexMoved says that lines start with a number that changes, which a rank does not.
	indexMoved bool
	// stepIsExact says that the step's name stood by itself.
	stepIsExact bool
	lost        string
	closed      bool
}

// NewAccumulator returns an empty accumulator.
func NewAccumulator(wanted Wanted) *Accumulator {
	a := &Accumulator{wanted: wanted, seen: Metrics{}, step: math.NaN()}
	for _, name := range slices.Concat(wanted.Names, wanted.Outputs) {
		a.tracks = append(a.tracks, &track{name: name})
		a.seen[name] = Series{}
	}
	return a
}

// Take adds a log line or a push, and reports whether it is news: a new rung, or a new doubt about the objective or its step.
func (a *Accumulator) Take(reports []metriclog.Report, percent *int32) bool {
	before := a.news()
	for _, report := range reports {
		if report.Name == metriclog.RelayError {
			a.lost = "optjob-relay says: " + report.Value
		} else if _, known := a.seen[report.Name]; !known && isMetric(report) {
			a.seen.Report(report.Name, report.Value)
		}
	}
	a.takeStep(reports, percent)
	for _, k := range a.tracks {
		report, found := k.pick(reports)
		if k.held.Name != "" && (!found || report.Redraw) && k.barIsDone(report, a.step) {
			a.count(k, k.held, k.heldStep)
		}
		if found && report.Redraw {
			k.held, k.heldStep = report, a.step
		} else if found {
			// A table of results may come before training as well as after it.
			k.printed = k.printed || report.Form != metriclog.Row
			a.count(k, report, a.step)
		}
	}
	return a.news() != before
}

// isMetric leaves out the counts that sentences hold, as in "found 3 files".
func isMetric(report metriclog.Report) bool {
	return report.Name != metriclog.Index &&
		(report.Form != metriclog.Bare || !strings.Contains(report.Name, " ") || strings.Contains(report.Value, "."))
}

// news is what a pass would act on.
type news struct {
	rungs                  int
	ambiguous, stepMissing bool
}

func (a *Accumulator) news() news {
	if len(a.tracks) == 0 {
		return news{}
	}
	return news{len(a.tracks[0].rungs), len(a.tracks[0].series()) > 1, a.stepMissing()}
}

// takeStep keeps the step of an earlier line unless this one has another. Of several, the name by itself counts,
// and once that has moved, a longer one such as "best epoch" cannot turn it back.
func (a *Accumulator) takeStep(reports []metriclog.Report, percent *int32) {
	name, exact := a.wanted.StepMetric, false
	if name == "" && percent != nil {
		a.step, a.indexMoved = float64(*percent), true
	} else if name == "" {
		name = metriclog.Index
	}
	for _, report := range reports {
		if report.EndsWith(name) && (!exact || report.Name == name) {
			if step, finite := metriclog.Parse(report.Value); finite && (report.Name == name || step >= a.step || !a.stepIsExact || !a.indexMoved) {
				a.indexMoved = a.indexMoved || !math.IsNaN(a.step) && step != a.step
				exact = report.Name == name
				a.step, a.stepIsExact = step, exact
			}
		}
	}
}

func (a *Accumulator) count(k *track, report metriclog.Report, step float64) {
	value := ParseValue(report.Value)
	k.Add(value)
	k.count++
	k.held, k.passedOver = metriclog.Report{}, ""
	step = a.stepOr(step, k.count)
	k.lastStep = step
	if a.KeepPoints {
		k.points = append(k.points, Point{step, value})
	}
	for k == a.tracks[0] && len(k.rungs) < len(a.wanted.Rungs) && step >= a.wanted.Rungs[len(k.rungs)] {
		k.rungs = append(k.rungs, k.Series)
	}
}

// stepOr falls back on the count of reports where no step is named and the lines give none.
func (a *Accumulator) stepOr(step float64, count int) float64 {
	if a.wanted.StepMetric == "" && (math.IsNaN(step) || !a.indexMoved && count > 1) {
		return float64(count)
	}
	return step
}

// stepMissing allows for one value before the first step, while more may come. A step after the last value is of no use.
func (a *Accumulator) stepMissing() bool {
	if a.wanted.StepMetric == "" || len(a.tracks) == 0 {
		return false
	}
	k := a.tracks[0]
	return math.IsNaN(a.step) && (k.count > 1 || a.closed && k.count > 0) || a.closed && k.count > 1 && math.IsNaN(k.lastStep)
}

// Begun reports whether the first objective has been seen, if only in a progress bar.
func (a *Accumulator) Begun() bool { return a.tracks[0].fit != noFit }

// Close says that the log is complete, so what its last progress bar shows counts.
func (a *Accumulator) Close() {
	a.closed = true
	for _, k := range a.tracks {
		if k.held.Name != "" {
			a.count(k, k.held, k.heldStep)
		}
	}
}

// Points returns the values of a wanted name, in order.
func (a *Accumulator) Points(name string) []Point {
	return a.tracks[slices.IndexFunc(a.tracks, func(k *track) bool { return k.name == name })].points
}

// Progress returns a copy of what has been taken.
func (a *Accumulator) Progress() Progress {
	if a.lost != "" {
		return Progress{Lost: a.lost}
	}
	progress := Progress{Metrics: maps.Clone(a.seen), Doubts: map[string]string{}, StepMissing: a.stepMissing()}
	for i, k := range a.tracks {
		progress.Metrics[k.name] = k.Series
		if doubt := k.doubt(a.seen, a.closed); doubt != "" {
			progress.Doubts[k.name] = doubt
		}
		if step := a.stepOr(a.step, k.count); i == 0 && !math.IsNaN(step) {
			progress.Rungs, progress.Step = slices.Clone(k.rungs), step
		}
	}
	return progress
}

// Tally is the released name of Accumulator.
//
// Deprecated: Use Accumulator.
type Tally = Accumulator

// NewTally is the released name of NewAccumulator.
//
// Deprecated: Use NewAccumulator.
func NewTally(wanted Wanted) *Accumulator { return NewAccumulator(wanted) }
