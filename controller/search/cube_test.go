package search

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestCellInvertsQuantile(t *testing.T) {
	for name, domain := range map[string]Domain{
		"uniform":      must(Uniform("-3", "5", "", false)),
		"all doubles":  must(Uniform("-1e308", "1e308", "", false)),
		"log":          must(LogUniform("1e-300", "1e300", false)),
		"normal":       must(Normal("1", "2", "", "")),
		"lower tail":   must(Normal("0", "1", "-9", "-7")),
		"far tail":     must(Normal("0", "1", "50", "")),
		"sliver":       must(Normal("0", "1", "1", "1.00001")),
		"log normal":   must(LogNormal("-5", "2", "", "1")),
		"steps":        must(Uniform("0.1", "0.7", "0.1", false)),
		"log ints":     must(LogUniform("1", "100", true)),
		"big log ints": must(LogUniform("1e15", "1e18", true)),
		"choices":      choices("a", "b", "c"),
	} {
		for u := 0.0105; u < 1; u += 0.02 {
			// A continuum is rounded to about 10,000 values, which are further apart where it is dense.
			if middle, width := domain.cell(domain.quantile(u)); !(math.Abs(middle-u) <= width/2+3e-4) {
				t.Errorf("%s: %v is not in its cell, %v wide around %v", name, u, width, middle)
			}
		}
		if domain.size() > 100 {
			continue
		}
		end := 0.0
		for i := range domain.size() {
			middle, width := domain.cell(i)
			if math.Abs(middle-width/2-end) > 1e-12 || domain.quantile(middle) != i {
				t.Errorf("%s: cell %d is %v wide around %v, and the one before ends at %v", name, i, width, middle, end)
			}
			end = middle + width/2
		}
	}
}

func TestSnapAgreesWithEncode(t *testing.T) {
	for seed := range uint64(500) {
		r := rand.New(rand.NewPCG(seed, 0))
		space := newModel(r, false).space
		u := make([]float64, len(space))
		for axis := range u {
			u[axis] = 1.2*r.Float64() - 0.1
		}
		point, _ := Study{Space: space}.firstUntried(u)
		space.snap(u)
		if encoded, ok := space.encode(point); !ok || fmt.Sprint(encoded) != fmt.Sprint(u) {
			t.Fatalf("seed %d: %v encodes to %v, want %v", seed, point, encoded, u)
		}
	}
}

func TestEncode(t *testing.T) {
	space := Space{
		{Name: "opt", Domain: choices("adam", "sgd")},
		{Name: "m", Domain: must(Uniform("0", "4", "", false)), When: &Condition{"opt", []string{"sgd"}}},
	}
	for _, tt := range []struct {
		point Point
		want  string
	}{
		{Point{"opt": "sgd", "m": "1e0"}, "[0.75 0.25] true"},
		{Point{"opt": "adam", "m": "1"}, "[0.25 NaN] true"},
		{Point{"opt": "sgd"}, "[] false"},
		{Point{"opt": "sgd", "m": "5"}, "[] false"},
	} {
		if got := fmt.Sprint(space.encode(tt.point)); got != tt.want {
			t.Errorf("%v: got %s, want %s", tt.point, got, tt.want)
		}
	}
}

func TestFirstUntried(t *testing.T) {
	study := Study{Space: repeated(1, must(Uniform("0", "1", "", false))), History: []Trial{{Point: Point{"p0": "0.5"}}}}
	if point, _ := study.firstUntried([]float64{math.NaN()}, []float64{0.25}); point["p0"] != "0.25" {
		t.Errorf("got %v, want the second candidate", point)
	}
	point, _ := study.firstUntried([]float64{0.5})
	if distance := math.Abs(number(point, "p0") - 0.5); distance < 1e-6 || distance > 0.02 {
		t.Errorf("got %v, want a point near 0.5 and distinct from it", point)
	}
}

func TestRanked(t *testing.T) {
	study := Study{History: []Trial{
		{State: Failed, Rungs: []float64{-9}},
		{State: Pruned, Values: []float64{-5}, Rungs: []float64{-5}},
		{State: Running},
		{State: Succeeded, Values: []float64{7}},
		{State: Pruned, Rungs: []float64{0, math.NaN()}},
		{State: Abandoned, Values: []float64{-9}},
		{State: Pruned, Values: []float64{9}, Rungs: []float64{1, 9}},
		{State: Succeeded, Values: []float64{3, 9}},
		{State: Succeeded, Values: []float64{7}},
	}}
	if got, want := study.ranked(), []int{7, 3, 8, 6, 4, 1, 0}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
