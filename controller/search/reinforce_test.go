package search

import (
	"math"
	"slices"
	"strings"
	"testing"
)

var layers = repeated(10, choices("a", "b", "c", "d"))

func countOf(choice string, trials ...Trial) float64 {
	return float64(strings.Count(strings.Join(spell(layers, trials), ""), choice))
}

func TestReinforceLearnsFromResultsAndFailures(t *testing.T) {
	late := simulate(t, Reinforce{}, Study{Space: layers, Seed: 1, Budget: 200}, 4, func(p Point) Trial {
		if p["p0"] == "a" {
			return Trial{State: Failed}
		}
		return succeeded(-countOf("a", Trial{Point: p}))
	})[150:]
	failed := slices.DeleteFunc(slices.Clone(late), func(t Trial) bool { return t.State != Failed })
	// Random search has 2.5 and 12.5.
	if mean := countOf("a", late...) / 50; mean < 6 || len(failed) > 5 {
		t.Errorf("the last 50 trials have a mean of %v good choices and %d failures, want 6 or more and 5 or fewer", mean, len(failed))
	}
}

func TestReinforceIgnoresScale(t *testing.T) {
	search := func(scale func(float64) float64) []string {
		return spell(layers, simulate(t, Reinforce{}, Study{Space: layers, Budget: 60}, 3, func(p Point) Trial {
			return succeeded(scale(countOf("a", Trial{Point: p})))
		}))
	}
	if got, want := search(func(x float64) float64 { return math.Exp(50*x) - 7 }), search(math.Abs); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestReinforceLearnsInCompletionOrderAndOnlyWhereActive(t *testing.T) {
	space := Space{{Name: "opt", Domain: choices("adam", "sgd")}, {"m", choices("0", "0.9"), &Condition{"opt", []string{"sgd"}}}}
	history := []Trial{
		{Point: Point{"opt": "adam"}, State: Succeeded, Values: []float64{1}, CompletionIndex: 1},
		{Point: Point{"opt": "sgd", "m": "0"}, State: Succeeded, Values: []float64{2}},
		{Point: Point{"opt": "sgd", "m": "0.9"}, State: Abandoned, CompletionIndex: 2},
	}
	policies := []policy{newPolicy(2), newPolicy(2)}
	learnPolicies(policies, Study{Space: space, History: history})
	// The first to finish has no baseline, so the only lesson comes from a trial without m.
	if opt, m := policies[0], policies[1]; opt[0] <= opt[1] || m[0] != m[1] {
		t.Errorf("got %v, want adam ahead and m even", policies)
	}
}

func TestEntropyEvensTheOdds(t *testing.T) {
	p := policy{math.Log(0.9), math.Log(0.1)}
	if p.learn(0, 0); math.Exp(p[1]) < 0.1001 {
		t.Errorf("the rarer choice has %v, want more than before", math.Exp(p[1]))
	}
}

func TestReinforceRefusesNumbers(t *testing.T) {
	if _, err := (Reinforce{}).Suggest(Study{Space: unitLine}); err == nil || err.Error() != "parameter x is not categorical" {
		t.Errorf("got error %v", err)
	}
}
