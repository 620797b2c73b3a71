package search

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// signatory is a sampler under contract.
type signatory struct {
	name    string
	sampler Sampler
	// spaces is how many random spaces it searches: fewer if it is slow.
	spaces uint64
}

// samplers lists every sampler but the breeders. Each must keep the contract on every kind of space that it accepts.
var samplers = []signatory{
	{"random", Random{}, 120},
	{"grid", Grid{}, 120},
	{"sobol", Sobol{}, 60},
	{"tpe", TPE{}, 60},
	{"bayesian", Bayesian{}, 24},
	{"cmaes", CMAES{}, 100},
	{"cmaes in pairs", CMAES{PopulationSize: 2}, 60},
	{"hyperband", Hyperband{Resource: "epochs", ReductionFactor: 2}, 60},
	{"reinforce", Reinforce{}, 120},
}

func (c signatory) takesContinuous() bool { return c.sampler != Grid{} }

// adapt turns every parameter into a categorical one for a sampler that takes no other.
func (c signatory) adapt(m model) {
	for i, p := range m.space {
		if _, ok := p.Domain.(categorical); !ok && c.sampler == (Reinforce{}) {
			list := []string{"conv", "pool", "skip", ""}[:min(4, p.Domain.size())]
			m.space[i].Domain, m.rules[i] = Categorical(list), rule{size: float64(len(list)), list: list}
		}
	}
}

// resource is the parameter that the sampler needs beside those that it searches, if any.
func (c signatory) resource() (Parameter, bool) {
	h, ok := c.sampler.(Hyperband)
	return Parameter{Name: h.Resource, Domain: must(Uniform("1", "4", "", true))}, ok
}

// scenario says how trials end.
type scenario struct {
	name       string
	states     []State
	objectives int
	value      func(*rand.Rand) float64
	foreign    bool
}

var (
	everyState = []State{Running, Succeeded, Succeeded, Succeeded, Failed, Pruned, Abandoned}
	scenarios  = []scenario{
		{"all failed", []State{Failed}, 1, nil, false},
		{"constant", []State{Succeeded}, 1, func(*rand.Rand) float64 { return 1 }, false},
		{"huge", []State{Succeeded}, 1, func(r *rand.Rand) float64 { return (2*r.Float64() - 1) * math.MaxFloat64 }, false},
		{"never finished", []State{Running}, 1, nil, false},
		{"every state, and foreign points", everyState, 1, (*rand.Rand).NormFloat64, true},
		{"three objectives", everyState, 3, (*rand.Rand).NormFloat64, false},
	}
)

// settle gives trial i a state, and what goes with it.
func (s scenario) settle(r *rand.Rand, history []Trial, i int, state State) {
	trial := &history[i]
	for _, other := range history {
		if state != Running && other.State != Running {
			trial.CompletionIndex++
		}
	}
	if trial.State = state; s.value == nil {
		return
	}
	if state == Succeeded || state == Pruned && r.IntN(4) > 0 {
		for range s.objectives {
			trial.Values = append(trial.Values, s.value(r))
		}
	}
	for range r.IntN(4) {
		trial.Rungs = append(trial.Rungs, pick(r, s.value(r), s.value(r), math.NaN()))
	}
}

func (s scenario) add(r *rand.Rand, study *Study, point Point) {
	study.History = append(study.History, Trial{Point: point})
	s.settle(r, study.History, len(study.History)-1, pick(r, s.states...))
}

// suggest asks for a point, and ends running trials for as long as the sampler waits for them.
func (s scenario) suggest(r *rand.Rand, sampler Sampler, study Study) (Point, error) {
	for {
		point, err := sampler.Suggest(study)
		running := slices.IndexFunc(study.History, func(t Trial) bool { return t.State == Running })
		if !errors.Is(err, ErrWait) || running < 0 {
			return point, err
		}
		s.settle(r, study.History, running, pick(r, Failed, Abandoned))
	}
}

func TestContract(t *testing.T) {
	for _, c := range samplers {
		t.Run(c.name, func(t *testing.T) {
			var ended uint64
			for seed := range c.spaces {
				s := scenarios[seed%uint64(len(scenarios))]
				exhausted, err := c.keepsContract(seed, s)
				if err != nil {
					t.Fatalf("seed %d, %s: %v", seed, s.name, err)
				}
				if exhausted {
					ended++
				}
			}
			if ended == 0 || ended == c.spaces {
				t.Errorf("%d of %d spaces ran out, want some of each kind", ended, c.spaces)
			}
		})
	}
}

// keepsContract searches one random space.
func (c signatory) keepsContract(seed uint64, s scenario) (exhausted bool, err error) {
	const budget = 40
	r := rand.New(rand.NewPCG(seed, 0))
	m := newModel(r, c.takesContinuous())
	c.adapt(m)
	// Where there is a resource, the search ends when every point has had all of it.
	left := m.count(Point{}, 0)
	resource, hasResource := c.resource()
	if hasResource {
		m.space, m.rules = append(m.space, resource), append(m.rules, rule{low: "1", high: "4", step: "1", integer: true})
	}
	study, seen := Study{Space: m.space, Seed: seed, Budget: budget}, map[string]bool{}
	for len(study.History) < budget {
		if s.foreign && r.IntN(4) == 0 {
			s.add(r, &study, pick(r, nil, Point{"unknown": "1"}, Point{"p0": "NaN"}, Point{"p0": "1e999", "p1": "1"}))
		}
		point, err := s.suggest(r, c.sampler, study)
		if full := left == 0; full != errors.Is(err, ErrExhausted) || !hasResource && full != study.Exhausted() {
			return false, fmt.Errorf("with %v points left, Exhausted = %t and err = %w", left, study.Exhausted(), err)
		} else if full {
			return true, nil
		}
		if err = errors.Join(err, m.check(point)); err != nil {
			return false, err
		}
		before := fmt.Sprint(study.History)
		if again, _ := c.sampler.Suggest(study); !maps.Equal(point, again) {
			return false, fmt.Errorf("the same study gave %v, then %v", point, again)
		}
		if fmt.Sprint(study.History) != before {
			return false, errors.New("the sampler changed the history")
		}
		if seen[fmt.Sprint(point)] {
			return false, fmt.Errorf("%v is a repeat", point)
		}
		seen[fmt.Sprint(point)] = true
		if !hasResource || point[resource.Name] == "4" {
			left--
		}
		s.add(r, &study, point)
	}
	return false, nil
}

func TestContractOnTheLargestSpace(t *testing.T) {
	for _, c := range samplers {
		t.Run(c.name, func(t *testing.T) {
			r, s := rand.New(rand.NewPCG(1, 0)), scenarios[4]
			var m model
			for i := range 100 {
				domain, ru := finiteDomain(r)
				if c.takesContinuous() && i%2 == 0 {
					domain, ru = continuousDomain(r)
				}
				m.space, m.rules = append(m.space, Parameter{Name: fmt.Sprint("p", i), Domain: domain}), append(m.rules, ru)
			}
			c.adapt(m)
			if resource, ok := c.resource(); ok {
				m.space[0], m.rules[0] = resource, rule{low: "1", high: "4", step: "1", integer: true}
			}
			study := Study{Space: m.space, Budget: 100}
			for _, trial := range run(t, Random{}, study, 60).History {
				s.add(r, &study, trial.Point)
			}
			point, err := c.sampler.Suggest(study)
			if err = errors.Join(err, m.check(point)); err != nil {
				t.Error(err)
			}
		})
	}
}

func TestContractOnUnusableSpaces(t *testing.T) {
	one := choices("x")
	for want, space := range map[string]Space{
		"a has no values":          {{"a", choices(), nil}},
		"b has no values":          {{"b", nil, nil}},
		"a is declared twice":      {{"a", one, nil}, {"a", one, nil}},
		"not an earlier parameter": {{"a", one, &Condition{Parameter: "b"}}, {"b", one, nil}},
	} {
		for _, c := range samplers {
			if _, err := c.sampler.Suggest(Study{Space: space}); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%s: got error %v, want %q", c.name, err, want)
			}
		}
	}
}
