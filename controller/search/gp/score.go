package gp

import "math"

// exploration multiplies the variance in the expected improvement. A model that was fitted to a few points, which it
// chose itself, is too sure that the rest of the space holds nothing better.
const exploration = 2

// LogImprovement is the logarithm of the expected fall below the lowest value so far. The improvement itself underflows
// almost everywhere, which leaves no gradient to follow. Its gradient is added to gradient, unless that is nil.
func (m *Model) LogImprovement(x, gradient []float64) float64 {
	mean, stdDev := m.predict(x)
	stdDev *= math.Sqrt(exploration)
	z := (m.lowest - mean) / stdDev
	score, slope := logExcess(z)
	if gradient != nil {
		m.addGradient(gradient, x, -slope/stdDev, exploration*(1-slope*z)/(2*stdDev*stdDev))
	}
	return score + math.Log(stdDev)
}

// LogBelow is the logarithm of the probability that the value is below a level.
// Its gradient is added to gradient, unless that is nil.
func (m *Model) LogBelow(level float64, x, gradient []float64) float64 {
	mean, stdDev := m.predict(x)
	z := (m.warp(level) - mean) / stdDev
	score, slope := logCDF(z)
	if gradient != nil {
		m.addGradient(gradient, x, -slope/stdDev, -slope*z/(2*stdDev*stdDev))
	}
	return score
}

// farTail is where asymptotic series take over from the normal distribution's functions, which soon underflow.
const farTail = -25

func logPDF(z float64) float64 { return -z*z/2 - math.Log(2*math.Pi)/2 }

func cdf(z float64) float64 { return math.Erfc(-z/math.Sqrt2) / 2 }

// tailRatio is cdf(z)/pdf(z) in the far tail.
func tailRatio(z float64) float64 {
	q := 1 / (z * z)
	return -(1 - q*(1-q*(3-15*q))) / z
}

// logCDF returns log cdf(z) and its derivative.
func logCDF(z float64) (value, slope float64) {
	if z < farTail {
		return logPDF(z) + math.Log(tailRatio(z)), 1 / tailRatio(z)
	}
	return math.Log(cdf(z)), math.Exp(logPDF(z)) / cdf(z)
}

// logExcess returns log E[max(z-Z, 0)] for a standard normal Z, and its derivative.
func logExcess(z float64) (value, slope float64) {
	if z < farTail {
		q := 1 / (z * z)
		ratio := q * (1 - q*(3-q*(15-105*q)))
		return logPDF(z) + math.Log(ratio), tailRatio(z) / ratio
	}
	below := cdf(z)
	excess := math.Exp(logPDF(z)) + z*below
	return math.Log(excess), below / excess
}
