package search

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
)

// run extends the history until it has n trials or the space runs out.
func run(tb testing.TB, sampler Sampler, study Study, n int) Study {
	tb.Helper()
	for len(study.History) < n {
		point, err := sampler.Suggest(study)
		if errors.Is(err, ErrExhausted) {
			break
		}
		if err != nil {
			tb.Fatal(err)
		}
		study.History = append(study.History, Trial{Point: point})
	}
	return study
}

// spell prints each trial's values, joined by slashes.
func spell(space Space, trials []Trial) []string {
	var lines []string
	for _, trial := range trials {
		var values []string
		for _, p := range space {
			if value, ok := trial.Point[p.Name]; ok {
				values = append(values, value)
			}
		}
		lines = append(lines, strings.Join(values, "/"))
	}
	return lines
}

func choices(values ...string) Domain { return Categorical(values) }

func TestFiniteSpaces(t *testing.T) {
	tests := []struct {
		name    string
		space   Space
		history []Point
		want    string
	}{
		{
			name: "eight combinations",
			space: Space{
				{Name: "a", Domain: choices("y", "x")},
				{Name: "b", Domain: must(LogUniform("1", "4", true))},
			},
			want: "y/1 y/2 y/3 y/4 x/1 x/2 x/3 x/4",
		},
		{
			name: "conditional tree",
			space: Space{
				{Name: "opt", Domain: choices("adam", "sgd")},
				{Name: "kind", Domain: choices("", "heavy"), When: &Condition{"opt", []string{"sgd"}}},
				{Name: "m", Domain: must(Uniform(".5", ".6", ".1", false)), When: &Condition{"kind", []string{""}}},
				{Name: "bs", Domain: must(Discrete([]string{"64", "8"}))},
			},
			want: "adam/8 adam/64 sgd//0.5/8 sgd//0.5/64 sgd//0.6/8 sgd//0.6/64 sgd/heavy/8 sgd/heavy/64",
		},
		{
			name: "foreign history",
			space: Space{
				{Name: "x", Domain: must(Uniform("0.1", "0.3", "0.1", false))},
				{Name: "n", Domain: must(Discrete([]string{"1", "10"}))},
			},
			history: []Point{
				{"x": "1e-1", "n": "1.0"}, {"x": ".10", "n": "1"}, {"x": "0.3", "n": "1E1", "unknown": "7"},
				{"x": "0.25", "n": "1"}, {"x": "0.4", "n": "1"}, {"x": "0", "n": "1"}, {"x": "0.2", "n": "5"},
				{"x": "0.2"}, {"x": "NaN", "n": "1"}, {"x": "1e999999999", "n": "1e-999999999"}, nil,
			},
			want: "0.1/10 0.2/1 0.2/10 0.3/1",
		},
		{
			name: "an inactive value makes no new point",
			space: Space{
				{Name: "opt", Domain: choices("adam", "sgd")},
				{Name: "m", Domain: choices("0.9"), When: &Condition{"opt", []string{"sgd"}}},
			},
			history: []Point{{"opt": "adam", "m": "0.9"}, {"opt": "sgd"}},
			want:    "sgd/0.9",
		},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			study, want := Study{Space: tt.space}, strings.Fields(tt.want)
			for _, point := range tt.history {
				study.History = append(study.History, Trial{Point: point})
			}
			added := func(s Sampler) []string { return spell(tt.space, run(t, s, study, 100).History[len(tt.history):]) }
			if got := added(Grid{}); !slices.Equal(got, want) {
				t.Errorf("grid gave %v, want %v", got, want)
			}
			got := added(Random{})
			slices.Sort(got)
			if slices.Sort(want); !slices.Equal(got, want) {
				t.Errorf("random gave %v, want %v", got, want)
			}
		})
	}
}

func TestRandomFindsRarePoints(t *testing.T) {
	// The last points of this chain are drawn once in 2^40 times.
	chain := Space{{Name: "p0", Domain: choices("stop", "go")}}
	for i := 1; i < 40; i++ {
		when := &Condition{chain[i-1].Name, []string{"go"}}
		chain = append(chain, Parameter{fmt.Sprint("p", i), chain[0].Domain, when})
	}
	tests := []struct {
		name  string
		space Space
		want  int
	}{
		{"deep tree", chain, 41},
		{"log ints", Space{{Name: "x", Domain: must(LogUniform("1", "150", true))}}, 150},
		{"few doubles", Space{{Name: "x", Domain: must(LogUniform("1", "1.000000000000001", false))}}, 6},
		{"few doubles in a tail", Space{{Name: "x", Domain: must(Normal("2", "1e-30", "1", "1.000000000000001"))}}, 6},
	}
	for _, tt := range tests {
		study := run(t, Random{}, Study{Space: tt.space}, 200)
		got := spell(tt.space, study.History)
		slices.Sort(got)
		if len(got) != tt.want || len(slices.Compact(got)) != tt.want || !study.Exhausted() {
			t.Errorf("%s: got %v, want %d different points and an end", tt.name, got, tt.want)
		}
	}
}

func TestRandomStaysNearANeedle(t *testing.T) {
	space := Space{{Name: "x", Domain: must(Normal("1", "1e-30", "", ""))}}
	got := spell(space, run(t, Random{}, Study{Space: space}, 3).History)
	if want := []string{"1.0", "1.0000000000000002", "1.0000000000000004"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// A restored search must go on as it began, so these points may never change.
func TestRandomSequenceIsFixed(t *testing.T) {
	space := Space{
		{Name: "lr", Domain: must(LogUniform("1e-5", "0.1", false))},
		{Name: "layers", Domain: must(Uniform("1", "8", "", true))},
		{Name: "shift", Domain: must(Normal("0", "1", "", ""))},
	}
	want := []string{"0.0194368/5/1.3599", "0.00371015/3/0.385676", "0.000875277/1/1.27774"}
	for _, state := range []State{Running, Succeeded, Failed, Pruned, Abandoned} {
		study := Study{Space: space, Seed: 7}
		for i := range want {
			study.Budget = i + 1 + int(state)
			study = run(t, Random{}, study, i+1)
			study.History[i].State, study.History[i].Values = state, []float64{float64(state)}
		}
		if got := spell(space, study.History); !slices.Equal(got, want) {
			t.Errorf("state %d: got %v, want %v", state, got, want)
		}
	}
}

func TestRandomIsEvenAndIndependent(t *testing.T) {
	const seeds, cells = 3200, 16
	space := Space{
		{Name: "n", Domain: must(Uniform("1", "4", "", true))},
		{Name: "x", Domain: must(Uniform("0", "1", "", false))},
	}
	counts := map[string]float64{}
	for seed := range uint64(seeds) {
		history := run(t, Random{}, Study{Space: space, Seed: seed}, 2).History
		counts[history[0].Point["n"]+history[1].Point["n"]]++
	}
	for pair, count := range counts {
		if mean := float64(seeds / cells); len(counts) != cells || math.Abs(count-mean) > 4*math.Sqrt(mean) {
			t.Errorf("pair %s of %d came %v times, want about %v", pair, len(counts), count, mean)
		}
	}
}

func repeated(n int, d Domain) Space {
	var space Space
	for i := range n {
		space = append(space, Parameter{Name: fmt.Sprint("p", i), Domain: d})
	}
	return space
}

func TestGridIsLazy(t *testing.T) {
	space := repeated(100, must(Uniform("0", "9007199254740992", "", true)))
	study := run(t, Grid{}, Study{Space: space}, 3)
	if got, want := spell(space, study.History)[2], strings.Repeat("0/", 99)+"2"; got != want || study.Exhausted() {
		t.Errorf("third point is %s, want %s and more to come", got, want)
	}
}

func TestGridRefusesAContinuum(t *testing.T) {
	_, err := Grid{}.Suggest(Study{Space: repeated(1, must(Uniform("0", "1", "", false)))})
	if want := "p0 is continuous"; err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got error %v, want %q", err, want)
	}
}

// BenchmarkSearch times all the suggestions of one search.
func BenchmarkSearch(b *testing.B) {
	floats, steps := must(LogUniform("1e-5", "1", false)), must(Uniform("0.001", "1", "0.001", false))
	for _, bb := range []struct {
		name    string
		sampler Sampler
		space   Space
		trials  int
	}{
		{"random/floats", Random{}, repeated(10, floats), 1000},
		{"random/floats", Random{}, repeated(100, floats), 100},
		{"random/steps", Random{}, repeated(10, steps), 1000},
		{"random/choices", Random{}, repeated(10, choices("a", "b")), 1000},
		{"sobol/floats", Sobol{}, repeated(10, floats), 1000},
		{"grid/steps", Grid{}, repeated(10, steps), 1000},
		{"grid/steps", Grid{}, repeated(100, steps), 100},
		{"grid/choices", Grid{}, repeated(10, choices("a", "b")), 1000},
	} {
		b.Run(fmt.Sprintf("%s/%dx%d", bb.name, bb.trials, len(bb.space)), func(b *testing.B) {
			for b.Loop() {
				run(b, bb.sampler, Study{Space: bb.space}, bb.trials)
			}
		})
	}
}

// BenchmarkReplay times one suggestion at the end of the largest search, for the samplers that replay their history.
func BenchmarkReplay(b *testing.B) {
	space := repeated(100, must(LogUniform("1", "1e4", false)))
	for _, sampler := range []Sampler{Sobol{}, CMAES{}, Hyperband{Resource: "p99", ReductionFactor: 10}} {
		b.Run(fmt.Sprintf("%T", sampler), func(b *testing.B) {
			// Hyperband's first rung holds the points of the sequence, with the least of the resource.
			study := Study{Space: space}
			sequence, _ := newSobolSequence(space, study.Seed)
			for i := range 1000 {
				trial := succeeded(float64(-i))
				trial.Point, _ = space.untriedAt(space.decode(sequence.at(i)), nil)
				if _, ok := sampler.(Hyperband); ok {
					trial.Point["p99"] = "1"
				}
				trial.CompletionIndex = i
				study.History = append(study.History, trial)
			}
			for b.Loop() {
				run(b, sampler, study, 1001)
			}
		})
	}
}
