package search

import (
	"math"
	"slices"
)

// The unit cube has one axis for each parameter, scaled so that a uniform coordinate gives the distribution that the
// user asked for. A finite domain's values are cells on its axis. NaN stands for a parameter that is not active.

// encode returns the middle of each value's cell, and false for a point that is not in the space.
func (s Space) encode(p Point) (u []float64, ok bool) {
	u = make([]float64, len(s))
	for axis, parameter := range s {
		if !s.activeAt(u, axis) {
			u[axis] = math.NaN()
			continue
		}
		value, ok := p[parameter.Name]
		if !ok {
			return nil, false
		}
		i, ok := parameter.Domain.index(value)
		if !ok {
			return nil, false
		}
		u[axis], _ = parameter.Domain.cell(i)
	}
	return u, true
}

// snap moves u to the coordinates of the point that it stands for, but for the rounding of a continuous value's digits.
func (s Space) snap(u []float64) {
	for axis, p := range s {
		if !s.activeAt(u, axis) {
			u[axis] = math.NaN()
			continue
		}
		u[axis] = clampUnit(u[axis])
		if _, ok := p.Domain.(continuous); !ok {
			u[axis], _ = p.Domain.cell(p.Domain.quantile(u[axis]))
		}
	}
}

// activeAt reports whether an axis is active, given snapped coordinates on the axes before it.
func (s Space) activeAt(u []float64, axis int) bool {
	when := s[axis].When
	if when == nil {
		return true
	}
	for parent := range axis {
		if p := &s[parent]; p.Name == when.Parameter {
			return !math.IsNaN(u[parent]) && slices.Contains(when.Values, p.Domain.value(p.Domain.quantile(u[parent])))
		}
	}
	return false
}

// choices returns the number n of an axis's unordered choices, or 0 if it is ordered. Choice k has the cell [k/n, (k+1)/n).
func (s Space) choices(axis int) int {
	c, _ := s[axis].Domain.(categorical)
	return len(c.values)
}

// cellWidth returns the width of the cell that holds u, which is 0 on a continuous axis.
func (s Space) cellWidth(axis int, u float64) float64 {
	domain := s[axis].Domain
	if _, ok := domain.(continuous); ok {
		return 0
	}
	_, width := domain.cell(domain.quantile(clampUnit(u)))
	return width
}

// decode returns the position that u stands for.
func (s Space) decode(u []float64) position {
	at := make(position, len(s))
	for axis, p := range s {
		at[axis] = p.Domain.quantile(clampUnit(u[axis]))
	}
	return at
}

// firstUntried returns the first candidate that is new and legal, else such a point near the first, else ErrExhausted.
func (s Study) firstUntried(candidates ...[]float64) (Point, error) {
	if len(candidates) == 0 {
		return Random{}.Suggest(s)
	}
	history := newTried(s.History)
	for _, u := range candidates {
		if point, ok := s.openAt(s.Space.decode(u), history); ok {
			return point, nil
		}
	}
	// Ever longer steps find a neighbour along any axis, and one that differs by more than its last digit.
	source := newStream(scatter(s.Seed), len(s.History))
	u, radius := make([]float64, len(s.Space)), 0.002
	for range maxDraws {
		for axis, from := range candidates[0] {
			u[axis] = clampUnit(from) + radius*source.normal()
		}
		if point, ok := s.openAt(s.Space.decode(u), history); ok {
			return point, nil
		}
		radius *= 1.1
	}
	return s.lastResort(s.Space.decode(candidates[0]), history)
}

// lastResort returns any new and legal point. Under constraints the next may be far away, where draws find it sooner than a walk.
func (s Study) lastResort(near position, history *tried) (Point, error) {
	if len(s.Constraints) > 0 {
		return Random{}.Suggest(s)
	}
	return s.openNear(near, history)
}

// clampUnit brings a coordinate into [0, 1]. NaN goes to the middle.
func clampUnit(u float64) float64 {
	if math.IsNaN(u) {
		return 0.5
	}
	return min(max(u, 0), 1)
}

func evenCell(i, count uint64) (middle, width float64) {
	return (float64(i) + 0.5) / float64(count), 1 / float64(count)
}
