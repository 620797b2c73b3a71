package search

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"
)

// simulate runs a search to its end with some trials at once, which finish in a random order.
func simulate(t *testing.T, sampler Sampler, study Study, parallel int, outcome func(Point) Trial) []Trial {
	t.Helper()
	r := rand.New(rand.NewPCG(study.Seed, 1))
	var running []int
	for finished := 0; ; finished++ {
		for len(running) < parallel && len(study.History) < study.Budget {
			point, err := sampler.Suggest(study)
			if errors.Is(err, ErrExhausted) || errors.Is(err, ErrWait) && len(running) > 0 {
				break
			} else if err != nil {
				t.Fatal(err)
			}
			running, study.History = append(running, len(study.History)), append(study.History, Trial{Point: point})
		}
		if len(running) == 0 {
			return study.History
		}
		slot := r.IntN(len(running))
		trial := &study.History[running[slot]]
		result := outcome(trial.Point)
		result.Point, result.CompletionIndex = trial.Point, finished
		*trial, running = result, slices.Delete(running, slot, slot+1)
	}
}

func succeeded(value float64) Trial { return Trial{State: Succeeded, Values: []float64{value}} }

func number(point Point, name string) float64 {
	x, _ := parseFloat(point[name])
	return x
}
