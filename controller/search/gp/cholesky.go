package gp

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// minPivot stands in for a pivot that rounding has used up, as it can where two points coincide.
const minPivot = 1e-12

// cholesky holds the rows of a lower triangular factor L of a covariance matrix K.
// Unlike gonum's, it grows by a row in place and solves without allocating.
type cholesky [][]float64

// extend adds a row of K, up to its diagonal, and keeps the slice.
func (c cholesky) extend(row []float64) cholesky {
	n := len(c)
	c.forward(row, 0)
	row[n] = math.Sqrt(max(row[n]-floats.Dot(row[:n], row[:n]), minPivot))
	return append(c, row)
}

// forward replaces v, which is taken to be 0 before from, with L⁻¹v.
func (c cholesky) forward(v []float64, from int) {
	for i := from; i < len(c); i++ {
		v[i] = (v[i] - floats.Dot(c[i][from:i], v[from:i])) / c[i][i]
	}
}

// backward replaces v with L⁻ᵀv.
func (c cholesky) backward(v []float64) {
	for i := len(c) - 1; i >= 0; i-- {
		v[i] /= c[i][i]
		floats.AddScaled(v[:i], -v[i], c[i][:i])
	}
}

// invert writes column j of L⁻¹, from its diagonal down, to columns[j].
func (c cholesky) invert(columns [][]float64) {
	for j, column := range columns {
		clear(column[j:])
		column[j] = 1
		c.forward(column, j)
	}
}

// logDet is the logarithm of the determinant of L.
func (c cholesky) logDet() float64 {
	sum := 0.0
	for i, row := range c {
		sum += math.Log(row[i])
	}
	return sum
}

// regress finds the most likely constant mean of y, and replaces y with K⁻¹(y-mean).
// The misfit is (y-mean)ᵀK⁻¹(y-mean), kept above 0. scratch is as long as y.
func (c cholesky) regress(y, scratch []float64) (mean, misfit float64) {
	for i := range scratch {
		scratch[i] = 1
	}
	c.forward(scratch, 0)
	c.forward(y, 0)
	mean = floats.Dot(scratch, y) / floats.Dot(scratch, scratch)
	floats.AddScaled(y, -mean, scratch)
	misfit = floats.Dot(y, y) + 1e-12
	c.backward(y)
	return mean, misfit
}

func matrix(rows, columns int) [][]float64 {
	cells, m := make([]float64, rows*columns), make([][]float64, rows)
	for i := range m {
		m[i] = cells[i*columns:][:columns:columns]
	}
	return m
}
