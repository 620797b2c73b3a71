package search

import (
	"slices"
	"strings"
	"testing"
)

// boxes counts the boxes of a 2^i by 2^j grid on two axes that hold a point.
func boxes(points [][]float64, a, b, i, j int) int {
	hit := map[[2]int]bool{}
	for _, u := range points {
		hit[[2]int{int(u[a] * float64(int(1)<<i)), int(u[b] * float64(int(1)<<j))}] = true
	}
	return len(hit)
}

func TestSobolIsStratified(t *testing.T) {
	const power = 10
	sequence, err := newSobolSequence(repeated(100, choices("x")), 3)
	if err != nil {
		t.Fatal(err)
	}
	var points [][]float64
	for n := range 1 << power {
		points = append(points, sequence.at(n))
	}
	for axis := range sequence {
		for m := range power + 1 {
			if got := boxes(points[:1<<m], axis, axis, m, 0); got != 1<<m {
				t.Errorf("axis %d: the first %d points fall in %d of as many intervals", axis, 1<<m, got)
			}
		}
	}
	// A pair of axes may lose a factor of 2 for each degree above 1 of their polynomials.
	loss := []int{0, 0, 1, 2, 2, 3, 3}
	for b := range loss {
		for a := range b {
			for m, i := power-loss[a]-loss[b], 0; i <= m; i++ {
				if got := boxes(points, a, b, i, m-i); got != 1<<m {
					t.Errorf("axes %d and %d: %d of %d by %d boxes hold a point", a, b, got, 1<<i, 1<<(m-i))
				}
			}
		}
	}
}

func TestSobolTriesEveryValueOnce(t *testing.T) {
	space := repeated(5, must(Uniform("1", "16", "", true)))
	history := run(t, Sobol{}, Study{Space: space, Seed: 1}, 16).History
	for _, p := range space {
		values := spell(Space{p}, history)
		if slices.Sort(values); len(slices.Compact(values)) != 16 {
			t.Errorf("%s took only the values %v", p.Name, values)
		}
	}
}

// A restored search must go on as it began, so these points may never change.
func TestSobolSequenceIsFixed(t *testing.T) {
	space := repeated(3, must(Uniform("0", "1", "", false)))
	want := strings.Fields("0.19785/0.230042/0.284179 0.581265/0.741233/0.822046 0.292722/0.971367/0.639784")
	for _, state := range []State{Running, Succeeded, Failed, Pruned, Abandoned} {
		study := Study{Space: space, Seed: 7}
		for range int(state) {
			study = run(t, Random{}, study, len(study.History)+1)
		}
		starting := len(study.History)
		for i := range want {
			study = run(t, Sobol{}, study, starting+i+1)
			study.History[starting+i].State, study.History[starting+i].Values = state, []float64{float64(i)}
		}
		if got := spell(space, study.History[starting:]); !slices.Equal(got, want) {
			t.Errorf("state %d, %d starting points: got %v, want %v", state, starting, got, want)
		}
	}
	if other := spell(space, run(t, Sobol{}, Study{Space: space, Seed: 8}, 1).History); other[0] == want[0] {
		t.Errorf("another seed also starts at %s", other[0])
	}
}
