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

// uprightTicks returns the ticks that fit an upright axis. Names are cut to the width, and numbers never.
func (s Scale) uprightTicks(height int, width vg.Length) []plot.Tick {
	ticks := thin(s.ticks(max(4, height/26)), max(1, height/lineHeight))
	if s.levels != nil {
		for i := range ticks {
			ticks[i].Label = shorten(ticks[i].Label, width)
		}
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
		for i := range ticks {
			// The first labels have only the margin to lean into.
			ticks[i].Label = shorten(ticks[i].Label, min(110, (vg.Length(ticks[i].Value)*width+2*lineHeight)*math.Sqrt2))
		}
	}
	return append(ticks, s.laneTicks()...), slanted
}
