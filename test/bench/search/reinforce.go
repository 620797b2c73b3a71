package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/optjob/optjob/controller/search"
)

// architecture imitates the search for a chain of layers. Each has an operation, and a convolution a kernel too.
// The loss has a random term for each layer's setting, and one for each pair of settings in neighbouring layers.
func architecture() problem {
	const depth, ownSpread, pairSpread = 8, 0.01, 0.007
	settings := []string{"conv3", "conv5", "conv7", "maxpool", "avgpool", "attention", "identity"}
	random := rand.New(rand.NewPCG(3, 0))
	p := problem{name: "architecture", noise: 0.01}
	// cost[layer][s][before] is what setting s adds after another, and least[s] the best chain so far that ends in s.
	cost, least := make([][][]float64, depth), make([]float64, len(settings))
	for layer := range depth {
		op := fmt.Sprint("op", layer)
		p.parameters = append(p.parameters,
			choice(op, "conv", "maxpool", "avgpool", "attention", "identity"), choice(fmt.Sprint("kernel", layer), "3", "5", "7").when(op, "conv"))
		next := slices.Repeat([]float64{math.Inf(1)}, len(settings))
		for s := range settings {
			after := slices.Repeat([]float64{ownSpread * random.NormFloat64()}, len(settings))
			for before := range after {
				if layer > 0 {
					after[before] += pairSpread * random.NormFloat64()
				}
				next[s] = min(next[s], least[before]+after[before])
			}
			cost[layer] = append(cost[layer], after)
		}
		least = next
	}
	p.optimum = slices.Min(least)
	p.value = func(point search.Point) (loss float64) {
		before := 0
		for layer := range depth {
			s := slices.Index(settings, point[fmt.Sprint("op", layer)]+point[fmt.Sprint("kernel", layer)])
			loss, before = loss+cost[layer][s][before], s
		}
		return loss
	}
	return p
}

func (r *report) reinforce() error {
	budgets, p := []int{usualTrials, 200}, architecture()
	printHeader("Architecture search: median regret", "Trials", "`random`", "`reinforce`", "`tpe`", "Seeds on which `reinforce` beats `random`")
	for _, trials := range budgets {
		row := []string{fmt.Sprint(trials)}
		var regrets [][]float64
		for _, c := range []contender{{name: "random", sampler: search.Random{}}, {name: "reinforce", sampler: search.Reinforce{}}, {name: "tpe", sampler: search.TPE{}}} {
			curves, err := r.curves(c, p, trials, usualInFlight)
			if err != nil {
				return err
			}
			regrets, row = append(regrets, after(trials, curves)), append(row, figure(medianRegret(after(trials, curves))))
		}
		lead, noise, wins := leadOver(regrets[1], regrets[0])
		printRow(append(row, fmt.Sprintf("%d of %d", wins, r.seeds.count))...)
		r.beats(fmt.Sprintf("reinforce over `random`, %d trials", trials), lead/noise)
	}
	return nil
}
