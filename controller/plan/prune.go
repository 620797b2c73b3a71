package plan

import (
	"maps"
	"math"
	"slices"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/observed"
	"github.com/optjob/optjob/controller/search"
)

// notFinite stands in a record for a rung at which the objective was no finite number.
const notFinite = "NaN"

func prunerOf(spec *api.OptimizationJobSpec) search.Pruner {
	switch a := spec.PruneAlgorithm; {
	case a != nil && a.ASHA != nil:
		return search.ASHA{MinSteps: int(a.ASHA.MinSteps), ReductionFactor: int(a.ASHA.ReductionFactor)}
	case a != nil && a.Median != nil:
		return search.Median{MinSteps: int(a.Median.MinSteps), MinTrials: int(a.Median.MinTrials)}
	default:
		return nil
	}
}

// isDone reports whether a trial is on its last step, where stopping it would save nothing and lose a result.
func isDone(spec *api.OptimizationJobSpec, step float64) bool {
	return spec.PruneAlgorithm.MaxSteps > 0 && step >= float64(spec.PruneAlgorithm.MaxSteps)
}

// recordRungs records the rungs that a trial has newly reached, and reports whether there were any.
func (p *pass) recordRungs(trial *api.Trial) bool {
	reached := p.Children[trial.TrainJobName].Rungs
	fresh := reached[min(len(trial.Rungs), len(reached)):]
	for _, series := range fresh {
		text := notFinite
		if value := reduce(p.spec.Objectives[0], series); value.Finite {
			text = value.Text
		}
		trial.Rungs = append(trial.Rungs, text)
	}
	return len(fresh) > 0
}

// prune stops a running trial that has just reached a rung and does badly there. Of several new rungs the last decides.
func (p *pass) prune(trial *api.Trial) {
	if !p.recordRungs(trial) || isDone(p.spec, p.Children[trial.TrainJobName].Step) {
		return
	}
	history, index := make([]search.Trial, len(p.Status.Trials)), 0
	for i := range history {
		if history[i] = p.forSampler(&p.Status.Trials[i]); &p.Status.Trials[i] == trial {
			index = i
		}
	}
	if search.Stops(prunerOf(p.spec), history, index, p.isScout(trial)) {
		p.end(trial, api.TrialEarlyStopped, api.ReasonPruned)
	}
}

// isScout spares a point that someone asked for.
func (p *pass) isScout(trial *api.Trial) bool {
	priors := len(p.spec.PriorTrials)
	if priors+int(trial.Index) >= search.Scouts(AlgorithmOf(p.Job).sampler, prunerOf(p.spec), priors+int(p.spec.NumTrials)) {
		return false
	}
	space, _ := p.space()
	point := space.Respell(pointOf(trial.Parameters))
	return !slices.ContainsFunc(p.spec.StartingPoints, func(given api.StartingPoint) bool {
		return maps.Equal(space.Respell(pointOf(given.Parameters)), point)
	})
}

func (p *pass) rungLoss(text string) float64 {
	if value := observed.ParseValue(text); value.Finite {
		return asLoss(p.spec.Objectives[0], value.Number)
	}
	return math.NaN()
}
