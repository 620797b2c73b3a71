package search

import "slices"

// Constraints may exclude any number of points in a row, so a walk gives up after passing over so many values.
const briefWalk, usualWalk, longWalk = 5_000, 100_000, 1_000_000

// walk goes through a space in order, the last parameter fastest, to a point that is new and legal. It passes over all
// that lies behind an illegal value at once. Without constraints it passes over only tried points, so the size of the space costs nothing.
type walk struct {
	Study
	// steps is how many more illegal values it may pass over.
	steps int
	// onward leaves out what comes before the start. Otherwise each parameter runs up to its last value and then down to its first.
	onward bool
}

// openNear returns the first new and legal point from a position on.
func (s Study) openNear(from position, t *tried) (Point, error) {
	if point := (&walk{Study: s, steps: usualWalk}).from(from, t); point != nil {
		return point, nil
	}
	return nil, ErrExhausted
}

// from returns nil if it finds no point.
func (w *walk) from(start position, t *tried) Point {
	if point := make(Point, len(w.Space)); w.Legal(point) && w.complete(point, w.Space, slices.Clone(start), t) {
		return point
	}
	return nil
}

// complete adds the rest of the parameters to point, or leaves it as it was and returns false.
func (w *walk) complete(point Point, rest Space, from position, t *tried) bool {
	if len(rest) == 0 {
		return t == nil
	}
	p := rest[0]
	if !p.activeIn(point) {
		return w.complete(point, rest[1:], from[1:], t)
	}
	size := p.Domain.size()
	for n := uint64(0); n < size && w.steps > 0; n++ {
		i := from[0] + n
		if n >= size-from[0] {
			if i = size - 1 - n; w.onward {
				break
			}
		}
		point[p.Name] = p.Domain.value(i)
		if slices.ContainsFunc(w.Constraints, func(c Constraint) bool { return slices.Contains(c.Parameters, p.Name) && c.BrokenAt(point) }) {
			w.steps--
		} else if w.complete(point, rest[1:], from[1:], t.with(p, i)) {
			return true
		}
		if w.onward {
			clear(from[1:])
		}
	}
	delete(point, p.Name)
	return false
}
