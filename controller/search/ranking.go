package search

import (
	"cmp"
	"math"
	"slices"
)

// ranked returns the indexes of the trials that say something about their points, best first. Of equals the earlier
// is first.
func (s Study) ranked() []int {
	order := make([]int, 0, len(s.History))
	for i, trial := range s.History {
		if trial.State != Running && trial.State != Abandoned {
			order = append(order, i)
		}
	}
	slices.SortFunc(order, func(i, j int) int {
		return cmp.Or(compareTrials(&s.History[i], &s.History[j]), i-j)
	})
	return order
}

// compareTrials orders finished trials by the first objective: those that succeeded, then those that were pruned, by
// how far they got and their value there, then those that broke a rule on their metrics, by how much, then those that failed.
func compareTrials(a, b *Trial) int {
	progressA, valueA := a.standing()
	progressB, valueB := b.standing()
	return cmp.Or(cmp.Compare(progressB, progressA), cmp.Compare(valueA, valueB))
}

// standing says how far a trial got, and with what value.
func (t *Trial) standing() (progress int, value float64) {
	switch {
	case t.violation() > 0:
		return -1, t.violation()
	case t.State == Succeeded && len(t.Values) > 0:
		return math.MaxInt, nanAsWorst(t.Values[0])
	case t.State == Pruned && len(t.Rungs) > 0:
		return len(t.Rungs), nanAsWorst(t.Rungs[len(t.Rungs)-1])
	case t.State == Pruned && len(t.Values) > 0:
		return 0, nanAsWorst(t.Values[0])
	default:
		return -2, 0
	}
}
