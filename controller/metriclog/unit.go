package metriclog

import (
	"strconv"
	"unicode/utf8"
)

// unit is a size within a quantity. Multipliers such as K are no units, since they change the number that they follow.
type unit struct {
	quantity string
	size     float64
}

var units = map[string]unit{
	"ns": {"time", 1}, "us": {"time", 1e3}, "µs": {"time", 1e3}, "μs": {"time", 1e3}, "ms": {"time", 1e6},
	"s": {"time", 1e9}, "sec": {"time", 1e9}, "secs": {"time", 1e9}, "min": {"time", 60e9}, "h": {"time", 3600e9},
	"B": {"bytes", 1}, "kB": {"bytes", 1e3}, "KB": {"bytes", 1e3}, "MB": {"bytes", 1e6}, "GB": {"bytes", 1e9}, "TB": {"bytes", 1e12},
	"KiB": {"bytes", 1 << 10}, "MiB": {"bytes", 1 << 20}, "GiB": {"bytes", 1 << 30}, "TiB": {"bytes", 1 << 40},
	"dB": {"dB", 1}, "Hz": {"Hz", 1}, "W": {"W", 1}, "J": {"J", 1}, "x": {"x", 1}, "fps": {"fps", 1},
}

// IsUnit reports whether a word is read as a unit when it follows a number.
func IsUnit(word string) bool { return units[word].size > 0 }

// Convertible reports whether two units measure the same quantity.
func Convertible(from, to string) bool { return units[from].quantity == units[to].quantity }

// Convert writes a value in another unit of the same quantity. A value that is not finite stays as it is.
func Convert(value, from, to string) string {
	number, finite := Parse(value)
	if !finite || from == to {
		return value
	}
	// Fifteen digits leave out the rounding error of the product.
	return strconv.FormatFloat(number*units[from].size/units[to].size, 'g', 15, 64)
}

func unitLength(text []byte) int {
	word := text[:span(text, func(c byte) bool { return isLetter(c) || c >= utf8.RuneSelf })]
	if len(word) > 0 && IsUnit(string(word)) {
		return len(word)
	}
	return 0
}
