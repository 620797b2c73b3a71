package plan

import (
	"errors"
	"fmt"
	"strings"

	"k8s.io/utils/ptr"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/search"
)

// study puts the job and its history in the terms of package search.
func (p *pass) study() (search.Study, error) {
	study := search.Study{Budget: int(p.spec.NumTrials)}
	for _, parameter := range p.spec.Parameters {
		domain, err := domainOf(parameter.SearchSpace)
		if err != nil {
			return study, fmt.Errorf("parameter %s: %w", parameter.Name, err)
		}
		next := search.Parameter{Name: parameter.Name, Domain: domain}
		if when := parameter.When; when != nil {
			next.When = &search.Condition{Parameter: when.Parameter, Values: when.Values}
		}
		study.Space = append(study.Space, next)
	}
	for i := range p.Status.Trials {
		trial := &p.Status.Trials[i]
		var rungs []float64
		for _, text := range trial.Rungs {
			rungs = append(rungs, p.rungLoss(text))
		}
		study.History = append(study.History, search.Trial{
			Point: pointOf(trial.Parameters), State: searchState(trial), Values: Losses(p.spec.Objectives, trial), Rungs: rungs,
			CompletionIndex: int(ptr.Deref(trial.CompletionIndex, 0)),
		})
	}
	return study, nil
}

func pointOf(assignments []api.ParameterAssignment) search.Point {
	point := make(search.Point, len(assignments))
	for _, assignment := range assignments {
		point[assignment.Name] = assignment.Value
	}
	return point
}

func domainOf(space api.SearchSpace) (search.Domain, error) {
	switch {
	case space.Uniform != nil:
		s := space.Uniform
		return search.Uniform(string(s.Min), string(s.Max), string(s.Step), s.Type == api.ParameterTypeInt)
	case space.LogUniform != nil:
		s := space.LogUniform
		return search.LogUniform(string(s.Min), string(s.Max), s.Type == api.ParameterTypeInt)
	case space.Normal != nil:
		s := space.Normal
		return search.Normal(string(s.Mean), string(s.StdDev), string(s.Min), string(s.Max))
	case space.LogNormal != nil:
		s := space.LogNormal
		return search.LogNormal(string(s.Mean), string(s.StdDev), string(s.Min), string(s.Max))
	case space.Discrete != nil:
		return search.Discrete(space.Discrete.Values)
	case space.Categorical != nil:
		return search.Categorical(space.Categorical.Choices), nil
	default:
		return nil, errors.New("it has no search space that this controller knows")
	}
}

func searchState(trial *api.Trial) search.State {
	switch {
	case !trial.State.Finished():
		return search.Running
	case trial.State == api.TrialSucceeded:
		return search.Succeeded
	case trial.Reason == api.ReasonPruned:
		return search.Pruned
	case trial.State == api.TrialFailed && trial.Reason != api.ReasonTrainJobDeleted && !strings.HasPrefix(trial.Message, api.MessageDisrupted):
		return search.Failed
	default:
		return search.Abandoned
	}
}
