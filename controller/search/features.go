package search

import "math"

// Features returns a point as the input of a regression, and false if it is not of the space.
func (s Space) Features(p Point) ([]float64, bool) {
	u, ok := s.encode(p)
	return s.features(u, len(s)), ok
}

// Unordered marks the features that are only equal or not.
func (s Space) Unordered() []bool {
	unordered := make([]bool, len(s))
	for axis := range s {
		unordered[axis] = s.choices(axis) > 0
	}
	return unordered
}

// features gives a point's inactive axes one fixed value, so that they add nothing to the distance between two
// points that both lack them. Axes beyond the space's are 0.
func (s Space) features(u []float64, axes int) []float64 {
	x := make([]float64, axes)
	for axis, coordinate := range u {
		switch {
		case !math.IsNaN(coordinate):
			x[axis] = coordinate
		case s.choices(axis) > 0:
			x[axis] = -1
		default:
			x[axis] = 0.5
		}
	}
	return x
}
