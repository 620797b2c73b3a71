package search

import (
	"encoding/binary"
	"maps"
	"slices"
	"strings"
)

// Hyperband tries many configurations with a little of a resource, and reruns the best with more (Li et al., 2018).
// Its brackets start with ever fewer configurations and more of the resource, and then begin again.
// A rung is decided only when all its trials have finished, so the sequence of trials does not depend on how many run
// at once. Points from elsewhere have no place in the brackets.
type Hyperband struct {
	// Resource names the parameter that is a trial's budget: an unconditional range above 0.
	Resource string
	// ReductionFactor n reruns the best one in n trials with n times the resource.
	ReductionFactor int
}

// Suggest replays the brackets against the history, and returns the first of their points that it lacks.
// It returns ErrExhausted once every configuration has had the whole resource, which is sooner than Study.Exhausted.
func (h Hyperband) Suggest(study Study) (Point, error) {
	replay, err := h.newReplay(study)
	if err != nil {
		return nil, err
	}
	for {
		for lowest := range replay.resources {
			if point, err := replay.bracket(lowest); point != nil || err != nil {
				return point, err
			}
		}
	}
}

// hyperbandReplay is the state of the brackets so far. A configuration is a point without the resource.
type hyperbandReplay struct {
	hyperbandSchedule
	resource Parameter
	others   Space
	study    Study
	// scarce says that draws have once found no legal point, and are not worth the time again.
	scarce   bool
	results  map[hyperbandKey]*Trial
	sequence sobolSequence
	drawn    int
	// taken holds, for each rung, the configurations that have run there or higher.
	taken []map[string]Point
}

type hyperbandKey struct{ configuration, resource string }

// hyperbandEntry is a configuration in a bracket, with its trial at the current rung.
type hyperbandEntry struct {
	configuration Point
	key           string
	trial         *Trial
}

func (h Hyperband) newReplay(study Study) (*hyperbandReplay, error) {
	axis, err := h.resourceAxis(study.Space)
	if err != nil {
		return nil, err
	}
	r := &hyperbandReplay{
		hyperbandSchedule: newHyperbandSchedule(study.Space[axis].Domain, h.ReductionFactor),
		resource:          study.Space[axis],
		study:             study,
		others:            slices.Delete(slices.Clone(study.Space), axis, axis+1),
		results:           make(map[hyperbandKey]*Trial, len(study.History)),
	}
	for range r.resources {
		r.taken = append(r.taken, map[string]Point{})
	}
	for i, trial := range study.History {
		configuration, known := r.key(trial.Point)
		if amount, ok := r.resource.Domain.index(trial.Point[h.Resource]); ok && known {
			r.results[hyperbandKey{configuration, r.resource.Domain.value(amount)}] = &study.History[i]
		}
	}
	r.sequence, err = newSobolSequence(r.others, study.Seed)
	return r, err
}

// key names a point's configuration however its numbers are spelt, and is false for a foreign one.
func (r *hyperbandReplay) key(point Point) (string, bool) {
	var key []byte
	active := make(Point, len(r.others))
	for _, p := range r.others {
		if !p.activeIn(active) {
			continue
		}
		value, present := point[p.Name]
		i, ok := p.Domain.index(value)
		if !present || !ok {
			return "", false
		}
		active[p.Name], key = value, binary.AppendUvarint(key, i)
	}
	return string(key), true
}

// bracket replays the bracket that starts at a rung. It returns nothing if all its trials are in the history.
func (r *hyperbandReplay) bracket(lowest int) (Point, error) {
	var entries []hyperbandEntry
	for range r.entrants(lowest) {
		entry, ok := r.draw(lowest)
		if !ok {
			break
		}
		if point := r.place(&entry, lowest); point != nil {
			return point, nil
		}
		entries = append(entries, entry)
	}
	if len(entries) == 0 && lowest == len(r.resources)-1 {
		return nil, ErrExhausted
	}
	places := len(entries)
	for rung := lowest + 1; rung < len(r.resources); rung++ {
		if slices.ContainsFunc(entries, func(e hyperbandEntry) bool { return e.trial.State == Running }) {
			return nil, ErrWait
		}
		entries = slices.DeleteFunc(entries, func(e hyperbandEntry) bool {
			return e.trial.State != Succeeded || !r.study.Legal(r.pointAt(e.configuration, rung))
		})
		slices.SortStableFunc(entries, func(a, b hyperbandEntry) int { return compareTrials(a.trial, b.trial) })
		places = max(1, places/r.factor)
		entries = entries[:min(places, len(entries))]
		for i := range entries {
			if point := r.place(&entries[i], rung); point != nil {
				return point, nil
			}
		}
	}
	return nil, nil
}

// draw returns a configuration that has not run at a rung or above it, so that no promotion can repeat a point.
// A small space may have none left.
func (r *hyperbandReplay) draw(rung int) (hyperbandEntry, bool) {
	// A few draws will do, because every later suggestion replays them.
	const draws = 4
	var at position
	for legal, n := 0, 0; legal < draws && (n < draws || !r.scarce); n++ {
		at = r.others.decode(r.sequence.at(r.drawn))
		r.drawn, r.scarce = r.drawn+1, r.scarce || n == legalDraws
		configuration, _ := r.others.untriedAt(at, nil)
		if !r.study.Legal(r.pointAt(configuration, rung)) {
			continue
		} else if key, _ := r.key(configuration); r.taken[rung][key] == nil {
			return hyperbandEntry{configuration: configuration, key: key}, true
		}
		legal++
	}
	// With the resource fixed, the constraints are rules over the other parameters.
	atRung := Study{Space: r.others}
	for _, c := range r.study.Constraints {
		atRung.Constraints = append(atRung.Constraints, Constraint{
			slices.DeleteFunc(slices.Clone(c.Parameters), func(name string) bool { return name == r.resource.Name }),
			func(configuration Point) bool { return c.Holds(r.pointAt(configuration, rung)) },
		})
	}
	configuration, err := atRung.openNear(at, &tried{points: slices.Collect(maps.Values(r.taken[rung]))})
	key, _ := r.key(configuration)
	return hyperbandEntry{configuration: configuration, key: key}, err == nil
}

// place puts an entry on a rung and finds its trial. If there is none yet, it returns the point to try.
func (r *hyperbandReplay) place(entry *hyperbandEntry, rung int) Point {
	for _, taken := range r.taken[:rung+1] {
		taken[entry.key] = entry.configuration
	}
	if entry.trial = r.results[hyperbandKey{entry.key, r.resources[rung]}]; entry.trial != nil {
		return nil
	}
	return r.pointAt(entry.configuration, rung)
}

func (r *hyperbandReplay) pointAt(configuration Point, rung int) Point {
	point := maps.Clone(configuration)
	if point[r.resource.Name] = r.resources[rung]; r.whole {
		point[r.resource.Name] = strings.TrimSuffix(r.resources[rung], ".0")
	}
	return point
}
