// Package gp is Gaussian-process regression on the unit cube, with the scores that Bayesian optimisation maximises.
package gp

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// A fit factorises its points dozens of times and a model once, at a cost that is cubic in their number.
const (
	maxFitted   = 150
	maxModelled = 400
)

// Data is what a model learns from: at least one point, those that matter most first.
type Data struct {
	X [][]float64
	// Y holds values from 0 to 1.
	Y []float64
	// Unordered marks the axes on which coordinates are only equal or not.
	Unordered []bool
	// Warp lets the model predict a logarithm of the values, as far as that explains them better.
	Warp bool
}

// thinned keeps at most n points: the first n/2, and the rest at even intervals.
func (d Data) thinned(n int) Data {
	if len(d.Y) <= n {
		return d
	}
	head := n / 2
	thin := d
	thin.X, thin.Y = slices.Clone(d.X[:head]), slices.Clone(d.Y[:head])
	for k := range n - head {
		i := head + (k+1)*(len(d.Y)-head)/(n-head) - 1
		thin.X, thin.Y = append(thin.X, d.X[i]), append(thin.Y, d.Y[i])
	}
	return thin
}

// Model is a posterior. It computes in buffers of its own, so it serves one goroutine.
type Model struct {
	settings
	x              [][]float64
	factor         cholesky
	y, alpha       []float64
	mean, variance float64
	// lowest is the lowest posterior mean at any of x. Unlike the lowest value, it is not a lucky draw of the noise.
	lowest float64

	// These describe the point that was last predicted.
	gap, solved, slopes []float64
	alone               [][]float64
}

// Fit chooses the hyperparameters for the data and conditions on it.
func Fit(data Data) *Model {
	return condition(data.thinned(maxModelled), fit(data.thinned(maxFitted)))
}

func condition(data Data, s settings) *Model {
	m := &Model{settings: s, gap: make([]float64, len(s.weights)), lowest: math.Inf(1)}
	for i, x := range data.X {
		m.add(x, m.noise)
		m.y = append(m.y, m.warp(data.Y[i]))
	}
	copy(m.alpha, m.y)
	m.mean, m.variance = m.factor.regress(m.alpha, m.solved)
	m.variance /= float64(len(data.Y))
	for i, y := range m.y {
		m.lowest = min(m.lowest, y-m.noise*m.alpha[i])
	}
	return m
}

// Skill is the share of the values' variance that is explained when each is predicted from the others.
// It is 1 at best, and about 0 for values that do not depend on their points.
func (m *Model) Skill() float64 {
	inverse := matrix(len(m.x), len(m.x))
	m.factor.invert(inverse)
	squares := 0.0
	for i := range m.y {
		miss := m.alpha[i] / floats.Dot(inverse[i], inverse[i])
		squares += miss * miss
	}
	return 1 - squares/max(float64(len(m.y))*stat.PopVariance(m.y, nil), minPivot)
}

// add makes x a point of the model, with no weight in the mean.
func (m *Model) add(x []float64, noise float64) {
	m.correlate(x)
	m.factor = m.factor.extend(append(slices.Clone(m.solved), 1+noise))
	m.x, m.alpha = append(m.x, x), append(m.alpha, 0)
	m.solved, m.slopes, m.alone = append(m.solved, 0), append(m.slopes, 0), append(m.alone, make([]float64, len(x)))
}

// Beat makes the best of some points the one to improve on. Without any, every value is an improvement.
func (m *Model) Beat(points [][]float64) {
	m.lowest = floats.Max(m.y)
	for _, x := range points[:min(len(points), maxModelled)] {
		mean, _ := m.predict(x)
		m.lowest = min(m.lowest, mean)
	}
}

// Believe takes the posterior mean at x for its true value. No mean changes, but little is left to gain near x.
func (m *Model) Believe(x []float64) {
	mean, _ := m.predict(x)
	m.lowest = min(m.lowest, mean)
	m.Dismiss(x)
}

// Dismiss removes the uncertainty at x, where there is nothing to learn, without expecting a result from it.
func (m *Model) Dismiss(x []float64) {
	if len(m.x) < 2*maxModelled {
		m.add(x, min(m.noise, 1e-6))
	}
}

func (m *Model) correlate(x []float64) {
	for i, other := range m.x {
		m.gaps(m.gap, x, other)
		link := m.link(m.gap, m.alone[i])
		m.solved[i], m.slopes[i] = link.value, link.slope
	}
}

// predict returns the posterior of the warped value at x, without noise.
func (m *Model) predict(x []float64) (mean, stdDev float64) {
	m.correlate(x)
	mean = m.mean + floats.Dot(m.solved, m.alpha)
	m.factor.forward(m.solved, 0)
	return mean, math.Sqrt(m.variance * max(1-floats.Dot(m.solved, m.solved), minPivot))
}

// addGradient adds the gradient of a score, given its derivatives by the mean and by the variance.
// It must follow predict(x), and leaves unordered axes alone.
func (m *Model) addGradient(gradient, x []float64, byMean, byVariance float64) {
	m.factor.backward(m.solved)
	share := m.axisShare()
	for i, other := range m.x {
		byLink, alone := byMean*m.alpha[i]-2*byVariance*m.variance*m.solved[i], m.alone[i]
		for d, weight := range m.weights {
			if !m.unordered[d] {
				gradient[d] += byLink * (m.slopes[i] - share*alone[d]*alone[d]) * 2 * weight * (x[d] - other[d])
			}
		}
	}
}

// Observation returns the value that a new observation at x stays below, so many standard deviations above its median.
func (m *Model) Observation(x []float64, deviations float64) float64 {
	mean, stdDev := m.predict(x)
	y := mean + deviations*math.Hypot(stdDev, math.Sqrt(m.noise*m.variance))
	if m.warped {
		return math.Exp(y) - m.offset
	}
	return y
}

// Noise is the standard deviation of repeated observations around a value.
func (m *Model) Noise(y float64) float64 {
	if m.warped {
		return math.Sqrt(m.noise*m.variance) * (y + m.offset)
	}
	return math.Sqrt(m.noise * m.variance)
}
