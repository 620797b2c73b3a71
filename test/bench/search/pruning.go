package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/optjob/optjob/controller/search"
)

// training is a trial that is under way.
type training struct {
	index, epoch int
	network      *network
}

// pruned is the outcome of one search: the least loss of a trial that trained to the end, and the work of all trials.
type pruned struct{ best, epochs float64 }

// trainNetworks runs a search in which the trials in flight take turns to train for an epoch. The pruner may be nil.
// The search is cut off after maxEpochs, and trials that are then unfinished count for nothing.
func trainNetworks(pruner search.Pruner, seed uint64, trials int, maxEpochs float64) (pruned, error) {
	space, err := newSpace(networkParameters)
	if err != nil {
		return pruned{}, err
	}
	study := search.Study{Space: space, Seed: seed, Budget: trials}
	outcome := pruned{best: math.Inf(1)}
	var queue []training
	for finished := 0; finished < study.Budget && outcome.epochs < maxEpochs; {
		for len(queue) < usualInFlight && len(study.History) < study.Budget {
			point, err := search.TPE{}.Suggest(study)
			if err != nil {
				return pruned{}, err
			}
			index := len(study.History)
			queue = append(queue, training{index: index, network: newNetwork(point, rand.New(rand.NewPCG(seed, uint64(index))))})
			study.History = append(study.History, search.Trial{Point: point})
		}
		t := queue[0]
		queue, t.epoch = queue[1:], t.epoch+1
		outcome.epochs++
		trial, loss := &study.History[t.index], t.network.epoch()
		stop := pruner != nil && judge(pruner, study.History, t, loss)
		switch {
		case math.IsNaN(loss) || math.IsInf(loss, 0):
			trial.State = search.Failed
		case t.epoch == epochs:
			trial.State, trial.Values, outcome.best = search.Succeeded, []float64{loss}, min(outcome.best, loss)
		case stop:
			trial.State, trial.Values = search.Pruned, []float64{loss}
		default:
			queue = append(queue, t)
			continue
		}
		finished++
		trial.CompletionIndex = finished
	}
	return outcome, nil
}

// judge records the loss if the trial has reached a rung, and reports whether the pruner stops it there.
func judge(pruner search.Pruner, history []search.Trial, t training, loss float64) bool {
	rung := slices.Index(pruner.Rungs(), float64(t.epoch))
	if rung < 0 {
		return false
	}
	history[t.index].Rungs = append(history[t.index].Rungs, loss)
	return search.Stops(pruner, history, t.index, false)
}

func (r *report) pruning() error {
	rows := []struct {
		name   string
		pruner search.Pruner
		trials int
		target bool
	}{
		{"none", nil, usualTrials, false},
		{"`asha`", search.ASHA{MinSteps: 1, ReductionFactor: 3}, usualTrials, false},
		{"`asha`, cut off at half the epochs", search.ASHA{MinSteps: 1, ReductionFactor: 3}, 2 * usualTrials, true},
		{"`asha`, `minSteps: 3`", search.ASHA{MinSteps: 3, ReductionFactor: 3}, usualTrials, false},
		{"`median`", search.Median{MinSteps: 1, MinTrials: 3}, usualTrials, false},
	}
	printHeader("Pruning: means over the seeds", "Pruner", "Trials", "Best loss", "Above unpruned, ± standard error", "Epochs", "Share of epochs")
	var unprunedBest []float64
	var unprunedWork float64
	for _, row := range rows {
		maxEpochs := math.Inf(1)
		if row.target {
			maxEpochs = math.Floor(unprunedWork / 2)
		}
		outcomes, err := forSeeds(r.seeds, func(seed uint64) (pruned, error) { return trainNetworks(row.pruner, seed, row.trials, maxEpochs) })
		if err != nil {
			return err
		}
		var best, work []float64
		for _, outcome := range outcomes {
			best, work = append(best, outcome.best), append(work, outcome.epochs)
		}
		if row.pruner == nil {
			unprunedBest, unprunedWork = best, stat.Mean(work, nil)
		}
		excess, noise, _ := leadOver(unprunedBest, best)
		share := stat.Mean(work, nil) / unprunedWork
		printRow(row.name, fmt.Sprint(row.trials), fmt.Sprintf("%.4f", stat.Mean(best, nil)), fmt.Sprintf("%.4f ± %.4f", excess, noise),
			fmt.Sprintf("%.0f", stat.Mean(work, nil)), fmt.Sprintf("%.0f%%", 100*share))
		if row.target {
			r.atMost("asha on half the epochs, best loss above the unpruned search's, in standard errors", excess/noise, 2)
		}
	}
	return nil
}
