package chart

import (
	"math"
	"slices"
)

const (
	// margin keeps the outermost marks off the frame.
	margin = 0.04
	// laneSize is the share of an axis that one lane takes.
	laneSize = 0.1
)

// Scale maps values to positions between 0 and 1. Figures are drawn in positions, so that no value, however large,
// reaches the arithmetic of the layout.
type Scale struct {
	min, max float64
	log      bool
	// floor is the exponent of the lowest decade on a logarithmic scale.
	floor float64
	whole bool
	// levels are the names of the values 0, 1, and so on, if the scale is not numeric.
	levels []string
	// lanes are strips beyond one end, for marks that have no place on the scale.
	lanes      []string
	lanesAbove bool
}

// Linear returns a scale that covers the values, which must be finite.
func Linear(values ...float64) Scale {
	if len(values) == 0 {
		return Scale{min: math.Inf(1), max: math.Inf(-1)}
	}
	return Scale{min: slices.Min(values), max: slices.Max(values)}
}

// Log returns a scale that gives each decade equal room. It is mirrored for negative values, with 0 in between.
func Log(values ...float64) Scale {
	s := Linear(values...)
	for _, v := range values {
		if v != 0 && (!s.log || log10(v) < s.floor) {
			s.log, s.floor = true, math.Floor(log10(v))
		}
	}
	return s
}

// Levels returns a scale on which value i is called names[i].
func Levels(names ...string) Scale {
	return Scale{min: -0.5, max: float64(len(names)) - 0.5, levels: names}
}

// Whole returns the scale with ticks at whole numbers only.
func (s Scale) Whole() Scale {
	s.whole = true
	return s
}

// WithLanes returns the scale with named strips beyond its upper or lower end, the first one innermost.
func (s Scale) WithLanes(above bool, names ...string) Scale {
	s.lanes, s.lanesAbove = names, above
	return s
}

// IsLog reports whether the scale is logarithmic.
func (s Scale) IsLog() bool { return s.log }

// IsEmpty reports whether the scale was made from no values. It then has lanes, but no ticks.
func (s Scale) IsEmpty() bool { return s.min > s.max }

// Covers reports whether a value lies on the scale.
func (s Scale) Covers(v float64) bool { return s.min <= v && v <= s.max }

// At returns the position of a value.
func (s Scale) At(v float64) float64 {
	// Halves cannot overflow.
	lo, hi, t := s.warp(s.min)/2, s.warp(s.max)/2, 0.5
	if hi > lo {
		t = (s.warp(v)/2 - lo) / (hi - lo)
	}
	if s.levels == nil {
		t = margin + t*(1-2*margin)
	}
	lanes := laneSize * float64(len(s.lanes))
	if s.lanesAbove {
		return t * (1 - lanes)
	}
	return lanes + t*(1-lanes)
}

// Lane returns the position of the middle of a lane.
func (s Scale) Lane(name string) float64 {
	fromEnd := laneSize * (float64(len(s.lanes)-slices.Index(s.lanes, name)) - 0.5)
	if s.lanesAbove {
		return 1 - fromEnd
	}
	return fromEnd
}

func (s Scale) warp(v float64) float64 {
	if !s.log || v == 0 {
		return v
	}
	return math.Copysign(log10(v)-s.floor+1, v)
}

// log10 goes through Log2, as Log is wrong for subnormal numbers on some processors.
func log10(v float64) float64 { return math.Log2(math.Abs(v)) * (math.Ln2 / math.Ln10) }
