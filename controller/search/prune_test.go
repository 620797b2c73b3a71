package search_test

import (
	"math"
	"slices"
	"testing"

	"github.com/optjob/optjob/controller/search"
)

func TestPruners(t *testing.T) {
	asha, median, nan := search.ASHA{MinSteps: 1, ReductionFactor: 3}, search.Median{MinSteps: 5, MinTrials: 3}, math.NaN()
	for _, c := range []struct {
		name   string
		pruner search.Pruner
		value  float64
		others []float64
		want   bool
	}{
		{"asha keeps the first", asha, 9, nil, false},
		{"asha keeps only the best of five", asha, 1.5, []float64{4, 1, 3, 2}, true},
		{"asha keeps the second of six", asha, 1.5, []float64{4, 1, 3, 2, 5}, false},
		{"asha stops the third of six", asha, 2.5, []float64{4, 1, 3, 2, 5}, true},
		{"asha keeps a tie", asha, 1, []float64{1, 1}, false},
		{"asha stops NaN", asha, nan, []float64{1e300}, true},
		{"asha prefers anything to NaN", asha, 1e300, []float64{nan}, false},
		{"median waits for enough trials", median, 9, []float64{1, 2}, false},
		{"median keeps the median", median, 2, []float64{100, 1, 2}, false},
		{"median is not the mean", median, 3, []float64{100, 1, 2}, true},
		{"median lies between two", median, 2.5, []float64{1, 2, 3, nan}, false},
		{"median stops above that", median, 2.6, []float64{1, 2, 3, nan}, true},
	} {
		if got := c.pruner.Prune(c.value, c.others); got != c.want {
			t.Errorf("%s: pruned is %v", c.name, got)
		}
	}
	if got := asha.Rungs(); !slices.Equal(got, []float64{1, 3, 9, 27, 81, 243, 729, 2187}) {
		t.Errorf("asha's rungs are %v", got)
	}
	if got := median.Rungs(); !slices.Equal(got, []float64{5, 10, 20, 40, 80, 160, 320, 640}) {
		t.Errorf("median's rungs are %v", got)
	}
}

func TestOnlyBayesianWithASHAScouts(t *testing.T) {
	asha := search.ASHA{MinSteps: 1, ReductionFactor: 3}
	got := []int{
		search.Scouts(search.Bayesian{}, asha, 19), search.Scouts(search.Bayesian{}, asha, 20), search.Scouts(search.Bayesian{}, asha, 1000),
		search.Scouts(search.TPE{}, asha, 50), search.Scouts(search.Bayesian{}, search.Median{}, 50), search.Scouts(search.Bayesian{}, nil, 50),
	}
	if want := []int{0, 8, 20, 0, 0, 0}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestARungThatIsNoiseStopsNobody(t *testing.T) {
	for second, want := range map[float64]bool{1: true, -1: false} {
		history := []search.Trial{{Rungs: []float64{9}}}
		for _, first := range []float64{1, 2, 3} {
			history = append(history, search.Trial{Rungs: []float64{first, first * second}})
		}
		if got := search.Stops(search.ASHA{MinSteps: 1, ReductionFactor: 3}, history, 0, false); got != want {
			t.Errorf("the first two rungs correlate by %v, and the worst trial is stopped: %v", second, got)
		}
	}
}
