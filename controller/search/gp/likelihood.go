package gp

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// The hyperparameters are a vector of these, followed by the logarithm of each axis's length scale.
// The mean and the overall variance are not among them: their best values have a closed form.
const (
	logNoise = iota // relative to the variance of the signal
	logitAdditive
	logOffset // of the warp
	logLengths
)

// prior is a normal belief about a hyperparameter, with hard bounds and a place to start the fit.
type prior struct{ mean, stdDev, low, high, start float64 }

func priors(axes int) []prior {
	all := []prior{
		logNoise:      {mean: -9, stdDev: 4, low: -23, high: 2, start: -6},
		logitAdditive: {mean: 0, stdDev: 2, low: -8, high: 8, start: 0},
		logOffset:     {mean: 1, stdDev: 1.5, low: -5, high: 6, start: 0},
	}
	// Distances grow with the root of the dimension. Length scales that did not would leave all points unrelated.
	length := math.Log(0.5 * math.Sqrt(float64(axes)))
	for range axes {
		all = append(all, prior{mean: length, stdDev: 1.2, low: -4, high: 6, start: length})
	}
	return all
}

// settings are the hyperparameters in the form that is computed with.
type settings struct {
	kernel
	noise  float64
	offset float64
	warped bool
}

func newSettings(data Data) settings {
	return settings{kernel: kernel{unordered: data.Unordered, weights: make([]float64, len(data.Unordered))}, warped: data.Warp}
}

func (s *settings) set(theta []float64) {
	s.noise, s.offset = math.Exp(theta[logNoise]), math.Exp(theta[logOffset])
	s.additive = 1 / (1 + math.Exp(-theta[logitAdditive]))
	for d := range s.weights {
		s.weights[d] = math.Exp(-2 * theta[logLengths+d])
	}
}

// warp is nearly linear with a large offset, and with a small one shrinks the differences between poor values.
func (s *settings) warp(y float64) float64 {
	if !s.warped {
		return y
	}
	return math.Log(y + s.offset)
}

// likelihood scores hyperparameters, in buffers of its own.
type likelihood struct {
	settings
	y      []float64
	priors []prior
	// These have an entry for each pair i > j, in the order of i and then j.
	gaps, alone [][]float64
	links       []link

	rows, inverse  [][]float64
	factor         cholesky
	alpha, scratch []float64
}

func newLikelihood(data Data) *likelihood {
	n, axes := len(data.Y), len(data.Unordered)
	pairs := n * (n - 1) / 2
	l := &likelihood{
		settings: newSettings(data), y: data.Y, priors: priors(axes),
		gaps: matrix(pairs, axes), alone: matrix(pairs, axes), links: make([]link, pairs),
		rows: matrix(n, n), inverse: matrix(n, n), alpha: make([]float64, n), scratch: make([]float64, n),
	}
	pair := 0
	for i, a := range data.X {
		for _, b := range data.X[:i] {
			l.kernel.gaps(l.gaps[pair], a, b)
			pair++
		}
	}
	return l
}

// logPosterior is the log marginal likelihood of the unwarped values plus the log prior, up to a constant.
func (l *likelihood) logPosterior(theta, gradient []float64) float64 {
	l.set(theta)
	l.factorise()
	for i, y := range l.y {
		l.alpha[i] = l.warp(y)
	}
	_, misfit := l.factor.regress(l.alpha, l.scratch)
	n := float64(len(l.y))
	score, precision := -n/2*math.Log(misfit)-l.factor.logDet(), n/misfit

	clear(gradient)
	l.kernelGradient(precision, gradient)
	if l.warped {
		for i, y := range l.y {
			score -= l.warp(y) // The logarithm of the warp's slope.
			gradient[logOffset] -= (1 + precision*l.alpha[i]) * l.offset / (y + l.offset)
		}
	}
	for i, p := range l.priors {
		z := (theta[i] - p.mean) / p.stdDev
		score -= z * z / 2
		gradient[i] -= z / p.stdDev
	}
	return score
}

func (l *likelihood) factorise() {
	l.factor = l.factor[:0]
	pair := 0
	for i, row := range l.rows {
		for j := range i {
			l.links[pair] = l.link(l.gaps[pair], l.alone[pair])
			row[j] = l.links[pair].value
			pair++
		}
		row[i] = 1 + l.noise
		l.factor = l.factor.extend(row)
	}
}

// kernelGradient adds half the trace of (precision·ααᵀ - K⁻¹)·∂K for each hyperparameter of K.
func (l *likelihood) kernelGradient(precision float64, gradient []float64) {
	l.factor.invert(l.inverse)
	pull := func(i, j int) float64 {
		return precision*l.alpha[i]*l.alpha[j] - floats.Dot(l.inverse[i][i:], l.inverse[j][i:])
	}
	lengths, share, pair := gradient[logLengths:], l.axisShare(), 0
	for i := range l.y {
		for j := range i {
			p, link, gaps, alone := pull(i, j), l.links[pair], l.gaps[pair], l.alone[pair]
			gradient[logitAdditive] += p * link.contrast
			for d := range lengths {
				lengths[d] += p * (link.slope - share*alone[d]*alone[d]) * gaps[d]
			}
			pair++
		}
		gradient[logNoise] += pull(i, i) * l.noise / 2
	}
	gradient[logitAdditive] *= l.additive * (1 - l.additive)
	for d, weight := range l.weights {
		lengths[d] *= -2 * weight
	}
}

// fit returns the most probable settings.
func fit(data Data) settings {
	l := newLikelihood(data)
	var theta, low, high []float64
	for _, p := range l.priors {
		theta, low, high = append(theta, p.start), append(low, p.low), append(high, p.high)
	}
	Ascent{Low: low, High: high, FirstStep: 1, Tolerance: 0.02, Evaluations: 25}.Maximise(l.logPosterior, theta)
	l.set(theta)
	return l.settings
}
