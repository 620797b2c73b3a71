package search

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"testing"
)

func tpeBox(n int) Space { return repeated(n, must(Uniform("0", "1", "", false))) }

func tpeNumber(point Point, name string) float64 {
	x, err := strconv.ParseFloat(point[name], 64)
	if err != nil {
		panic(err)
	}
	return x
}

// tpeSearch spends the budget one trial at a time. A point without values fails.
func tpeSearch(tb testing.TB, sampler Sampler, study Study, objective func(Point) []float64) []Trial {
	tb.Helper()
	for i := len(study.History); i < study.Budget; i++ {
		study = run(tb, sampler, study, i+1)
		trial := &study.History[i]
		if trial.State, trial.Values = Succeeded, objective(trial.Point); trial.Values == nil {
			trial.State = Failed
		}
	}
	return study.History
}

// tpeBowl is least, at 0, away from the middle of the box.
func tpeBowl(point Point) []float64 {
	sum := 0.0
	for i := range len(point) {
		sum += math.Pow(tpeNumber(point, fmt.Sprint("p", i))-[]float64{0.8, 0.15, 0.3}[i%3], 2)
	}
	return []float64{sum}
}

func TestTPEBeatsRandom(t *testing.T) {
	unit := must(Uniform("0", "1", "", false))
	tree := Space{
		{Name: "optimizer", Domain: choices("adam", "sgd", "lion")},
		{Name: "momentum", Domain: unit, When: &Condition{"optimizer", []string{"sgd"}}},
		{Name: "layers", Domain: must(Uniform("1", "9", "", true))},
		{Name: "lr", Domain: must(LogUniform("1e-5", "1", false))},
	}
	for _, tt := range []struct {
		name      string
		space     Space
		objective func(Point) []float64
	}{
		{"floats", tpeBox(4), tpeBowl},
		{"conditional", tree, func(p Point) []float64 {
			loss := math.Pow(math.Log10(tpeNumber(p, "lr"))+4, 2)/10 + math.Abs(tpeNumber(p, "layers")-7)/10
			if p["optimizer"] != "sgd" {
				return []float64{loss + 1}
			}
			return []float64{loss + math.Pow(tpeNumber(p, "momentum")-0.9, 2)}
		}},
	} {
		medianBest := func(sampler Sampler) float64 {
			var bests []float64
			for seed := range uint64(9) {
				study := Study{Space: tt.space, Seed: seed, Budget: 60}
				study.History = tpeSearch(t, sampler, study, tt.objective)
				bests = append(bests, study.History[study.ranked()[0]].Values[0])
			}
			slices.Sort(bests)
			return bests[len(bests)/2]
		}
		if got, random := medianBest(TPE{}), medianBest(Random{}); got > random/10 {
			t.Errorf("%s: the median best is %v, want a tenth of random's %v", tt.name, got, random)
		}
	}
}

func TestTPEAvoidsFailures(t *testing.T) {
	const seeds, budget, counted = 5, 60, 40
	failed := 0
	for seed := range uint64(seeds) {
		// Two thirds of the box fail, on an axis that the objective says nothing about.
		history := tpeSearch(t, TPE{}, Study{Space: tpeBox(3), Seed: seed, Budget: budget}, func(p Point) []float64 {
			if tpeNumber(p, "p2") > 1.0/3 {
				return nil
			}
			return tpeBowl(Point{"p0": p["p0"], "p1": p["p1"]})
		})
		for _, trial := range history[budget-counted:] {
			if trial.State == Failed {
				failed++
			}
		}
	}
	if failed > seeds*counted/6 {
		t.Errorf("%d of %d late trials failed, want a sixth at most", failed, seeds*counted)
	}
}

func TestTPESpreadsRunningTrials(t *testing.T) {
	// Abandoned trials move the random numbers on just as running ones do, but repel nothing.
	gaps := map[State]float64{}
	for seed := range uint64(10) {
		start := Study{Space: tpeBox(2), Seed: seed, Budget: 20}
		start.History, start.Budget = tpeSearch(t, Sobol{}, start, tpeBowl), 28
		for _, state := range []State{Running, Abandoned} {
			study := start
			for i := len(study.History); i < study.Budget; i++ {
				study = run(t, TPE{}, study, i+1)
				study.History[i].State = state
				u, _ := study.Space.encode(study.History[i].Point)
				for _, earlier := range study.History[len(start.History):i] {
					v, _ := study.Space.encode(earlier.Point)
					gaps[state] += math.Hypot(u[0]-v[0], u[1]-v[1])
				}
			}
		}
	}
	if gaps[Running] < 1.2*gaps[Abandoned] {
		t.Errorf("running trials are %v apart in all, want well above the %v of ignored ones", gaps[Running], gaps[Abandoned])
	}
}

func TestTPEFindsAFront(t *testing.T) {
	for objectives := 2; objectives <= 4; objectives++ {
		// The first axes trade the objectives against each other. The last three make all of them worse.
		excess := func(p Point) float64 {
			n := objectives - 1
			return tpeBowl(Point{"p0": p[fmt.Sprint("p", n)], "p1": p[fmt.Sprint("p", n+1)], "p2": p[fmt.Sprint("p", n+2)]})[0]
		}
		objective := func(p Point) (values []float64) {
			left, cost := 1.0, 3*excess(p)
			for i := range objectives - 1 {
				share := left * tpeNumber(p, fmt.Sprint("p", i))
				values, left = append(values, share+cost), left-share
			}
			return append(values, left+cost)
		}
		// reached counts the tenths of the first trade-off that have a trial close to the front.
		reached := func(sampler Sampler) int {
			tenths := map[[2]int]bool{}
			for seed := range 3 {
				for _, trial := range tpeSearch(t, sampler, Study{Space: tpeBox(objectives + 2), Seed: uint64(seed), Budget: 150}, objective) {
					if excess(trial.Point) < 0.01 {
						tenths[[2]int{seed, int(10 * tpeNumber(trial.Point, "p0"))}] = true
					}
				}
			}
			return len(tenths)
		}
		if got, random := reached(TPE{}), reached(Random{}); got < 15 || got < 3*random {
			t.Errorf("%d objectives: reached %d of 30 parts of the front, and random %d", objectives, got, random)
		}
	}
}

func TestTPESplit(t *testing.T) {
	succeeded := func(values ...float64) Trial { return Trial{State: Succeeded, Values: values} }
	for _, tt := range []struct {
		name string
		// The history is filled up to 25 with failed trials, so that up to three are good.
		trials []Trial
		want   []int
	}{
		{"the lowest", []Trial{succeeded(3), succeeded(-1e308), succeeded(1e308), succeeded(2)}, []int{0, 1, 3}},
		{"failed trials are never good", []Trial{succeeded(1)}, []int{0}},
		{"all failed", nil, nil},
		{"constant", slices.Repeat([]Trial{succeeded(1)}, 25), nil},
		{"pruned trials follow, furthest first", []Trial{
			{State: Pruned, Rungs: []float64{0}}, {State: Pruned, Rungs: []float64{5, 5}}, succeeded(9), succeeded(8),
		}, []int{1, 2, 3}},
		{"fronts in order", []Trial{succeeded(2, 2), succeeded(3, 3), succeeded(1, 4), succeeded(1, 1)}, []int{0, 2, 3}},
		{"the ends of a front, then the loneliest", []Trial{
			succeeded(0, 10), succeeded(1, 9), succeeded(2, 8), succeeded(6, 4), succeeded(10, 0),
		}, []int{0, 3, 4}},
	} {
		study := Study{Space: repeated(1, must(Uniform("0", "24", "", true))), History: slices.Repeat([]Trial{{State: Failed}}, 25)}
		copy(study.History, tt.trials)
		for i := range study.History {
			study.History[i].Point = Point{"p0": strconv.Itoa(i)}
		}
		good, bad := tpeSplit(study)
		var got []int
		for _, p := range good {
			got = append(got, int(p.u[0]*25))
		}
		slices.Sort(got)
		if !slices.Equal(got, tt.want) || len(good)+len(bad) != 25 {
			t.Errorf("%s: good are %v beside %d others, want %v of 25", tt.name, got, len(bad), tt.want)
		}
	}
}

func TestTPEStartsWithSobol(t *testing.T) {
	study := Study{Space: tpeBox(3), Seed: 1, Budget: 20}
	sobol := spell(study.Space, tpeSearch(t, Sobol{}, study, tpeBowl))
	for startup, want := range map[int]int{0: 5, 3: 3, 12: 12} {
		got := spell(study.Space, tpeSearch(t, TPE{StartupTrials: startup}, study, tpeBowl))
		if !slices.Equal(got[:want], sobol[:want]) || got[want] == sobol[want] {
			t.Errorf("StartupTrials %d: got %v, want just the first %d of %v", startup, got, want, sobol)
		}
	}
}

// BenchmarkTPE times one suggestion after 1,000 trials.
func BenchmarkTPE(b *testing.B) {
	for _, bb := range []struct{ floats, objectives int }{{10, 1}, {10, 4}, {100, 1}} {
		b.Run(fmt.Sprintf("floats=%d/objectives=%d", bb.floats, bb.objectives), func(b *testing.B) {
			study := Study{Space: tpeBox(bb.floats), Budget: 1000}
			study.History = tpeSearch(b, Random{}, study, func(p Point) []float64 {
				values := tpeBowl(p)
				for i := range bb.objectives - 1 {
					values = append(values, tpeNumber(p, fmt.Sprint("p", i)))
				}
				return values
			})
			for b.Loop() {
				if _, err := (TPE{}).Suggest(study); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
