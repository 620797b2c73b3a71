package search

import "math"

// parzen is a density on the unit cube: a uniform prior and a kernel around each centre.
type parzen struct {
	space   Space
	centres [][]float64
	weights []float64
	prior   float64
	// widths holds a standard deviation for an ordered axis, and the chance of a fresh choice for an unordered one.
	widths []float64
}

func newParzen(space Space, centres [][]float64, floor, decay float64) parzen {
	p := parzen{space: space, centres: centres, prior: 1 / float64(len(centres)+1)}
	total := 0.0
	for i := range centres {
		p.weights = append(p.weights, math.Pow(float64(i+1), -decay))
		total += p.weights[i]
	}
	for i := range p.weights {
		p.weights[i] *= (1 - p.prior) / total
	}
	for axis := range space {
		n, sum, squares := 0.0, 0.0, 0.0
		for _, c := range centres {
			if x := c[axis]; !math.IsNaN(x) {
				n, sum, squares = n+1, sum+x, squares+x*x
			}
		}
		width := 0.3
		if space.choices(axis) == 0 && n > 1 {
			width = max(floor, 0.6*math.Sqrt(max(0, squares/n-sum*sum/n/n)), space.cellWidth(axis, sum/n)/2)
		}
		p.widths = append(p.widths, width)
	}
	return p
}

func (p parzen) draw(source stream) []float64 {
	var centre []float64
	left := source.unit()
	for i, weight := range p.weights {
		if left -= weight; left < 0 {
			centre = p.centres[i]
			break
		}
	}
	u := make([]float64, len(p.space))
	for axis, width := range p.widths {
		u[axis] = source.unit()
		switch {
		case centre == nil || math.IsNaN(centre[axis]):
		case p.space.choices(axis) == 0:
			u[axis] = math.Abs(math.Remainder(centre[axis]+width*source.normal(), 2))
		case source.unit() >= width:
			u[axis] = centre[axis]
		}
	}
	return u
}

func (p parzen) logDensity(u []float64) float64 {
	total := p.prior
	for i, centre := range p.centres {
		density := p.weights[i]
		for axis, width := range p.widths {
			z := (u[axis] - centre[axis]) / width
			switch n := p.space.choices(axis); {
			case math.IsNaN(z):
			case n == 0:
				density *= math.Exp(-z*z/2) / width / math.Sqrt(2*math.Pi)
			case z == 0:
				density *= width + (1-width)*float64(n)
			default:
				density *= width
			}
		}
		total += density
	}
	return math.Log(total)
}
