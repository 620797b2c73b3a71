package search

import (
	"cmp"
	"math"
	"slices"
)

// augmentation is ParEGO's weight on the sum, which puts a dominated point behind one that ties with it in the worst term.
const augmentation = 0.05

// scalarization makes one value of several objectives, with other weights for each trial, so that the trials spread along
// the Pareto front. It is the augmented Chebyshev function of ParEGO (Knowles, 2006).
type scalarization struct{ ideal, weights []float64 }

// newScalarization returns nil for a study with one objective.
func newScalarization(study Study) *scalarization {
	var columns [][]float64
	for _, trial := range study.History {
		if trial.State != Succeeded || len(trial.Values) < 2 {
			continue
		} else if columns == nil {
			columns = make([][]float64, len(trial.Values))
		}
		for k, value := range trial.Values[:min(len(columns), len(trial.Values))] {
			columns[k] = append(columns[k], value*bayesianShrink)
		}
	}
	if columns == nil {
		return nil
	}
	// The gaps between sorted uniform numbers are uniform weights. Those of a Sobol sequence leave no part of the front out for long.
	sequence := make(sobolSequence, len(columns)-1)
	for axis := range sequence {
		sequence[axis] = scatter(study.Seed + uint64(axis))
	}
	cuts := slices.Sorted(slices.Values(append(sequence.at(len(study.History)), 0, 1)))
	s := &scalarization{}
	for k, column := range columns {
		// Early results are a fair sample of the space, and give a scale that no outlier stretches.
		ideal, early := finiteQuantile(column, 0, 0), column[:min(len(column), bayesianEarlyResults)]
		scale := cmp.Or(finiteQuantile(early, 0.5, 0)-ideal, finiteQuantile(column, 1, 0)-ideal, 1)
		s.ideal, s.weights = append(s.ideal, ideal), append(s.weights, (cuts[k+1]-cuts[k])/scale)
	}
	return s
}

// of returns NaN for a trial without a result.
func (s *scalarization) of(trial Trial) float64 {
	if trial.State != Succeeded || len(trial.Values) != len(s.weights) {
		return math.NaN()
	}
	var worst, sum float64
	for k, value := range trial.Values {
		term := s.weights[k] * (value*bayesianShrink - s.ideal[k])
		worst, sum = max(worst, term), sum+term
	}
	return worst + augmentation*sum
}
