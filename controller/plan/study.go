package plan

import (
	"k8s.io/utils/ptr"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/search"
)

// StudyOf returns the space, the constraints on points and the history of a job, as its sampler gets them.
func StudyOf(job *api.OptimizationJob) (search.Study, error) { return newPass(Input{Job: job}).study() }

// study puts the job and its history in the terms of package search. The prior trials come first.
func (p *pass) study() (search.Study, error) {
	space, err := p.space()
	study := search.Study{Space: space.Space, Budget: p.pointsLeft()}
	if err != nil {
		return study, err
	}
	for _, rule := range space.rules {
		if !rule.OnMetrics {
			study.Constraints = append(study.Constraints, rule.Constraint)
		}
	}
	for i, prior := range p.spec.PriorTrials {
		trial := p.forSampler(new(prior.Trial()))
		trial.Point, trial.Prior, trial.CompletionIndex = study.Space.Respell(trial.Point), true, i-len(p.spec.PriorTrials)
		if study.Space.Contains(trial.Point) && study.Legal(trial.Point) && trial.Values != nil {
			study.History = append(study.History, trial)
		}
	}
	for _, point := range p.points() {
		// An outdated trial's point may be tried again. But pbt counts its generations by the records.
		if !p.isOutdated(point.Runs[0]) || AlgorithmOf(p.Job).Name == "pbt" {
			study.History = append(study.History, p.withAllRuns(point))
		}
	}
	study.Budget += len(study.History)
	return study, nil
}

// withAllRuns gives a point its means, and the most by which any run has broken each rule.
func (p *pass) withAllRuns(point Point) search.Trial {
	converted := p.forSampler(point.Runs[0])
	if len(point.Runs) > 1 {
		converted.Values = Losses(p.spec.Objectives, &api.Trial{Metrics: point.Metrics})
		for _, run := range point.Succeeded() {
			for rule, excess := range p.excess(run) {
				converted.Excess[rule] = max(converted.Excess[rule], excess)
			}
		}
	}
	return converted
}

func (p *pass) forSampler(trial *api.Trial) search.Trial {
	if p.isOutdated(trial) {
		return search.Trial{Point: PointOf(trial.Parameters), State: search.Abandoned, CompletionIndex: int(*trial.CompletionIndex)}
	}
	converted := search.Trial{
		Point: PointOf(trial.Parameters), State: searchState(trial), Values: Losses(p.spec.Objectives, trial),
		CompletionIndex: int(ptr.Deref(trial.CompletionIndex, 0)),
	}
	for _, text := range trial.Rungs {
		converted.Rungs = append(converted.Rungs, p.rungLoss(text))
	}
	if trial.State == api.TrialSucceeded {
		converted.Excess = p.excess(trial)
	}
	return converted
}

// PointOf puts assignments in the terms of package search.
func PointOf(assignments []api.ParameterAssignment) search.Point {
	point := make(search.Point, len(assignments))
	for _, assignment := range assignments {
		point[assignment.Name] = assignment.Value
	}
	return point
}

func searchState(trial *api.Trial) search.State {
	switch {
	case !trial.State.Finished():
		return search.Running
	case trial.State == api.TrialSucceeded:
		return search.Succeeded
	case trial.Reason == api.ReasonPruned:
		return search.Pruned
	case trial.State == api.TrialFailed && trial.Reason != api.ReasonTrainJobDeleted && trial.Reason != api.ReasonMetricAmbiguous && !wasDisrupted(trial):
		return search.Failed
	default:
		return search.Abandoned
	}
}
