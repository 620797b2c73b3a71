package observed

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/optjob/optjob/controller/metriclog"
)

// fit says how well a report answers to a name. Only the best that a log has counts.
type fit int

const (
	noFit fit = iota
	// bareFit is the name with no separator after it, as prose may have it too.
	bareFit
	// tailFit is a name of several words at the end of a longer one.
	tailFit
	fullFit
)

func fitOf(report metriclog.Report, name string) fit {
	// A name that starts with blocks is longer than the report's own.
	switch exact := len(report.Name) <= len(name); {
	case !report.EndsWith(name), !exact && (report.Form == metriclog.Bare || report.Form == metriclog.Row):
		return noFit
	case report.Form == metriclog.Bare:
		return bareFit
	case !exact && strings.Contains(name, " "):
		return tailFit
	default:
		// A single word fits "final loss" as well as "loss". If a log has both, the name is ambiguous.
		return fullFit
	}
}

// track is the series of one name.
type track struct {
	subject
	fit fit
	tally
	differences
	// others were printed in one line with the name itself, so they are not meant.
	others []string
	// printed says that a line of its own has reported the name. From then on, progress bars do not count.
	printed        bool
	bracketReading bracketReading
	// held counts later: once its progress bar is done with it, or once its step has been printed.
	held stamped
}

// subject is what a track looks for.
type subject struct {
	name     string
	selector selector
	// unit is that of all its values, once one has had any. fixedUnit says that only the name may ask for a conversion.
	unit      string
	fixedUnit bool
}

// tally is what a track has counted.
type tally struct {
	Series
	count    int
	last     metriclog.Report
	lastStep float64
	// Only the first objective has rungs and a curve, and only other names have a value beside its best.
	rungs  []Series
	curve  Curve
	beside beside
	// span holds the printed steps. wentBack says that they have not always risen, so that one step may stand for several places.
	span     Span
	wentBack bool
	// redone holds the steps at which it has reported again what an earlier attempt had as its best.
	redone []float64
}

// stamped is a report with the two kinds of step that stood at its line: the named one, and the usual one.
type stamped struct {
	metriclog.Report
	step  float64
	usual Value
}

// pick returns the report of a line that answers to the name, if there is one. It starts afresh at a better fit.
func (k *track) pick(line []metriclog.Report) (picked metriclog.Report, found bool) {
	if k.selector.base != k.name && slices.ContainsFunc(line, func(r metriclog.Report) bool { return r.EndsWith(k.name) }) {
		// What looked like a qualifier is printed as part of the name.
		*k = track{subject: subject{name: k.name, selector: selector{base: k.name}, fixedUnit: k.fixedUnit}}
	}
	name := k.selector.base
	line = k.selector.narrow(line)
	isExact := func(r metriclog.Report) bool { return len(r.Block)+len(r.Name) == len(name) && r.Path() == name }
	exact := slices.ContainsFunc(line, func(r metriclog.Report) bool { return r.Form != metriclog.Bare && isExact(r) })
	position := 0
	for _, report := range line {
		fit := fitOf(report, name)
		if fit == noFit {
			continue
		} else if fit == bareFit && k.fit > bareFit && !k.printed && !report.Redraw && !exact {
			// Only bars have had the name so far, and a table of results needs no borders.
			fit, report.Form = k.fit, metriclog.Row
		}
		switch position++; {
		case slices.Contains(k.others, report.Path()):
		case exact && !isExact(report):
			k.others = addLabel(k.others, report.Path())
		case fit < k.fit || report.Redraw && k.printed && fit == k.fit:
			k.passOver(report, fit)
		default:
			if fit > k.fit {
				*k, found = track{subject: k.subject, fit: fit, others: k.others}, false
			} else if !report.Redraw && !k.printed && !found && report.Form != metriclog.Row {
				// The first line of its own ends what progress bars had to say, and so any doubt about them.
				k.paths, k.splits = nil, nil
			}
			report.Value = k.meantValue(report)
			report = k.inOneUnit(report)
			if found && picked.Value != report.Value {
				k.positions = addLabel(addLabel(k.positions, nth+strconv.Itoa(position-1)), nth+strconv.Itoa(position))
			}
			// The words of a bar's description, and what is left of one that was cut, name no series.
			if (!report.Redraw || len(k.paths) == 0 || report.Percent == 100) && !k.repeatsResult(report) {
				k.paths = addLabel(k.paths, report.Path())
			}
			if !report.Redraw || report.Percent == 100 {
				k.takeSplit(report.Path(), report.Split)
			}
			picked, found = report, true
		}
	}
	return picked, found
}

// passOver notes a sentence or a finished bar that does not count, and that may yet be the last word.
func (k *track) passOver(report metriclog.Report, fit fit) {
	isFinal := fit == bareFit && !report.Redraw || report.Percent == 100
	if counted, other := mannerOf(k.last), mannerOf(report); isFinal && counted != other && !agree(ParseValue(report.Value), k.Last) {
		k.manners = []string{counted, other}
	}
}

// barIsDone reports whether the held value is the last of its step or, without steps, of its bar.
func (k *track) barIsDone(next metriclog.Report, step float64) bool {
	if math.IsNaN(step) {
		return next.Redraw && next.Percent < k.held.Percent
	}
	return step != k.held.step
}
