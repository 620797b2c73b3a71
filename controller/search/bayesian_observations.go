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
	space Space
	// axes counts the features. With prior trials there is one more than the space has, which sets those apart from the study's own.
	axes int
	// results come best first, with values from 0 to 1.
	results []bayesianResult
	// failures include the trials that diverged.
	failures, running [][]float64
}

type bayesianResult struct {
	at    []float64
	value float64
	trial *Trial
}

func newBayesianObservations(study Study) bayesianObservations {
	e := bayesianObservations{space: study.Space, axes: len(study.Space)}
	if slices.ContainsFunc(study.History, func(t Trial) bool { return t.Prior }) {
		e.axes++
	}
	forecast := newBayesianForecast(study.History)
	valueOf := forecast.of
	if scalar := newScalarization(study); scalar != nil {
		valueOf = scalar.of
	}
	for i, trial := range study.History {
		u, ok := study.Space.encode(trial.Point)
		switch value := valueOf(trial); {
		case !ok || trial.State == Abandoned || forecast.saysNothing(trial):
		case trial.State == Running:
			e.running = append(e.running, u)
		case math.IsNaN(value) || math.IsInf(value, 0):
			e.failures = append(e.failures, u)
		default:
			e.results = append(e.results, bayesianResult{u, value, &study.History[i]})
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
