package observed

import (
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/optjob/optjob/controller/metriclog"
)

// Tally folds reports into Progress, in constant memory.
type Tally struct {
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

// NewTally returns an empty tally.
func NewTally(wanted Wanted) *Tally {
	t := &Tally{wanted: wanted, seen: Metrics{}, step: math.NaN()}
	for _, name := range slices.Concat(wanted.Names, wanted.Outputs) {
		t.tracks = append(t.tracks, &track{name: name})
		t.seen[name] = Series{}
	}
	return t
}

// Take adds a log line or a push, and reports whether it is news: a new rung, or a new doubt about the objective or its step.
func (t *Tally) Take(reports []metriclog.Report, percent *int32) (climbed bool) {
	before := t.news()
	for _, report := range reports {
		if report.Name == metriclog.RelayError {
			t.lost = "optjob-relay says: " + report.Value
		} else if _, known := t.seen[report.Name]; !known && isMetric(report) {
			t.seen.Report(report.Name, report.Value)
		}
	}
	t.takeStep(reports, percent)
	for _, k := range t.tracks {
		report, found := k.pick(reports)
		if k.held.Name != "" && (!found || report.Redraw) && k.barIsDone(report, t.step) {
			t.count(k, k.held, k.heldStep)
		}
		if found && report.Redraw {
			k.held, k.heldStep = report, t.step
		} else if found {
			// A table of results may come before training as well as after it.
			k.printed = k.printed || report.Form != metriclog.Row
			t.count(k, report, t.step)
		}
	}
	return t.news() != before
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

func (t *Tally) news() news {
	if len(t.tracks) == 0 {
		return news{}
	}
	return news{len(t.tracks[0].rungs), len(t.tracks[0].series()) > 1, t.stepMissing()}
}

// takeStep keeps the step of an earlier line unless this one has another. Of several, the name by itself counts,
// and once that has moved, a longer one such as "best epoch" cannot turn it back.
func (t *Tally) takeStep(reports []metriclog.Report, percent *int32) {
	name, exact := t.wanted.StepMetric, false
	if name == "" && percent != nil {
		t.step, t.indexMoved = float64(*percent), true
	} else if name == "" {
		name = metriclog.Index
	}
	for _, report := range reports {
		if report.EndsWith(name) && (!exact || report.Name == name) {
			if step, finite := metriclog.Parse(report.Value); finite && (report.Name == name || step >= t.step || !t.stepIsExact || !t.indexMoved) {
				t.indexMoved = t.indexMoved || !math.IsNaN(t.step) && step != t.step
				exact = report.Name == name
				t.step, t.stepIsExact = step, exact
			}
		}
	}
}

func (t *Tally) count(k *track, report metriclog.Report, step float64) {
	value := ParseValue(report.Value)
	k.Add(value)
	k.count++
	k.held, k.passedOver = metriclog.Report{}, ""
	step = t.stepOr(step, k.count)
	k.lastStep = step
	if t.KeepPoints {
		k.points = append(k.points, Point{step, value})
	}
	for k == t.tracks[0] && len(k.rungs) < len(t.wanted.Rungs) && step >= t.wanted.Rungs[len(k.rungs)] {
		k.rungs = append(k.rungs, k.Series)
	}
}

// stepOr falls back on the count of reports where no step is named and the lines give none.
func (t *Tally) stepOr(step float64, count int) float64 {
	if t.wanted.StepMetric == "" && (math.IsNaN(step) || !t.indexMoved && count > 1) {
		return float64(count)
	}
	return step
}

// stepMissing allows for one value before the first step, while more may come. A step after the last value is of no use.
func (t *Tally) stepMissing() bool {
	if t.wanted.StepMetric == "" || len(t.tracks) == 0 {
		return false
	}
	k := t.tracks[0]
	return math.IsNaN(t.step) && (k.count > 1 || t.closed && k.count > 0) || t.closed && k.count > 1 && math.IsNaN(k.lastStep)
}

// Begun reports whether the first objective has been seen, if only in a progress bar.
func (t *Tally) Begun() bool { return t.tracks[0].fit != noFit }

// Close says that the log is complete, so what its last progress bar shows counts.
func (t *Tally) Close() {
	t.closed = true
	for _, k := range t.tracks {
		if k.held.Name != "" {
			t.count(k, k.held, k.heldStep)
		}
	}
}

// Points returns the values of a wanted name, in order.
func (t *Tally) Points(name string) []Point {
	return t.tracks[slices.IndexFunc(t.tracks, func(k *track) bool { return k.name == name })].points
}

// Progress returns a copy of what has been taken.
func (t *Tally) Progress() Progress {
	if t.lost != "" {
		return Progress{Lost: t.lost}
	}
	progress := Progress{Metrics: maps.Clone(t.seen), Doubts: map[string]string{}, StepMissing: t.stepMissing()}
	for i, k := range t.tracks {
		progress.Metrics[k.name] = k.Series
		if doubt := k.doubt(t.seen, t.closed); doubt != "" {
			progress.Doubts[k.name] = doubt
		}
		if step := t.stepOr(t.step, k.count); i == 0 && !math.IsNaN(step) {
			progress.Rungs, progress.Step = slices.Clone(k.rungs), step
		}
	}
	return progress
}
