// Package importance estimates which parameters decided the ranking of a search's trials. It fits a random forest to
// the ranks, and measures how much worse each tree predicts the trials that it has not seen once a parameter is shuffled.
package importance

import (
	"math"
	"math/rand/v2"
	"slices"
	"sort"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// MinTrials is the fewest trials from which anything is estimated.
const MinTrials = 20

const trees = 200

// Column holds one parameter's value in each trial, or NaN where the trial had none.
type Column struct {
	Values []float64
	// Unordered says that the values only name choices.
	Unordered bool
}

// Verdict says whether there is an estimate, or why not.
type Verdict int

const (
	// Estimated means that the shares are set.
	Estimated Verdict = iota
	// TooFewTrials means that there are fewer than MinTrials trials.
	TooFewTrials
	// AllEqual means that every trial had the same loss.
	AllEqual
	// NoPattern means that the forest predicts no better than it might by chance.
	NoPattern
)

// Result is an estimate.
type Result struct {
	Verdict Verdict
	// Shares holds a part of 1 for each column.
	Shares []float64
	// Explained is the part of the ranks' variance that the forest predicts for trials that it has not seen.
	Explained float64
}

// Estimate weighs the columns. The same input gives the same result.
func Estimate(columns []Column, losses []float64) Result {
	n := len(losses)
	if n < MinTrials {
		return Result{Verdict: TooFewTrials}
	}
	if slices.Min(losses) == slices.Max(losses) {
		return Result{Verdict: AllEqual}
	}
	g := grower{rng: rand.New(rand.NewPCG(1, 2)), target: ranks(losses)}
	for _, column := range columns {
		g.features = append(g.features, newFeature(column))
	}

	shares, sums, votes := make([]float64, len(columns)), make([]float64, n), make([]float64, n)
	for range trees {
		root, unseen := g.tree()
		for _, row := range unseen {
			sums[row] += g.predict(root, row, -1, 0)
			votes[row]++
		}
		for column, harm := range g.harms(root, unseen) {
			shares[column] += harm
		}
	}
	// A trial is unseen by about a third of the trees, so it has votes.
	floats.Div(sums, votes)
	result := Result{Explained: stat.RSquaredFrom(sums, g.target, nil)}
	for i := range shares {
		shares[i] = max(0, shares[i])
	}
	if total := floats.Sum(shares); total > 0 && result.Explained >= chance(n) {
		floats.Scale(1/total, shares)
		result.Shares = shares
	} else {
		result.Verdict = NoPattern
	}
	return result
}

// chance is a value of Explained that pure noise seldom reaches. TestNoiseIsSeldomTakenForAPattern holds it to that.
func chance(trials int) float64 { return 1.4 / math.Sqrt(float64(trials)) }

// ranks gives tied values their middle rank. Ranks keep one diverged trial from outweighing all the others.
func ranks(values []float64) []float64 {
	sorted := slices.Sorted(slices.Values(values))
	result := make([]float64, len(values))
	for i, v := range values {
		beyond := sort.Search(len(sorted), func(j int) bool { return sorted[j] > v })
		result[i] = float64(sort.SearchFloat64s(sorted, v)+beyond) / 2
	}
	return result
}
