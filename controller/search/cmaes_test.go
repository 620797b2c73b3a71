package search

import (
	"fmt"
	"math"
	"slices"
	"testing"
)

func TestCMAESConverges(t *testing.T) {
	unit := must(Uniform("0", "1", "", false))
	for _, tt := range []struct {
		name   string
		space  Space
		budget int
		loss   func(Point) Trial
		want   float64
	}{
		{"narrow slanted valley", repeated(2, unit), 250, func(p Point) Trial {
			x, y := number(p, "p0")-0.2, number(p, "p1")-0.3
			return succeeded(1000*(x-y)*(x-y) + (x+y)*(x+y))
		}, 1e-4},
		{"corner", repeated(3, unit), 200, func(p Point) Trial {
			return succeeded(number(p, "p0") + number(p, "p1") + 1 - number(p, "p2"))
		}, 5e-3},
		{"failures around the start", repeated(2, unit), 150, func(p Point) Trial {
			if number(p, "p0") > 0.3 {
				return Trial{State: Failed}
			}
			return succeeded(math.Hypot(number(p, "p0")-0.2, number(p, "p1")-0.7))
		}, 2e-3},
		{"mixed and conditional", Space{
			{Name: "opt", Domain: choices("a", "b", "c")},
			{Name: "m", Domain: unit, When: &Condition{"opt", []string{"c"}}},
			{Name: "n", Domain: must(Uniform("1", "8", "", true))},
			{Name: "x", Domain: unit},
		}, 250, func(p Point) Trial {
			loss := math.Pow(number(p, "n")-7, 2)/50 + math.Pow(number(p, "x")-0.3, 2)
			if p["opt"] != "c" {
				return succeeded(loss + 0.3)
			}
			return succeeded(loss + math.Pow(number(p, "m")-0.8, 2))
		}, 2e-4},
	} {
		for _, parallel := range []int{1, 8} {
			var bests []float64
			for seed := range uint64(3) {
				study := Study{Space: tt.space, Seed: seed, Budget: tt.budget}
				study.History = simulate(t, CMAES{}, study, parallel, tt.loss)
				bests = append(bests, study.History[study.ranked()[0]].Values[0])
			}
			if slices.Sort(bests); bests[1] > tt.want {
				t.Errorf("%s, %d at once: got %v, want a median below %v", tt.name, parallel, bests, tt.want)
			}
		}
	}
}

func TestCMAESKeepsTryingNeighbours(t *testing.T) {
	space := Space{
		{Name: "n", Domain: must(Uniform("1", "9", "", true))},
		{Name: "opt", Domain: choices("a", "b")},
		{Name: "x", Domain: must(Uniform("0", "1", "", false))},
	}
	history := simulate(t, CMAES{}, Study{Space: space, Budget: 200}, 1, func(p Point) Trial {
		return succeeded(math.Abs(number(p, "n")-3) + math.Abs(number(p, "x")-0.3) + float64(p["opt"][0]))
	})
	for name, best := range map[string]string{"n": "3", "opt": "a"} {
		others := len(slices.DeleteFunc(slices.Clone(history[100:]), func(t Trial) bool { return t.Point[name] == best }))
		if others < 2 || others > 30 {
			t.Errorf("%d of the last 100 trials tried another %s than the best, want a few", others, name)
		}
	}
}

func TestCMAESRestarts(t *testing.T) {
	history := simulate(t, CMAES{}, Study{Space: repeated(1, must(Uniform("0", "1", "", false))), Budget: 300}, 1,
		func(p Point) Trial { return succeeded(math.Abs(number(p, "p0") - 0.3)) })
	// Ten trials in a row within a hair of the optimum, and later one far from it.
	for i := range len(history) - 10 {
		if !slices.ContainsFunc(history[i:i+10], func(t Trial) bool { return t.Values[0] > 1e-3 }) &&
			slices.ContainsFunc(history[i:], func(t Trial) bool { return t.Values[0] > 0.1 }) {
			return
		}
	}
	t.Error("the search did not converge and then start again")
}

func TestCMAESFollowsTheOrderOfFinishing(t *testing.T) {
	study := Study{Space: repeated(3, must(Uniform("0", "1", "", false))), Budget: 30}
	study.History = simulate(t, CMAES{}, study, 4, func(p Point) Trial { return succeeded(number(p, "p0")) })
	next := func() string { return fmt.Sprint(CMAES{}.Suggest(study)) }
	want := next()
	if slices.Reverse(study.History); next() != want {
		t.Errorf("the order of starting changed the next point from %s to %s", want, next())
	}
	for i := range study.History {
		study.History[i].CompletionIndex *= -1
	}
	if next() == want {
		t.Error("the order of finishing did not change the next point")
	}
}
