package pages

import (
	"cmp"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/optjob/optjob/hack/kubectl-optjob/internal/report/chart"
)

// stay is the time for which a trial held one of the job's parallel slots.
type stay struct {
	trial
	created, started, ended time.Time
	slot                    int
}

// stays puts each trial that has a time into the first slot that is free.
func (s *study) stays() (stays []stay, slots int) {
	first := func(times ...*metav1.Time) time.Time {
		if i := slices.IndexFunc(times, func(t *metav1.Time) bool { return !t.IsZero() }); i >= 0 {
			return times[i].Time
		}
		return s.end
	}
	for _, t := range s.trials {
		if t.CreationTime.IsZero() && t.StartTime.IsZero() && t.CompletionTime.IsZero() {
			continue
		}
		// The times come from several clocks, and may be out of order.
		times := []time.Time{first(t.CreationTime, t.StartTime, t.CompletionTime), first(t.StartTime, t.CompletionTime), first(t.CompletionTime)}
		slices.SortFunc(times, time.Time.Compare)
		stays = append(stays, stay{trial: t, created: times[0], started: times[1], ended: times[2]})
	}
	slices.SortFunc(stays, func(a, b stay) int { return cmp.Or(a.created.Compare(b.created), cmp.Compare(a.Index, b.Index)) })
	var free []time.Time
	for i := range stays {
		next := &stays[i]
		if next.slot = slices.IndexFunc(free, func(t time.Time) bool { return !t.After(next.created) }); next.slot < 0 {
			next.slot, free = len(free), append(free, time.Time{})
		}
		if free[next.slot] = next.ended; next.look == &unfinished {
			free[next.slot] = s.end.Add(time.Second)
		}
	}
	return stays, len(free)
}

// timeline has a row for each slot rather than each trial, which shows idle time and stays legible with many trials.
func (s *study) timeline() panel {
	stays, slots := s.stays()
	if slots == 0 {
		return panel{Kind: "timeline", Instead: "No trial has a recorded time."}
	}
	c, y := s.clock(), chart.Linear(0.55, float64(slots)+0.45).Whole()
	if slots == 1 {
		y = chart.Levels("1")
	}
	f := chart.New(full, min(400, 24+22*slots)).Axes(c.scale, c.title, y, "slot")
	for _, stay := range stays {
		row := float64(stay.slot + min(1, slots-1))
		from, to := c.at(stay.started), c.at(stay.ended)
		if stay.started.After(stay.created) {
			f.Line(chart.Ink{Class: "wait", Key: stay.key}, chart.Point{X: c.at(stay.created), Y: y.At(row)}, chart.Point{X: from, Y: y.At(row)})
		}
		// A gap parts neighbours, and even a trial of no length shows.
		to = max(to-1.0/full, from+1.5/full)
		f.Box(chart.Ink{Class: "run " + stay.look.Class, Key: stay.key}, chart.Point{X: from, Y: y.At(row - 0.36)}, chart.Point{X: to, Y: y.At(row + 0.36)})
	}
	return panel{Kind: "timeline", Drawing: f.Draw()}
}
