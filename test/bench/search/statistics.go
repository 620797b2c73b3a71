package main

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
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

// leadOver compares losses seed by seed: by how much ours are lower on average, that mean's standard error, and how often.
func leadOver(ours, theirs []float64) (lead, noise float64, wins int) {
	leads := floats.SubTo(make([]float64, len(ours)), theirs, ours)
	lead, deviation := stat.MeanStdDev(leads, nil)
	return lead, stat.StdErr(deviation, float64(len(leads))), floats.Count(func(x float64) bool { return x > 0 }, leads)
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
