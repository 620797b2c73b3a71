package chart

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/plot"
)

// ticks returns labelled positions: every level, or at most limit round numbers. The library's own tickers aim at
// three labels whatever the room, and take neither huge ranges nor a logarithm that passes through 0.
func (s Scale) ticks(limit int) []plot.Tick {
	var ticks []plot.Tick
	for i, name := range s.levels {
		if strings.TrimSpace(name) == "" {
			name = strconv.Quote(name)
		}
		ticks = append(ticks, plot.Tick{Value: s.At(float64(i)), Label: name})
	}
	if s.levels != nil || s.IsEmpty() {
		return ticks
	}
	var values []float64
	if s.log {
		values = s.logTicks(limit)
	}
	if len(values) < 2 {
		values = s.linearTicks(limit)
	}
	if len(values) < 2 {
		values = slices.Compact([]float64{s.min, s.max})
	}
	for _, v := range values {
		ticks = append(ticks, plot.Tick{Value: s.At(v), Label: number(v)})
	}
	return ticks
}

func (s Scale) laneTicks() []plot.Tick {
	var ticks []plot.Tick
	for _, name := range s.lanes {
		ticks = append(ticks, plot.Tick{Value: s.Lane(name), Label: name})
	}
	return ticks
}

// linearTicks takes the finest step of 1, 2 or 5 times a power of ten that keeps to the limit.
func (s Scale) linearTicks(limit int) []float64 {
	half := s.max/2 - s.min/2
	// In a narrower range neighbouring ticks would be the same float.
	if half <= max(1e-300, math.Abs(s.max)*1e-14) {
		return nil
	}
	exponent := int(math.Floor(log10(half))) - 1
	if s.whole {
		exponent = max(exponent, 0)
	}
	for ; ; exponent++ {
		for _, digit := range []int64{1, 2, 5} {
			step := decimal(digit, exponent)
			first, last := int64(math.Ceil(s.min/step-1e-9)), int64(math.Floor(s.max/step+1e-9))
			if last-first < int64(limit) {
				var values []float64
				for i := first; i <= last; i++ {
					values = append(values, decimal(i*digit, exponent))
				}
				return values
			}
		}
	}
}

// logTicks tries 1, 2 and 5 in each decade, then 1 and 3, and then ever fewer decades.
func (s Scale) logTicks(limit int) []float64 {
	top := int(math.Ceil(log10(max(-s.min, s.max))))
	every := func(stride int, digits ...int64) []float64 {
		values := []float64{0}
		for exponent := int(s.floor); exponent <= top; exponent++ {
			// Beside a tick at 0, the lowest decades would crowd it.
			if exponent%stride == 0 && (!s.Covers(0) || exponent-int(s.floor)+1 >= stride) {
				for _, digit := range digits {
					values = append(values, decimal(digit, exponent), decimal(-digit, exponent))
				}
			}
		}
		slices.Sort(values)
		return slices.DeleteFunc(slices.Compact(values), func(v float64) bool { return !s.Covers(v) || s.whole && v != math.Trunc(v) })
	}
	values := every(1, 1, 2, 5)
	if len(values) > limit {
		values = every(1, 1, 3)
	}
	for stride := 1; len(values) > limit; stride++ {
		values = every(stride, 1)
	}
	return values
}

// decimal is the float nearest to digits times a power of ten, which therefore prints as a round number.
func decimal(digits int64, exponent int) float64 {
	v, _ := strconv.ParseFloat(fmt.Sprintf("%de%d", digits, exponent), 64) // Out of range it is infinite, and on no scale.
	return v
}

func number(v float64) string {
	if size := math.Abs(v); size == 0 || 1e-4 <= size && size < 1e6 {
		return strconv.FormatFloat(v+0, 'f', -1, 64)
	}
	return strings.NewReplacer("e+0", "e", "e+", "e", "e-0", "e-").Replace(strconv.FormatFloat(v, 'e', -1, 64))
}

// thin keeps at most limit ticks, evenly spaced.
func thin(ticks []plot.Tick, limit int) []plot.Tick {
	var kept []plot.Tick
	for chunk := range slices.Chunk(ticks, max(1, (len(ticks)+limit-1)/limit)) {
		kept = append(kept, chunk[0])
	}
	return kept
}
