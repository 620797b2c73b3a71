package search

import (
	"errors"
	"fmt"
	"slices"
)

// A nudge moves a value by a share of its distribution, which suits a logarithmic range, or one around 0, as a factor would not.
const leastNudge, mostNudge = 0.05, 0.15

// PBT is population-based training (Jaderberg et al., 2017). Each PopulationSize trials in a row are a generation, and
// a trial succeeds the one at its place in the generation before. A generation starts only when the earlier ones have
// finished, so the lineage does not depend on how many trials run at once. Points from elsewhere are members like any other.
type PBT struct {
	PopulationSize int
	// TruncationPercent is the share of a generation, the worst, whose places go to offspring of the same share of the best.
	// It is rounded down, to no fewer than one trial.
	TruncationPercent int
	// ResamplePercent is the chance that a parameter of such offspring is drawn afresh rather than nudged.
	ResamplePercent int
}

// Suggest returns a survivor's own point, a changed copy of one of the best, or a random point while no trial has succeeded.
func (p PBT) Suggest(study Study) (Point, error) {
	if err := study.Space.validate(); err != nil {
		return nil, err
	}
	if p.PopulationSize < 2 {
		return nil, fmt.Errorf("a population of %d is too small", p.PopulationSize)
	}
	if slices.ContainsFunc(study.History[:p.generationStart(study)], func(t Trial) bool { return t.State == Running }) {
		return nil, ErrWait
	}
	source := newStream(study.Seed, len(study.History))
	parent, survives := p.descent(study, source)
	var from Point
	if parent >= 0 {
		from = study.History[parent].Point
	} else if point, err := (Random{}).Suggest(study); !errors.Is(err, ErrExhausted) {
		return point, err
	}
	for range study.draws(1) {
		if point := p.inherit(study.Space, from, !survives, source); study.Legal(point) {
			return point, nil
		}
	}
	if parent >= 0 {
		return from, nil
	}
	return study.openNear(make(position, len(study.Space)), nil)
}

// Parent returns the succeeded trial that the next one goes on from.
func (p PBT) Parent(study Study) (int, bool) {
	parent, _ := p.descent(study, newStream(study.Seed, len(study.History)))
	return parent, parent >= 0
}

func (p PBT) generationStart(study Study) int {
	return len(study.History) - len(study.History)%p.PopulationSize
}

// descent returns the next trial's parent, or -1, and whether that is the trial whose place it takes.
func (p PBT) descent(study Study, source stream) (parent int, survives bool) {
	cut := max(1, p.PopulationSize*p.TruncationPercent/100)
	for end := p.generationStart(study); end > 0; end -= p.PopulationSize {
		var fit []int
		for i := end - p.PopulationSize; i < end; i++ {
			if study.History[i].State == Succeeded {
				fit = append(fit, i)
			}
		}
		if len(fit) == 0 {
			continue
		}
		slices.SortStableFunc(fit, func(i, j int) int { return compareTrials(&study.History[i], &study.History[j]) })
		// Members that did not succeed are the worst of all, and count towards the cut.
		if own := len(study.History) - p.PopulationSize; slices.Contains(fit[:min(len(fit), p.PopulationSize-cut)], own) {
			return own, true
		}
		return fit[int(source.unit()*float64(min(cut, len(fit))))], false
	}
	return -1, false
}

// inherit copies a point, changed or not. It draws the values that the point lacks, such as those that a new choice makes active.
func (p PBT) inherit(space Space, from Point, change bool, source stream) Point {
	point := make(Point, len(space))
	for axis, parameter := range space {
		if !parameter.activeIn(point) {
			continue
		}
		value, present := from[parameter.Name]
		i, known := parameter.Domain.index(value)
		switch {
		case !present || !known || change && 100*source.unit() < float64(p.ResamplePercent):
			i = parameter.Domain.quantile(source.unit())
		case change && space.choices(axis) == 0:
			i = nudge(parameter.Domain, i, source)
		}
		point[parameter.Name] = parameter.Domain.value(i)
	}
	return point
}

// nudge returns another value of an ordered domain near value number i, if it has another. It turns back at the ends.
func nudge(domain Domain, i uint64, source stream) uint64 {
	last := domain.size() - 1
	u, _ := domain.cell(i)
	step, up := leastNudge+(mostNudge-leastNudge)*source.unit(), source.unit() < 0.5
	switch {
	case last == 0:
		return i
	case i == 0 || i < last && (u <= step || up && u+step < 1):
		return max(i+1, domain.quantile(clampUnit(u+step)))
	default:
		return min(i-1, domain.quantile(clampUnit(u-step)))
	}
}
