package gp

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// sample has two ordered axes and one with three choices. Its values are scaled to run from 0 to 1.
func sample(n int, f func(x []float64) float64) Data {
	r := rand.New(rand.NewPCG(1, 2))
	data := Data{Unordered: []bool{false, false, true}, Warp: true}
	for range n {
		x := []float64{r.Float64(), r.Float64(), float64(r.IntN(3))}
		data.X, data.Y = append(data.X, x), append(data.Y, f(x))
	}
	floats.AddConst(-floats.Min(data.Y), data.Y)
	floats.Scale(1/floats.Max(data.Y), data.Y)
	return data
}

func wave(x []float64) float64 { return math.Sin(5*x[0]+x[1]) + x[1]*x[2] }

var someTheta = []float64{-4, 0.3, -1, -1.2, -0.4, 0.5}

func someModel(data Data) *Model {
	s := newSettings(data)
	s.set(someTheta)
	return condition(data, s)
}

// checkGradient compares the first n derivatives with finite differences.
func checkGradient(t *testing.T, name string, f func(x, gradient []float64) float64, x []float64, n int) {
	t.Helper()
	got := make([]float64, len(x))
	f(x, got)
	want := fd.Gradient(nil, func(x []float64) float64 { return f(x, make([]float64, len(x))) }, x, &fd.Settings{Formula: fd.Central})
	if !floats.EqualApprox(got[:n], want[:n], 1e-5) {
		t.Errorf("%s at %v: gradient %v, want %v", name, x, got[:n], want[:n])
	}
}

func TestGradients(t *testing.T) {
	data := sample(20, wave)
	for _, data.Warp = range []bool{true, false} {
		checkGradient(t, "logPosterior", newLikelihood(data).logPosterior, someTheta, len(someTheta))
		m := someModel(data)
		m.Believe([]float64{0.5, 0.5, 1})
		for _, x := range [][]float64{{0.1, 0.9, 0}, {0.8, 0.3, 1}, {0.45, 0.55, 2}, data.X[0]} {
			checkGradient(t, "LogImprovement", m.LogImprovement, x, 2)
			checkGradient(t, "LogBelow", func(x, gradient []float64) float64 { return m.LogBelow(0.5, x, gradient) }, x, 2)
		}
	}
}

func TestTails(t *testing.T) {
	for name, c := range map[string]struct {
		f      func(float64) (float64, float64)
		atZero float64
	}{"logCDF": {logCDF, 0.5}, "logExcess": {logExcess, 1 / math.Sqrt(2*math.Pi)}} {
		if got, _ := c.f(0); math.Abs(got-math.Log(c.atZero)) > 1e-12 {
			t.Errorf("%s(0) = %v, want log %v", name, got, c.atZero)
		}
		// The differences at farTail span both formulas, so they also show that the two meet.
		for _, z := range []float64{-1e4, -40, farTail, -10, 0, 3, 50} {
			_, got := c.f(z)
			want := fd.Derivative(func(z float64) float64 { value, _ := c.f(z); return value }, z, &fd.Settings{Formula: fd.Central, Step: 1e-3})
			if !(math.Abs(got-want) <= 1e-5*math.Abs(want)) {
				t.Errorf("%s'(%v) = %v, want %v", name, z, got, want)
			}
		}
	}
}

func TestPosteriorMatchesDenseAlgebra(t *testing.T) {
	const n = 15
	data, x := sample(n, wave), []float64{0.3, 0.6, 1}
	m := someModel(data)
	correlation := func(a, b []float64) float64 {
		gaps, sum := []float64{a[0] - b[0], a[1] - b[1], min(math.Abs(a[2]-b[2]), 1)}, 0.0
		for d := range gaps {
			gaps[d] /= math.Exp(someTheta[logLengths+d])
			sum += 1 / (1 + gaps[d]*gaps[d])
		}
		r := math.Sqrt(5) * floats.Norm(gaps, 2)
		return (1-m.additive)*(1+r+r*r/3)*math.Exp(-r) + m.additive*sum/3
	}
	k, cross, y := mat.NewDense(n, n, nil), mat.NewVecDense(n, nil), mat.NewVecDense(n, nil)
	for i, a := range data.X {
		for j, b := range data.X {
			k.Set(i, j, correlation(a, b))
		}
		k.Set(i, i, k.At(i, i)+m.noise)
		cross.SetVec(i, correlation(a, x))
		y.SetVec(i, math.Log(data.Y[i]+m.offset))
	}
	if err := k.Inverse(k); err != nil {
		t.Fatal(err)
	}
	ones := mat.NewVecDense(n, slices.Repeat([]float64{1}, n))
	level := mat.Inner(ones, k, y) / mat.Inner(ones, k, ones)
	y.AddScaledVec(y, -level, ones)
	want := []float64{level + mat.Inner(cross, k, y), math.Sqrt(mat.Inner(y, k, y) / n * (1 - mat.Inner(cross, k, cross)))}
	if mean, stdDev := m.predict(x); !floats.EqualApprox([]float64{mean, stdDev}, want, 1e-9) {
		t.Errorf("mean and deviation are %v and %v, want %v", mean, stdDev, want)
	}

	m.Believe(x)
	if mean, stdDev := m.predict(x); math.Abs(mean-want[0]) > 1e-9 || stdDev > want[1]/20 {
		t.Errorf("once believed, mean and deviation are %v and %v, want the mean of %v and far less deviation", mean, stdDev, want)
	}
}

func TestFit(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	first := func(x []float64) float64 { return math.Sin(6 * x[0]) }
	plain := Fit(sample(60, first))
	if w := plain.weights; w[0] < 100*max(w[1], w[2]) {
		t.Errorf("weights are %v, but only the first axis matters", w)
	}
	noisy := Fit(sample(60, func(x []float64) float64 { return first(x) + 0.2*r.NormFloat64() }))
	if noisy.noise < 1000*plain.noise {
		t.Errorf("noise is %v with noise and %v without", noisy.noise, plain.noise)
	}
	skewed := Fit(sample(60, func(x []float64) float64 { return math.Exp(3 * first(x)) }))
	if skewed.offset > plain.offset/10 {
		t.Errorf("the warp's offset is %v for skewed values and %v for even ones", skewed.offset, plain.offset)
	}
}

func TestThinned(t *testing.T) {
	data := Data{X: make([][]float64, 11), Y: []float64{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10}}
	if got, want := data.thinned(5).Y, []float64{0, 1, 4, 7, 10}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAscent(t *testing.T) {
	valley := func(x, gradient []float64) float64 {
		across, along := x[1]-x[0]*x[0], 1-x[0]
		gradient[0], gradient[1] = 40*across*x[0]+2*along, -20*across
		return -10*across*across - along*along
	}
	for name, c := range map[string]struct{ low, high, want []float64 }{
		"inside":     {[]float64{-2, -2}, []float64{2, 2}, []float64{1, 1}},
		"at a bound": {[]float64{-2, -2}, []float64{0.5, 2}, []float64{0.5, 0.25}},
		"fixed":      {[]float64{-0.5, -2}, []float64{-0.5, 2}, []float64{-0.5, 0.25}},
	} {
		x := []float64{-0.5, 1}
		Ascent{Low: c.low, High: c.high, FirstStep: 0.1, Tolerance: 1e-12, Evaluations: 100}.Maximise(valley, x)
		if !floats.EqualApprox(x, c.want, 1e-4) {
			t.Errorf("%s: got %v, want %v", name, x, c.want)
		}
	}
}

func TestSkill(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	smooth, random := Fit(sample(60, wave)).Skill(), Fit(sample(60, func([]float64) float64 { return r.Float64() })).Skill()
	if smooth < 0.95 || random > 0.25 {
		t.Errorf("skill is %v on a smooth function and %v on noise", smooth, random)
	}
}
