package search

import (
	"cmp"
	"math"
	"slices"

	"github.com/optjob/optjob/controller/search/gp"
)

const (
	// bayesianCandidates is the number of points scored across the space, and again near the best results.
	bayesianCandidates = 200
	// bayesianClimbs is the number of local searches from each of those two kinds of candidate.
	bayesianClimbs = 2
	// bayesianParents is how many of the best results candidates are drawn near.
	bayesianParents = 5
	// bayesianRounds bounds how often a local search alternates between gradients and discrete moves.
	bayesianRounds = 3
	// bayesianMaxChoices bounds the choices that one move tries on an unordered axis.
	bayesianMaxChoices = 16
	// bayesianBisections is how closely a local search approaches the border of a constraint.
	bayesianBisections = 8
)

// acquisitionOptimizer looks for the peaks of a score over a space.
type acquisitionOptimizer struct {
	space    Space
	study    Study
	source   stream
	features func(u []float64) []float64
	score    score
}

// bayesianCandidate is a point of the space, with NaN on its inactive axes.
type bayesianCandidate struct {
	at    []float64
	score float64
}

// peaks returns points, the best first. The lesser ones serve where the peaks have been tried.
func (c acquisitionOptimizer) peaks(results []bayesianResult) [][]float64 {
	var far, near []bayesianCandidate
	for _, u := range c.study.legalCandidates(bayesianCandidates, func() []float64 { return c.source.units(len(c.space)) }) {
		far = append(far, c.candidate(u))
	}
	drawn := 0
	for _, u := range c.study.legalCandidates(bayesianCandidates, func() []float64 {
		drawn++
		return c.fill(c.perturb(results[drawn%min(len(results), bayesianParents)].at))
	}) {
		near = append(near, c.candidate(u))
	}
	byScore := func(a, b bayesianCandidate) int { return cmp.Compare(b.score, a.score) }
	all := []bayesianCandidate{c.localSearch(c.candidate(slices.Clone(results[0].at)))}
	for _, candidates := range [][]bayesianCandidate{far, near} {
		slices.SortStableFunc(candidates, byScore)
		for _, start := range candidates[:min(bayesianClimbs, len(candidates))] {
			all = append(all, c.localSearch(start))
		}
		all = append(all, candidates...)
	}
	slices.SortStableFunc(all, byScore)
	points := make([][]float64, len(all))
	for i, candidate := range all {
		points[i] = candidate.at
	}
	return points
}

// candidate takes over u, draws the coordinates that are NaN, and scores the nearest point of the space.
func (c acquisitionOptimizer) candidate(u []float64) bayesianCandidate {
	if c.space.snap(c.fill(u)); !c.study.legalAt(u) {
		return bayesianCandidate{u, math.Inf(-1)}
	}
	return bayesianCandidate{u, c.score(c.features(u), nil)}
}

func (c acquisitionOptimizer) fill(u []float64) []float64 {
	for axis := range u {
		if math.IsNaN(u[axis]) {
			u[axis] = c.source.unit()
		}
	}
	return u
}

// perturb shifts a point by a distance of a random order of magnitude, and forgets a coordinate or two.
func (c acquisitionOptimizer) perturb(from []float64) []float64 {
	u := slices.Clone(from)
	spread := 0.2 * math.Pow(0.03, c.source.unit())
	for axis := range u {
		if c.source.unit()*float64(len(u)+1) < 1 {
			u[axis] = math.NaN()
		} else if c.space.choices(axis) == 0 {
			u[axis] = min(max(u[axis]+spread*c.source.normal(), 0), 1)
		}
	}
	return u
}

// localSearch improves a candidate. Stepped axes first slide like continuous ones, which crosses many steps at little cost.
func (c acquisitionOptimizer) localSearch(best bayesianCandidate) bayesianCandidate {
	best = c.slide(best, true)
	for range bayesianRounds {
		before := best.score
		for axis := range c.space {
			best = c.hop(best, axis)
		}
		best = c.slide(best, false)
		if best.score < before+0.05 {
			break
		}
	}
	return best
}

// slide follows the gradient along the active continuous axes, and the stepped ones if asked.
func (c acquisitionOptimizer) slide(from bayesianCandidate, stepped bool) bayesianCandidate {
	x := c.features(from.at)
	ascent := gp.Ascent{Low: slices.Clone(x), High: slices.Clone(x), FirstStep: 0.05, Tolerance: 0.005, Evaluations: 20}
	for axis, u := range from.at {
		if !math.IsNaN(u) && c.space.choices(axis) == 0 && (stepped || c.space.cellWidth(axis, u) == 0) {
			ascent.Low[axis], ascent.High[axis] = 0, 1
		}
	}
	ascent.Maximise(func(x, gradient []float64) float64 {
		clear(gradient)
		return c.score(x, gradient)
	}, x)
	x = x[:len(from.at)]
	for axis, u := range from.at {
		if math.IsNaN(u) {
			x[axis] = u
		}
	}
	if to := c.candidate(slices.Clone(x)); !math.IsInf(to.score, -1) {
		return from.or(to)
	}
	// The peak lies beyond a constraint, so the best legal point on the way is near its border.
	for range bayesianBisections {
		middle := make([]float64, len(x))
		for axis := range x {
			middle[axis] = (from.at[axis] + x[axis]) / 2
		}
		if to := c.candidate(slices.Clone(middle)); to.score > from.score {
			from = to
		} else {
			x = middle
		}
	}
	return from
}

// hop tries the other choices of an unordered axis, or the two neighbouring values of a stepped one.
func (c acquisitionOptimizer) hop(from bayesianCandidate, axis int) bayesianCandidate {
	u := from.at[axis]
	if math.IsNaN(u) {
		return from
	}
	var moves []float64
	if choices := c.space.choices(axis); choices > 0 {
		tries, phase := min(choices, bayesianMaxChoices), c.source.unit()
		for k := range tries {
			moves = append(moves, (float64(k)+phase)/float64(tries))
		}
	} else if width := c.space.cellWidth(axis, u); width > 0 {
		moves = []float64{max(u-0.51*width, 0), min(u+0.51*width, 1)}
	}
	best := from
	for _, move := range moves {
		moved := slices.Clone(from.at)
		moved[axis] = move
		best = best.or(c.candidate(moved))
	}
	return best
}

// or returns the better of two candidates.
func (a bayesianCandidate) or(b bayesianCandidate) bayesianCandidate {
	if b.score > a.score {
		return b
	}
	return a
}
