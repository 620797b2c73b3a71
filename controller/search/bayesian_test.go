package search

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
)

func bayesianBox(axes int) Space {
	var space Space
	for axis := range axes {
		space = append(space, Parameter{Name: fmt.Sprint("x", axis), Domain: must(Uniform("0", "1", "", false))})
	}
	return space
}

// bayesianBowl is 0 where the coordinates are 0.8, 0.2, 0.8 and so on.
func bayesianBowl(u []float64) (value float64) {
	for axis, x := range u {
		gap := x - []float64{0.8, 0.2}[axis%2]
		value += gap * gap
	}
	return value
}

func bayesianSuccess(value float64) Trial { return Trial{State: Succeeded, Values: []float64{value}} }

func bayesianOnBowl(u []float64) Trial { return bayesianSuccess(bayesianBowl(u)) }

// bayesianRun adds trials to a study, one at a time.
func bayesianRun(tb testing.TB, sampler Sampler, study Study, trials int, run func(u []float64) Trial) Study {
	tb.Helper()
	for range trials {
		point, err := sampler.Suggest(study)
		if err != nil {
			tb.Fatal(err)
		}
		u, _ := study.Space.encode(point)
		trial := run(u)
		trial.Point = point
		study.History = append(study.History, trial)
	}
	return study
}

func bayesianBest(study Study) float64 { return study.History[study.ranked()[0]].Values[0] }

func TestBayesianBeatsRandom(t *testing.T) {
	conditional := append(bayesianBox(1),
		Parameter{Name: "layers", Domain: must(Uniform("1", "40", "", true))},
		Parameter{Name: "optimizer", Domain: Categorical([]string{"adam", "sgd", "lion"})},
		Parameter{Name: "momentum", Domain: must(Uniform("0", "1", "", false)), When: &Condition{"optimizer", []string{"sgd"}}})
	for name, c := range map[string]struct {
		space Space
		run   func(u []float64) Trial
	}{
		"floats": {bayesianBox(4), bayesianOnBowl},
		"conditional": {conditional, func(u []float64) Trial {
			if math.IsNaN(u[3]) {
				return bayesianSuccess(bayesianBowl(u[:2]) + 0.3)
			}
			return bayesianSuccess(bayesianBowl([]float64{u[0], u[1], u[3]}))
		}},
		"diverging": {bayesianBox(4), func(u []float64) Trial {
			if u[1] > 0.5 {
				return bayesianSuccess(math.Pow(1e9, 2*u[1]))
			}
			return bayesianOnBowl(u)
		}},
		"mostly pruned": {bayesianBox(4), func(u []float64) Trial {
			trial := bayesianOnBowl(u)
			if trial.Rungs = []float64{trial.Values[0] + 5}; trial.Values[0] > 0.4 {
				trial.State, trial.Values = Pruned, trial.Rungs
			}
			return trial
		}},
	} {
		for seed := range uint64(3) {
			study := Study{Space: c.space, Seed: seed, Budget: 40}
			ours := bayesianBest(bayesianRun(t, Bayesian{}, study, study.Budget, c.run))
			random := bayesianBest(bayesianRun(t, Random{}, study, study.Budget, c.run))
			if ours > random/10 {
				t.Errorf("%s, seed %d: best is %v, want a tenth of Random's %v", name, seed, ours, random)
			}
		}
	}
}

// Values fall towards the region that fails, as they do for a model that grows until it runs out of memory.
func TestBayesianAvoidsFailures(t *testing.T) {
	const limit, trials = 0.5, 40
	for seed := range uint64(3) {
		failures := 0
		study := bayesianRun(t, Bayesian{}, Study{Space: bayesianBox(3), Seed: seed}, trials, func(u []float64) Trial {
			if u[0] > limit {
				failures++
				return Trial{State: Failed}
			}
			return bayesianOnBowl(u)
		})
		if regret := bayesianBest(study) - bayesianBowl([]float64{limit}); failures > trials/3 || regret > 0.03 {
			t.Errorf("seed %d: %d of %d trials failed, and the regret is %v", seed, failures, trials, regret)
		}
	}
}

func TestBayesianSpreadsRunningTrials(t *testing.T) {
	study := bayesianRun(t, Sobol{}, Study{Space: bayesianBox(4)}, 12, bayesianOnBowl)
	var running [][]float64
	bayesianRun(t, Bayesian{}, study, 4, func(u []float64) Trial {
		for _, other := range running {
			if floats.Distance(u, other, 2) < 0.05 {
				t.Errorf("%v is next to the running %v", u, other)
			}
		}
		running = append(running, u)
		return Trial{State: Running}
	})
}

func TestBayesianObservations(t *testing.T) {
	study := Study{Space: bayesianBox(1), History: []Trial{
		{State: Succeeded, Values: []float64{1}, Rungs: []float64{11}},
		{State: Succeeded, Values: []float64{2}, Rungs: []float64{12}},
		{State: Succeeded, Values: []float64{3}, Rungs: []float64{13}},
		{State: Pruned, Values: []float64{15}, Rungs: []float64{15}},
		{State: Pruned, Values: []float64{7}, Rungs: []float64{7}},
		{State: Pruned, Rungs: []float64{math.NaN()}},
		{State: Succeeded, Values: []float64{1e9}},
		{State: Failed},
		{State: Abandoned},
		{State: Running},
	}}
	for i := range study.History {
		study.History[i].Point = Point{"x0": fmt.Sprint(float64(i) / 10)}
	}
	study.History = append(study.History, Trial{Point: Point{"x0": "7"}, State: Failed})
	e := newBayesianObservations(study)
	var values []float64
	for _, r := range e.results {
		values = append(values, r.value)
	}
	if want := []float64{0, 0.5, 0.625, 0.75, 1}; !slices.Equal(values, want) || len(e.failures) != 3 || len(e.running) != 1 {
		t.Errorf("got values %v, failures %v and running %v, want %v, 3 and 1", values, e.failures, e.running, want)
	}
}

func BenchmarkBayesian(b *testing.B) {
	for _, c := range []struct{ trials, axes int }{{100, 5}, {300, 10}, {1000, 100}} {
		b.Run(fmt.Sprintf("trials=%d/floats=%d", c.trials, c.axes), func(b *testing.B) {
			study := bayesianRun(b, Random{}, Study{Space: bayesianBox(c.axes)}, c.trials, bayesianOnBowl)
			b.ReportAllocs()
			for b.Loop() {
				bayesianRun(b, Bayesian{}, study, 1, bayesianOnBowl)
			}
		})
	}
}
