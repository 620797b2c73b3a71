package search

import (
	"math"
	"slices"
)

// bayesianShrink scales every value, so that no sum or difference of a few of them overflows.
const bayesianShrink = 1.0 / 32

// bayesianForecast puts pruned trials on the scale of those that ran to the end.
type bayesianForecast struct {
	// changes holds, for each rung, the usual change of a value from there to the end.
	changes   [MaxRungs + 1]float64
	firstRung int
}

func newBayesianForecast(history []Trial) bayesianForecast {
	f := bayesianForecast{firstRung: firstTellingRung(history)}
	var steps [MaxRungs][]float64
	for _, trial := range history {
		curve := slices.Clone(trial.Rungs[:min(len(trial.Rungs), MaxRungs)])
		if trial.State == Succeeded && len(trial.Values) > 0 && !trial.Prior {
			curve = append(curve, trial.Values[0])
		}
		for rung := 0; rung+1 < len(curve); rung++ {
			steps[rung] = append(steps[rung], curve[rung+1]*bayesianShrink-curve[rung]*bayesianShrink)
		}
	}
	for rung := MaxRungs - 1; rung >= 0; rung-- {
		f.changes[rung] = f.changes[rung+1] + finiteQuantile(steps[rung], 0.5, 0)
	}
	return f
}

// saysNothing reports whether a trial was pruned at a rung that has since proved to be noise.
func (f bayesianForecast) saysNothing(trial Trial) bool {
	rungs := len(trial.Rungs)
	return trial.State == Pruned && 0 < rungs && rungs <= f.firstRung && !math.IsNaN(trial.Rungs[rungs-1])
}

// of returns the shrunk value that a trial ended with or would have, or NaN.
// A pruned trial may well be better than all that have succeeded, since those are few and the first is chosen by chance.
func (f bayesianForecast) of(trial Trial) float64 {
	rungs := min(len(trial.Rungs), MaxRungs)
	switch {
	case trial.State == Pruned && rungs > 0:
		return trial.Rungs[rungs-1]*bayesianShrink + f.changes[rungs-1]
	case (trial.State == Succeeded || trial.State == Pruned) && len(trial.Values) > 0:
		return trial.Values[0] * bayesianShrink
	default:
		return math.NaN()
	}
}

// finiteQuantile rounds up to one of the finite values, and returns none if there are none.
func finiteQuantile(values []float64, share, none float64) float64 {
	values = slices.DeleteFunc(slices.Clone(values), func(v float64) bool { return math.IsNaN(v) || math.IsInf(v, 0) })
	if len(values) == 0 {
		return none
	}
	slices.Sort(values)
	return values[min(int(share*float64(len(values))), len(values)-1)]
}
