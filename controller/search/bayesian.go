package search

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/optjob/optjob/controller/search/gp"
)

// Bayesian models the first objective with a Gaussian process, and suggests the point that is expected to improve on
// the best result most. A second process learns where trials fail.
type Bayesian struct {
	// StartupTrials is how many trials come from Sobol before the model takes over.
	// 0 means a number that follows the budget and the dimension.
	StartupTrials int
}

const (
	// bayesianMinResults is the number of finished trials below which a model is no better than Sobol.
	bayesianMinResults = 3
	// bayesianSafe is the predicted rate of failure below which a point is safe.
	bayesianSafe = 0.15
	// bayesianCaution is the highest power to which the chance of being safe is raised. Values often fall towards the
	// region that fails, and at a power of 1 the improvement promised there outbids the risk in most trials.
	bayesianCaution = 512
)

// Suggest returns the most promising point that is not in the history.
func (b Bayesian) Suggest(study Study) (Point, error) {
	if err := study.Space.validate(); err != nil {
		return nil, err
	}
	if len(study.History) < b.startupTrials(study) || len(study.Space) == 0 {
		return Sobol{}.Suggest(study)
	}
	observations := newBayesianObservations(study)
	if len(observations.results) == 0 || len(observations.results)+len(observations.failures) < bayesianMinResults {
		return Sobol{}.Suggest(study)
	}
	optimizer := acquisitionOptimizer{
		space:  study.Space,
		source: newStream(study.Seed, len(study.History)),
		score:  observations.acquisition(study.Space),
	}
	return study.firstUntried(optimizer.peaks(observations.results)...)
}

func (b Bayesian) startupTrials(study Study) int {
	if b.StartupTrials > 0 {
		return b.StartupTrials
	}
	trials := min(2*len(study.Space)+2, 10)
	if study.Budget > 0 {
		trials = min(trials, max(study.Budget/3, 4))
	}
	return trials
}

// acquisition scores a point's features by the logarithm of its expected improvement times its chance of being safe.
func (e bayesianObservations) acquisition(space Space) func(x, gradient []float64) float64 {
	data := gp.Data{Unordered: make([]bool, len(space)), Warp: true}
	for axis := range space {
		data.Unordered[axis] = space.choices(axis) > 0
	}
	for _, r := range e.results {
		data.X, data.Y = append(data.X, space.bayesianFeatures(r.at)), append(data.Y, r.value)
	}
	objective := gp.Fit(data)
	for _, u := range e.running {
		objective.Believe(space.bayesianFeatures(u))
	}
	if len(e.failures) == 0 {
		return objective.LogImprovement
	}

	// A made-up value for a failure would put a cliff into the objective's model, and cost it its smoothness everywhere.
	data.Y, data.Warp = make([]float64, len(data.X)), false
	for _, u := range e.failures {
		x := space.bayesianFeatures(u)
		objective.Dismiss(x)
		data.X, data.Y = append(data.X, x), append(data.Y, 1)
	}
	failure := gp.Fit(data)
	// Failures that strike anywhere, as when a node is lost, cannot be predicted and make no region unsafe.
	caution := bayesianCaution * math.Pow(max(failure.Skill(), 0), 2)
	return func(x, gradient []float64) float64 {
		safe := failure.LogBelow(bayesianSafe, x, gradient)
		floats.Scale(caution, gradient)
		return objective.LogImprovement(x, gradient) + caution*safe
	}
}

// bayesianFeatures gives a point's inactive axes one fixed value, so that they add nothing to the distance between two
// points that both lack them.
func (s Space) bayesianFeatures(u []float64) []float64 {
	x := make([]float64, len(u))
	for axis, coordinate := range u {
		switch {
		case !math.IsNaN(coordinate):
			x[axis] = coordinate
		case s.choices(axis) > 0:
			x[axis] = -1
		default:
			x[axis] = 0.5
		}
	}
	return x
}
