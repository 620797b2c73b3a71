package main

import (
	"cmp"
	"slices"
)

// regretFloor keeps digits that no training run could tell apart from deciding a ratio.
const regretFloor = 1e-4

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

func medianRegret(regrets []float64) float64 {
	floored := make([]float64, len(regrets))
	for i, regret := range regrets {
		floored[i] = max(regret, regretFloor)
	}
	return median(floored)
}

// hypervolume is the area that points with two objectives dominate, up to (reference, reference).
func hypervolume(points [][]float64, reference float64) (area float64) {
	ceiling := reference
	for _, p := range slices.SortedFunc(slices.Values(points), func(a, b []float64) int { return cmp.Compare(a[0], b[0]) }) {
		if p[0] < reference && p[1] < ceiling {
			area += (reference - p[0]) * (ceiling - p[1])
			ceiling = p[1]
		}
	}
	return area
}
