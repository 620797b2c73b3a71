package pages

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/plan"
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
	var standings [][]float64
	columns := make([]importance.Column, len(s.parameters))
	for _, t := range s.finished {
		switch loss, known := o.loss(t); {
		case t.Repeat > 0:
			// A model would find a point's other runs among those that it is tested on.
			continue
		case known:
			w.scored, standings = w.scored+1, append(standings, []float64{math.Inf(-1), loss})
		case t.look == &pruned:
			w.pruned, standings = w.pruned+1, append(standings, o.standingOfPruned(t))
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
	if w.Result = importance.Estimate(columns, places(standings)); w.Verdict == importance.Estimated {
		slices.SortStableFunc(w.order, func(a, b int) int { return cmp.Compare(w.Shares[b], w.Shares[a]) })
	}
	return w
}

// standingOfPruned compares a trial by how far it got, and only then by its value, which is from an earlier step than others'.
func (o objective) standingOfPruned(t trial) []float64 {
	loss := math.Inf(1)
	if losses := plan.Losses([]api.Objective{o.Objective}, &t.Trial); losses != nil {
		loss = losses[0]
	}
	return []float64{-float64(len(t.Rungs)), loss}
}

// places turns standings into numbers of the same order.
func places(standings [][]float64) (numbers []float64) {
	sorted := slices.SortedFunc(slices.Values(standings), slices.Compare)
	for _, standing := range standings {
		place, _ := slices.BinarySearchFunc(sorted, standing, slices.Compare)
		numbers = append(numbers, float64(place))
	}
	return numbers
}

// bars shows the weights, or says why there are none.
func (s *study) bars(w weights) panel {
	p := panel{Kind: "importance", Title: "Which parameters mattered", Note: "Random-forest permutation importance, on ranks."}
	switch w.Verdict {
	case importance.TooFewTrials:
		p.Instead = fmt.Sprintf("Too few trials to tell: this takes %d that succeeded or were pruned, and the job has %d.", importance.MinTrials, w.scored+w.pruned)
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
		p.Footnote += " Pruned trials rank last, by how far they got and their value there."
	}
	if w.Explained < 0.5 || w.scored < 50 {
		p.Footnote += " A rough estimate."
	}
	return p
}
