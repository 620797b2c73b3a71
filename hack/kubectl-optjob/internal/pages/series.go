package pages

import (
	"math"

	"github.com/optjob/optjob/hack/kubectl-optjob/internal/report/chart"
)

// series is one line of a chart. A point whose Y is NaN leaves a gap.
type series struct {
	ink    chart.Ink
	points []chart.Point
	// steps keeps each value until the next.
	steps bool
}

// drawSeries returns nil if there is no value to draw.
func drawSeries(width int, all []series, xScale func(...float64) chart.Scale, xTitle string, o objective) *chart.Drawing {
	var xs, ys []float64
	whole := true
	for _, s := range all {
		for _, p := range s.points {
			xs, whole = append(xs, p.X), whole && p.X == math.Trunc(p.X)
			if !math.IsNaN(p.Y) {
				ys = append(ys, p.Y)
			}
		}
	}
	if len(ys) == 0 {
		return nil
	}
	x := xScale(xs...)
	if whole {
		x = x.Whole()
	}
	o.sortBestFirst(ys)
	o.scale = o.scaleFor(ys)
	f := chart.New(width, 240).Axes(x, titled(xTitle, x), o.scale, o.title())
	for _, s := range all {
		draw := f.Line
		if s.steps {
			draw = f.Steps
		}
		var run []chart.Point
		for _, p := range append(s.points, chart.Point{Y: math.NaN()}) {
			if !math.IsNaN(p.Y) {
				run = append(run, chart.Point{X: x.At(p.X), Y: o.scale.At(p.Y)})
			} else if len(run) > 0 {
				draw(chart.Ink{Class: "curve " + s.ink.Class, Key: s.ink.Key}, run...)
				f.Mark(chart.Ink{Class: "end " + s.ink.Class, Key: s.ink.Key}, run[len(run)-1], chart.Dot, 3)
				run = nil
			}
		}
	}
	return f.Draw()
}
