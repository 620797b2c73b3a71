package search

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"gonum.org/v1/gonum/mathext"
)

// An unset bound is the last double that a program can use.
const (
	largest          = "1.7976931348623157e308"
	smallestPositive = "5e-324"
)

var errNotPositive = errors.New("a logarithmic range needs min above 0")

// Uniform is a domain of equally likely values from low to high, both included.
// With a step, which defaults to 1 for integers, its values are low + k*step.
func Uniform(low, high, step string, integer bool) (Domain, error) {
	if step == "" && !integer {
		return newContinuous(low, high, false, flat)
	}
	s, err := newStepped(low, high, step, integer)
	if err != nil {
		return nil, err
	}
	return s, nil
}

// LogUniform is a domain from low to high, both included, in which every decade is equally likely.
func LogUniform(low, high string, integer bool) (Domain, error) {
	if !integer {
		return newContinuous(low, high, true, inLogSpace(flat))
	}
	s, err := newStepped(low, high, "", true)
	if err != nil {
		return nil, err
	}
	if !s.first.IsPositive() {
		return nil, errNotPositive
	}
	return newLogIntegers(s), nil
}

// Normal is a normal distribution, truncated to those of its bounds that are not "".
func Normal(mean, stdDev, low, high string) (Domain, error) {
	b, err := parseBell(mean, stdDev)
	if err != nil {
		return nil, err
	}
	return newContinuous(cmp.Or(low, "-"+largest), cmp.Or(high, largest), false, b.truncated)
}

// LogNormal is a domain whose natural logarithm is normal with the given mean and standard deviation.
// It is truncated to those of its bounds that are not "", which are values and not logarithms.
func LogNormal(mean, stdDev, low, high string) (Domain, error) {
	b, err := parseBell(mean, stdDev)
	if err != nil {
		return nil, err
	}
	return newContinuous(cmp.Or(low, smallestPositive), cmp.Or(high, largest), true, inLogSpace(b.truncated))
}

func flat(lo, hi float64) distribution {
	// hi-lo could overflow. An explicit FMA rounds alike on every processor.
	return distribution{
		cdf:     func(x float64) float64 { return (x/2 - lo/2) / (hi/2 - lo/2) },
		inverse: func(u float64) float64 { return math.FMA(hi, u, lo*(1-u)) },
	}
}

func inLogSpace(shape func(lo, hi float64) distribution) func(lo, hi float64) distribution {
	// Base 2, because math.Log and math.Exp lose the ends of the range of doubles on amd64.
	return func(lo, hi float64) distribution {
		logs := shape(math.Log2(lo)*math.Ln2, math.Log2(hi)*math.Ln2)
		return distribution{
			cdf:     func(x float64) float64 { return logs.cdf(math.Log2(x) * math.Ln2) },
			inverse: func(u float64) float64 { return math.Exp2(logs.inverse(u) / math.Ln2) },
		}
	}
}

// bell is a normal distribution.
type bell struct{ mean, stdDev float64 }

func parseBell(mean, stdDev string) (bell, error) {
	m, err := parseDecimal("mean", mean)
	if err != nil {
		return bell{}, err
	}
	s, err := parseDecimal("stdDev", stdDev)
	if err != nil {
		return bell{}, err
	}
	if !s.IsPositive() {
		return bell{}, fmt.Errorf("stdDev %s is not above 0", stdDev)
	}
	return bell{m.InexactFloat64(), s.InexactFloat64()}, nil
}

// deviations is (to-from)/stdDev, also where the difference overflows.
func (b bell) deviations(from, to float64) float64 {
	if math.IsInf(to-from, 0) {
		return to/b.stdDev - from/b.stdDev
	}
	return (to - from) / b.stdDev
}

func (b bell) truncated(lo, hi float64) distribution {
	// Only small probabilities are precise, so all the work is done in the upper tail.
	if hi < b.mean {
		mirror := bell{-b.mean, b.stdDev}.truncated(-hi, -lo)
		return distribution{
			cdf:     func(x float64) float64 { return 1 - mirror.cdf(-x) },
			inverse: func(u float64) float64 { return -mirror.inverse(1 - u) },
		}
	}
	const (
		farTail = 35   // Tail probabilities underflow soon after.
		sliver  = 1e-4 // The probabilities at the two bounds are too alike to subtract.
	)
	start, width := b.deviations(b.mean, lo), b.deviations(lo, hi)
	if start < farTail && width > sliver {
		above := func(z float64) float64 { return math.Erfc(z/math.Sqrt2) / 2 }
		tail := flat(above(start), above(b.deviations(b.mean, hi)))
		return distribution{
			cdf: func(x float64) float64 { return tail.cdf(above(b.deviations(b.mean, x))) },
			inverse: func(u float64) float64 {
				p := min(max(tail.inverse(u), 1e-300), math.Nextafter(1, 0))
				return math.FMA(-b.stdDev, mathext.NormalQuantile(p), b.mean)
			},
		}
	}
	// In both of those cases the density is, within 0.1% where it matters, an exponential that decays from lo.
	if decay := start * width; decay > 1e-9 {
		return distribution{
			cdf: func(x float64) float64 { return math.Expm1(-start*b.deviations(lo, x)) / math.Expm1(-decay) },
			inverse: func(u float64) float64 {
				mass := min(-u*math.Expm1(-decay), math.Nextafter(1, 0))
				return math.FMA(b.stdDev, -math.Log1p(-mass)/start, lo)
			},
		}
	}
	return flat(lo, hi)
}
