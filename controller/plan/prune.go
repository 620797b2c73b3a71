package plan

import (
	"maps"
	"math"
	"slices"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/observed"
	"github.com/optjob/optjob/controller/search"
)

// These stand in a record for a rung at which the objective was no finite number, and for one that the trial skipped.
const notFinite, skipped = "NaN", ""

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

// rungs returns a trial's rungs as its record holds them.
func (p *pass) rungs(trial *api.Trial) (texts []string) {
	for _, rung := range p.tracked[trial.TrainJobName].Rungs {
		switch value := rung.By(strategyOf(p.spec.Objectives[0])); {
		case rung.Empty():
			texts = append(texts, skipped)
		case value.Finite:
			texts = append(texts, value.Text)
		default:
			texts = append(texts, notFinite)
		}
	}
	return texts
}

// prune judges a trial once at each rung, in order, and reports whether that has stopped it.
// A trial whose reports were not seen as they came gets the verdict that it would have got then, even if it has ended since.
func (p *pass) prune(trial *api.Trial, ended bool) bool {
	tracked := p.tracked[trial.TrainJobName]
	// The next attempt may report an interrupted one's last steps anew.
	if p.spec.PruneAlgorithm == nil || tracked.Interrupted || !tracked.Gap && (ended || isDone(p.spec, tracked.Step)) {
		return false
	}
	steps, reached, lastStep := Wants(p.spec).Rungs, tracked.Rungs[:tracked.Reached], tracked.Step
	if ended && lastStep == 0 {
		// The attempt has found nothing left to do.
		reached, lastStep = tracked.Rungs, tracked.Span.Furthest
	}
	for rung := tracked.JudgedRungs; rung < len(reached); rung++ {
		report := reached[rung].Last
		step := max(steps[rung], report.Step)
		// Of several rungs that one report has filled, the last decides.
		shared := rung+1 < len(reached) && report.HasStep && reached[rung+1].Last.Step == report.Step
		if reached[rung].Empty() || shared || isDone(p.spec, step) || ended && step >= lastStep {
			continue
		}
		if p.stops(trial, rung) {
			p.stopAt(trial, rung)
			return true
		}
		tracked.JudgedRungs = rung + 1
		p.tracked[trial.TrainJobName] = tracked
	}
	return false
}

func (p *pass) stops(trial *api.Trial, rung int) bool {
	history := make([]search.Trial, len(p.Status.Trials))
	for i := range history {
		history[i] = p.forSampler(&p.Status.Trials[i])
	}
	index := slices.IndexFunc(p.Status.Trials, func(t api.Trial) bool { return t.TrainJobName == trial.TrainJobName })
	history[index].Rungs = history[index].Rungs[:rung+1]
	return search.Stops(prunerOf(p.spec), history, index, p.isScout(trial))
}

// stopAt records a trial as it stood at a rung, however far it has got before the verdict.
func (p *pass) stopAt(trial *api.Trial, rung int) {
	tracked := p.tracked[trial.TrainJobName]
	tracked.Rungs, tracked.Metrics = tracked.Rungs[:rung+1], maps.Clone(tracked.Metrics)
	if tracked.Metrics == nil {
		tracked.Metrics = observed.Metrics{}
	}
	tracked.Metrics[p.spec.Objectives[0].Metric] = tracked.Rungs[rung]
	p.tracked[trial.TrainJobName] = tracked
	p.end(trial, api.TrialEarlyStopped, api.ReasonPruned)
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
	} else if text == skipped {
		return search.Skipped
	}
	return math.NaN()
}
