package pages

import (
	"time"

	"github.com/optjob/optjob/hack/kubectl-optjob/internal/report/chart"
)

// clock is the axis of the time since the search began.
type clock struct {
	start time.Time
	unit  time.Duration
	scale chart.Scale
	title string
}

func (s *study) clock() clock {
	span := max(time.Second, s.end.Sub(s.start))
	unit, name := time.Second, "seconds"
	switch {
	case span > 96*time.Hour:
		unit, name = 24*time.Hour, "days"
	case span > 3*time.Hour:
		unit, name = time.Hour, "hours"
	case span > 3*time.Minute:
		unit, name = time.Minute, "minutes"
	}
	return clock{s.start, unit, chart.Linear(0, float64(span)/float64(unit)).Whole(), name + " since the start"}
}

func (c clock) at(t time.Time) float64 {
	return c.scale.At(float64(t.Sub(c.start)) / float64(c.unit))
}
