package gp

import "math"

// kernel is the correlation between two points. It mixes a Matérn 5/2 term, in which all axes interact, with a sum of
// terms that each see one axis, because tuning objectives are mostly sums of the effects of single parameters.
type kernel struct {
	unordered []bool
	// weights are the inverse squares of the length scales.
	weights []float64
	// additive is the share of the variance in the terms of one axis.
	additive float64
}

// link is the correlation of two points, with the parts that its derivatives need.
type link struct {
	value float64
	// contrast is the derivative by the additive share.
	contrast float64
	// slope is the derivative of the Matérn term's part by the squared distance.
	slope float64
}

// gaps writes the squared distance along each axis, before weighting. Any two choices are 1 apart.
func (k *kernel) gaps(into, a, b []float64) {
	for d, unordered := range k.unordered {
		gap := a[d] - b[d]
		if unordered && gap != 0 {
			gap = 1
		}
		into[d] = gap * gap
	}
}

// link correlates two points with the given gaps, and writes each axis's own correlation to alone.
// That is a Cauchy kernel, which costs a division where Matérn would cost a root and an exponential.
func (k *kernel) link(gaps, alone []float64) link {
	var squared, sum float64
	for d, weight := range k.weights {
		q := weight * gaps[d]
		squared += q
		alone[d] = 1 / (1 + q)
		sum += alone[d]
	}
	r := math.Sqrt(5 * squared)
	decay := math.Exp(-r)
	joint := (1 + r + r*r/3) * decay
	contrast := sum/float64(len(k.weights)) - joint
	return link{joint + k.additive*contrast, contrast, (1 - k.additive) * (-5.0 / 6) * (1 + r) * decay}
}

// axisShare is the variance of each term of one axis. The derivative of a link by an axis's weighted gap is
// slope - axisShare*alone².
func (k *kernel) axisShare() float64 { return k.additive / float64(len(k.weights)) }
