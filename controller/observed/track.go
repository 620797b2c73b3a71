package observed

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/optjob/optjob/controller/metriclog"
)

// maxLabels bounds what is kept of the series that one name fits.
const maxLabels = 8

// ownSplit matches a name that says itself which part of the data it is about.
var ownSplit = regexp.MustCompile(`(?i)^(?:train|val|eval|test)`)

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
	switch exact := report.Name == name; {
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

// Point is a value at a step, which is NaN if the step is named and has not been reported.
type Point struct {
	Step  float64
	Value Value
}

// track is the series of one name.
type track struct {
	name string
	fit  fit
	Series
	count    int
	lastStep float64
	// points is kept only on request, and rungs only for the first objective.
	points []Point
	rungs  []Series
	// span holds the printed steps. wentBack says that they have not always risen, so that one step may stand for several places.
	span     Span
	wentBack bool
	// redone holds the steps at which it has reported again what an earlier attempt had as its best.
	redone []float64
	// labels are the series that have counted. others were printed in one line with the name itself, so they are not meant.
	labels, others []string
	// splits name the parts of the data that the lines spoke of, and unsplit says that a line before them spoke of none.
	splits  []string
	unsplit bool
	// printed says that a line of its own has reported the name. From then on, progress bars do not count.
	printed bool
	// held is what a progress bar shows, and counts once the bar is done with it.
	held      metriclog.Report
	heldStep  float64
	heldUsual Value
	// passedOver describes a value that came after the last one and did not count.
	passedOver string
}

// pick returns the report of a line that answers to the name, if there is one. It starts afresh at a better fit.
func (k *track) pick(line []metriclog.Report) (picked metriclog.Report, found bool) {
	exact := slices.ContainsFunc(line, func(r metriclog.Report) bool { return r.Name == k.name && r.Form != metriclog.Bare })
	for _, report := range line {
		fit := fitOf(report, k.name)
		if fit == bareFit && k.fit > bareFit && !k.printed && !report.Redraw && !exact {
			// Only bars have had the name so far, and a table of results needs no borders.
			fit, report.Form = k.fit, metriclog.Row
		}
		switch {
		case fit == noFit || slices.Contains(k.others, report.Name):
		case exact && report.Name != k.name:
			k.others = addLabel(k.others, report.Name)
		case fit < k.fit || report.Redraw && k.printed && fit == k.fit:
			if (fit == bareFit && !report.Redraw || report.Percent == 100) && !agree(ParseValue(report.Value), k.Last) {
				k.passedOver = fmt.Sprintf("%s is ambiguous: after its last value, %s, a progress bar or a sentence gives %s", k.name, k.Last.Text, report.Value)
			}
		default:
			if fit > k.fit {
				*k, found = track{name: k.name, fit: fit, others: k.others}, false
			} else if !report.Redraw && !k.printed && !found && report.Form != metriclog.Row {
				// The first line of its own ends what progress bars had to say, and so any doubt about them.
				k.labels, k.splits = nil, nil
			}
			label := report.Name
			if report.Unit != "" {
				label += " in " + report.Unit
			} else if found && picked.Name == report.Name && picked.Value != report.Value {
				label = "a second " + label + " in the same line"
			}
			// The words of a bar's description, and what is left of one that was cut, name no series.
			if !report.Redraw || len(k.labels) == 0 || report.Percent == 100 {
				k.labels = addLabel(k.labels, label)
			}
			if !report.Redraw || report.Percent == 100 {
				k.takeSplit(report.Split)
			}
			picked, found = report, true
		}
	}
	return picked, found
}

// takeSplit notes the part of the data that a line speaks of. Lines that speak of none are a series if they stand around one that does.
func (k *track) takeSplit(split string) {
	switch {
	case split != "":
		k.splits = addLabel(k.splits, k.name+" after "+split)
	case len(k.splits) == 0:
		k.unsplit = true
	case k.unsplit && !strings.Contains(k.splits[0], " after train"):
		k.splits = addLabel(k.splits, k.name+" by itself")
	}
}

// agree reports whether two values are one number, printed to more or fewer decimals.
func agree(a, b Value) bool {
	if len(a.Text) < len(b.Text) {
		a, b = b, a
	}
	_, decimals, found := strings.Cut(b.Text, ".")
	return a.Number == b.Number || found && strconv.FormatFloat(a.Number, 'f', len(decimals), 64) == b.Text
}

func addLabel(labels []string, label string) []string {
	if len(labels) < maxLabels && !slices.Contains(labels, label) {
		return append(labels, label)
	}
	return labels
}

// barIsDone reports whether the held value is the last of its step or, without steps, of its bar.
func (k *track) barIsDone(next metriclog.Report, step float64) bool {
	if math.IsNaN(step) {
		return next.Redraw && next.Percent < k.held.Percent
	}
	return step != k.heldStep
}

// series describes the series that have been taken for this one.
func (k *track) series() []string {
	if len(k.labels) < 2 && len(k.splits) > 1 && !ownSplit.MatchString(k.name) {
		return k.splits
	}
	return k.labels
}

// doubt says why the name may not mean what was read. Until the log is complete, more may come that settles it.
func (k *track) doubt(seen Metrics, complete bool) string {
	labels := k.series()
	if complete && k.count == 0 {
		labels = seen.Near(k.name)
	}
	if len(labels) > 1 {
		last := len(labels) - 1
		return fmt.Sprintf("%s is ambiguous: the log has %s and %s", k.name, strings.Join(labels[:last], ", "), labels[last])
	} else if complete {
		return k.passedOver
	}
	return ""
}
