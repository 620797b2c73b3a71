package search

import (
	"cmp"
	"slices"
)

const tpeCandidates = 24

// TPE is a tree-structured Parzen estimator, for one objective or several. It fits one density to the best trials and
// another to the rest, draws candidates from the first, and tries the one where the first most exceeds the second.
// Running trials count among the rest, which spreads out trials that run at once.
type TPE struct {
	// StartupTrials come from a Sobol sequence. 0 means a number that follows the budget and the dimension.
	StartupTrials int
}

// Suggest returns the most promising candidate that is not in the history.
func (t TPE) Suggest(study Study) (Point, error) {
	if err := study.Space.validate(); err != nil {
		return nil, err
	}
	if len(study.History) < cmp.Or(t.StartupTrials, tpeStartup(study)) {
		return Sobol{}.Suggest(study)
	}
	good, bad := tpeSplit(study)
	if len(good) == 0 {
		return Sobol{}.Suggest(study)
	}
	kernel := newTPEKernel(study.Space, good, tpeLeastWidth(study))
	source := newStream(study.Seed, len(study.History))
	var candidates []tpePoint
	for _, u := range study.legalCandidates(tpeCandidates, func() []float64 { return kernel.draw(good, source) }) {
		study.Space.snap(u)
		candidates = append(candidates, tpePoint{u, kernel.logDensity(good, u) - kernel.logDensity(bad, u)})
	}
	slices.SortStableFunc(candidates, func(a, b tpePoint) int { return cmp.Compare(b.logWeight, a.logWeight) })
	ordered := make([][]float64, len(candidates))
	for i, candidate := range candidates {
		ordered[i] = candidate.u
	}
	return study.firstUntried(ordered...)
}

// tpeStartup leaves most of a small budget to the model.
func tpeStartup(study Study) int {
	return max(5, min(study.Budget/4, 8+len(study.Space)/2))
}

// tpeLeastWidth keeps a few lucky trials from narrowing the search early. It falls as the budget is spent, and further
// where the budget is large: it ends near 0.05 of an axis for 30 trials, 0.02 for 100 and 0.002 for 1,000.
func tpeLeastWidth(study Study) float64 {
	trials := float64(len(study.History))
	spent := trials / max(trials, float64(study.Budget))
	return 0.15 / (1 + 0.065*trials*spent)
}
