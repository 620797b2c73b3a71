package observed

import "slices"

// curveRoom is how many points a curve holds before every second one is dropped.
const curveRoom = 32

// Point is a value at a step.
type Point struct {
	// Step is NaN if the step is named and has not been reported.
	Step  float64
	Value Value
	// Counted says that no step was printed, so that Step is the number of reports.
	Counted bool
}

// Curve is an even sample of a series, in constant memory. It has one point for each step, and always the last.
type Curve struct {
	Points []Point
	// Of the points before the last, one in 1<<halvings is kept. passed counts them.
	halvings, passed int
}

// add starts again if the steps go back, as they do when a count gives way to printed steps.
func (c *Curve) add(point Point) {
	last := len(c.Points) - 1
	switch {
	case last < 0 || point.Step < c.Points[last].Step:
		*c = Curve{Points: []Point{point}}
		return
	case point.Step == c.Points[last].Step:
		c.Points[last] = point
		return
	case c.passed%(1<<c.halvings) != 0:
		c.Points = c.Points[:last]
	case len(c.Points) > curveRoom:
		for i := range last/2 + 1 {
			c.Points[i] = c.Points[2*i]
		}
		c.Points, c.halvings = c.Points[:last/2+1], c.halvings+1
	}
	c.Points, c.passed = append(c.Points, point), c.passed+1
}

// after returns the points of earlier streams up to where this one begins, and then its own.
func (c *Curve) after(earlier []Point) []Point {
	if len(c.Points) == 0 {
		return earlier
	}
	earlier = slices.DeleteFunc(slices.Clone(earlier), func(p Point) bool { return p.Counted || p.Step >= c.Points[0].Step })
	return append(Thin(earlier, curveRoom), c.Points...)
}

// Thin returns at most n of the points, at even intervals from the first to the last.
func Thin(points []Point, n int) []Point {
	if len(points) <= n {
		return points
	}
	thin := make([]Point, n)
	for i := range thin {
		thin[i] = points[i*(len(points)-1)/(n-1)]
	}
	return thin
}
