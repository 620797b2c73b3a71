package pages

import (
	"encoding/json"
	"math"
	"slices"
	"strconv"

	"github.com/optjob/optjob/hack/kubectl-optjob/internal/report/chart"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/results"
)

// divergence is how many times larger than those of the next better line a line's values must get to count as diverged.
const divergence = 100

// series is one line of a chart. A point whose Y is NaN leaves a gap.
type series struct {
	ink    chart.Ink
	points []chart.Point
	end    chart.Glyph
	// steps keeps each value until the next.
	steps bool
}

// values returns those that are numbers, best first.
func (s series) values(o objective) (values []float64) {
	for _, p := range s.points {
		if !math.IsNaN(p.Y) {
			values = append(values, p.Y)
		}
	}
	o.sortBestFirst(values)
	return values
}

// runs returns the stretches between the gaps.
func (s series) runs() (runs [][]chart.Point) {
	var run []chart.Point
	for _, p := range append(slices.Clip(s.points), chart.Point{Y: math.NaN()}) {
		if !math.IsNaN(p.Y) {
			run = append(run, p)
		} else if len(run) > 0 {
			runs, run = append(runs, run), nil
		}
	}
	return runs
}

// drawSeries returns nil if there is no value to draw.
func drawSeries(width int, all []series, xScale func(...float64) chart.Scale, xTitle string, o objective) *chart.Drawing {
	if o.scale = o.scaleOfLines(all); o.scale.IsEmpty() {
		return nil
	}
	var xs []float64
	for _, s := range all {
		for _, p := range s.points {
			xs = append(xs, p.X)
		}
	}
	x := xScale(xs...)
	if !slices.ContainsFunc(xs, func(x float64) bool { return x != math.Trunc(x) }) {
		x = x.Whole()
	}
	f := chart.New(width, 240).Axes(x, titled(xTitle, x), o.scale, o.title())
	for _, s := range all {
		draw := f.Line
		if s.steps {
			draw = f.Steps
		}
		for _, run := range s.runs() {
			var positions []chart.Point
			for _, p := range run {
				positions = append(positions, chart.Point{X: x.At(p.X), Y: o.position(p.Y)})
			}
			last := len(run) - 1
			draw(chart.Ink{Class: "curve " + s.ink.Class, Key: s.ink.Key, Data: describe(xTitle, o.Metric, run)}, positions...)
			radius := 3.0
			if s.end != chart.Dot {
				radius = 5
			}
			f.Mark(chart.Ink{Class: "end " + s.ink.Class, Key: s.ink.Key, Data: describe(xTitle, o.Metric, run[last:])}, positions[last], s.end, radius)
		}
	}
	return f.Draw()
}

// scaleOfLines leaves the far end of lines that diverged to a lane, so that the others keep their room.
func (o objective) scaleOfLines(all []series) chart.Scale {
	var values, worst []float64
	for _, s := range all {
		if own := s.values(o); len(own) > 0 {
			values, worst = append(values, own...), append(worst, own[len(own)-1])
		}
	}
	o.sortBestFirst(values)
	o.sortBestFirst(worst)
	// A few lines that are far ahead do not make all the others diverged.
	for i := max(1, len(worst)/3); i < len(worst); i++ {
		size := max(math.Abs(values[0]), math.Abs(worst[i-1]))
		if size > 0 && math.Abs(worst[i]) > divergence*size {
			kept := slices.DeleteFunc(values, func(v float64) bool { return math.Abs(v) > 2*size })
			return o.scaleFor(kept).WithLanes(!o.maximized(), offScale)
		}
	}
	return o.scaleFor(values)
}

// describe returns what pointing at a line shows, as JSON: the names of the axes, and then each point.
func describe(xName, yName string, points []chart.Point) string {
	text := func(v float64) string { return results.Readable(strconv.FormatFloat(v, 'g', 15, 64)) }
	pairs := [][2]string{{xName, yName}}
	for _, p := range points {
		pairs = append(pairs, [2]string{text(p.X), text(p.Y)})
	}
	data, _ := json.Marshal(pairs) // Texts always encode.
	return string(data)
}
