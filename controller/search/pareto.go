package search

// Dominates reports whether a is nowhere worse than b and somewhere better. Lower is better.
func Dominates(a, b []float64) bool {
	better := false
	for i := range a {
		if a[i] > b[i] {
			return false
		}
		better = better || a[i] < b[i]
	}
	return better
}
