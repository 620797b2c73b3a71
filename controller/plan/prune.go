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

// rungs returns a trial's rungs as its record holds them. Only a first run has any, so that a point counts once at each.
func (p *pass) rungs(trial *api.Trial) (texts []string) {
	if trial.Repeat > 0 {
		return nil
	}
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
	if p.spec.PruneAlgorithm == nil || trial.Repeat > 0 || tracked.Interrupted || !tracked.Gap && (ended || isDone(p.spec, tracked.Step)) {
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
	if p.isStartingPoint(trial) || p.securesResult(trial) {
		return false
	}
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
	tracked.Curve = curveUpTo(tracked.Curve, tracked.Rungs[rung].Last, Wants(p.spec).Rungs[rung])
	p.tracked[trial.TrainJobName] = tracked
	p.end(trial, api.TrialEarlyStopped, api.ReasonPruned)
}

// securesResult reports whether a trial is the oldest that has not diverged, in a job that has no result. It trains to
// its end, so that there is one as early as there would be without a pruner.
func (p *pass) securesResult(trial *api.Trial) bool {
	sound := slices.DeleteFunc(p.unfinished(), func(t *api.Trial) bool { return slices.Contains(t.Rungs, notFinite) })
	return p.count(api.TrialSucceeded) == 0 && len(sound) > 0 && sound[0].TrainJobName == trial.TrainJobName
}

func (p *pass) isScout(trial *api.Trial) bool {
	earlier, budget := len(p.spec.PriorTrials), len(p.spec.PriorTrials)+p.pointsLeft()
	for _, other := range p.Status.Trials {
		if other.Repeat == 0 {
			budget++
		}
		if other.Repeat == 0 && other.Index < trial.Index {
			earlier++
		}
	}
	return earlier < search.Scouts(AlgorithmOf(p.Job).sampler, prunerOf(p.spec), budget)
}

func (p *pass) rungLoss(text string) float64 {
	if value := observed.ParseValue(text); value.Finite {
		return asLoss(p.spec.Objectives[0], value.Number)
	} else if text == skipped {
		return search.Skipped
	}
	return math.NaN()
}
