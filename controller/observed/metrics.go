package observed

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/optjob/optjob/controller/metriclog"
)

const (
	// MaxNames bounds the memory that a log full of distinct names can take. It is also the most that one push holds.
	MaxNames = 256
	// maxValueLength is the room that admission reserves for a value in a record. Every float64 fits.
	maxValueLength = 24
)

// Value is a reported value.
type Value struct {
	// Reported is the text as it came.
	Reported string
	// Text is empty if nothing was reported.
	Text   string
	Number float64
	Finite bool
	Unit   string
	// Step is the step that was printed with it, if HasStep.
	Step    float64
	HasStep bool
	// Earlier marks a value of an earlier attempt, which a report at the same step replaces.
	Earlier bool
}

// ParseValue reads a value and keeps its spelling, unless that is too long for a record.
func ParseValue(text string) Value {
	value := Value{Reported: text, Text: text}
	number, finite := metriclog.Parse(text)
	if !finite {
		return value
	}
	value.Number, value.Finite = number, true
	if _, err := strconv.ParseFloat(text, 64); err != nil || len(text) > maxValueLength {
		value.Text = strconv.FormatFloat(number, 'g', -1, 64)
	}
	return value
}

func (v Value) in(unit string) Value {
	if v.Unit != "" {
		converted := ParseValue(metriclog.Convert(v.Text, v.Unit, unit))
		v.Text, v.Number, v.Finite, v.Unit = converted.Text, converted.Number, converted.Finite, unit
	}
	return v
}

// Series sums up the values reported under one name. Min and Max are finite if any value was.
type Series struct {
	Last, Min, Max Value
	// Interim says that more may have been reported after Last, so that the series is no result.
	Interim bool
	// Paired says that the first objective goes by its best value, and that AtBest is what this name had at that step, if anything.
	Paired bool
	AtBest Value
}

// Recorded returns the value that a record keeps of a name that is no objective.
func (s Series) Recorded() Value {
	if s.Paired {
		return s.AtBest
	}
	return s.Last
}

func (s Series) in(unit string) Series {
	s.Last, s.Min, s.Max, s.AtBest = s.Last.in(unit), s.Min.in(unit), s.Max.in(unit), s.AtBest.in(unit)
	return s
}

// Strategy says which value of a series counts.
type Strategy int

// An objective is judged by its last value, or by its best.
const (
	Last Strategy = iota
	Lowest
	Highest
)

// By returns the value that counts under a strategy.
func (s Series) By(strategy Strategy) Value {
	switch strategy {
	case Lowest:
		return s.Min
	case Highest:
		return s.Max
	default:
		return s.Last
	}
}

// Empty reports whether nothing was reported.
func (s Series) Empty() bool { return s.Last.Text == "" }

// Add takes the next value.
func (s *Series) Add(v Value) {
	if v.Text == "" {
		return
	}
	s.Last = v
	if !s.Min.Finite || v.Finite && v.Number < s.Min.Number {
		s.Min = v
	}
	if !s.Max.Finite || v.Finite && v.Number > s.Max.Number {
		s.Max = v
	}
}

// Then returns s followed by later.
func (s Series) Then(later Series) Series {
	if later.Empty() {
		return s
	}
	s.Add(later.Min)
	s.Add(later.Max)
	s.Add(later.Last)
	s.Interim = later.Interim
	return s
}

// without forgets the lowest and the highest value, where they are outdated.
func (s Series) without(outdated func(Value) bool) Series {
	if outdated(s.Min) {
		s.Min = Value{}
	}
	if outdated(s.Max) {
		s.Max = Value{}
	}
	return s
}

// Metrics holds a series for each name.
type Metrics map[string]Series

// Report takes the next value of a metric.
func (m Metrics) Report(name, text string) {
	if series, known := m[name]; known || len(m) < MaxNames {
		series.Add(ParseValue(text))
		m[name] = series
	}
}

// Has reports whether anything was reported under the name.
func (m Metrics) Has(name string) bool {
	return !m[name].Empty()
}

// Near lists the reported names that end in the given one, whatever its case, as val_loss and "Val Loss" end in loss.
func (m Metrics) Near(name string) []string {
	near := slices.DeleteFunc(m.Names(), func(other string) bool {
		rest, found := strings.CutSuffix(strings.ToLower(other), strings.ToLower(name))
		return !found || rest != "" && !strings.ContainsAny(rest[len(rest)-1:], " -_/.")
	})
	return near[:min(len(near), maxLabels)]
}

// Names lists the metrics that were reported, sorted.
func (m Metrics) Names() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(m)), func(name string) bool { return !m.Has(name) })
}
