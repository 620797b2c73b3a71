package pages

import (
	"cmp"
	"math"
	"slices"

	"github.com/optjob/optjob/hack/kubectl-optjob/internal/report/chart"
)

// history shows each trial when it finished, and the best value up to then.
func (s *study) history(o objective) panel {
	c := s.clock()
	scale, title := c.scale, c.title
	x := func(t trial) float64 { return c.at(t.CompletionTime.Time) }
	if slices.ContainsFunc(s.finished, func(t trial) bool { return t.CompletionTime.IsZero() }) {
		var indexes []float64
		for _, t := range s.finished {
			indexes = append(indexes, float64(t.Index))
		}
		scale, title = chart.Linear(indexes...).Whole(), "trial index, as some trials have no time"
		x = func(t trial) float64 { return scale.At(float64(t.Index)) }
	}

	var steps []chart.Point
	lowest := math.Inf(1)
	inOrder := slices.SortedStableFunc(slices.Values(s.finished), func(a, b trial) int { return cmp.Compare(x(a), x(b)) })
	for _, t := range inOrder {
		if loss, known := o.loss(t); known && t.Feasible() && loss < lowest {
			lowest, steps = loss, append(steps, chart.Point{X: x(t), Y: o.at(t)})
		}
	}
	f := chart.New(twoThirds, 220).Axes(scale, title, o.scale, o.title())
	if len(steps) > 0 {
		f.Steps(chart.Ink{Class: "record"}, append(steps, chart.Point{X: x(inOrder[len(inOrder)-1]), Y: steps[len(steps)-1].Y})...)
	}
	for _, t := range s.finished {
		s.mark(f, t, x(t), o.at(t))
	}
	return panel{Kind: "history", Title: "Best value over time", Note: "The line is the best succeeded trial so far.", Drawing: f.Draw()}
}
