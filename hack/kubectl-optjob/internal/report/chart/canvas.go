package chart

import (
	"fmt"
	"image/color"
	"math"
	"strconv"
	"strings"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/recorder"
)

// Drawing is a finished chart, as the parts of an SVG element. It holds no markup: a template writes that, and escapes.
type Drawing struct {
	Width, Height int
	Shapes        []Shape
	// Narrow, if set, is the same chart laid out for a phone.
	Narrow *Drawing
}

// Shape is a path or a text.
type Shape struct {
	Ink
	Path string
	Text string
	// Transform places a text.
	Transform string
	// Length is the width that a text is fitted to, as the browser may have only a font of other widths.
	Length string
}

// Ink says how a shape looks, and what it stands for.
type Ink struct {
	// Class names the rules of the page's style sheet.
	Class string
	// Key is shared by the shapes that show the same thing.
	Key string
	// Data is for the page's script.
	Data string
}

// RGBA makes an Ink a colour, which the library hands on to the canvas.
func (Ink) RGBA() (r, g, b, a uint32) { return color.Black.RGBA() }

// canvas collects shapes. The library's own SVG canvas has no way to tag one, and writes inline styles.
type canvas struct {
	// Canvas takes the calls that the style sheet overrides, or that these charts never cause.
	vg.Canvas
	Drawing
	ink    Ink
	angles []float64
}

func newCanvas(width, height int) *canvas {
	return &canvas{Canvas: &recorder.Canvas{}, Drawing: Drawing{Width: width, Height: height}, angles: []float64{0}}
}

func (c *canvas) SetColor(colour color.Color) { c.ink, _ = colour.(Ink) }
func (c *canvas) Push()                       { c.angles = append(c.angles, c.angles[len(c.angles)-1]) }
func (c *canvas) Pop()                        { c.angles = c.angles[:len(c.angles)-1] }
func (c *canvas) Rotate(angle float64)        { c.angles[len(c.angles)-1] += angle }
func (c *canvas) Fill(path vg.Path)           { c.Stroke(path) }

func (c *canvas) Stroke(path vg.Path) {
	var d strings.Builder
	for _, part := range path {
		switch part.Type {
		case vg.MoveComp:
			d.WriteString("M" + c.point(part.Pos))
		case vg.LineComp:
			d.WriteString("L" + c.point(part.Pos))
		case vg.ArcComp:
			// The only arcs are the whole circles of glyphs, which start at their right.
			fmt.Fprintf(&d, "a%[1]s %[1]s 0 0 0 -%[2]s 0a%[1]s %[1]s 0 0 0 %[2]s 0", pixels(part.Radius), pixels(2*part.Radius))
		case vg.CloseComp:
			d.WriteString("z")
		}
	}
	// The two strokes of a cross are one mark.
	if last := len(c.Shapes) - 1; last >= 0 && c.ink.Key != "" && c.Shapes[last].Ink == c.ink {
		c.Shapes[last].Path += d.String()
		return
	}
	c.Shapes = append(c.Shapes, Shape{Ink: c.ink, Path: d.String()})
}

func (c *canvas) FillString(face font.Face, at vg.Point, text string) {
	angle := c.angles[len(c.angles)-1]
	sin, cos := math.Sincos(angle)
	at = at.Scale(vg.Length(cos)).Add(vg.Point{X: -at.Y, Y: at.X}.Scale(vg.Length(sin)))
	shape := Shape{Ink: c.ink, Text: text, Length: pixels(face.Width(text)), Transform: "translate(" + c.point(at) + ")"}
	if angle != 0 {
		shape.Transform += fmt.Sprintf("rotate(%.0f)", -angle*180/math.Pi)
	}
	c.Shapes = append(c.Shapes, shape)
}

func (c *canvas) point(p vg.Point) string {
	return pixels(p.X) + " " + pixels(vg.Length(c.Height)-p.Y)
}

func pixels(l vg.Length) string {
	return strconv.FormatFloat(math.Round(float64(l)*10)/10, 'f', -1, 64)
}
