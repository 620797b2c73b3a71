package search

import (
	"math"
	"slices"
)

// Points returns how many points a space has, constraints aside. It is infinite if a parameter is continuous.
func (s Space) Points() float64 {
	return s.pointsWhere(func(p Parameter) bool { return p.When == nil })
}

// pointsWhere counts the combinations of the chosen parameters, each with those that depend on it.
func (s Space) pointsWhere(chosen func(Parameter) bool) float64 {
	points := 1.0
	for _, p := range s {
		if chosen(p) {
			points *= s.pointsFrom(p)
		}
	}
	return points
}

func (s Space) pointsFrom(parent Parameter) float64 {
	if _, endless := parent.Domain.(continuous); endless {
		return math.Inf(1)
	}
	// Each dependent parameter is counted once, however many values it exists at, so that a chain stays cheap.
	branches := map[string]float64{}
	for _, child := range s {
		if child.When == nil || child.When.Parameter != parent.Name {
			continue
		}
		points := s.pointsFrom(child)
		for _, value := range slices.Compact(slices.Sorted(slices.Values(child.When.Values))) {
			branches[value] = max(1, branches[value]) * points
		}
	}
	points := float64(parent.Domain.size()) - float64(len(branches))
	for _, branch := range branches {
		points += branch
	}
	return points
}

// TrialsToTop returns how many trials it takes until one has had the whole resource.
func (h Hyperband) TrialsToTop(space Space) (int, error) {
	replay, err := h.newReplay(Study{Space: space})
	if err != nil {
		return 0, err
	}
	trials, places := 1, int(min(float64(replay.entrants(0)), replay.others.Points()))
	for range replay.resources[1:] {
		trials, places = trials+places, max(1, places/replay.factor)
	}
	return trials, nil
}
