package search

import (
	"cmp"
	"math"
	"slices"
)

const (
	// bayesianEarlyResults is how many of the first results are taken for a fair sample of the space.
	bayesianEarlyResults = 12
	// bayesianFence is how many times further from the best than a decent result a diverged one lies.
	bayesianFence = 100
)

// bayesianObservations is a history as points of the unit cube.
type bayesianObservations struct {
	// results come best first, with values from 0 to 1.
	results []bayesianResult
	// failures include the trials that diverged.
	failures, running [][]float64
}

type bayesianResult struct {
	at    []float64
	value float64
}

func newBayesianObservations(study Study) bayesianObservations {
	var e bayesianObservations
	forecast := newBayesianForecast(study.History)
	for _, trial := range study.History {
		u, ok := study.Space.encode(trial.Point)
		switch value := forecast.of(trial); {
		case !ok || trial.State == Abandoned:
		case trial.State == Running:
			e.running = append(e.running, u)
		case math.IsNaN(value) || math.IsInf(value, 0):
			e.failures = append(e.failures, u)
		default:
			e.results = append(e.results, bayesianResult{u, value})
		}
	}
	if len(e.results) > 0 {
		e.normalise()
	}
	return e
}

// normalise sorts and scales the results, and moves those to the failures that would flatten all the others.
func (e *bayesianObservations) normalise() {
	byValue := func(a, b bayesianResult) int { return cmp.Compare(a.value, b.value) }
	// Later results crowd around the best, and by their spread alone every other would look diverged.
	early := slices.SortedFunc(slices.Values(e.results[:min(len(e.results), bayesianEarlyResults)]), byValue)
	slices.SortStableFunc(e.results, byValue)
	best := e.results[0].value
	decent := max(early[len(early)/3].value, e.results[len(e.results)/3].value) - best

	if decent > 0 {
		if cut := slices.IndexFunc(e.results, func(r bayesianResult) bool { return (r.value-best)/bayesianFence > decent }); cut > 0 {
			for _, r := range e.results[cut:] {
				e.failures = append(e.failures, r.at)
			}
			e.results = e.results[:cut]
		}
	}
	span := cmp.Or(e.results[len(e.results)-1].value-best, 1)
	for i := range e.results {
		e.results[i].value = (e.results[i].value - best) / span
	}
}

// bayesianForecast puts pruned trials on the scale of those that ran to the end.
type bayesianForecast struct {
	// median is that of the succeeded trials' values.
	median float64
	// changes holds, for each rung, the median change of a succeeded trial's value from there to the end.
	changes [MaxRungs]float64
}

// bayesianShrink scales every value, so that no sum or difference of a few of them overflows.
const bayesianShrink = 1.0 / 8

func newBayesianForecast(history []Trial) bayesianForecast {
	var values []float64
	var changes [MaxRungs][]float64
	for _, trial := range history {
		if trial.State != Succeeded || len(trial.Values) == 0 {
			continue
		}
		value := trial.Values[0] * bayesianShrink
		values = append(values, value)
		for rung, then := range trial.Rungs[:min(len(trial.Rungs), MaxRungs)] {
			changes[rung] = append(changes[rung], value-then*bayesianShrink)
		}
	}
	f := bayesianForecast{median: bayesianMedian(values, math.Inf(-1))}
	for rung := range changes {
		f.changes[rung] = bayesianMedian(changes[rung], 0)
	}
	return f
}

// of returns the shrunk value that a trial ended with or would have, or NaN.
// A pruned trial lost to others, so it never counts as better than the median.
func (f bayesianForecast) of(trial Trial) float64 {
	rungs := min(len(trial.Rungs), MaxRungs)
	switch {
	case trial.State == Pruned && rungs > 0:
		return max(trial.Rungs[rungs-1]*bayesianShrink+f.changes[rungs-1], f.median)
	case trial.State == Pruned && len(trial.Values) > 0:
		return max(trial.Values[0]*bayesianShrink, f.median)
	case trial.State == Succeeded && len(trial.Values) > 0:
		return trial.Values[0] * bayesianShrink
	default:
		return math.NaN()
	}
}

// bayesianMedian returns the upper median of the finite values, or none if there are none.
func bayesianMedian(values []float64, none float64) float64 {
	values = slices.DeleteFunc(values, func(v float64) bool { return math.IsNaN(v) || math.IsInf(v, 0) })
	if len(values) == 0 {
		return none
	}
	slices.Sort(values)
	return values[len(values)/2]
}
