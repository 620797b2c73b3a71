package search

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

var unitLine = Space{{Name: "x", Domain: must(Uniform("0", "1", "", false))}}

// members makes a history from a letter for each trial: a digit is a success with that loss, F a failure, A abandoned, R running.
func members(outcomes string) []Trial {
	var history []Trial
	for i, outcome := range outcomes {
		trial := succeeded(float64(outcome - '0'))
		if state, ok := map[rune]State{'F': Failed, 'A': Abandoned, 'R': Running}[outcome]; ok {
			trial = Trial{State: state}
		}
		trial.Point = Point{"x": fmt.Sprintf("0.%d5", i)}
		history = append(history, trial)
	}
	return history
}

func TestPBTLineage(t *testing.T) {
	// In want, =n goes on from trial n as it was, ~n does so with a changed point, and "new" has no parent.
	tests := []struct {
		name, history string
		percent       int
		want          string
	}{
		{"the first generation does not wait", "RRR", 25, "[new]"},
		{"the second does", "123R", 25, "[wait]"},
		{"the best survives", "1234", 25, "[=0]"},
		{"so does the last above the cut", "3124", 25, "[=0]"},
		{"the worst follows the best", "4213", 25, "[~2]"},
		{"a small share is still one trial", "4213", 1, "[~2]"},
		{"a wider cut has more parents", "3214", 50, "[~1 ~2]"},
		{"a place is kept while the generation runs", "1243RR", 25, "[~0]"},
		{"of equals the last is replaced", "1111RRR", 25, "[~0]"},
		{"a failure counts towards the cut", "3F12", 25, "[=0]"},
		{"failures beyond the cut are replaced too", "FF9F", 50, "[~2]"},
		{"an abandoned member is replaced", "A21A", 25, "[~2]"},
		{"only the last generation counts", "12349786", 25, "[~7]"},
		{"a lost generation falls back", "2134FAFF", 25, "[~1]"},
		{"nothing to fall back on", "FFFFAFFF", 25, "[new]"},
	}
	for _, tt := range tests {
		sampler, seen := PBT{PopulationSize: 4, TruncationPercent: tt.percent}, map[string]bool{}
		for seed := range uint64(30) {
			study := Study{Space: unitLine, Seed: seed, History: members(tt.history)}
			point, err := sampler.Suggest(study)
			switch parent, ok := sampler.Parent(study); {
			case errors.Is(err, ErrWait):
				seen["wait"] = true
			case err != nil:
				t.Fatal(err)
			case !ok:
				seen["new"] = true
			case maps.Equal(point, study.History[parent].Point):
				seen[fmt.Sprint("=", parent)] = true
			default:
				seen[fmt.Sprint("~", parent)] = true
			}
		}
		if got := fmt.Sprint(slices.Sorted(maps.Keys(seen))); got != tt.want {
			t.Errorf("%s: got %s, want %s", tt.name, got, tt.want)
		}
	}
}

func TestPBTChanges(t *testing.T) {
	space := append(Space{{Name: "opt", Domain: choices("adam", "sgd")}, {Name: "n", Domain: must(Uniform("1", "3", "", true))}}, unitLine...)
	for _, percent := range []int{0, 40, 100} {
		const seeds = 1000
		var switched, far float64
		for seed := range uint64(seeds) {
			history := members("21")
			history[1].Point = Point{"opt": "sgd", "n": "3", "x": "0"}
			point, err := PBT{2, 50, percent}.Suggest(Study{Space: space, Seed: seed, History: history})
			if err != nil {
				t.Fatal(err)
			}
			if x := number(point, "x"); x < leastNudge || x > mostNudge {
				far++
			}
			if point["opt"] != "sgd" {
				switched++
			}
			if percent == 0 && point["n"] != "2" {
				t.Fatalf("3 of 1 to 3 was nudged to %s", point["n"])
			}
		}
		// A fresh draw may land where a nudge would, or on the same choice.
		share := float64(percent) / 100
		if math.Abs(far/seeds-0.9*share) > 0.12*share || math.Abs(switched/seeds-0.5*share) > 0.12*share {
			t.Errorf("resampling %d%%: of %d, %v went far and %v switched", percent, seeds, far, switched)
		}
	}
}

func TestPBTStaysInAnySpaceAndNeverRunsOut(t *testing.T) {
	for seed := range uint64(240) {
		r, s := rand.New(rand.NewPCG(seed, 0)), scenarios[seed%uint64(len(scenarios))]
		m, sampler := newModel(r, true), PBT{2 + r.IntN(6), 1 + r.IntN(50), pick(r, 0, 25, 100)}
		study := Study{Space: m.space, Seed: seed}
		for len(study.History) < 40 {
			if s.foreign && r.IntN(4) == 0 {
				s.add(r, &study, pick(r, nil, Point{"unknown": "1"}, Point{"p0": "NaN"}))
			}
			point, err := s.suggest(r, sampler, study)
			if err = errors.Join(err, m.check(point)); err != nil {
				t.Fatalf("seed %d, %s: %v", seed, s.name, err)
			}
			if parent, ok := sampler.Parent(study); ok && study.History[parent].State != Succeeded {
				t.Fatalf("seed %d, %s: the parent is %+v", seed, s.name, study.History[parent])
			}
			s.add(r, &study, point)
		}
	}
}

func TestPBTIgnoresParallelism(t *testing.T) {
	search := func(parallel int) []string {
		return spell(unitLine, simulate(t, PBT{6, 34, 25}, Study{Space: unitLine, Seed: 3, Budget: 60}, parallel, func(p Point) Trial {
			if x := number(p, "x"); x < 0.8 {
				return succeeded(-x)
			}
			return Trial{State: Failed}
		}))
	}
	want := search(1)
	for _, parallel := range []int{4, 6, 20} {
		if got := search(parallel); len(got) != 60 || !slices.Equal(got, want) {
			t.Errorf("%d at once gave %v, want %v", parallel, got, want)
		}
	}
}
