package pages

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/optjob/optjob/hack/kubectl-optjob/internal/report/chart"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/report/importance"
)

const maxBars = 10

// weights says which parameters mattered to an objective.
type weights struct {
	importance.Result
	// order lists the parameters' positions, the weightiest first, or as the spec does if there is no estimate.
	order []int
	// scored and pruned count the trials behind the estimate.
	scored, pruned int
}

func (s *study) weigh(o objective) weights {
	var w weights
	var losses []float64
	columns := make([]importance.Column, len(s.parameters))
	for _, t := range s.finished {
		switch loss, known := o.loss(t); {
		case known:
			w.scored, losses = w.scored+1, append(losses, loss)
		// A pruned trial's value is from an earlier step, but leaving it out would hide what makes trials bad.
		case t.look == &pruned:
			w.pruned, losses = w.pruned+1, append(losses, math.Inf(1))
		default:
			continue
		}
		for i, p := range s.parameters {
			columns[i].Values = append(columns[i].Values, p.value(t))
		}
	}
	for i, p := range s.parameters {
		columns[i].Unordered = p.levels != nil && p.SearchSpace.Discrete == nil
		w.order = append(w.order, i)
	}
	if w.Result = importance.Estimate(columns, losses); w.Verdict == importance.Estimated {
		slices.SortStableFunc(w.order, func(a, b int) int { return cmp.Compare(w.Shares[b], w.Shares[a]) })
	}
	return w
}

// bars shows the weights, or says why there are none.
func (s *study) bars(w weights) panel {
	p := panel{Kind: "importance", Title: "Which parameters mattered", Note: "Random-forest permutation importance, on ranks."}
	switch w.Verdict {
	case importance.TooFewTrials:
		p.Instead = fmt.Sprintf("Too few trials to tell: this takes %d that succeeded, and the job has %d.", importance.MinTrials, w.scored)
		return p
	case importance.AllEqual:
		p.Instead = "None did: every succeeded trial has the same value."
		return p
	case importance.NoPattern:
		p.Instead = fmt.Sprintf("No pattern stands out from chance in %d trials. The value may be mostly noise, or it may take more trials.", w.scored+w.pruned)
		return p
	}

	var names []string
	var shares []float64
	for rank, i := range w.order {
		if rank < maxBars {
			names, shares = append(names, s.parameters[i].Name), append(shares, w.Shares[i])
		} else {
			names[maxBars-1] = fmt.Sprintf("%d others", rank-maxBars+2)
			shares[maxBars-1] += w.Shares[i]
		}
	}
	slices.Reverse(names)
	slices.Reverse(shares)
	x, y := chart.Linear(0, 100), chart.Levels(names...)
	f := chart.New(third, min(200, 60*len(names))).Axes(x, "share of importance, %", y, "")
	for i, share := range shares {
		row := float64(i)
		f.Box(chart.Ink{Class: "share"}, chart.Point{X: x.At(0), Y: y.At(row - 0.27)}, chart.Point{X: x.At(100 * share), Y: y.At(row + 0.27)})
		f.Label(chart.Point{X: x.At(100 * share), Y: y.At(row)}, fmt.Sprintf("%.0f%%", 100*share))
	}
	p.Drawing = f.Draw()
	p.Footnote = fmt.Sprintf("From %d trials; held-out R² %.2f.", w.scored+w.pruned, w.Explained)
	if w.pruned > 0 {
		p.Footnote += " Pruned trials rank last."
	}
	if w.Explained < 0.5 || w.scored < 50 {
		p.Footnote += " A rough estimate."
	}
	return p
}
