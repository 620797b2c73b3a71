package search

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
)

func hyperbandStudy(resource, other Domain, budget int) Study {
	return Study{Space: Space{{Name: "epochs", Domain: resource}, {Name: "x", Domain: other}}, Seed: 5, Budget: budget}
}

// hyperbandRungs splits a history where the resource changes.
func hyperbandRungs(history []Trial) (rungs [][]Trial, schedule string) {
	for i, trial := range history {
		if i == 0 || trial.Point["epochs"] != history[i-1].Point["epochs"] {
			rungs = append(rungs, nil)
		}
		rungs[len(rungs)-1] = append(rungs[len(rungs)-1], trial)
	}
	for _, rung := range rungs {
		schedule += fmt.Sprintf(" %dx%s", len(rung), rung[0].Point["epochs"])
	}
	return rungs, schedule[1:]
}

func TestHyperbandSchedule(t *testing.T) {
	// The last two brackets end with 2 and 5 trials at 81, and then the first begins again.
	const want = "81x1 27x3 9x9 3x27 1x81 34x3 11x9 3x27 1x81 15x9 5x27 1x81 8x27 7x81 81x1 3x3"
	study := hyperbandStudy(must(Uniform("1", "81", "", true)), must(Uniform("0", "1", "", false)), 290)
	// The order of the configurations turns over from one rung to the next.
	loss := func(p Point) Trial {
		if epochs := p["epochs"]; epochs == "3" || epochs == "27" {
			return succeeded(-number(p, "x"))
		}
		return succeeded(number(p, "x"))
	}
	var sequence []string
	for _, parallel := range []int{1, 4, 100} {
		history := simulate(t, Hyperband{"epochs", 3}, study, parallel, loss)
		rungs, got := hyperbandRungs(history)
		if got != want {
			t.Fatalf("%d at once: got %s, want %s", parallel, got, want)
		}
		if sequence == nil {
			sequence = spell(study.Space, history)
		} else if !slices.Equal(spell(study.Space, history), sequence) {
			t.Errorf("%d at once gives other trials than 1 at once", parallel)
		}
		for _, i := range []int{1, 2, 3, 4, 6, 7, 8, 10, 11, 15} {
			best := slices.SortedFunc(slices.Values(rungs[i-1]), func(a, b Trial) int { return cmp.Compare(a.Values[0], b.Values[0]) })
			x := study.Space[1:]
			if got, want := spell(x, rungs[i]), spell(x, best[:len(rungs[i])]); !slices.Equal(got, want) {
				t.Errorf("%d at once: rung %d holds %v, want %v", parallel, i, got, want)
			}
		}
	}
}

func TestHyperbandWaitsOnlyToPromote(t *testing.T) {
	study, h := hyperbandStudy(must(Uniform("1", "9", "", true)), must(Uniform("0", "1", "", false)), 100), Hyperband{"epochs", 3}
	var batches []int
	for range 5 {
		before := len(study.History)
		for point, err := h.Suggest(study); err == nil; point, err = h.Suggest(study) {
			study.History = append(study.History, Trial{Point: point})
		}
		batches = append(batches, len(study.History)-before)
		for i := before; i < len(study.History); i++ {
			study.History[i].State, study.History[i].Values = Succeeded, []float64{1}
		}
	}
	if want := []int{9, 3, 1 + 5, 1 + 3 + 9, 3}; !slices.Equal(batches, want) {
		t.Errorf("got batches of %v, want %v", batches, want)
	}
}

func TestHyperbandPromotesOnlySuccess(t *testing.T) {
	for _, state := range []State{Failed, Abandoned, Pruned} {
		for successes, want := range map[int]string{0: "9x1 5x3 3x9", 2: "9x1 7x3 3x9"} {
			study, h := hyperbandStudy(must(Uniform("1", "9", "", true)), must(Uniform("0", "1", "", false)), 17+successes), Hyperband{"epochs", 3}
			ended := 0
			history := simulate(t, h, study, 1, func(Point) Trial {
				if ended++; ended <= successes {
					return succeeded(1)
				}
				return Trial{State: state, Values: []float64{0}}
			})
			x := spell(study.Space[1:], history)
			if _, got := hyperbandRungs(history); got != want || !slices.Equal(x[:successes], x[9:9+successes]) {
				t.Errorf("state %d: got %s with %v, want %s with the first %d rerun", state, got, x, want, successes)
			}
			if slices.Sort(x); len(slices.Compact(x)) != 17 {
				t.Errorf("state %d: a trial without a result was rerun", state)
			}
		}
	}
}

func TestHyperbandEndsInASmallSpace(t *testing.T) {
	study := hyperbandStudy(must(Uniform("1", "9", "", true)), must(Uniform("1", "4", "", true)), 100)
	history := simulate(t, Hyperband{"epochs", 3}, study, 3, func(p Point) Trial { return succeeded(number(p, "x")) })
	if _, got := hyperbandRungs(history); got != "4x1 1x3 1x9 3x3 3x9" {
		t.Errorf("got %s: %v", got, spell(study.Space, history))
	}
}

func TestHyperbandIgnoresStartingPoints(t *testing.T) {
	study := hyperbandStudy(must(Uniform("1", "9", "", true)), must(Uniform("0", "1", "", false)), 20)
	loss := func(p Point) Trial { return succeeded(number(p, "x")) }
	plain := simulate(t, Hyperband{"epochs", 3}, study, 2, loss)
	// One is a point that the first rung wants anyway, spelt another way. The other never ends.
	shared := plain[0]
	shared.Point = maps.Clone(shared.Point)
	shared.Point["epochs"] = "1.0"
	study.History, study.Budget = []Trial{shared, {Point: Point{"epochs": "1", "x": "0"}}}, 21
	got := simulate(t, Hyperband{"epochs", 3}, study, 2, loss)
	if got, want := spell(study.Space, got[2:]), spell(study.Space, plain[1:]); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestHyperbandLadder(t *testing.T) {
	for _, tt := range []struct {
		domain Domain
		factor int
		want   string
	}{
		{must(Uniform("1", "243", "", true)), 3, "[1 3 9 27 81 243] [243 98 41 18 9 6]"},
		{must(Uniform("1", "242", "", true)), 3, "[3 9 27 81 242] [81 34 15 8 5]"},
		{must(LogUniform("1", "1000", true)), 10, "[1 10 100 1000] [1000 134 20 4]"},
		{must(Uniform("0.1", "0.9", "", false)), 3, "[0.1 0.3 0.9] [9 5 3]"},
		{must(LogUniform("0.1", "1", false)), 3, "[0.111111 0.333333 1.0] [9 5 3]"},
		{must(Uniform("10", "105", "10", true)), 3, "[10 30 100] [9 5 3]"},
		{must(Uniform("1", "81", "40", true)), 3, "[1 41 81] [9 5 3]"},
		{must(Uniform("5", "10", "", true)), 3, "[10] [1]"},
		{must(LogUniform("1e-300", "1e300", false)), 100, "[1.0e+294 1.0e+296 1.0e+298 1.0e+300] [1000000 13334 200 4]"},
	} {
		schedule := newHyperbandSchedule(tt.domain, tt.factor)
		var entrants []int
		for lowest := range schedule.resources {
			entrants = append(entrants, schedule.entrants(lowest))
		}
		if got := fmt.Sprint(schedule.resources, entrants); got != tt.want {
			t.Errorf("got %s, want %s", got, tt.want)
		}
	}
}

func TestHyperbandRefusals(t *testing.T) {
	space := Space{
		{Name: "kind", Domain: choices("1", "2")},
		{Name: "rare", Domain: must(Uniform("1", "9", "", true)), When: &Condition{"kind", []string{"1"}}},
		{Name: "zero", Domain: must(Uniform("0", "9", "", true))},
	}
	for want, h := range map[string]Hyperband{
		"below 2": {"zero", 1}, "epochs is not a parameter": {"epochs", 3}, "rare is conditional": {"rare", 3},
		"kind is not a range": {"kind", 3}, "zero is not a range": {"zero", 3},
	} {
		if _, err := h.Suggest(Study{Space: space}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got error %v, want %q", err, want)
		}
	}
}
