package chart

import (
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
)

func TestTicks(t *testing.T) {
	for want, s := range map[string]Scale{
		"0.1 0.2 0.3 0.4 0.5 0.6":    Linear(0.1, 0.65),
		"-10 -5 0 5":                 Linear(-12, 7),
		"1 2 3":                      Linear(1, 3).Whole(),
		"":                           Log(),
		"7":                          Linear(7, 7),
		"1.0000001 1.0000002":        Linear(1.0000001, 1.0000002).Whole(),
		"-1e308 0 1e308":             Linear(-math.MaxFloat64, math.MaxFloat64),
		"1e-5 0.0001 0.001 0.01 0.1": Log(1e-5, 0.1),
		"1 2 5 10 20":                Log(1, 30),
		"3 3.2 3.4 3.6 3.8 4":        Log(3, 4),
		"-100 -10 -1 0 1 10":         Log(-100, 0, 1, 10),
		`adam "" " "`:                Levels("adam", "", " "),
	} {
		var labels []string
		for _, tick := range s.ticks(6) {
			labels = append(labels, tick.Label)
		}
		if got := strings.Join(labels, " "); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestAnyRangeHasPositionsAndTrueTicks(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	ends := []float64{0, 1, -1, math.Nextafter(1, 2), 1 + 1e-13, 1e17, 5e-324, -5e-324, 1e-310, math.MaxFloat64, -math.MaxFloat64}
	for range 20 {
		ends = append(ends, rng.NormFloat64()*math.Pow(10, 40*rng.NormFloat64()))
	}
	for _, a := range ends {
		for _, b := range ends {
			for _, s := range []Scale{Linear(a, b), Log(a, b), Linear(a, b).Whole().WithLanes(false, "lane")} {
				if low, high := s.At(min(a, b)), s.At(max(a, b)); !(0 < low && low <= high && high < 1) {
					t.Fatalf("%+v: the ends are at %g and %g", s, low, high)
				}
				ticks := s.ticks(5)
				if len(ticks) == 0 || len(ticks) > 5 {
					t.Fatalf("%+v has the ticks %v", s, ticks)
				}
				for _, tick := range ticks {
					if v, err := strconv.ParseFloat(tick.Label, 64); err != nil || s.At(v) != tick.Value || !(0 < tick.Value && tick.Value < 1) {
						t.Fatalf("%+v has the tick %v", s, tick)
					}
				}
			}
		}
	}
}
