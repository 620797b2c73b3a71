package search

import (
	"cmp"
	"math"
	"slices"
)

const (
	tpeCandidates = 24
	tpeGoodShare  = 0.15
	tpeMaxGood    = 25
)

// TPE is a tree-structured Parzen estimator. It fits one density to the best trials and another to the rest, draws
// candidates from the first, and tries the one that the first explains best compared with the second.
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
	if len(study.History) < cmp.Or(t.StartupTrials, 10) {
		return Sobol{}.Suggest(study)
	}
	best, rest := tpeSplit(study)
	if len(best) == 0 {
		return Sobol{}.Suggest(study)
	}
	floor := max(0.02, 1/float64(len(best)+2)/float64(len(best)+2))
	good, bad := newParzen(study.Space, best, floor, 1), newParzen(study.Space, rest, floor, 0)
	source := newStream(study.Seed, len(study.History))
	candidates, scores := make([][]float64, tpeCandidates), make([]float64, tpeCandidates)
	for i := range candidates {
		u := good.draw(source)
		study.Space.snap(u)
		candidates[i], scores[i] = u, good.logDensity(u)-bad.logDensity(u)
	}
	ordered := make([][]float64, len(candidates))
	for i, c := range tpeOrder(len(scores), func(i int) float64 { return -scores[i] }) {
		ordered[i] = candidates[c]
	}
	return study.firstUntried(ordered...)
}

// tpeSplit returns the coordinates of the best trials, best first, and of all others that say something.
func tpeSplit(study Study) (best, rest [][]float64) {
	ranked := study.ranked()
	wanted := min(tpeMaxGood, int(math.Ceil(tpeGoodShare*float64(len(ranked)))))
	for _, i := range ranked {
		u, ok := study.Space.encode(study.History[i].Point)
		switch {
		case !ok:
		case len(best) < wanted && study.History[i].State != Failed:
			best = append(best, u)
		default:
			rest = append(rest, u)
		}
	}
	for _, trial := range study.History {
		if trial.State == Running {
			if u, ok := study.Space.encode(trial.Point); ok {
				rest = append(rest, u)
			}
		}
	}
	return best, rest
}

// tpeOrder returns the indexes below n by rising key. Ties keep their order.
func tpeOrder(n int, key func(int) float64) []int {
	order := make([]int, n)
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(key(a), key(b)) })
	return order
}
