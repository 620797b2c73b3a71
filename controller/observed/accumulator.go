package observed

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/optjob/optjob/controller/metriclog"
)

// Accumulator folds one stream of reports into Progress, in constant memory.
type Accumulator struct {
	// OnPoint, if set, gets each value of each wanted name, with its number from 1. A series may start again from 1.
	OnPoint func(name string, number int, point Point)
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
	order       stepOrder
	// line counts the lines, and best is where the first objective had its best value.
	line   int
	best   sighting
	lost   string
	closed bool
}

// NewAccumulator returns an accumulator that goes on from earlier. The stream may be that of a new attempt,
// or the same log read again, from its start or from a rotation.
func NewAccumulator(wanted Wanted, earlier Progress) *Accumulator {
	a := &Accumulator{wanted: wanted, earlier: earlier, seen: Metrics{}, step: math.NaN()}
	for _, name := range slices.Concat(wanted.Names, wanted.Outputs) {
		s := subject{name: name, selector: parseSelector(name), fixedUnit: slices.Contains(wanted.FixedUnits, name)}
		s.unit = cmp.Or(s.selector.unit(), earlier.Metrics[name].Last.Unit)
		a.tracks = append(a.tracks, &track{subject: s})
		a.seen[name] = Series{}
	}
	return a
}

// Take adds a log line or a push, and reports whether it is news: a new rung, or a new doubt about the objective or its step.
// There is at least one report.
func (a *Accumulator) Take(reports []metriclog.Report, percent *int32) bool {
	before := a.news()
	if a.lost != "" && reports[0].Name != metriclog.RelayError {
		// The relay has got over its error, and prints everything again.
		again := NewAccumulator(a.wanted, a.earlier)
		again.OnPoint = a.OnPoint
		*a = *again
	}
	a.line++
	for _, report := range reports {
		if report.Name == metriclog.RelayError {
			a.lost = "optjob-relay says: " + report.Value
		} else if _, known := a.seen[report.Name]; !known && isMetric(report) {
			a.seen.Report(report.Name, report.Value)
		}
	}
	hasStep := a.takeStep(reports, percent)
	var usual Value
	if len(a.wanted.Rungs) == 0 && a.wanted.StepMetric == "" {
		usual, hasStep = a.usual.take(reports)
	}
	a.followOrder(reports, hasStep, usual)
	for _, k := range a.tracks {
		report, found := k.pick(reports)
		if k.held.Redraw && (!found || report.Redraw) && k.barIsDone(report, a.step) || k.awaitsStep() && found {
			a.count(k, k.held)
		}
		if !found {
			continue
		}
		// A table of results may come before training as well as after it.
		k.printed = k.printed || !report.Redraw && report.Form != metriclog.Row
		if k.held = (stamped{report, a.step, usual}); !report.Redraw && (a.order != stepFollows || hasStep) {
			a.count(k, k.held)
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
	return news{len(a.tracks[0].rungs), len(a.tracks[0].series(nil, false)) > 1, a.stepMissing()}
}

// takeStep keeps the step of an earlier line unless this one has another. Of several, the name by itself counts,
// and once that has moved, a longer one such as "best epoch" cannot turn it back.
func (a *Accumulator) takeStep(reports []metriclog.Report, percent *int32) (inLine bool) {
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
				a.step, a.stepIsExact, inLine = step, exact, true
			}
		}
	}
	return inLine
}

func (a *Accumulator) count(k *track, report stamped) {
	k.count++
	value, step := ParseValue(report.Value), a.stepOr(report.step, k.count)
	value.Unit = report.Unit
	if report.usual.Finite {
		value.Step, value.HasStep = report.usual.Number, true
	} else if !math.IsNaN(report.step) && !a.counts(report.step, k.count) {
		value.Step, value.HasStep = report.step, true
	}
	k.add(value, a.earlier.Metrics[k.name])
	k.held, k.manners, k.last, k.lastStep = stamped{}, nil, report.Report, step
	if a.pairsWithBest() {
		a.noteBeside(k, value)
	}
	point := Point{Step: step, Value: value, Counted: !value.HasStep}
	if value.HasStep {
		point.Step = value.Step
	}
	if a.OnPoint != nil {
		a.OnPoint(k.name, k.count, point)
	}
	if k == a.tracks[0] && !math.IsNaN(point.Step) {
		k.curve.add(point)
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
	a.line++
	for _, k := range a.tracks {
		if k.held.Name != "" {
			a.count(k, k.held)
		}
	}
}

// Progress returns what was known before, followed by what has been taken.
func (a *Accumulator) Progress() Progress {
	progress := a.earlier
	if a.lost != "" {
		progress = progress.Unfinished()
		progress.Lost = a.lost
		return progress
	}
	progress.Metrics, progress.Doubts, progress.Lost = maps.Clone(a.seen), map[string][]string{}, ""
	for _, k := range a.tracks {
		progress.Metrics[k.name] = k.after(a.earlier.Metrics[k.name], a.closed || a.HasLatest)
		doubt := k.series(a.seen, a.closed)
		if k.count == 0 && a.earlier.Metrics.Has(k.name) {
			doubt = a.earlier.Doubts[k.name]
		}
		if doubt != nil {
			progress.Doubts[k.name] = doubt
		}
	}
	if a.pairsWithBest() {
		a.pair(progress.Metrics)
	}
	if len(a.tracks) > 0 {
		objective := a.tracks[0]
		if step := a.stepOr(a.step, objective.count); step > progress.Step {
			progress.Step = step
		}
		progress.Span, progress.Curve = a.earlier.Span.join(objective.span), objective.curve.after(a.earlier.Curve)
		progress.Rungs, progress.Reached = a.rungs(objective)
	}
	progress.StepMissing = a.stepMissing() && !a.earlier.Span.Known
	return progress
}

// Outrank returns other with this stream's values in place of its own, for the names that this stream has.
func (a *Accumulator) Outrank(other Progress) Progress {
	own := a.Progress()
	metrics, doubts := Metrics{}, map[string][]string{}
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
	// A termination message has only the result, and the way there is in the log.
	if len(own.Curve) > 1 || other.Doubts[a.tracks[0].name] != nil {
		other.Curve = own.Curve
	}
	other.Metrics, other.Doubts, other.Span = metrics, doubts, other.Span.join(own.Span)
	return other
}
