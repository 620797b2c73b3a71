package search

import (
	"cmp"
	"math"
	"slices"
)

const (
	tpeGoodShare = 0.12
	tpeMaxGood   = 25
)

// tpeTrial is a finished trial with its coordinates.
type tpeTrial struct {
	*Trial
	u []float64
	// room is its distance from others on its front.
	room float64
}

// tpeSplit takes the good trials front by front; with one objective, a front is the trials that tie. The last front
// beats nothing, so it is never good, and good is empty until some trial has done better than another.
func tpeSplit(study Study) (good, bad tpeMixture) {
	rest := make([]*tpeTrial, 0, len(study.History))
	for _, i := range study.ranked() {
		if u, ok := study.Space.encode(study.History[i].Point); ok {
			rest = append(rest, &tpeTrial{Trial: &study.History[i], u: u})
		}
	}
	wanted := min(tpeMaxGood, int(math.Ceil(tpeGoodShare*float64(len(rest)))))
	for len(good) < wanted {
		front, beaten := tpeFront(rest)
		if len(beaten) == 0 {
			break
		}
		tpeSortByRoom(front)
		// Weights go by rank, so that neither the scale of an objective nor its outliers matter.
		logWeight, taken := -2*math.Log(float64(len(good)+1)), min(len(front), wanted-len(good))
		for _, trial := range front[:taken] {
			good = append(good, tpePoint{trial.u, logWeight})
		}
		rest = append(beaten, front[taken:]...)
	}
	for _, trial := range rest {
		bad = append(bad, tpePoint{u: trial.u})
	}
	for _, trial := range study.History {
		if trial.State != Running {
			continue
		}
		if u, ok := study.Space.encode(trial.Point); ok {
			bad = append(bad, tpePoint{u: u})
		}
	}
	good.normalise()
	bad.normalise()
	return good, bad
}

func (a *tpeTrial) beats(b *tpeTrial) bool {
	if a.State == Succeeded && b.State == Succeeded && len(a.Values) > 1 && len(a.Values) == len(b.Values) && a.violation()+b.violation() == 0 {
		return Dominates(a.Values, b.Values)
	}
	return compareTrials(a.Trial, b.Trial) < 0
}

// tpeFront parts ranked trials into those that no other beats, and the others.
func tpeFront(trials []*tpeTrial) (front, beaten []*tpeTrial) {
	// With one objective the ranking has done the work.
	if len(trials[0].Values) < 2 {
		if end := slices.IndexFunc(trials, trials[0].beats); end > 0 {
			return trials[:end], trials[end:]
		}
		return trials, nil
	}
	beaten = make([]*tpeTrial, 0, len(trials))
	for _, trial := range trials {
		if slices.ContainsFunc(front, func(other *tpeTrial) bool { return other.beats(trial) }) {
			beaten = append(beaten, trial)
			continue
		}
		kept := front[:0]
		for _, other := range front {
			if trial.beats(other) {
				beaten = append(beaten, other)
			} else {
				kept = append(kept, other)
			}
		}
		front = append(kept, trial)
	}
	return front, beaten
}

// tpeSortByRoom puts a front's ends first, then the trials with the greatest crowding distance.
func tpeSortByRoom(front []*tpeTrial) {
	objectives := len(front[0].Values)
	for _, trial := range front {
		objectives = min(objectives, len(trial.Values))
	}
	last := len(front) - 1
	for k := range objectives {
		slices.SortStableFunc(front, func(a, b *tpeTrial) int { return cmp.Compare(a.Values[k], b.Values[k]) })
		// Halves, because a difference could overflow.
		gap := func(from, to int) float64 { return front[to].Values[k]/2 - front[from].Values[k]/2 }
		if span := gap(0, last); span > 0 {
			front[0].room, front[last].room = math.Inf(1), math.Inf(1)
			for i := 1; i < last; i++ {
				front[i].room += gap(i-1, i+1) / span
			}
		}
	}
	slices.SortStableFunc(front, func(a, b *tpeTrial) int { return cmp.Compare(b.room, a.room) })
}
