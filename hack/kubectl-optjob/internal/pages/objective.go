package pages

import (
	"math"
	"slices"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/plan"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/report/chart"
)

// Lanes beyond the worse end of an objective's axis.
const (
	offScale = "off scale"
	noValue  = "no value"
)

// objective is an objective with its axis.
type objective struct {
	api.Objective
	scale chart.Scale
}

func newObjective(spec api.Objective, trials []trial) objective {
	o := objective{Objective: spec}
	var values []float64
	for _, t := range trials {
		if v := o.value(t); !math.IsNaN(v) {
			values = append(values, v)
		}
	}
	o.sortBestFirst(values)
	var lanes []string
	kept := o.withoutOutliers(values)
	if len(kept) < len(values) {
		lanes = append(lanes, offScale)
	}
	if len(values) < len(trials) {
		lanes = append(lanes, noValue)
	}
	o.scale = o.scaleFor(kept).WithLanes(!o.maximized(), lanes...)
	return o
}

func (o objective) sortBestFirst(values []float64) {
	slices.Sort(values)
	if o.maximized() {
		slices.Reverse(values)
	}
}

// scaleFor chooses the scale for values that are sorted best first.
func (o objective) scaleFor(values []float64) chart.Scale {
	linear, log := chart.Linear(values...), chart.Log(values...)
	if len(values) < 2 {
		return linear
	}
	first, median, last := values[0], values[len(values)/2], values[len(values)-1]
	offCentre := func(s chart.Scale) float64 { return math.Abs(s.At(median) - 0.5) }
	switch ratio := last / first; {
	// As with a loss, the good values are the ones near 0, and a logarithm gives them room.
	case ratio >= 20 && first != 0:
		return log
	// Otherwise it takes room from them, which pays only if most values would be squeezed against one end.
	case !(0.01 < ratio && ratio < 20) && offCentre(linear) > 0.45 && offCentre(log) < 0.4:
		return log
	default:
		return linear
	}
}

// withoutOutliers drops those of the worst tenth that would squeeze all the others into a corner.
func (o objective) withoutOutliers(values []float64) []float64 {
	if len(values) < 5 {
		return values
	}
	s, end := o.scaleFor(values), (len(values)-1)*9/10
	distance := func(i int) float64 { return math.Abs(s.At(values[i]) - s.At(values[0])) }
	// If nine in ten are equal, the others are all there is to see.
	if values[end] == values[0] {
		return values
	}
	for bulk := distance(end); end+1 < len(values) && distance(end+1) <= 5*bulk; {
		end++
	}
	return values[:end+1]
}

func (o objective) maximized() bool { return o.Direction == api.ObjectiveDirectionMaximize }

func (o objective) beats(a, b float64) bool { return o.maximized() && a > b || !o.maximized() && a < b }

func (o objective) value(t trial) float64 {
	text, _ := t.Metric(o.Metric)
	return number(text)
}

// loss is the value of a succeeded trial, signed so that lower is better.
func (o objective) loss(t trial) (_ float64, known bool) {
	if losses := plan.Losses([]api.Objective{o.Objective}, &t.Trial); losses != nil && t.State == api.TrialSucceeded {
		return losses[0], true
	}
	return 0, false
}

// at returns a finished trial's position on the axis.
func (o objective) at(t trial) float64 { return o.position(o.value(t)) }

func (o objective) position(v float64) float64 {
	switch {
	case math.IsNaN(v):
		return o.scale.Lane(noValue)
	case !o.scale.Covers(v):
		return o.scale.Lane(offScale)
	default:
		return o.scale.At(v)
	}
}

func (o objective) title() string { return titled(o.Metric, o.scale) }

func (o objective) better() string {
	if o.maximized() {
		return "higher is better"
	}
	return "lower is better"
}

// titled names an axis.
func titled(name string, s chart.Scale) string {
	if s.IsLog() {
		return name + " (log)"
	}
	return name
}
