package search

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

const (
	policyRate = 1.0
	// entropyWeight pulls the odds back towards even, so that no choice is ruled out for good.
	entropyWeight = 0.02
	// baselineTrials is how many of the latest results a new one is measured against.
	baselineTrials = 20
)

// Reinforce keeps a softmax policy for each parameter, all categorical, and follows the policy gradient (Williams, 1992).
// A result counts only by its rank among those just before it, so the objective's scale and outliers play no part.
type Reinforce struct{}

// Suggest replays the results in the order in which they came, and draws from the policy until the point is new.
func (Reinforce) Suggest(study Study) (Point, error) {
	if err := study.Space.validate(); err != nil {
		return nil, err
	}
	policies := make([]policy, len(study.Space))
	for axis, p := range study.Space {
		if study.Space.choices(axis) == 0 {
			return nil, fmt.Errorf("parameter %s is not categorical", p.Name)
		}
		policies[axis] = newPolicy(study.Space.choices(axis))
	}
	learnPolicies(policies, study)

	source, history := newStream(study.Seed, len(study.History)), newTried(study.History)
	at := make(position, len(policies))
	for range study.draws(maxDraws) {
		for axis, p := range policies {
			at[axis] = p.draw(source.unit())
		}
		if point, ok := study.openAt(at, history); ok {
			return point, nil
		}
	}
	return study.firstUntried(study.Space.middleOf(at))
}

func (s Space) middleOf(at position) []float64 {
	u := make([]float64, len(s))
	for axis, p := range s {
		u[axis], _ = p.Domain.cell(at[axis])
	}
	return u
}

func learnPolicies(policies []policy, study Study) {
	order := study.ranked()
	slices.SortFunc(order, func(i, j int) int {
		return cmp.Or(cmp.Compare(study.History[i].CompletionIndex, study.History[j].CompletionIndex), i-j)
	})
	for n, i := range order {
		trial := &study.History[i]
		u, ok := study.Space.encode(trial.Point)
		if !ok {
			continue
		}
		// The advantage runs from -1 to 1, and is 0 at the median. The trial is one of its own rivals, which damps the first steps.
		rivals, advantage := order[max(0, n-baselineTrials):n+1], 0.0
		for _, rival := range rivals {
			advantage += float64(compareTrials(&study.History[rival], trial)) / float64(len(rivals))
		}
		for axis, choice := range study.Space.decode(u) {
			if !math.IsNaN(u[axis]) {
				policies[axis].learn(choice, advantage)
			}
		}
	}
}

// policy holds the logarithm of each choice's probability.
type policy []float64

func newPolicy(choices int) policy {
	p := make(policy, choices)
	p.normalize()
	return p
}

func (p policy) normalize() { floats.AddConst(-floats.LogSumExp(p), p) }

// learn takes one step up the gradient of advantage × log p(choice) + entropyWeight × entropy.
func (p policy) learn(choice uint64, advantage float64) {
	var entropy float64
	for _, logOdds := range p {
		entropy -= math.Exp(logOdds) * logOdds
	}
	for k, logOdds := range p {
		p[k] -= policyRate * math.Exp(logOdds) * (advantage + entropyWeight*(logOdds+entropy))
	}
	p[choice] += policyRate * advantage
	p.normalize()
}

// draw maps u in [0, 1) to a choice.
func (p policy) draw(u float64) uint64 {
	for k, logOdds := range p {
		if u -= math.Exp(logOdds); u < 0 {
			return uint64(k)
		}
	}
	return uint64(len(p) - 1)
}
