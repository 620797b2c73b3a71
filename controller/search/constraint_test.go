package search

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"testing"
)

// digits has three parameters from 0 to n-1, which any sampler takes, and the sampler's resource.
func digits(c signatory, n int, holds func(a, b, c float64) bool) Study {
	var values []string
	for i := range n {
		values = append(values, strconv.Itoa(i))
	}
	domain := must(Discrete(values))
	if c.sampler == (Reinforce{}) {
		domain = Categorical(values)
	}
	study := Study{Space: Space{{Name: "a", Domain: domain}, {Name: "b", Domain: domain}, {Name: "c", Domain: domain}}, Seed: 1, Budget: 1000}
	if resource, ok := c.resource(); ok {
		study.Space = append(study.Space, resource)
	}
	study.Constraints = []Constraint{{[]string{"a", "b", "c"}, func(p Point) bool { return holds(number(p, "a"), number(p, "b"), number(p, "c")) }}}
	return study
}

func byA(point Point) Trial { return succeeded(number(point, "a")) }

func TestSamplersTryEveryLegalPointAndNoOther(t *testing.T) {
	for _, c := range samplers {
		// Ten of 8,000 points are legal.
		study := digits(c, 20, func(a, b, c float64) bool { return a+b+c == 54 })
		points := map[string]bool{}
		for _, trial := range simulate(t, c.sampler, study, 3, byA) {
			if points[trial.Point["a"]+"/"+trial.Point["b"]] = true; !study.Legal(trial.Point) {
				t.Errorf("%s tries %v", c.name, trial.Point)
			}
		}
		if len(points) != 10 {
			t.Errorf("%s tries %d of 10 points", c.name, len(points))
		}
	}
}

func TestWithoutALegalPointEverySamplerIsExhausted(t *testing.T) {
	for _, c := range append(slices.Clone(samplers), signatory{name: "pbt", sampler: PBT{PopulationSize: 2}}) {
		study := digits(c, 5, func(a, _, _ float64) bool { return a < 0 })
		if c.takesContinuous() && c.sampler != (Reinforce{}) {
			study.Space[2].Domain = must(Uniform("0", "1", "", false))
		}
		if point, err := c.sampler.Suggest(study); !errors.Is(err, ErrExhausted) {
			t.Errorf("%s: %v, %v", c.name, point, err)
		}
	}
}

func TestGridGoesOnInOrderPastManyIllegalPoints(t *testing.T) {
	study := digits(samplers[1], 40, func(a, b, c float64) bool { return a+b+c >= 116 })
	history := simulate(t, Grid{}, study, 1, byA)
	var got []string
	for _, trial := range history {
		got = append(got, trial.Point["a"]+trial.Point["b"]+trial.Point["c"])
	}
	if fmt.Sprint(got) != "[383939 393839 393938 393939]" {
		t.Error(got)
	}
}

func TestBreedersAndPromotionsKeepConstraints(t *testing.T) {
	study := digits(signatory{}, 20, func(a, b, _ float64) bool { return a == b })
	study.Budget = 40
	history := simulate(t, PBT{PopulationSize: 4, TruncationPercent: 50, ResamplePercent: 25}, study, 4, byA)

	study.Space = append(study.Space, Parameter{Name: "epochs", Domain: must(Uniform("1", "4", "", true))})
	study.Constraints = append(study.Constraints, Constraint{[]string{"a", "epochs"}, func(p Point) bool { return number(p, "a") >= 4*number(p, "epochs") }})
	history = append(history, simulate(t, Hyperband{Resource: "epochs", ReductionFactor: 2}, study, 4, byA)...)
	if i := slices.IndexFunc(history, func(trial Trial) bool { return !study.Legal(trial.Point) }); i >= 0 || len(history) != 80 {
		t.Errorf("trial %d of %d is illegal", i, len(history))
	}
}

func square() Space {
	return Space{{Name: "x", Domain: must(Uniform("0", "1", "", false))}, {Name: "y", Domain: must(Uniform("0", "1", "", false))}}
}

// meanBest is the best value among the trials that keep the rules on their metrics, over some seeds.
func meanBest(t *testing.T, sampler Sampler, study Study, outcome func(Point) Trial) (mean float64) {
	const seeds = 8
	for study.Seed = range uint64(seeds) {
		best := math.Inf(1)
		for _, trial := range simulate(t, sampler, study, 2, outcome) {
			if !study.Legal(trial.Point) {
				t.Fatalf("%T tries %v", sampler, trial.Point)
			} else if trial.violation() == 0 && !trial.Prior {
				best = min(best, trial.Values[0])
			}
		}
		mean += best / seeds
	}
	return mean
}

func TestLearnersLearnWithinOnePointInAThousand(t *testing.T) {
	study := Study{Space: square(), Budget: 30, Constraints: []Constraint{{[]string{"x", "y"}, func(p Point) bool { return math.Abs(number(p, "x")-number(p, "y")) < 0.0005 }}}}
	outcome := func(p Point) Trial { return succeeded(math.Pow(number(p, "x")-0.7, 2)) }
	chance := meanBest(t, Random{}, study, outcome)
	for _, sampler := range []Sampler{TPE{}, Bayesian{}, CMAES{}} {
		if best := meanBest(t, sampler, study, outcome); best > chance/2 {
			t.Errorf("%T finds %g, and chance %g", sampler, best, chance)
		}
	}
}

func TestLearnersSteerTowardsTrialsThatKeepARuleOnMetrics(t *testing.T) {
	// The value falls as the latency rises, and is 0 at best where the rule is kept.
	outcome := func(p Point) Trial {
		x, y := number(p, "x"), number(p, "y")
		return Trial{State: Succeeded, Values: []float64{0.3 - x + math.Abs(y-0.5)}, Excess: []float64{100*x - 30}}
	}
	study := Study{Space: square(), Budget: 40}
	chance := meanBest(t, Random{}, study, outcome)
	for _, sampler := range []Sampler{TPE{}, Bayesian{}, CMAES{}} {
		if best := meanBest(t, sampler, study, outcome); best > chance/2 {
			t.Errorf("%T finds %g, and chance %g", sampler, best, chance)
		}
	}
}

func TestLearnersLearnFromPriors(t *testing.T) {
	outcome := func(p Point) Trial { return succeeded(math.Hypot(number(p, "x")-0.2, number(p, "y")-0.9)) }
	priors := simulate(t, Sobol{}, Study{Space: square(), Seed: 99, Budget: 40}, 1, outcome)
	for i := range priors {
		priors[i].Prior = true
	}
	for _, sampler := range []Sampler{TPE{}, Bayesian{}, CMAES{}} {
		with := meanBest(t, sampler, Study{Space: square(), Budget: 45, History: slices.Clip(priors)}, outcome)
		if without := meanBest(t, sampler, Study{Space: square(), Budget: 5}, outcome); with > without/2 {
			t.Errorf("%T finds %g with priors, and %g without", sampler, with, without)
		}
	}
}
