package observed

import (
	"fmt"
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

// differences are the ways in which the reports that have counted for a name differ. Two of any kind make it ambiguous.
type differences struct {
	// paths are the whole names. The others are qualifiers.
	paths, splits, positions, units []string
	// pathSplits holds the splits of each whole name.
	pathSplits map[string][]string
	// unsplit says that a line before those of splits spoke of no part of the data.
	unsplit bool
	// brackets holds both readings while a number in brackets may or may not be a running mean.
	brackets []string
	// manners is set while the last value has been followed by another that did not count.
	manners []string
}

// takeSplit notes the part of the data that a line speaks of. Lines that speak of none are a series of their own if
// they come before and after one that does. But a line about the training amid them is only a remark, such as "Training started".
func (d *differences) takeSplit(path, split string) {
	if d.pathSplits == nil {
		d.pathSplits = map[string][]string{}
	}
	if split != "" && slices.Contains(d.paths, path) {
		d.pathSplits[path] = addLabel(d.pathSplits[path], after+split)
	}
	switch {
	case split != "":
		d.splits = addLabel(d.splits, after+split)
	case len(d.splits) == 0:
		d.unsplit = true
	case d.unsplit && !strings.HasPrefix(d.splits[0], after+"train"):
		d.splits = addLabel(d.splits, elsewhere)
	}
}

func addLabel(labels []string, label string) []string {
	if len(labels) < maxLabels && !slices.Contains(labels, label) {
		return append(labels, label)
	}
	return labels
}

// inOneUnit converts a report to the unit that the name asks for, or else to the first that it has had.
func (k *track) inOneUnit(report metriclog.Report) metriclog.Report {
	if report.Unit == "" {
		return report
	} else if k.unit == "" {
		k.unit = report.Unit
	}
	convertible := metriclog.Convertible(report.Unit, k.unit)
	if report.Unit != k.unit && (!convertible || k.fixedUnit && k.selector.unit() == "") {
		k.units = addLabel(addLabel(k.units, in+k.unit), in+report.Unit)
	} else {
		report.Value, report.Unit = metriclog.Convert(report.Value, report.Unit, k.unit), k.unit
	}
	return report
}

// agree reports whether two values are one number, printed to more or fewer decimals.
func agree(a, b Value) bool {
	if len(a.Text) < len(b.Text) {
		a, b = b, a
	}
	_, decimals, found := strings.Cut(b.Text, ".")
	return a.Number == b.Number || found && strconv.FormatFloat(a.Number, 'f', len(decimals), 64) == b.Text
}

// series returns a name for each of the series that the track's name fits, if there are several.
// Until the log is complete, more may come that settles it.
func (k *track) series(seen Metrics, complete bool) (names []string) {
	s := k.selector
	if complete && k.count == 0 {
		if names = seen.Near(k.name); len(names) < 2 {
			return nil
		}
		return names
	}
	if len(k.paths) > 1 {
		for _, path := range k.paths {
			names = append(names, k.seriesAt(path)...)
		}
		return names
	}
	var qualifiers []string
	switch {
	case len(k.splits) > 1 && !ownSplit.MatchString(k.name):
		qualifiers = k.splits
	case len(k.positions) > 1:
		qualifiers = k.positions
	case len(k.units) > 1:
		qualifiers = k.units
	case complete && k.brackets != nil:
		qualifiers = k.brackets
	case complete:
		qualifiers = k.manners
	}
	for _, qualifier := range qualifiers {
		names = append(names, s.spell(s.base, qualifier))
	}
	return names
}

// seriesAt returns the names that select one of the whole names alone, and each part of the data within it.
func (k *track) seriesAt(path string) (names []string) {
	name := k.selector.spell(path, "")
	if path == k.selector.base || slices.ContainsFunc(k.paths, func(other string) bool { return strings.HasSuffix(other, "/"+path) }) {
		name += byItself
	}
	if len(k.pathSplits[path]) < 2 || ownSplit.MatchString(path) {
		return []string{name}
	}
	for _, split := range k.pathSplits[path] {
		names = append(names, name+split)
	}
	return names
}

// repeatsResult reports whether a block gives a value again that has counted already, as a closing summary does.
func (k *track) repeatsResult(report metriclog.Report) bool {
	if report.Block == "" || k.count == 0 {
		return false
	}
	value := ParseValue(report.Value)
	return agree(value, k.Last) || agree(value, k.Min) || agree(value, k.Max)
}

// Ambiguity says that a name fits several series, each of which one of the other names selects.
func Ambiguity(name string, series []string) string {
	last := len(series) - 1
	return fmt.Sprintf("%s is ambiguous: the log has %s and %s", name, strings.Join(series[:last], ", "), series[last])
}

// InUnit returns the name that selects a metric's values in one unit.
func InUnit(name, unit string) string { return name + in + unit }
