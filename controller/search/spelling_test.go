package search

import (
	"maps"
	"slices"
	"strings"
	"testing"
)

// spellingSpace has values that were once printed as 0, 1, 1e-30 and 2e+20.
func spellingSpace(continuous bool) Space {
	space := Space{
		{Name: "dropout", Domain: must(Uniform("0", "1", "0.5", false))},
		{Name: "epsilon", Domain: must(Uniform("1e-30", "2e-30", "1e-30", false))},
	}
	if continuous {
		space = append(space, Parameter{Name: "scale", Domain: must(LogUniform("1e5", "1e9", false))})
	}
	return space
}

// Each stored history is what the first release made of this study. However much of it a job holds, the search goes on
// with the same numbers and ends at the same place.
func TestAHistoryInTheOldSpellingGoesOn(t *testing.T) {
	withEpochs := func(least, most string) Space {
		return append(spellingSpace(false), Parameter{Name: "epochs", Domain: must(Uniform(least, most, "", false))})
	}
	for name, c := range map[string]struct {
		sampler      Sampler
		space        Space
		stored, want string
	}{
		"grid, to its end": {
			Grid{}, spellingSpace(false),
			"0/1e-30 0/2e-30 0.5/1e-30 0.5/2e-30 1/1e-30 1/2e-30",
			"0.0/1.0e-30 0.0/2.0e-30 0.5/1.0e-30 0.5/2.0e-30 1.0/1.0e-30 1.0/2.0e-30",
		},
		"random, to its end": {
			Random{}, spellingSpace(false),
			"1/2e-30 0.5/1e-30 1/1e-30 0/2e-30 0/1e-30 0.5/2e-30",
			"1.0/2.0e-30 0.5/1.0e-30 1.0/1.0e-30 0.0/2.0e-30 0.0/1.0e-30 0.5/2.0e-30",
		},
		"random": {
			Random{}, spellingSpace(true),
			"1/2e-30/449030000 0.5/1e-30/39859000 0.5/1e-30/395655000 0/2e-30/314553 0/1e-30/176399000 1/2e-30/59050900 0/2e-30/473858",
			"1.0/2.0e-30/449030000.0 0.5/1.0e-30/39859000.0 0.5/1.0e-30/395655000.0 0.0/2.0e-30/314553.0 0.0/1.0e-30/176399000.0 " +
				"1.0/2.0e-30/59050900.0 0.0/2.0e-30/473858.0",
		},
		"sobol": {
			Sobol{}, spellingSpace(true),
			"0/1e-30/1369980 0.5/2e-30/194170000 0/2e-30/36235700 1/1e-30/109890 0/2e-30/788503 0.5/1e-30/31592000 0.5/1e-30/938314000",
			"0.0/1.0e-30/1369980.0 0.5/2.0e-30/194170000.0 0.0/2.0e-30/36235700.0 1.0/1.0e-30/109890.0 0.0/2.0e-30/788503.0 " +
				"0.5/1.0e-30/31592000.0 0.5/1.0e-30/938314000.0",
		},
		"pbt, whose survivors are respelled": {
			PBT{PopulationSize: 2, TruncationPercent: 50}, spellingSpace(true),
			"1/2e-30/449030000 0.5/1e-30/39859000 1/2e-30/10806700 0.5/1e-30/39859000 1/2e-30/114575000 0.5/1e-30/39859000 1/2e-30/19434000",
			"1.0/2.0e-30/449030000.0 0.5/1.0e-30/39859000.0 1.0/2.0e-30/10806700.0 0.5/1.0e-30/39859000.0 1.0/2.0e-30/114575000.0 " +
				"0.5/1.0e-30/39859000.0 1.0/2.0e-30/19434000.0",
		},
		"hyperband": {
			Hyperband{"epochs", 2}, withEpochs("0.5", "1"),
			"0/1e-30/0.5 0.5/2e-30/0.5 0/1e-30/1 0/2e-30/1 1/1e-30/1 0.5/1e-30/0.5 1/2e-30/0.5",
			"0.0/1.0e-30/0.5 0.5/2.0e-30/0.5 0.0/1.0e-30/1.0 0.0/2.0e-30/1.0 1.0/1.0e-30/1.0 0.5/1.0e-30/0.5 1.0/2.0e-30/0.5",
		},
		"hyperband, whose whole rungs stay integers": {
			Hyperband{"epochs", 2}, withEpochs("1", "2"),
			"0/1e-30/1 0.5/2e-30/1 0/1e-30/2 0/2e-30/2 1/1e-30/2 0.5/1e-30/1 1/2e-30/1",
			"0.0/1.0e-30/1 0.5/2.0e-30/1 0.0/1.0e-30/2 0.0/2.0e-30/2 1.0/1.0e-30/2 0.5/1.0e-30/1 1.0/2.0e-30/1",
		},
	} {
		outcome := func(p Point) Trial { return succeeded(number(p, "dropout")) }
		study := Study{Space: c.space, Seed: 7, Budget: 7}
		for i, values := range strings.Fields(c.stored) {
			got := spell(c.space, simulate(t, c.sampler, study, 1, outcome)[i:])
			if want := strings.Fields(c.want)[i:]; !slices.Equal(got, want) {
				t.Errorf("%s, after %d stored trials: got %v, want %v", name, i, got, want)
			}
			point := Point{}
			for d, value := range strings.Split(values, "/") {
				point[c.space[d].Name] = value
			}
			trial := outcome(point)
			trial.Point, trial.CompletionIndex = point, i
			study.History = append(study.History, trial)
		}
		if got, want := study.Exhausted(), len(study.History) < study.Budget; got != want {
			t.Errorf("%s: Exhausted = %t, want %t", name, got, want)
		}
	}
}

func TestRespell(t *testing.T) {
	anyFloat := must(Uniform("-1e30", "1e30", "", false))
	for _, c := range []struct {
		domain        Domain
		written, want string
	}{
		{anyFloat, "1", "1.0"},
		{anyFloat, "-0", "0.0"},
		{anyFloat, "+.5", "0.5"},
		{anyFloat, "3e-4", "0.0003"},
		{anyFloat, "1E-5", "1.0e-05"},
		{anyFloat, "100000000000000000000000", "1.0e+23"},
		{anyFloat, "-1.2345678901234568e-300", "-1.2345678901234568e-300"},
		{must(Uniform("0", "2", "0.5", false)), "1", "1.0"},
		{must(Uniform("16", "64", "16", false)), "32.0", "32"},
		{must(Uniform("1", "99", "", true)), "1e1", "10"},
		{must(Discrete([]string{"0", "1e-5"})), "0.00001", "1e-5"},
		{choices("1", "1.0"), "1", "1"},
	} {
		space := Space{{Name: "x", Domain: c.domain}, {Name: "inactive", Domain: anyFloat}}
		if got := space.Respell(Point{"x": c.written}); !maps.Equal(got, Point{"x": c.want}) {
			t.Errorf("%s became %v, want %s", c.written, got, c.want)
		}
	}
}
