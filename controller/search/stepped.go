package search

import (
	"cmp"
	"fmt"
	"math"

	"github.com/shopspring/decimal"
)

// maxDigits leaves room in a printed number for a sign, a point and an exponent.
const maxDigits = maxNumberLength - len("-.e-308")

var (
	maxInteger = decimal.New(1, 18)
	maxSteps   = decimal.NewFromInt(math.MaxInt64)
)

// stepped holds first + i*step for each i below count, in decimal arithmetic.
type stepped struct {
	first, step decimal.Decimal
	count       uint64
	whole       bool
}

func newStepped(low, high, step string, integer bool) (stepped, error) {
	lo, hi, err := parseBounds(low, high)
	if err != nil {
		return stepped{}, err
	}
	by, err := parseDecimal("step", cmp.Or(step, "1"))
	if err != nil {
		return stepped{}, err
	}
	if !by.IsPositive() {
		return stepped{}, fmt.Errorf("step %s is not above 0", step)
	}
	if integer {
		switch lo, hi = lo.Ceil(), hi.Floor(); {
		case lo.GreaterThan(hi):
			return stepped{}, fmt.Errorf("no integer lies between %s and %s", low, high)
		case decimal.Max(lo.Abs(), hi.Abs()).GreaterThan(maxInteger):
			return stepped{}, fmt.Errorf("integers from %s to %s go beyond ±1e18", low, high)
		case !by.IsInteger():
			return stepped{}, fmt.Errorf("step %s is not an integer", step)
		}
	}
	steps, _ := hi.Sub(lo).QuoRem(by, 0)
	if steps.GreaterThan(maxSteps) {
		return stepped{}, fmt.Errorf("step %s makes too many values from %s to %s", step, low, high)
	}
	s := stepped{first: lo, step: by, count: steps.BigInt().Uint64() + 1, whole: lo.IsInteger() && by.IsInteger()}
	if s.digits() > maxDigits {
		return stepped{}, fmt.Errorf("values from %s by %s need more than %d digits", low, step, maxDigits)
	}
	return s, nil
}

// digits bounds the significant digits of every value. The largest value is at an end, and no value has a finer digit
// than the first two have.
func (s stepped) digits() int {
	highest, lowest := math.MinInt32, math.MaxInt32
	for _, i := range []uint64{0, min(1, s.count-1), s.count - 1} {
		if digits, exponent := significand(s.number(i)); digits != "" {
			highest, lowest = max(highest, exponent), min(lowest, exponent-len(digits)+1)
		}
	}
	if highest < lowest {
		return 1
	}
	return highest - lowest + 1
}

func (s stepped) number(i uint64) decimal.Decimal {
	return s.first.Add(s.step.Mul(decimal.NewFromUint64(i)))
}

func (s stepped) size() uint64 { return s.count }

// value prints a range of whole numbers, such as batch sizes, as integers whatever its type.
func (s stepped) value(i uint64) string {
	if s.whole {
		return formatDecimal(s.number(i))
	}
	return withPoint(formatDecimal(s.number(i)))
}

func (s stepped) index(value string) (uint64, bool) {
	number, err := parseDecimal("value", value)
	if err != nil {
		return 0, false
	}
	steps, rest := number.Sub(s.first).QuoRem(s.step, 0)
	i := steps.Coefficient()
	return i.Uint64(), rest.IsZero() && i.IsUint64() && i.Uint64() < s.count
}

func (s stepped) quantile(u float64) uint64 {
	return floorIndex(u*float64(s.count), s.count)
}

func (s stepped) cell(i uint64) (middle, width float64) { return evenCell(i, s.count) }

// logIntegers gives the integer k the weight that a log-uniform distribution gives to [k, k+1).
type logIntegers struct {
	stepped
	// low is the first value, and span the logarithm of the ratio of the range's ends.
	low, span float64
}

func newLogIntegers(s stepped) logIntegers {
	low := float64(s.first.IntPart())
	return logIntegers{s, low, math.Log1p(float64(s.count) / low)}
}

func (l logIntegers) quantile(u float64) uint64 {
	// Working on the distance from the first value keeps large integers apart.
	return floorIndex(l.low*math.Expm1(u*l.span), l.count)
}

func (l logIntegers) cell(i uint64) (middle, width float64) {
	width = math.Log1p(1/(l.low+float64(i))) / l.span
	return min(math.Log1p(float64(i)/l.low)/l.span+width/2, 1), width
}
