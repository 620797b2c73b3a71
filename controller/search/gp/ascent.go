package gp

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Ascent maximizes a smooth function within a box, by projected L-BFGS. gonum's optimisers know no bounds.
type Ascent struct {
	// Low and High bound each coordinate. Where they are equal it stays put.
	Low, High []float64
	// FirstStep is how far the steepest coordinate is first moved.
	FirstStep float64
	// Tolerance is the gain below which two steps in a row end the ascent.
	Tolerance float64
	// Evaluations limits the calls of the function.
	Evaluations int
}

// secant is a step, and the fall of the gradient over it.
type secant struct {
	step, fall []float64
	// curvature is their product, and share is scratch space.
	curvature, share float64
}

// Maximise moves x uphill and returns the value there. The function writes its gradient to its second argument.
func (a Ascent) Maximise(f func(x, gradient []float64) float64, x []float64) float64 {
	buffers := matrix(4, len(x))
	gradient, direction, next, nextGradient := buffers[0], buffers[1], buffers[2], buffers[3]
	value := f(x, gradient)
	var secants []secant
	for left, stalls := a.Evaluations-1, 0; left > 0 && stalls < 2; {
		if !a.aim(direction, x, gradient, secants) {
			break
		}
		gain := math.Inf(-1)
		for length := 1.0; left > 0 && !(gain >= 0); length /= 4 {
			for i := range x {
				next[i] = min(max(x[i]+length*direction[i], a.Low[i]), a.High[i])
			}
			gain = f(next, nextGradient) - value
			left--
		}
		if !(gain >= 0) {
			break
		}
		if stalls++; gain > a.Tolerance {
			stalls = 0
		}
		s := secant{step: slices.Clone(next), fall: slices.Clone(gradient)}
		floats.Sub(s.step, x)
		floats.Sub(s.fall, nextGradient)
		a.pin(s.fall, next, nextGradient)
		if s.curvature = floats.Dot(s.step, s.fall); s.curvature > 1e-12 {
			secants = append(secants, s)
		}
		copy(x, next)
		copy(gradient, nextGradient)
		value += gain
	}
	return value
}

// aim writes the quasi-Newton step, and reports whether it leads uphill.
func (a Ascent) aim(direction, x, gradient []float64, secants []secant) bool {
	copy(direction, gradient)
	a.pin(direction, x, gradient)
	scale := a.FirstStep / floats.Norm(direction, math.Inf(1))
	for i := len(secants) - 1; i >= 0; i-- {
		s := &secants[i]
		s.share = floats.Dot(s.step, direction) / s.curvature
		floats.AddScaled(direction, -s.share, s.fall)
		if i == len(secants)-1 {
			scale = s.curvature / floats.Dot(s.fall, s.fall)
		}
	}
	floats.Scale(scale, direction)
	for _, s := range secants {
		floats.AddScaled(direction, s.share-floats.Dot(s.fall, direction)/s.curvature, s.step)
	}
	a.pin(direction, x, gradient)
	// Where the function is nearly straight, the estimate of its peak is far too far away.
	if longest := floats.Norm(direction, math.Inf(1)); longest > 4*a.FirstStep {
		floats.Scale(4*a.FirstStep/longest, direction)
	}
	return floats.Dot(direction, gradient) > 0
}

// pin clears the coordinates of v in which the gradient presses x against a bound.
func (a Ascent) pin(v, x, gradient []float64) {
	for i := range v {
		if x[i] <= a.Low[i] && gradient[i] <= 0 || x[i] >= a.High[i] && gradient[i] >= 0 {
			v[i] = 0
		}
	}
}
