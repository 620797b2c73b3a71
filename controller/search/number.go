package search

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/shopspring/decimal"
)

const (
	// maxNumberLength bounds every number that is read or printed.
	maxNumberLength = 64
	// maxFloatLength is the longest that a double needs.
	maxFloatLength = len("-1.2345678901234567e-308")
)

// parseFloat reads a finite decimal number.
func parseFloat(text string) (float64, bool) {
	x, err := strconv.ParseFloat(text, 64)
	return x, err == nil && !math.IsInf(x, 0) && !math.IsNaN(x) && !strings.ContainsAny(text, "xX_")
}

// parseDecimal reads a number exactly, except that what a program would read as 0 is 0.
// That bounds the exponent, and with it the cost of arithmetic: "0e999999999" is as cheap as "0".
func parseDecimal(field, text string) (decimal.Decimal, error) {
	x, ok := parseFloat(text)
	if !ok || len(text) > maxNumberLength {
		return decimal.Zero, fmt.Errorf("%s %q is not a finite decimal number of at most %d characters",
			field, text, maxNumberLength)
	}
	if x == 0 {
		return decimal.New(0, 0), nil
	}
	return decimal.NewFromString(text)
}

func parseBounds(low, high string) (lo, hi decimal.Decimal, err error) {
	if lo, err = parseDecimal("min", low); err != nil {
		return lo, hi, err
	}
	if hi, err = parseDecimal("max", high); err != nil {
		return lo, hi, err
	}
	if lo.GreaterThan(hi) {
		err = fmt.Errorf("min %s is above max %s", low, high)
	}
	return lo, hi, err
}

// significand returns d's digits without sign or trailing zeros, and the power of ten of the first.
func significand(d decimal.Decimal) (digits string, exponent int) {
	all := strings.TrimPrefix(d.Coefficient().String(), "-")
	return strings.TrimRight(all, "0"), int(d.Exponent()) + len(all) - 1
}

// formatDecimal prints d exactly, with an exponent only where the plain form is long.
func formatDecimal(d decimal.Decimal) string {
	plain := d.String()
	if len(plain) <= maxFloatLength {
		return plain
	}
	digits, exponent := significand(d)
	text := fmt.Sprintf("%s.%se%+03d", digits[:1], cmp.Or(digits[1:], "0"), exponent)
	if d.IsNegative() {
		text = "-" + text
	}
	if len(plain) <= len(text) {
		return plain
	}
	return text
}

// formatFloat prints the fewest digits that read back as x, with a decimal point, and with an exponent where Python would use one.
func formatFloat(x float64) string {
	if size := math.Abs(x); size != 0 && (size < 1e-4 || size >= 1e16) {
		return withPoint(strconv.FormatFloat(x, 'e', -1, 64))
	}
	return withPoint(strconv.FormatFloat(x, 'f', -1, 64))
}

// withPoint makes a number a float for every reader: 1 is an int in JSON and Hydra, and 1e-05 a string in YAML 1.1.
func withPoint(number string) string {
	if strings.Contains(number, ".") {
		return number
	}
	digits, _, _ := strings.Cut(number, "e")
	return digits + ".0" + number[len(digits):]
}

// floorIndex rounds x, which is not negative, down to an index below size.
func floorIndex(x float64, size uint64) uint64 {
	return min(uint64(x), size-1)
}
