package preflight

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/plan"
	"github.com/optjob/optjob/controller/search"
)

// advice warns of what is legal but hardly meant, where that takes arithmetic. The policy optjob-advice gives the rest.
func advice(job *api.OptimizationJob) []Finding {
	// A first trial has been planned, so the space compiles.
	study, _ := plan.StudyOf(job)
	return slices.Concat(adviseOnBudget(job, study.Space), adviseOnLogNormals(job), adviseOnRoom(job))
}

func warn(field, format string, args ...any) []Finding {
	return []Finding{{Field: field, Message: fmt.Sprintf(format, args...), Warning: true}}
}

func adviseOnBudget(job *api.OptimizationJob, space search.Space) []Finding {
	const field = "spec.numTrials"
	fresh := &api.OptimizationJob{Spec: job.Spec}
	budget, points := plan.PointsLeft(fresh), space.Points()
	switch algorithm := plan.AlgorithmOf(job).Name; {
	case algorithm == "hyperband":
		settings := job.Spec.SearchAlgorithm.Hyperband
		sampler := search.Hyperband{Resource: settings.ResourceParameter, ReductionFactor: int(settings.ReductionFactor)}
		if needed, _ := sampler.TrialsToTop(space); needed > budget {
			return warn(field, "hyperband needs %d trials before one has had the most %s, and numTrials is %d; raise numTrials, or the min of that parameter",
				needed, settings.ResourceParameter, budget)
		}
	case algorithm == "pbt":
		// It tries a point more than once.
	case points < float64(budget):
		return warn(field, "the search space runs out after %g of the %d trials; lower numTrials to %d, or give the parameters more values",
			points, budget, plan.TrialsFor(fresh, int(points)))
	case algorithm == "grid" && points > float64(budget) && len(job.Spec.Constraints) == 0:
		return warn(field, "the grid has %.9g points and the search stops after the first %d; raise numTrials to cover it, or use random to spread the trials", points, budget)
	}
	return nil
}

// adviseOnLogNormals looks for bounds that miss the whole decade of the typical value.
func adviseOnLogNormals(job *api.OptimizationJob) (findings []Finding) {
	for _, parameter := range job.Spec.Parameters {
		curve := parameter.SearchSpace.LogNormal
		if curve == nil {
			continue
		}
		decade := math.Pow(10, math.Floor(number(curve.Mean)/math.Ln10))
		if number(curve.Max) < decade || number(curve.Min) > 10*decade {
			findings = append(findings, warn(fmt.Sprintf("spec.parameters[%s].searchSpace.logNormal", parameter.Name),
				"the bounds exclude e^%s, the typical value; give mean as a natural logarithm, such as -6.9 for 0.001", curve.Mean)...)
		}
	}
	return findings
}

// number is NaN for a bound that is unset, so that no comparison holds.
func number(text api.Double) float64 {
	value, err := strconv.ParseFloat(string(text), 64)
	if err != nil {
		return math.NaN()
	}
	return value
}

// adviseOnRoom covers what admission does not count, since labels and annotations may be removed later.
func adviseOnRoom(job *api.OptimizationJob) []Finding {
	// Admission leaves about this much to spare.
	const usualBytes = 20_000
	if metadata, _ := json.Marshal(job.ObjectMeta); len(metadata) < usualBytes {
		return nil
	}
	if room := plan.RoomForTrials(job); room < int(job.Spec.NumTrials) {
		return warn("metadata.annotations",
			"the labels and annotations may leave room for only %d trials, after which the job would fail; shorten them, or lower numTrials", room)
	}
	return nil
}
