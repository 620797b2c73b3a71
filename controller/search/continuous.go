package search

import (
	"math"
	"strconv"

	"github.com/shopspring/decimal"
)

const (
	usualDigits  = 6
	doubleDigits = 17
)

// distribution maps values to [0, 1] and back. Rounding may take either a little outside its bounds.
type distribution struct {
	cdf     func(x float64) float64
	inverse func(u float64) float64
}

// continuous holds every double from lo to hi. Draws are rounded to a few significant digits, for people to read.
type continuous struct {
	distribution
	lo, hi float64
	digits int
}

// newContinuous builds a domain whose distribution is shaped by the doubles that bound it.
func newContinuous(low, high string, positive bool, shape func(lo, hi float64) distribution) (Domain, error) {
	exactLo, exactHi, err := parseBounds(low, high)
	if err != nil {
		return nil, err
	}
	// It is the printed text that must be in range, and a bound may have more digits than a double.
	lo, hi := exactLo.InexactFloat64(), exactHi.InexactFloat64()
	if decimal.RequireFromString(formatFloat(lo)).LessThan(exactLo) {
		lo = math.Nextafter(lo, math.Inf(1))
	}
	if decimal.RequireFromString(formatFloat(hi)).GreaterThan(exactHi) {
		hi = math.Nextafter(hi, math.Inf(-1))
	}
	if positive && lo <= 0 {
		return nil, errNotPositive
	}
	if lo > hi {
		return Discrete([]string{low})
	}
	c := continuous{lo: lo, hi: hi, distribution: shape(lo, hi), digits: doubleDigits}
	// Where the bulk of the distribution is narrow for its size, add digits to keep 10,000 values or so within it.
	if from, to := c.clamp(c.inverse(0.05)), c.clamp(c.inverse(0.95)); from < to {
		narrowness := math.Log10(max(math.Abs(from), math.Abs(to)) / (to - from))
		c.digits = int(min(max(usualDigits, 5+narrowness), doubleDigits))
	}
	return c, nil
}

func (c continuous) clamp(x float64) float64 { return min(max(x, c.lo), c.hi) }

// offset counts the doubles in [c.lo, x).
func (c continuous) offset(x float64) uint64 { return rank(x) - rank(c.lo) }

func (c continuous) size() uint64          { return c.offset(c.hi) + 1 }
func (c continuous) value(i uint64) string { return formatFloat(unrank(rank(c.lo) + i)) }

func (c continuous) index(value string) (uint64, bool) {
	x, ok := parseFloat(value)
	return c.offset(x), ok && c.lo <= x && x <= c.hi
}

func (c continuous) quantile(u float64) uint64 {
	// The only possible error is rounding up to infinity, which the clamp undoes.
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(c.inverse(u), 'e', c.digits-1, 64), 64)
	return c.offset(c.clamp(rounded))
}

func (c continuous) cell(i uint64) (middle, width float64) {
	u := c.cdf(unrank(rank(c.lo) + i))
	if math.IsNaN(u) { // The bounds are too close to tell apart.
		return 0.5, 0
	}
	return clampUnit(u), 0
}

const zeroRank = 1 << 63

// rank numbers the doubles in rising order. Both zeros share a rank, so "-0" is never printed.
func rank(x float64) uint64 {
	if x < 0 {
		return zeroRank - math.Float64bits(-x)
	}
	return zeroRank + math.Float64bits(math.Abs(x))
}

func unrank(r uint64) float64 {
	if r < zeroRank {
		return -math.Float64frombits(zeroRank - r)
	}
	return math.Float64frombits(r - zeroRank)
}
