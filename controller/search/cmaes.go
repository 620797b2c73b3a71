package search

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// CMAES is the covariance matrix adaptation evolution strategy: it draws from a normal distribution, and moves and
// reshapes that towards the best of each generation. A generation is the next PopulationSize results in the order of
// finishing, so no trial waits for another and no late result is lost.
type CMAES struct {
	// PopulationSize is the number of results in one update. 0 follows the dimension, and doubles at each restart.
	PopulationSize int
}

// Suggest folds the finished trials into a distribution, and draws from it.
func (c CMAES) Suggest(study Study) (Point, error) {
	sequence, err := newSobolSequence(study.Space, study.Seed)
	if err != nil {
		return nil, err
	}
	run := c.fold(study)
	// Sobol points spread a small generation around the mean far more evenly than independent draws do.
	candidates := [][]float64{run.sample(sequence.at(len(study.History)))}
	source := newStream(study.Seed, len(study.History))
	redraws := study.legalCandidates(cmaesRedraws, func() []float64 { return run.sample(source.units(len(study.Space))) })
	// The nearest legal draw keeps that spread where a constraint forbids the point itself.
	if !study.legalAt(candidates[0]) {
		slices.SortStableFunc(redraws, func(a, b []float64) int {
			return cmp.Compare(floats.Distance(a, candidates[0], 2), floats.Distance(b, candidates[0], 2))
		})
	}
	return study.firstUntried(append(candidates, redraws...)...)
}

const (
	// cmaesRedraws is how often a draw that has been tried is replaced, before a neighbour of it is taken instead.
	cmaesRedraws = 8
	// cmaesCellFloor is the least deviation in cell widths, at which about one draw in seven leaves the cell.
	cmaesCellFloor = 0.35
)

// cmaesResult is a finished trial and its place in the unit cube.
type cmaesResult struct {
	*Trial
	u []float64
}

func (c CMAES) fold(study Study) *cmaesRun {
	var results []cmaesResult
	for _, i := range study.ranked() {
		if u, ok := study.Space.encode(study.History[i].Point); ok {
			results = append(results, cmaesResult{&study.History[i], u})
		}
	}
	slices.SortStableFunc(results, func(a, b cmaesResult) int { return cmp.Compare(a.CompletionIndex, b.CompletionIndex) })

	// This grows half as fast as is usual: a hundred trials must make many generations.
	population := max(2, cmp.Or(c.PopulationSize, int(4+1.5*math.Log(float64(max(1, len(study.Space)))))))
	// No trial has a negative index, so this stream is the fold's alone.
	source := newStream(study.Seed, -1)
	run := newCMAESRun(study.Space, func() float64 { return 0.5 })
	for len(results) >= population {
		generation := results[:population]
		results = results[population:]
		if run.update(generation, source) {
			continue
		}
		run = newCMAESRun(study.Space, source.unit)
		if c.PopulationSize == 0 {
			population *= 2
		}
	}
	return run
}
