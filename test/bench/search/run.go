package main

import (
	"fmt"
	"math/rand/v2"
	"runtime"

	"golang.org/x/sync/errgroup"

	"github.com/optjob/optjob/controller/search"
)

// runStudy fills the study's budget: it asks until inFlight trials are out, then finishes the oldest and asks again.
func runStudy(sampler search.Sampler, study search.Study, inFlight int, evaluate func(search.Point) []float64) ([]search.Trial, error) {
	for oldest := len(study.History); oldest < study.Budget; oldest++ {
		for len(study.History) < min(oldest+inFlight, study.Budget) {
			point, err := sampler.Suggest(study)
			if err != nil {
				return nil, fmt.Errorf("trial %d of seed %d: %w", len(study.History), study.Seed, err)
			}
			study.History = append(study.History, search.Trial{Point: point})
		}
		trial := &study.History[oldest]
		trial.State, trial.Values, trial.CompletionIndex = search.Succeeded, evaluate(trial.Point), oldest+1
	}
	return study.History, nil
}

// curve holds the regret after 1, 2, ... finished trials.
type curve []float64

// regrets runs one search. Regret is that of the trial that looks best, by its value without the noise.
func (p problem) regrets(sampler search.Sampler, seed uint64, trials, inFlight int) (curve, error) {
	space, err := newSpace(p.parameters)
	if err != nil {
		return nil, err
	}
	noise := rand.New(rand.NewPCG(seed, 0))
	history, err := runStudy(sampler, search.Study{Space: space, Seed: seed, Budget: trials}, inFlight, func(point search.Point) []float64 {
		return []float64{p.value(point) + p.noise*noise.NormFloat64()}
	})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", p.name, err)
	}
	var regrets curve
	best := history[0]
	for _, trial := range history {
		if trial.Values[0] < best.Values[0] {
			best = trial
		}
		regrets = append(regrets, p.value(best.Point)-p.optimum)
	}
	return regrets, nil
}

// seeds is a run of consecutive seeds.
type seeds struct{ first, count int }

// forSeeds runs on every core, and returns the results in the seeds' order.
func forSeeds[T any](s seeds, run func(seed uint64) (T, error)) ([]T, error) {
	results := make([]T, s.count)
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range results {
		group.Go(func() (err error) {
			results[i], err = run(uint64(s.first + i))
			return err
		})
	}
	return results, group.Wait()
}

// after picks each curve's regret after a number of trials.
func after(trials int, curves []curve) []float64 {
	regrets := make([]float64, 0, len(curves))
	for _, c := range curves {
		regrets = append(regrets, c[trials-1])
	}
	return regrets
}
