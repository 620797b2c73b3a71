package importance

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// sample draws trials of n numbers in [0, 1). The loss may rewrite them, and then names the columns that hold choices.
func sample(seed uint64, trials, n int, loss func(x []float64, noise float64) float64, choices ...int) ([]Column, []float64) {
	rng := rand.New(rand.NewPCG(seed, 0))
	columns := make([]Column, n)
	var losses []float64
	for range trials {
		x := make([]float64, n)
		for i := range x {
			x[i] = rng.Float64()
		}
		losses = append(losses, loss(x, rng.NormFloat64()))
		for i := range x {
			columns[i] = Column{Values: append(columns[i].Values, x[i]), Unordered: slices.Contains(choices, i)}
		}
	}
	return columns, losses
}

func choose(x *float64, among float64) int {
	*x = math.Floor(*x * among)
	return int(*x)
}

func TestKnownAnswers(t *testing.T) {
	for name, c := range map[string]struct {
		trials, columns int
		loss            func(x []float64, noise float64) float64
		choices         []int
		// want holds the first shares; the rest are 0.
		want      []float64
		tolerance float64
	}{
		"shares follow the variance": {300, 5, func(x []float64, _ float64) float64 { return 2*x[0] + x[1] }, nil, []float64{0.8, 0.2}, 0.1},
		"a valley has no correlation": {100, 5, func(x []float64, e float64) float64 {
			return math.Abs(x[0]-0.5) + 0.03*e
		}, nil, []float64{1}, 0.1},
		"few trials": {30, 3, func(x []float64, _ float64) float64 { return math.Abs(x[0] - 0.4) }, nil, []float64{1}, 0.15},
		"choices have no order": {100, 5, func(x []float64, e float64) float64 {
			return []float64{0, 3, 1, 3, 0, 2}[choose(&x[0], 6)] + 0.3*e
		}, []int{0}, []float64{1}, 0.1},
		"many idle choices gain nothing": {150, 3, func(x []float64, e float64) float64 {
			choose(&x[1], 40)
			return float64(choose(&x[0], 2)) + 0.3*e
		}, []int{0, 1}, []float64{1}, 0.12},
		"an interaction without main effects": {300, 4, func(x []float64, _ float64) float64 {
			return (x[0] - 0.5) * (x[1] - 0.5)
		}, nil, []float64{0.5, 0.5}, 0.1},
		"one diverged trial does not decide": {200, 3, func(x []float64, _ float64) float64 {
			if x[1] > 0.99 {
				return 1e300
			}
			return x[0]
		}, nil, []float64{1}, 0.1},
		"trials that rank last count": {200, 3, func(x []float64, e float64) float64 {
			if x[0] > 0.4 {
				return math.Inf(1)
			}
			return e
		}, nil, []float64{1}, 0.1},
		"an idle conditional parameter takes nothing from its parent": {150, 3, func(x []float64, e float64) float64 {
			if choose(&x[0], 2) == 0 {
				x[1] = math.NaN()
			}
			x[2] = math.NaN()
			return x[0] + 0.2*e
		}, []int{0}, []float64{1}, 0.1},
		"a conditional parameter that matters": {300, 3, func(x []float64, e float64) float64 {
			if choose(&x[1], 5) == 0 {
				x[0] = math.NaN()
				return 0.5
			}
			return x[0]
		}, []int{1}, []float64{0.85, 0.15}, 0.12},
		"two among a hundred": {100, 100, func(x []float64, _ float64) float64 { return x[0] + x[1] }, nil, []float64{0.5, 0.5}, 0.25},
	} {
		t.Run(name, func(t *testing.T) {
			for seed := range uint64(3) {
				got := Estimate(sample(seed, c.trials, c.columns, c.loss, c.choices...))
				if got.Verdict != Estimated {
					t.Fatalf("seed %d: no estimate: %+v", seed, got)
				}
				want := append(slices.Clone(c.want), make([]float64, c.columns-len(c.want))...)
				if !slices.EqualFunc(got.Shares, want, func(a, b float64) bool { return math.Abs(a-b) <= c.tolerance }) {
					t.Errorf("seed %d: shares are %.2f, want %.2f", seed, got.Shares, c.want)
				}
			}
		})
	}
}

func TestNoiseIsSeldomTakenForAPattern(t *testing.T) {
	noise := func(x []float64, e float64) float64 {
		choose(&x[0], 4)
		return e
	}
	for _, c := range []struct{ trials, columns, runs int }{{MinTrials, 1, 200}, {MinTrials, 3, 200}, {30, 10, 100}, {100, 3, 100}} {
		mistakes := 0
		for seed := range uint64(c.runs) {
			if Estimate(sample(seed, c.trials, c.columns, noise, 0)).Verdict != NoPattern {
				mistakes++
			}
		}
		t.Logf("%d trials of %d parameters: %d of %d", c.trials, c.columns, mistakes, c.runs)
		if mistakes*20 > c.runs {
			t.Error("that is more than 1 in 20")
		}
	}
}

func TestNoEstimateWithoutGrounds(t *testing.T) {
	first := func(x []float64, _ float64) float64 { return x[0] }
	for name, c := range map[string]struct {
		trials, columns int
		loss            func([]float64, float64) float64
		want            Verdict
	}{
		"no trials":     {0, 2, first, TooFewTrials},
		"one too few":   {MinTrials - 1, 2, first, TooFewTrials},
		"just enough":   {MinTrials, 2, first, Estimated},
		"constant":      {50, 2, func([]float64, float64) float64 { return 7 }, AllEqual},
		"no parameters": {50, 0, func(_ []float64, e float64) float64 { return e }, NoPattern},
	} {
		if got := Estimate(sample(0, c.trials, c.columns, c.loss)); got.Verdict != c.want || (got.Shares != nil) != (c.want == Estimated) {
			t.Errorf("%s: got %+v, want verdict %d", name, got, c.want)
		}
	}
}
