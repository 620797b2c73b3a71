// Package chart draws charts with gonum/plot, for a page to show as SVG. It knows nothing of jobs.
package chart

import (
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Point is a pair of positions, as scales give them.
type Point = plotter.XY

// Glyph is the shape of a mark.
type Glyph = draw.GlyphDrawer

// Glyphs differ in shape, so that they can be told apart without colour.
var (
	Dot      Glyph = draw.CircleGlyph{}
	Cross    Glyph = draw.CrossGlyph{}
	Triangle Glyph = draw.TriangleGlyph{}
	Square   Glyph = draw.SquareGlyph{}
)

// Narrow is the width of a chart that fits a phone.
const Narrow = 344

// Figure is a chart in the making. What is added later is drawn on top.
type Figure struct {
	// width is that of the whole, and height that of the area within the axes, so that neighbours line up.
	width, height int
	axes          *axes
	layers        []plot.Plotter
}

type axes struct {
	x, y           Scale
	xTitle, yTitle string
}

// New returns a figure without axes.
func New(width, height int) *Figure { return &Figure{width: width, height: height} }

func newPlot() *plot.Plot {
	p := plot.New()
	p.BackgroundColor = nil
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Width, axis.Padding, axis.Tick.Length = 0, 0, 0
		axis.Tick.Marker = plot.ConstantTicks{}
		axis.Tick.Color = Ink{Class: "axis"}
		axis.Label.TextStyle = labelStyle("title", text.XCenter, text.YBottom)
		axis.Label.Padding = 7
	}
	return p
}

// Axes adds a flat and an upright axis, with their grid.
func (f *Figure) Axes(x Scale, xTitle string, y Scale, yTitle string) *Figure {
	f.axes = &axes{x, y, xTitle, yTitle}
	for _, tick := range x.laneTicks() {
		f.Box(Ink{Class: "lane"}, Point{X: tick.Value - laneSize*0.45}, Point{X: tick.Value + laneSize*0.45, Y: 1})
	}
	for _, tick := range y.laneTicks() {
		f.Box(Ink{Class: "lane"}, Point{Y: tick.Value - laneSize*0.45}, Point{X: 1, Y: tick.Value + laneSize*0.45})
	}
	grid := &plotter.Grid{}
	if x.levels == nil {
		grid.Vertical = line(Ink{Class: "grid"})
	}
	if y.levels == nil {
		grid.Horizontal = line(Ink{Class: "grid"})
	}
	f.add(grid)
	return f
}

// label gives a plot the ticks and titles that fit its size.
func (a *axes) label(p *plot.Plot, width, height int) {
	x, y := a.x, a.y
	upright := y.uprightTicks(height, vg.Length(width)*0.4)
	room := vg.Length(width) - widest(upright) - 2*lineHeight
	flat, slanted := x.flatTicks(room)

	p.X.Tick.Marker, p.X.Tick.Label = plot.ConstantTicks(flat), labelStyle("tick", text.XCenter, text.YTop-0.2)
	p.Y.Tick.Marker, p.Y.Tick.Label = plot.ConstantTicks(upright), labelStyle("tick", text.XRight, text.YCenter)
	if slanted {
		p.X.Tick.Label.Rotation, p.X.Tick.Label.XAlign, p.X.Tick.Label.YAlign = math.Pi/4, text.XRight, text.YCenter
	}
	p.X.Label.Text, p.Y.Label.Text = shorten(a.xTitle, room-lineHeight), shorten(a.yTitle, vg.Length(height))
	p.X.Color, p.X.Width, p.X.Tick.Length = Ink{Class: "axis"}, 1, 5
	p.Y.Padding = 4
}

func (f *Figure) add(layer plot.Plotter) { f.layers = append(f.layers, layer) }

// Pillar adds an upright axis within the figure, as parallel coordinates have them. Its labels keep to the width.
func (f *Figure) Pillar(x float64, s Scale, title, note string, width int) {
	room := vg.Length(width)
	f.Line(Ink{Class: "axis pillar"}, Point{X: x}, Point{X: x, Y: 1})
	f.label(Point{X: x, Y: 1}, vg.Point{Y: 8 + lineHeight}, shorten(title, room), labelStyle("title", text.XCenter, text.YBottom))
	f.label(Point{X: x, Y: 1}, vg.Point{Y: 8}, note, labelStyle("tick", text.XCenter, text.YBottom))
	for _, tick := range s.uprightTicks(f.height*3/4, min(room, 110)) {
		f.label(Point{X: x, Y: tick.Value}, vg.Point{X: -5, Y: 2}, tick.Label, labelStyle("tick halo", text.XRight, text.YCenter))
	}
}

// Label adds a text to the right of a point.
func (f *Figure) Label(at Point, label string) {
	f.label(at, vg.Point{X: 6, Y: 2}, label, labelStyle("title", text.XLeft, text.YCenter))
}

func (f *Figure) label(at Point, offset vg.Point, label string, style text.Style) {
	f.add(&plotter.Labels{XYs: plotter.XYs{at}, Labels: []string{label}, TextStyle: []text.Style{style}, Offset: offset})
}

// Mark adds a glyph.
func (f *Figure) Mark(ink Ink, at Point, glyph Glyph, radius float64) {
	f.add(&plotter.Scatter{XYs: plotter.XYs{at}, GlyphStyle: draw.GlyphStyle{Color: ink, Shape: glyph, Radius: vg.Length(radius)}})
}

// Line adds straight lines through the points.
func (f *Figure) Line(ink Ink, points ...Point) {
	f.add(&plotter.Line{XYs: points, LineStyle: line(ink)})
}

// Steps adds a line that keeps the height of each point until it reaches the next.
func (f *Figure) Steps(ink Ink, points ...Point) {
	f.add(&plotter.Line{XYs: points, LineStyle: line(ink), StepStyle: plotter.PostStep})
}

// Box adds a rectangle between two opposite corners.
func (f *Figure) Box(ink Ink, a, b Point) {
	f.add(&plotter.Polygon{XYs: []plotter.XYs{{a, {X: b.X, Y: a.Y}, b, {X: a.X, Y: b.Y}}}, Color: ink})
}

func line(ink Ink) draw.LineStyle { return draw.LineStyle{Color: ink, Width: 1} }

// Draw lays the figure out, and a wide one with axes once more for a phone.
func (f *Figure) Draw() *Drawing {
	drawing := f.layOut(f.width)
	if f.axes != nil && f.width > Narrow {
		drawing.Narrow = f.layOut(Narrow)
	}
	return drawing
}

func (f *Figure) layOut(width int) *Drawing {
	p := newPlot()
	if f.axes != nil {
		f.axes.label(p, width, f.height)
	}
	p.Add(f.layers...)
	p.X.Min, p.X.Max, p.Y.Min, p.Y.Max = 0, 1, 0, 1
	area := func(c *canvas) draw.Canvas {
		return draw.Crop(draw.NewCanvas(c, vg.Length(c.Width), vg.Length(c.Height)), 2, -4, 2, -4)
	}
	// A trial layout says how much height the labels take.
	trial := newCanvas(width, f.height+200)
	c := newCanvas(width, f.height+trial.Height-int(p.DataCanvas(area(trial)).Size().Y))
	p.Draw(area(c))
	return &c.Drawing
}
