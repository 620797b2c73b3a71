package search

import (
	"math"
	"slices"
)

// cmaesRun is the search from one start. Ordered axes share a normal distribution, and each unordered axis has odds
// of its own, because the order of its choices means nothing.
type cmaesRun struct {
	space   Space
	ordered []int
	normal  *cmaesNormal
	// odds holds the probability of each choice, and is empty for an ordered axis.
	odds [][]float64
	// elite holds the best result so far, once there is one.
	elite []cmaesResult
	// stalled counts the generations since the best result.
	stalled int
}

func newCMAESRun(space Space, start func() float64) *cmaesRun {
	r := &cmaesRun{space: space, odds: make([][]float64, len(space))}
	var mean []float64
	for axis, p := range space {
		if n := space.choices(axis); n > 0 {
			r.odds[axis] = slices.Repeat([]float64{1 / float64(n)}, n)
		} else if p.Domain.size() > 1 {
			r.ordered, mean = append(r.ordered, axis), append(mean, start())
		}
	}
	if len(mean) > 0 {
		r.normal = newCMAESNormal(mean)
	}
	return r
}

// sample turns a uniform point of the cube into a draw from the run's distribution.
func (r *cmaesRun) sample(u []float64) []float64 {
	if r.normal != nil {
		for i, x := range r.normal.quantile(r.orderedPart(u)) {
			u[r.ordered[i]] = cmaesSqueeze(x)
		}
	}
	for axis, odds := range r.odds {
		if len(odds) == 0 {
			continue
		}
		choice := 0
		for rest := u[axis]; choice < len(odds)-1 && rest >= odds[choice]; choice++ {
			rest -= odds[choice]
		}
		u[axis], _ = r.space[axis].Domain.cell(uint64(choice))
	}
	return u
}

func (r *cmaesRun) orderedPart(u []float64) []float64 {
	x := make([]float64, len(r.ordered))
	for i, axis := range r.ordered {
		x[i] = u[axis]
	}
	return x
}

// A draw beyond a bound is squeezed into a thin rim inside it, in a way that can be undone. To clip or mirror it would
// make the steps towards a bound look short, and the search would stall before it reached an optimum there.
const cmaesRim, cmaesRimScale = 1e-3, 0.2

func cmaesSqueeze(x float64) float64 {
	switch {
	case x > 1-cmaesRim:
		return 1 - cmaesSqueeze(1-x)
	case x < cmaesRim:
		return cmaesRim * math.Exp((x-cmaesRim)/cmaesRimScale)
	}
	return x
}

// cmaesUnsqueeze leaves a point on a bound, such as a starting point, where it is.
func cmaesUnsqueeze(u float64) float64 {
	switch {
	case u > 1-cmaesRim:
		return 1 - cmaesUnsqueeze(1-u)
	case 0 < u && u < cmaesRim:
		return cmaesRim + cmaesRimScale*math.Log(u/cmaesRim)
	}
	return u
}

// update learns from a generation, and reports whether the run is worth going on with.
func (r *cmaesRun) update(generation []cmaesResult, source stream) bool {
	// The best result so far competes again: a small budget cannot afford to walk away from it.
	pool := slices.Concat(r.elite, generation)
	slices.SortStableFunc(pool, func(a, b cmaesResult) int { return compareTrials(a.Trial, b.Trial) })
	if r.stalled++; len(r.elite) == 0 || pool[0].Trial != r.elite[0].Trial {
		r.stalled = 0
	}
	r.elite = pool[:1]

	if weights := cmaesWeights(pool); weights != nil {
		r.updateOdds(pool, weights)
		if r.normal != nil && !r.updateNormal(pool, weights, source) {
			return false
		}
	} else if r.normal != nil {
		r.normal.widen()
	}
	return r.stalled < 10+30*len(r.space)/len(generation)
}

func (r *cmaesRun) updateNormal(pool []cmaesResult, weights []float64, source stream) bool {
	points := make([][]float64, len(pool))
	for i, result := range pool {
		points[i] = r.orderedPart(result.u)
		for j, u := range points[i] {
			points[i][j] = cmaesUnsqueeze(u)
		}
	}
	r.normal.update(points, weights, source)
	// A distribution that fits inside one cell would never try the next integer again.
	floors := make([]float64, len(r.ordered))
	for i, axis := range r.ordered {
		floors[i] = cmaesCellFloor * r.space.cellWidth(axis, r.normal.mean[i])
	}
	return r.normal.settle(floors)
}

// updateOdds moves the odds towards the choices of the better results, and leaves every choice a chance.
func (r *cmaesRun) updateOdds(pool []cmaesResult, weights []float64) {
	const rate, margin = 0.4, 0.1
	for axis, odds := range r.odds {
		if len(odds) == 0 {
			continue
		}
		votes, total := make([]float64, len(odds)), 0.0
		for i, result := range pool {
			if u := result.u[axis]; weights[i] > 0 && !math.IsNaN(u) {
				votes[r.space[axis].Domain.quantile(u)] += weights[i]
				total += weights[i]
			}
		}
		for choice, vote := range votes {
			odds[choice] += rate * ((1-margin)*vote + total*(margin/float64(len(odds))-odds[choice]))
		}
	}
}

// cmaesWeights weighs sorted results by rank: the better half adds up to 1, and the worse half is negative. Equal results,
// such as failures, share their weights. If all are equal there is nothing to learn, and it returns nil.
func cmaesWeights(sorted []cmaesResult) []float64 {
	weights, positive := make([]float64, len(sorted)), 0.0
	for from, to := 0, 0; from < len(sorted); from = to {
		sum := 0.0
		for ; to < len(sorted) && compareTrials(sorted[from].Trial, sorted[to].Trial) == 0; to++ {
			sum += math.Log(float64(len(sorted)+1) / 2 / float64(to+1))
		}
		if to-from == len(sorted) {
			return nil
		} else if to == len(sorted) {
			sum = min(sum, 0) // However many tie for last, they attract nothing.
		}
		for i := from; i < to; i++ {
			weights[i] = sum / float64(to-from)
		}
		positive += max(sum, 0)
	}
	for i := range weights {
		weights[i] /= positive
	}
	return weights
}
