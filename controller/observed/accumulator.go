package observed

import (
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/optjob/optjob/controller/metriclog"
)

// Accumulator folds one stream of reports into Progress, in constant memory.
type Accumulator struct {
	// KeepPoints makes Points work, at the price of memory that grows.
	KeepPoints bool
	// HasLatest says that its source always offers the latest report, so that no value is an interim one for want of a later.
	HasLatest bool

	wanted Wanted
	// earlier is what was known when the stream began.
	earlier Progress
	// tracks follow the wanted names and outputs, and seen has the first value of every other name.
	tracks []*track
	seen   Metrics
	// step is NaN until one is reported.
	step float64
	// indexMoved says that lines start with a number that changes, which a rank does not.
	indexMoved bool
	// stepIsExact says that the step's name stood by itself.
	stepIsExact bool
	usual       usualSteps
	lost        string
	closed      bool
}

// NewAccumulator returns an accumulator that goes on from earlier. The stream may be that of a new attempt,
// or the same log read again, from its start or from a rotation.
func NewAccumulator(wanted Wanted, earlier Progress) *Accumulator {
	a := &Accumulator{wanted: wanted, earlier: earlier, seen: Metrics{}, step: math.NaN()}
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
	var usual Value
	if len(a.wanted.Rungs) == 0 && a.wanted.StepMetric == "" {
		usual = a.usual.take(reports)
	}
	for _, k := range a.tracks {
		report, found := k.pick(reports)
		if k.held.Name != "" && (!found || report.Redraw) && k.barIsDone(report, a.step) {
			a.count(k, k.held, k.heldStep, k.heldUsual)
		}
		if found && report.Redraw {
			k.held, k.heldStep, k.heldUsual = report, a.step, usual
		} else if found {
			// A table of results may come before training as well as after it.
			k.printed = k.printed || report.Form != metriclog.Row
			a.count(k, report, a.step, usual)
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

func (a *Accumulator) count(k *track, report metriclog.Report, step float64, usual Value) {
	k.count++
	value := ParseValue(report.Value)
	if usual.Finite {
		value.Step, value.HasStep = usual.Number, true
	} else if !math.IsNaN(step) && !a.counts(step, k.count) {
		value.Step, value.HasStep = step, true
	}
	k.add(value, a.earlier.Metrics[k.name])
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

// counts reports whether the number of reports has to stand for the step, since none is named and the lines give none.
func (a *Accumulator) counts(step float64, count int) bool {
	return a.wanted.StepMetric == "" && (math.IsNaN(step) || !a.indexMoved && count > 1)
}

func (a *Accumulator) stepOr(step float64, count int) float64 {
	if a.counts(step, count) {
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

// Has reports whether this stream has given a value for each of the wanted names.
func (a *Accumulator) Has(names ...string) bool {
	return !slices.ContainsFunc(a.tracks, func(k *track) bool { return k.count == 0 && slices.Contains(names, k.name) })
}

// Best returns the value of each objective in this stream, for those that go by their best.
func (a *Accumulator) Best() (texts string) {
	for i, strategy := range a.wanted.Objectives {
		if strategy != Last {
			texts += a.tracks[i].By(strategy).Text
		}
	}
	return texts
}

// Close says that the log is complete, so what its last progress bar shows counts.
func (a *Accumulator) Close() {
	a.closed = true
	for _, k := range a.tracks {
		if k.held.Name != "" {
			a.count(k, k.held, k.heldStep, k.heldUsual)
		}
	}
}

// Points returns the values of a wanted name, in order.
func (a *Accumulator) Points(name string) []Point {
	return a.tracks[slices.IndexFunc(a.tracks, func(k *track) bool { return k.name == name })].points
}

// Progress returns what was known before, followed by what has been taken.
func (a *Accumulator) Progress() Progress {
	progress := a.earlier
	if a.lost != "" {
		progress = progress.Unfinished()
		progress.Lost = a.lost
		return progress
	}
	progress.Metrics, progress.Doubts, progress.Lost = maps.Clone(a.seen), map[string]string{}, ""
	for _, k := range a.tracks {
		progress.Metrics[k.name] = k.after(a.earlier.Metrics[k.name], a.closed || a.HasLatest)
		doubt := k.doubt(a.seen, a.closed)
		if k.count == 0 && a.earlier.Metrics.Has(k.name) {
			doubt = a.earlier.Doubts[k.name]
		}
		if doubt != "" {
			progress.Doubts[k.name] = doubt
		}
	}
	if len(a.tracks) > 0 {
		objective := a.tracks[0]
		if step := a.stepOr(a.step, objective.count); step > progress.Step {
			progress.Step = step
		}
		progress.Span = a.earlier.Span.join(objective.span)
		progress.Rungs, progress.Reached = a.rungs(objective)
	}
	progress.StepMissing = a.stepMissing() && !a.earlier.Span.Known
	return progress
}

// Outrank returns other with this stream's values in place of its own, for the names that this stream has.
func (a *Accumulator) Outrank(other Progress) Progress {
	own := a.Progress()
	metrics, doubts := Metrics{}, map[string]string{}
	maps.Copy(metrics, other.Metrics)
	maps.Copy(doubts, other.Doubts)
	for name, series := range own.Metrics {
		if !series.Empty() && a.Has(name) {
			metrics[name], doubts[name] = series, own.Doubts[name]
		}
	}
	if len(a.wanted.Rungs) > 0 && a.Has(a.wanted.Names[0]) {
		other.Rungs, other.Reached, other.Step, other.StepMissing = own.Rungs, own.Reached, own.Step, own.StepMissing
	}
	other.Metrics, other.Doubts, other.Span = metrics, doubts, other.Span.join(own.Span)
	return other
}
