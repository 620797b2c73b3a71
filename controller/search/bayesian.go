package search

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/optjob/optjob/controller/search/gp"
)

// Bayesian models the objective, or a mix of several, with a Gaussian process, and suggests the point that is expected to improve on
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
	// bayesianPriorGap is how far prior trials lie from the study's own, on an axis whose length scale the model learns.
	bayesianPriorGap = 0.5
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
		space:    study.Space,
		study:    study,
		source:   newStream(study.Seed, len(study.History)),
		score:    observations.acquisition(),
		features: observations.features,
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

// score takes a point's features, and adds to the gradient unless that is nil.
type score func(x, gradient []float64) float64

// acquisition is the logarithm of a point's expected improvement, times its chances of keeping the rules on metrics and of being safe.
func (e bayesianObservations) acquisition() score {
	data := gp.Data{Unordered: append(e.space.Unordered(), false)[:e.axes], Warp: true}
	var incumbents [][]float64
	for _, r := range e.results {
		x := e.features(r.at)
		if r.trial.Prior {
			x[len(x)-1] = bayesianPriorGap
		}
		if data.X, data.Y = append(data.X, x), append(data.Y, r.value); !r.trial.Prior && r.trial.violation() == 0 {
			incumbents = append(incumbents, x)
		}
	}
	objective := gp.Fit(data)
	if len(incumbents) < len(data.X) {
		objective.Beat(incumbents)
	}
	feasible := e.feasibility(data)
	for _, u := range e.running {
		if x := e.features(u); feasible(x, nil) > -math.Ln2 {
			objective.Believe(x)
		} else {
			objective.Dismiss(x)
		}
	}
	for _, u := range e.failures {
		objective.Dismiss(e.features(u))
	}
	safe := e.safety(data)
	return func(x, gradient []float64) float64 {
		return safe(x, gradient) + feasible(x, gradient) + objective.LogImprovement(x, gradient)
	}
}

func indifferent(_, _ []float64) float64 { return 0 }

// feasibility models how far the results are from keeping the rule on metrics that they keep least.
func (e bayesianObservations) feasibility(data gp.Data) score {
	if !slices.ContainsFunc(e.results, func(r bayesianResult) bool { return r.trial.violation() > 0 }) {
		return indifferent
	}
	data.Y = slices.Repeat([]float64{math.Inf(-1)}, len(data.X))
	for rule := range len(slices.MaxFunc(e.results, func(a, b bayesianResult) int { return len(a.trial.Excess) - len(b.trial.Excess) }).trial.Excess) {
		excess, sizes := make([]float64, len(data.X)), make([]float64, len(data.X))
		for i, r := range e.results {
			if rule < len(r.trial.Excess) {
				excess[i], sizes[i] = r.trial.Excess[rule], math.Abs(r.trial.Excess[rule])
			}
		}
		scale := cmp.Or(finiteQuantile(sizes, 0.5, 1), 1)
		for i, by := range excess {
			// A rule that is only kept or broken counts as one of the usual size, and no outlier flattens the others.
			if by /= scale; math.IsInf(by, 0) {
				by = math.Copysign(1, by)
			}
			data.Y[i] = max(data.Y[i], math.Asinh(by))
		}
	}
	low, high := min(floats.Min(data.Y), 0), floats.Max(data.Y)
	for i := range data.Y {
		data.Y[i] = (data.Y[i] - low) / cmp.Or(high-low, 1)
	}
	model, level := gp.Fit(data), -low/cmp.Or(high-low, 1)
	return func(x, gradient []float64) float64 { return model.LogBelow(level, x, gradient) }
}

// safety has a model of its own. A made-up value for a failure would put a cliff into the objective's, and cost it its smoothness everywhere.
// It scales the whole gradient, and so must come first.
func (e bayesianObservations) safety(data gp.Data) score {
	if len(e.failures) == 0 {
		return indifferent
	}
	data.X, data.Y, data.Warp = slices.Clone(data.X), make([]float64, len(data.X)), false
	for _, u := range e.failures {
		data.X, data.Y = append(data.X, e.features(u)), append(data.Y, 1)
	}
	failure := gp.Fit(data)
	// Failures that strike anywhere, as when a node is lost, cannot be predicted and make no region unsafe.
	caution := bayesianCaution * math.Pow(max(failure.Skill(), 0), 2)
	return func(x, gradient []float64) float64 {
		safe := failure.LogBelow(bayesianSafe, x, gradient)
		floats.Scale(caution, gradient)
		return caution * safe
	}
}

func (e bayesianObservations) features(u []float64) []float64 {
	return e.space.features(u, e.axes)
}
