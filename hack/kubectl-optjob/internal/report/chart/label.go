package chart

import (
	"math"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
)

// lineHeight is the room that one label needs across its direction.
const lineHeight = 14

// Liberation Sans has the widths of Arial and Helvetica, which the style sheet asks for too.
var labelFont = font.Font{Typeface: "Liberation", Variant: "Sans", Size: 12}

func labelStyle(class string, x text.XAlignment, y text.YAlignment) text.Style {
	return text.Style{Color: Ink{Class: class}, Font: labelFont, XAlign: x, YAlign: y, Handler: plot.DefaultTextHandler}
}

func widthOf(label string) vg.Length { return labelStyle("", 0, 0).Width(label) }

func widest(ticks []plot.Tick) (width vg.Length) {
	for _, tick := range ticks {
		width = max(width, widthOf(tick.Label))
	}
	return width
}

// shorten puts a label on one line of the given width. It cuts the middle, as long names tend to differ at an end.
func shorten(label string, width vg.Length) string {
	label = strings.Join(strings.Fields(label), " ")
	runes := []rune(label)
	for keep := min(len(runes)/2, int(width)/6); keep > 0 && widthOf(label) > width; keep-- {
		label = string(runes[:keep]) + "…" + string(runes[len(runes)-keep:])
	}
	return label
}

// Shorten fits names to a width, and keeps them apart: of those that would look the same, it shows where they differ.
func Shorten(names []string, width int) []string {
	short, alike := make([]string, len(names)), map[string][]string{}
	for i, name := range names {
		short[i] = shorten(name, vg.Length(width))
		alike[short[i]] = append(alike[short[i]], name)
	}
	for i, name := range names {
		if group := alike[short[i]]; len(group) > 1 {
			short[i] = shorten(fromDifference(name, group, width/7), vg.Length(width))
		}
	}
	return short
}

// fromDifference returns so many characters of a name, from just before where it parts from the most similar of the others.
func fromDifference(name string, others []string, length int) string {
	runes, shared := []rune(name), 0
	for _, other := range others {
		if other == name {
			continue
		}
		same := 0
		for _, r := range other {
			if same == len(runes) || runes[same] != r {
				break
			}
			same++
		}
		shared = max(shared, same)
	}
	from := max(0, shared-length/4)
	to := min(len(runes), from+max(2, length-2))
	return strings.Repeat("…", min(1, from)) + string(runes[from:to]) + strings.Repeat("…", min(1, len(runes)-to))
}

// shortenTicks is Shorten for the labels of ticks.
func shortenTicks(ticks []plot.Tick, width vg.Length) {
	var names []string
	for _, tick := range ticks {
		names = append(names, tick.Label)
	}
	for i, name := range Shorten(names, int(width)) {
		ticks[i].Label = name
	}
}

// uprightTicks returns the ticks that fit an upright axis. Names are cut to the width, and numbers never.
func (s Scale) uprightTicks(height int, width vg.Length) []plot.Tick {
	ticks := thin(s.ticks(max(4, height/26)), max(1, height/lineHeight))
	if s.levels != nil {
		shortenTicks(ticks, width)
	}
	return append(ticks, s.laneTicks()...)
}

// flatTicks returns the ticks that fit a flat axis, and whether their labels have to slant.
func (s Scale) flatTicks(width vg.Length) (_ []plot.Tick, slanted bool) {
	crowded := func(ticks []plot.Tick) bool {
		for i := 1; i < len(ticks); i++ {
			if a, b := ticks[i-1], ticks[i]; vg.Length(b.Value-a.Value)*width < (widthOf(a.Label)+widthOf(b.Label))/2+16 {
				return true
			}
		}
		return false
	}
	limit := 10
	ticks := s.ticks(limit)
	for ; s.levels == nil && limit > 2 && crowded(ticks); limit-- {
		ticks = s.ticks(limit - 1)
	}
	if slanted = s.levels != nil && (crowded(ticks) || widest(ticks) > width/vg.Length(len(ticks))); slanted {
		ticks = thin(ticks, int(width)/(lineHeight+4))
		// The first label has only the margin to lean into.
		shortenTicks(ticks, min(110, (vg.Length(ticks[0].Value)*width+2*lineHeight)*math.Sqrt2+lineHeight))
	}
	return append(ticks, s.laneTicks()...), slanted
}
