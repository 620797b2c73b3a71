package search

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

const (
	// tpeFreshChoice is the chance that a candidate draws an unordered choice anew.
	tpeFreshChoice = 0.5
	// tpeCrossover is the chance that a candidate takes an axis from another good trial, which joins what different
	// trials got right.
	tpeCrossover = 0.4
)

// tpePoint is a weighted point of the unit cube.
type tpePoint struct {
	u         []float64
	logWeight float64
}

// tpeMixture holds the centres of a density's kernels.
type tpeMixture []tpePoint

// normalise makes the weights sum to 1.
func (m tpeMixture) normalise() {
	total := 0.0
	for _, p := range m {
		total += math.Exp(p.logWeight)
	}
	logTotal := math.Log(total)
	for i := range m {
		m[i].logWeight -= logTotal
	}
}

func (m tpeMixture) pick(source stream) []float64 {
	left := source.unit()
	for _, p := range m {
		if left -= math.Exp(p.logWeight); left < 0 {
			return p.u
		}
	}
	return m[0].u
}

// spread returns the mean and standard deviation on an axis, or those of the whole axis where no centre has it.
func (m tpeMixture) spread(axis int) (mean, deviation float64) {
	var xs, weights []float64
	for _, p := range m {
		if !math.IsNaN(p.u[axis]) {
			xs, weights = append(xs, p.u[axis]), append(weights, math.Exp(p.logWeight))
		}
	}
	if len(xs) == 0 {
		return 0.5, math.Sqrt(1.0 / 12)
	}
	mean, variance := stat.PopMeanVariance(xs, weights)
	return mean, math.Sqrt(max(0, variance))
}

// tpeKernel has a factor for each axis. Both densities use the same one, so that their ratio needs no correction at
// the bounds.
type tpeKernel []tpeAxis

type tpeAxis struct {
	// width is the standard deviation on an ordered axis, and 0 on an unordered one.
	width float64
	// The log density is peak at the centre. It falls by curvature times the squared distance, or by step for
	// another choice.
	peak, curvature, step float64
}

// newTPEKernel is as wide as the good trials are scattered, so it narrows first on the axes that matter.
func newTPEKernel(space Space, good tpeMixture, leastWidth float64) tpeKernel {
	kernel := make(tpeKernel, len(space))
	for axis := range space {
		if n := float64(space.choices(axis)); n > 0 {
			peak := math.Log(tpeFreshChoice + (1-tpeFreshChoice)*n)
			kernel[axis] = tpeAxis{peak: peak, step: peak - math.Log(tpeFreshChoice)}
			continue
		}
		mean, deviation := good.spread(axis)
		// The neighbouring values of a finite domain stay within reach.
		width := max(deviation, leastWidth, 0.4*space.cellWidth(axis, mean))
		kernel[axis] = tpeAxis{width: width, peak: -math.Log(width * math.Sqrt(2*math.Pi)), curvature: 0.5 / (width * width)}
	}
	return kernel
}

// draw returns coordinates on every axis, active or not.
func (k tpeKernel) draw(m tpeMixture, source stream) []float64 {
	u, centre := make([]float64, len(k)), m.pick(source)
	for axis, a := range k {
		x := centre[axis]
		if math.IsNaN(x) || source.unit() < tpeCrossover {
			if other := m.pick(source)[axis]; !math.IsNaN(other) {
				x = other
			}
		}
		if math.IsNaN(x) || a.width == 0 && source.unit() < tpeFreshChoice {
			u[axis] = source.unit()
			continue
		}
		// Reflected at the bounds: clamping would pile trials on them, and a normal distribution's are absurdly far out.
		u[axis] = math.Abs(math.Remainder(x+a.width*source.normal(), 2))
	}
	return u
}

// logDensity gives a uniform prior the weight of one centre. An axis that u or a centre lacks is uniform too.
func (k tpeKernel) logDensity(m tpeMixture, u []float64) float64 {
	// Terms this far below the prior cannot matter, and most are.
	const negligible = 20
	prior := -math.Log(float64(len(m)))
	terms := []float64{prior}
	for _, centre := range m {
		term := centre.logWeight
		for axis, x := range centre.u {
			a := &k[axis]
			if d := u[axis] - x; d == 0 {
				term += a.peak
			} else if !math.IsNaN(d) {
				term += a.peak - a.step - a.curvature*d*d
			}
		}
		if term > prior-negligible {
			terms = append(terms, term)
		}
	}
	return floats.LogSumExp(terms)
}
