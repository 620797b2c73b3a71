package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"time"

	"gonum.org/v1/gonum/stat"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/observed"
	"github.com/optjob/optjob/controller/plan"
	"github.com/optjob/optjob/controller/search"
)

// repeats shows what repeats.top gains in the winner's true regret, at an equal number of trials.
// The noise of each run is a share of the regret of a random point.
func (r *report) repeats() error {
	top := &api.Repeats{Count: 5, Top: 3}
	printHeader(fmt.Sprintf("The winner's true regret after %d trials, as a share of a random point's", usualTrials),
		"Sampler", "Noise", "Without repeats", "`{count: 5, top: 3}`", "Gain, ± standard error")
	for _, c := range []struct {
		name      string
		algorithm api.SearchAlgorithm
	}{{"`random`", api.SearchAlgorithm{Random: &api.RandomAlgorithm{}}}, {"`bayesian`", api.SearchAlgorithm{Bayesian: &api.BayesianAlgorithm{}}}} {
		for _, noise := range []float64{0.05, 0.2, 0.5} {
			var plain, repeated []float64
			for _, p := range tuningProblems {
				pairs, err := forSeeds(r.seeds, func(seed uint64) (regrets [2]float64, err error) {
					for i, repeats := range []*api.Repeats{nil, top} {
						if regrets[i], err = p.winnersRegret(c.algorithm, repeats, noise, seed); err != nil {
							break
						}
					}
					return regrets, err
				})
				if err != nil {
					return err
				}
				for _, pair := range pairs {
					plain, repeated = append(plain, pair[0]), append(repeated, pair[1])
				}
			}
			gain, spread, _ := leadOver(repeated, plain)
			printRow(c.name, spell(noise), fmt.Sprintf("%.3f", stat.Mean(plain, nil)), fmt.Sprintf("%.3f", stat.Mean(repeated, nil)), estimate{gain, spread}.String())
		}
	}
	return nil
}

// winnersRegret plays a job through the controller's own planner, and finishes the oldest trial whenever none can start.
func (p problem) winnersRegret(algorithm api.SearchAlgorithm, repeats *api.Repeats, noise float64, seed uint64) (float64, error) {
	scale, err := p.typicalRegret()
	if err != nil {
		return 0, err
	}
	job := &api.OptimizationJob{Spec: api.OptimizationJobSpec{
		Objectives: []api.Objective{{Metric: "loss"}}, SearchAlgorithm: &algorithm, Repeats: repeats,
		NumTrials: usualTrials, ParallelTrials: new(int32(usualInFlight)),
	}, Status: api.OptimizationJobStatus{Seed: new(int64(seed))}}
	for _, given := range p.parameters {
		job.Spec.Parameters = append(job.Spec.Parameters, given.forJob())
	}
	source := rand.New(rand.NewPCG(seed, 0))
	in := plan.Input{Job: job, Children: map[string]observed.Child{}, Trials: map[string]observed.Trial{}, Now: time.Now()}
	for {
		next := plan.Next(in)
		job.Status = next.Status
		for _, trial := range next.Create {
			in.Children[trial.TrainJobName] = observed.Child{}
		}
		oldest := slices.IndexFunc(job.Status.Trials, func(t api.Trial) bool { return !t.State.Finished() })
		if oldest < 0 {
			break
		}
		trial, metrics := job.Status.Trials[oldest], observed.Metrics{}
		metrics.Report("loss", strconv.FormatFloat(p.value(plan.PointOf(trial.Parameters))+noise*scale*source.NormFloat64(), 'g', -1, 64))
		in.Children[trial.TrainJobName], in.Trials[trial.TrainJobName] = observed.Child{Phase: observed.Succeeded}, observed.Trial{Progress: observed.Progress{Metrics: metrics}}
	}
	if job.Status.State != api.JobComplete || len(job.Status.Trials) != usualTrials {
		return 0, fmt.Errorf("%s is %s after %d trials", p.name, job.Status.State, len(job.Status.Trials))
	}
	return (p.value(plan.PointOf(job.Status.Result.Parameters)) - p.optimum) / scale, nil
}

// typicalRegret is the median over random points.
func (p problem) typicalRegret() (float64, error) {
	space, err := newSpace(p.parameters)
	if err != nil {
		return 0, err
	}
	regrets := make([]float64, 201)
	for i := range regrets {
		point, err := search.Random{}.Suggest(search.Study{Space: space, Seed: uint64(i)})
		if err != nil {
			return 0, err
		}
		regrets[i] = p.value(point) - p.optimum
	}
	return median(regrets), nil
}

func (p parameter) forJob() api.Parameter {
	converted, low, high, kind := api.Parameter{Name: p.Name}, api.Double(spell(p.Low)), api.Double(spell(p.High)), api.ParameterTypeFloat
	if p.Integer {
		kind = api.ParameterTypeInt
	}
	switch {
	case p.Choices != nil:
		converted.SearchSpace.Categorical = &api.CategoricalSpace{Choices: p.Choices}
	case p.Log:
		converted.SearchSpace.LogUniform = &api.LogUniformSpace{Min: low, Max: high, Type: kind}
	default:
		converted.SearchSpace.Uniform = &api.UniformSpace{Min: low, Max: high, Type: kind}
	}
	if p.When != nil {
		converted.When = &api.ParameterCondition{Parameter: p.When.Parameter, Values: p.When.Values}
	}
	return converted
}
