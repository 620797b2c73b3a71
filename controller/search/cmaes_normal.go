package search

import (
	"math"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/mathext"
)

const (
	// cmaesFirst is the deviation that a run starts with.
	cmaesFirst = 0.2
	// cmaesWidest is about the deviation of a uniform coordinate. More would only wrap around.
	cmaesWidest = 0.3
	// cmaesNarrowest is where a run has converged: values are printed with about six digits.
	cmaesNarrowest = 1e-5
)

// cmaesNormal is the distribution N(mean, sigma² cov). It adapts as in Hansen's "The CMA Evolution Strategy: A
// Tutorial" (2016), with a Cholesky factor in place of the symmetric root, which costs far more.
type cmaesNormal struct {
	mean  []float64
	sigma float64
	cov   *mat.SymDense
	// root is upper triangular, and rootᵀ root = cov.
	root *mat.TriDense
	// The paths are fading sums of the mean's steps: as they were, and whitened.
	covPath, sigmaPath []float64
}

func newCMAESNormal(mean []float64) *cmaesNormal {
	n := len(mean)
	d := &cmaesNormal{
		mean: mean, sigma: cmaesFirst, cov: mat.NewSymDense(n, nil), root: mat.NewTriDense(n, mat.Upper, nil),
		covPath: make([]float64, n), sigmaPath: make([]float64, n),
	}
	for i := range n {
		d.cov.SetSym(i, i, 1)
		d.root.SetTri(i, i, 1)
	}
	return d
}

func cmaesVector(x []float64) blas64.Vector { return blas64.Vector{N: len(x), Data: x, Inc: 1} }

// quantile turns uniform numbers into a draw.
func (d *cmaesNormal) quantile(u []float64) []float64 {
	step := make([]float64, len(u))
	for i := range u {
		step[i] = mathext.NormalQuantile(max(u[i], 0x1p-54))
	}
	blas64.Trmv(blas.Trans, d.root.RawTriangular(), cmaesVector(step))
	return floats.AddScaledTo(step, d.mean, d.sigma, step)
}

// whiten returns the standard normal vector that gives a step.
func (d *cmaesNormal) whiten(step []float64) []float64 {
	z := append([]float64(nil), step...)
	blas64.Trsv(blas.Trans, d.root.RawTriangular(), cmaesVector(z))
	return z
}

// stepTo returns the step from the mean to x in units of sigma, and its whitened length.
func (d *cmaesNormal) stepTo(x []float64, source stream) (step []float64, length float64) {
	step = make([]float64, len(x))
	for i := range x {
		if step[i] = (x[i] - d.mean[i]) / d.sigma; math.IsNaN(x[i]) {
			// An inactive parameter could have had any value. To say that it had the mean would shrink its axis.
			step[i] = source.normal() * math.Sqrt(d.cov.At(i, i))
		}
	}
	// A late result or a starting point was not drawn from this distribution, and may lie far outside it.
	n := float64(len(x))
	length, limit := floats.Norm(d.whiten(step), 2), math.Sqrt(n)+2*n/(n+2)
	if length > limit {
		floats.Scale(limit/length, step)
	}
	return step, min(length, limit)
}

// update moves the distribution towards the points with positive weights, which add up to 1, and narrows it along
// those with negative ones. A call to settle must follow.
func (d *cmaesNormal) update(points [][]float64, weights []float64, source stream) {
	n := float64(len(d.mean))
	var squares, negative float64
	for _, w := range weights {
		squares, negative = squares+max(w, 0)*w, negative-min(w, 0)
	}
	parents := 1 / squares
	covFade, sigmaFade := (4+parents/n)/(n+4+2*parents/n), (parents+2)/(n+parents+5)
	pathRate := 2 / ((n+1.3)*(n+1.3) + parents)
	// This is twice the usual rate, which is meant for thousands of trials.
	pointRate := min(0.9-pathRate, 4*(parents-1.75+1/parents)/((n+2)*(n+2)+parents))
	// The second bound keeps the covariance positive definite.
	shrink := min(1+pathRate/pointRate, (1-pathRate-pointRate)/(n*pointRate))
	if negative == 0 {
		shrink = 0
	}

	// The mean's move leaves out the inactive parameters that the shift makes up.
	shift, move := make([]float64, len(d.mean)), make([]float64, len(d.mean))
	cov := mat.NewSymDense(len(d.mean), nil)
	cov.ScaleSym(1-pathRate-pointRate*(1-shrink), d.cov)
	for k, w := range weights {
		step, length := d.stepTo(points[k], source)
		if w >= 0 {
			floats.AddScaled(shift, w, step)
			for i, x := range points[k] {
				if !math.IsNaN(x) {
					move[i] += w * step[i]
				}
			}
		} else {
			w *= shrink / negative * n / max(length*length, 1e-12)
		}
		blas64.Syr(pointRate*w, cmaesVector(step), cov.RawSymmetric())
	}
	for i := range d.mean {
		d.mean[i] = clampUnit(d.mean[i] + d.sigma*move[i])
	}

	extend := func(path []float64, fade float64, step []float64) {
		floats.Scale(1-fade, path)
		floats.AddScaled(path, math.Sqrt(fade*(2-fade)*parents), step)
	}
	extend(d.sigmaPath, sigmaFade, d.whiten(shift))
	extend(d.covPath, covFade, shift)
	blas64.Syr(pathRate, cmaesVector(d.covPath), cov.RawSymmetric())
	d.cov = cov

	// Steps that agree make a longer path than chance would, and call for longer steps.
	byChance := math.Sqrt(n) * (1 - 1/(4*n) + 1/(21*n*n))
	damping := 1 + sigmaFade + 2*max(0, math.Sqrt((parents-1)/(n+1))-1)
	d.sigma *= math.Exp(min(1, sigmaFade/damping*(floats.Norm(d.sigmaPath, 2)/byChance-1)))
}

// widest returns the largest deviation along an axis.
func (d *cmaesNormal) widest() float64 {
	variance := 0.0
	for i := range d.mean {
		variance = max(variance, d.cov.At(i, i))
	}
	return d.sigma * math.Sqrt(variance)
}

// widen looks further afield, for a way off a plateau.
func (d *cmaesNormal) widen() { d.sigma *= min(1.5, cmaesWidest/d.widest()) }

// settle keeps each axis's deviation above its floor, and prepares for drawing. It is false if the distribution has
// collapsed.
func (d *cmaesNormal) settle(floors []float64) bool {
	d.sigma *= min(1, cmaesWidest/d.widest())
	converged := true
	for i, floor := range floors {
		variance := max(d.cov.At(i, i), floor*floor/(d.sigma*d.sigma))
		d.cov.SetSym(i, i, variance)
		converged = converged && floor == 0 && d.sigma*math.Sqrt(variance) < cmaesNarrowest
	}
	var factor mat.Cholesky
	if converged || !factor.Factorize(d.cov) {
		return false
	}
	factor.UTo(d.root)
	return true
}
