package search

import "slices"

// legalDraws is how often to draw for a legal point. It all but surely finds one in 1,000, and most often one in 20,000.
const legalDraws = 30_000

// Constraint is a rule over some parameters. It holds at any point that lacks one of them.
type Constraint struct {
	Parameters []string
	// Holds is asked only about points that have all of Parameters.
	Holds func(Point) bool
}

// BrokenAt reports whether the rule excludes a point.
func (c Constraint) BrokenAt(point Point) bool {
	return !slices.ContainsFunc(c.Parameters, func(name string) bool { _, has := point[name]; return !has }) && !c.Holds(point)
}

// Legal reports whether a point keeps every constraint.
func (s Study) Legal(point Point) bool {
	return !slices.ContainsFunc(s.Constraints, func(c Constraint) bool { return c.BrokenAt(point) })
}

// legalAt is Legal for a place in the unit cube.
func (s Study) legalAt(u []float64) bool {
	if len(s.Constraints) == 0 {
		return true
	}
	point, _ := s.Space.untriedAt(s.Space.decode(u), nil)
	return s.Legal(point)
}

// openAt returns the point at a position, and whether it is both new and legal.
func (s Study) openAt(at position, t *tried) (Point, bool) {
	point, untried := s.Space.untriedAt(at, t)
	return point, untried && s.Legal(point)
}

// draws is how often a sampler may draw, if it takes so many draws without constraints.
func (s Study) draws(usual int) int {
	if len(s.Constraints) == 0 {
		return usual
	}
	return usual + legalDraws
}

// legalCandidates draws places in the unit cube until so many are legal. Where few are, it returns fewer.
func (s Study) legalCandidates(count int, draw func() []float64) (found [][]float64) {
	for left := s.draws(count); left > 0 && len(found) < count; left-- {
		if u := draw(); s.legalAt(u) {
			found = append(found, u)
		}
	}
	return found
}

// violation is 0 for a trial that keeps all rules on its metrics.
func (t *Trial) violation() (sum float64) {
	for _, excess := range t.Excess {
		sum += max(excess, 0)
	}
	return sum
}
