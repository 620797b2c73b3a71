package main

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/optjob/optjob/controller/search"
)

const (
	population = 8
	// stint is the epochs from one checkpoint to the next.
	stint = 3
)

// A checkpoint fixes the network's width and first weights, so those are not searched.
var (
	fixedShape         = search.Point{"width": "32", "scale": "1"}
	scheduleParameters = slices.DeleteFunc(slices.Clone(networkParameters), func(p parameter) bool { return fixedShape[p.Name] != "" })
)

// unchanged is random search over so many points, each trained in stints. It gets as many looks at the loss as PBT does.
type unchanged int

func (n unchanged) Parent(study search.Study) (int, bool) {
	return len(study.History) - int(n), len(study.History) >= int(n)
}

func (n unchanged) Suggest(study search.Study) (search.Point, error) {
	if parent, ok := n.Parent(study); ok {
		return study.History[parent].Point, nil
	}
	return search.Random{}.Suggest(study)
}

// breedNetworks spends the epochs that train a population to the end, and returns the least loss at any checkpoint.
func breedNetworks(breeder search.Breeder, seed uint64) (float64, error) {
	space, err := newSpace(scheduleParameters)
	if err != nil {
		return 0, err
	}
	study, best := search.Study{Space: space, Seed: seed, Budget: population * epochs / stint}, math.Inf(1)
	var checkpoints []*network
	for index := range study.Budget {
		point, err := breeder.Suggest(study)
		if err != nil {
			return 0, err
		}
		settings := maps.Clone(point)
		maps.Copy(settings, fixedShape)
		n := newNetwork(settings, rand.New(rand.NewPCG(seed, uint64(index))))
		if parent, ok := breeder.Parent(study); ok {
			copy(n.weights, checkpoints[parent].weights)
			copy(n.velocity, checkpoints[parent].velocity)
		}
		var loss float64
		for range stint {
			loss = n.epoch()
		}
		trial := search.Trial{Point: point, State: search.Failed, CompletionIndex: index}
		if !math.IsNaN(loss) && !math.IsInf(loss, 0) {
			trial.State, trial.Values, best = search.Succeeded, []float64{loss}, min(best, loss)
		}
		study.History, checkpoints = append(study.History, trial), append(checkpoints, n)
	}
	return best, nil
}

func (r *report) pbt() error {
	rows := []struct {
		name    string
		breeder search.Breeder
	}{
		{"`pbt`", search.PBT{PopulationSize: population, TruncationPercent: 25, ResamplePercent: 25}},
		{"`random`, 8 points for 27 epochs", unchanged(population)},
		{"`random`, 24 points for 9 epochs", unchanged(3 * population)},
	}
	printHeader("Population-based training: means over the seeds", "Search", "Best loss", "Above `pbt`, ± standard error", "Seeds that `pbt` wins")
	var ours []float64
	for _, row := range rows {
		best, err := forSeeds(r.seeds, func(seed uint64) (float64, error) { return breedNetworks(row.breeder, seed) })
		if err != nil {
			return err
		}
		mean := fmt.Sprintf("%.4f", stat.Mean(best, nil))
		if ours == nil {
			ours = best
			printRow(row.name, mean, "", "")
			continue
		}
		lead, noise, wins := leadOver(ours, best)
		printRow(row.name, mean, fmt.Sprintf("%.4f ± %.4f", lead, noise), fmt.Sprintf("%d of %d", wins, len(best)))
		r.beats("pbt over "+row.name, lead/noise)
	}
	return nil
}
