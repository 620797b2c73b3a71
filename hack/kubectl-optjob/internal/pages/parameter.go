package pages

import (
	"cmp"
	"math"
	"slices"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/report/chart"
)

// parameter is a parameter with its axis.
type parameter struct {
	api.Parameter
	// levels are the values of a categorical or discrete parameter, in the order of the axis.
	levels []string
	scale  chart.Scale
}

func newParameter(spec api.Parameter, trials []trial) parameter {
	p := parameter{Parameter: spec, scale: chart.Linear()}
	var texts []string
	for _, t := range trials {
		if text, found := t.Parameter(spec.Name); found {
			texts = append(texts, text)
		}
	}
	span := func(scale func(...float64) chart.Scale, kind api.ParameterType, low, high api.Double) {
		var values []float64
		for _, text := range append(texts, string(low), string(high)) {
			values = append(values, number(text))
		}
		if p.scale = scale(slices.DeleteFunc(values, math.IsNaN)...); kind == api.ParameterTypeInt {
			p.scale = p.scale.Whole()
		}
	}
	// The axis of a bell curve covers what was tried, as its bounds may be far out in the tails.
	switch space := spec.SearchSpace; {
	case space.Uniform != nil:
		span(chart.Linear, space.Uniform.Type, space.Uniform.Min, space.Uniform.Max)
	case space.LogUniform != nil:
		span(chart.Log, space.LogUniform.Type, space.LogUniform.Min, space.LogUniform.Max)
	case space.Normal != nil:
		span(chart.Linear, "", space.Normal.Mean, "")
	case space.LogNormal != nil:
		span(chart.Log, "", "", "")
	case space.Discrete != nil:
		p.levels = distinct(space.Discrete.Values, texts)
		slices.SortStableFunc(p.levels, func(a, b string) int { return cmp.Compare(number(a), number(b)) })
	case space.Categorical != nil:
		p.levels = distinct(space.Categorical.Choices, texts)
	default:
		p.levels = distinct(texts)
	}
	if p.levels != nil {
		p.scale = chart.Levels(p.levels...)
	}
	return p
}

func distinct(lists ...[]string) []string {
	var texts []string
	for _, text := range slices.Concat(lists...) {
		if !slices.Contains(texts, text) {
			texts = append(texts, text)
		}
	}
	return texts
}

// value returns a finished trial's value on the parameter's scale, or NaN if it has none.
func (p parameter) value(t trial) float64 {
	switch text, found := t.Parameter(p.Name); {
	case !found:
		return math.NaN()
	case p.levels != nil:
		return float64(slices.Index(p.levels, text))
	default:
		return number(text)
	}
}

// spread is like value, but scatters the trials of a level across part of its room, so that they do not hide each other.
func (p parameter) spread(t trial, room float64) float64 {
	if p.levels == nil {
		return p.value(t)
	}
	_, fraction := math.Modf(math.Abs(float64(t.Index))*math.Phi + 0.5)
	return p.value(t) + (fraction-0.5)*room
}
