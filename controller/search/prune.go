package search

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
)

// MaxRungs is the number of steps at which trials are compared.
const MaxRungs = 8

// Skipped stands for a rung at which a trial has no value, because it resumed from a checkpoint beyond it.
var Skipped = math.Inf(-1)

// A budget below minScoutedBudget has no trials to spare for Scouts.
const minScoutedBudget, maxScouts = 20, 20

// A rung is noise if at least noiseSample trials went on from it, and their ranks there and at the next correlate below noiseCorrelation.
const noiseSample, noiseCorrelation = 3, 0.8

// Pruner stops trials that do worse than others at the same step. A trial reaches a rung with its first
// value at or after that step, and is judged then, once.
type Pruner interface {
	// Rungs returns the steps, in rising order.
	Rungs() []float64
	// Prune judges a value against those that other trials had at the same rung. Lower is better, and NaN is worst.
	Prune(value float64, others []float64) bool
}

// Scouts is how many of a study's first trials, priors included, stop at the second rung however well they do.
// ASHA alone trains the best of the first few random points to the end, again and again. That costs more than all
// the other trials together, and a model learns nearly as much from their first rungs.
func Scouts(sampler Sampler, pruner Pruner, budget int) int {
	_, models := sampler.(Bayesian)
	if _, halves := pruner.(ASHA); !models || !halves || budget < minScoutedBudget {
		return 0
	}
	return min(2*budget/5, maxScouts)
}

// Stops judges a trial of a history at the last rung that it has reached.
func Stops(pruner Pruner, history []Trial, index int, scout bool) bool {
	rung := len(history[index].Rungs) - 1
	if rung < firstTellingRung(history) && !math.IsNaN(history[index].Rungs[rung]) {
		return false
	} else if scout && rung > 0 {
		return true
	}
	var others []float64
	for i, other := range history {
		if i != index && rung < len(other.Rungs) && other.Rungs[rung] != Skipped {
			others = append(others, other.Rungs[rung])
		}
	}
	return pruner.Prune(history[index].Rungs[rung], others)
}

// firstTellingRung passes over the first rungs for as long as the order of trials there has proved to say little about
// their order at the next, as during a warm-up. All trials then go on, which adds to the evidence.
func firstTellingRung(history []Trial) int {
	for rung := range MaxRungs {
		var here, next []float64
		for _, trial := range history {
			switch {
			case rung >= len(trial.Rungs) || trial.Rungs[rung] == Skipped:
			case rung+1 < len(trial.Rungs) && trial.Rungs[rung+1] != Skipped:
				here, next = append(here, trial.Rungs[rung]), append(next, trial.Rungs[rung+1])
			case rung+1 == len(trial.Rungs) && trial.State == Succeeded && len(trial.Values) > 0:
				here, next = append(here, trial.Rungs[rung]), append(next, trial.Values[0])
			}
		}
		if len(here) < noiseSample || !(stat.Correlation(ranks(here), ranks(next), nil) < noiseCorrelation) {
			return rung
		}
	}
	return MaxRungs
}

// ranks gives equal values the same rank, and NaN the worst.
func ranks(values []float64) []float64 {
	sorted, ranks := sortedValues(values), make([]float64, len(values))
	for i, value := range values {
		rank, _ := slices.BinarySearch(sorted, nanAsWorst(value))
		ranks[i] = float64(rank)
	}
	return ranks
}

// ASHA is asynchronous successive halving: a trial goes on only if it is in the best 1/ReductionFactor so far.
type ASHA struct{ MinSteps, ReductionFactor int }

// Rungs are ReductionFactor times apart.
func (a ASHA) Rungs() []float64 { return geometricRungs(a.MinSteps, a.ReductionFactor) }

// Prune always keeps the best value, and values that tie with one that is kept.
func (a ASHA) Prune(value float64, others []float64) bool {
	kept := max(1, (len(others)+1)/a.ReductionFactor)
	return len(others) > 0 && nanAsWorst(value) > sortedValues(others)[kept-1]
}

// Median stops a trial that is worse than the median of at least MinTrials others.
type Median struct{ MinSteps, MinTrials int }

// Rungs double.
func (m Median) Rungs() []float64 { return geometricRungs(m.MinSteps, 2) }

// Prune keeps a value that equals the median.
func (m Median) Prune(value float64, others []float64) bool {
	if len(others) < max(1, m.MinTrials) {
		return false
	}
	sorted := sortedValues(others)
	return nanAsWorst(value) > sorted[(len(sorted)-1)/2]/2+sorted[len(sorted)/2]/2
}

func geometricRungs(first, factor int) []float64 {
	steps := []float64{float64(first)}
	for len(steps) < MaxRungs {
		steps = append(steps, steps[len(steps)-1]*float64(factor))
	}
	return steps
}

func sortedValues(values []float64) []float64 {
	sorted := make([]float64, len(values))
	for i, value := range values {
		sorted[i] = nanAsWorst(value)
	}
	slices.Sort(sorted)
	return sorted
}

func nanAsWorst(value float64) float64 {
	if math.IsNaN(value) {
		return math.Inf(1)
	}
	return value
}
