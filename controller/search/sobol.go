package search

import (
	"fmt"
	"math/bits"
	"sync"
)

const sobolBits = 32

// Sobol walks a Sobol sequence, which covers a space more evenly than random draws do. The seed scrambles it.
// Results and the budget play no part, and points that came from elsewhere take no place in the sequence.
type Sobol struct{}

// Suggest returns the first point of the sequence that is not in the history.
func (Sobol) Suggest(study Study) (Point, error) {
	sequence, err := newSobolSequence(study.Space, study.Seed)
	if err != nil {
		return nil, err
	}
	history := newTried(study.History)
	var at position
	for n := range study.draws(len(study.History) + maxDraws) {
		at = study.Space.decode(sequence.at(n))
		if point, ok := study.openAt(at, history); ok {
			return point, nil
		}
	}
	return study.lastResort(at, history)
}

// sobolSequence holds the key that scrambles each axis.
type sobolSequence []uint64

func newSobolSequence(space Space, seed uint64) (sobolSequence, error) {
	if limit := len(sobolDirections()); len(space) > limit {
		return nil, fmt.Errorf("the search space has %d parameters, and the limit is %d", len(space), limit)
	}
	keys := make(sobolSequence, len(space))
	for axis := range keys {
		keys[axis] = scatter(scatter(seed) + uint64(axis))
	}
	return keys, space.validate()
}

// at returns point number n, in the unit cube.
func (s sobolSequence) at(n int) []float64 {
	u, directions := make([]float64, len(s)), sobolDirections()
	for axis, key := range s {
		var x uint32
		for rest := uint32(n); rest != 0; rest &= rest - 1 {
			x ^= directions[axis][bits.TrailingZeros32(rest)]
		}
		u[axis] = (float64(sobolScramble(x, key)) + 0.5) / (1 << sobolBits)
	}
	return u
}

// sobolScramble is Owen's scrambling: each bit is flipped by a hash of those above it. That makes every point uniform,
// and keeps the points apart.
func sobolScramble(x uint32, key uint64) uint32 {
	var flips uint32
	for bit := range sobolBits {
		above := (1<<sobolBits | uint64(x)) >> (bit + 1)
		flips |= uint32(scatter(key^above)&1) << bit
	}
	return x ^ flips
}

// sobolDirections extends each axis's first direction numbers by its polynomial's recurrence.
var sobolDirections = sync.OnceValue(func() [][sobolBits]uint32 {
	directions := make([][sobolBits]uint32, 1+len(sobolTable))
	for k := range sobolBits {
		directions[0][k] = 1 << (sobolBits - 1 - k)
	}
	for i, row := range sobolTable {
		v, degree := &directions[i+1], len(row.first)
		for k, m := range row.first {
			v[k] = m << (sobolBits - 1 - k)
		}
		for k := degree; k < sobolBits; k++ {
			v[k] = v[k-degree] >> degree
			for back := 1; back <= degree; back++ {
				v[k] ^= v[k-back] * (row.polynomial >> (degree - back) & 1)
			}
		}
	}
	return directions
})
