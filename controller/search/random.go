package search

import (
	"math/rand/v2"

	"gonum.org/v1/gonum/mathext"
)

// maxDraws bounds the luck that Random waits for: the last free point of a skewed domain may almost never be drawn.
const maxDraws = 64

// Random draws each parameter from its own distribution, and draws again when the point has been tried or is illegal.
// Results and the budget play no part, so a seed gives one sequence however many trials run at once.
type Random struct{}

// Suggest returns a random point that is not in the history.
func (Random) Suggest(study Study) (Point, error) {
	if err := study.Space.validate(); err != nil {
		return nil, err
	}
	source := newStream(study.Seed, len(study.History))
	history := newTried(study.History)
	at := make(position, len(study.Space))
	for range study.draws(maxDraws) {
		for d, p := range study.Space {
			at[d] = p.Domain.quantile(source.unit())
		}
		if point, ok := study.openAt(at, history); ok {
			return point, nil
		}
	}
	return study.openNear(at, history)
}

// stream holds one trial's random numbers. It uses only PCG's raw output, which no Go release will change.
type stream struct{ pcg *rand.PCG }

func newStream(seed uint64, trial int) stream {
	return stream{rand.NewPCG(scatter(seed), scatter(scatter(seed)+uint64(trial)))}
}

// unit returns a uniform number in [0, 1).
func (s stream) unit() float64 {
	return float64(s.pcg.Uint64()>>11) / (1 << 53)
}

// units returns a uniform point of the unit cube.
func (s stream) units(axes int) []float64 {
	u := make([]float64, axes)
	for axis := range u {
		u[axis] = s.unit()
	}
	return u
}

// normal returns a standard normal number.
func (s stream) normal() float64 {
	return mathext.NormalQuantile(max(s.unit(), 0x1p-54))
}

// scatter is the SplitMix64 hash. Seeds and indexes are small neighbouring numbers, which would start related streams.
func scatter(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
