package pages

import (
	"fmt"
	"math"
	"slices"

	"github.com/optjob/optjob/hack/kubectl-optjob/internal/report/chart"
)

const (
	// unset is the lane of the trials in which a conditional parameter did not exist.
	unset = "unset"
	// shades is the number of colours that the style sheet has for ranks.
	shades = 5
	// pillarRoom is the least width for one axis. Many axes make the chart scroll.
	pillarRoom = 115
)

// narrowPillars is how many axes fit a phone.
const narrowPillars = 3

type pillar struct {
	scale       chart.Scale
	title, note string
	at          func(trial) float64
}

// parallel draws each trial as a line across an axis for each objective, and then for each parameter in the given order.
func (s *study) parallel(order []int) panel {
	var pillars []pillar
	for _, o := range s.objectives {
		pillars = append(pillars, pillar{o.scale, o.title(), o.better(), o.at})
	}
	for _, i := range order {
		p := s.parameters[i]
		if slices.ContainsFunc(s.finished, func(t trial) bool { return math.IsNaN(p.value(t)) }) {
			p.scale = p.scale.WithLanes(false, unset)
		}
		pillars = append(pillars, pillar{p.scale, titled(p.Name, p.scale), "", func(t trial) float64 {
			if v := p.spread(t, 0.12); !math.IsNaN(v) {
				return p.scale.At(v)
			}
			return p.scale.Lane(unset)
		}})
	}

	width := max(full, pillarRoom*len(pillars))
	result := panel{Kind: "parallel", Drawing: s.threads(pillars, width), Scrolls: width > full}
	result.Drawing.Narrow = s.threads(pillars[:min(len(pillars), narrowPillars)], chart.Narrow)
	if len(pillars) > narrowPillars {
		result.LeftOut = fmt.Sprintf("A wider window shows all %d axes.", len(pillars))
	}
	return result
}

func (s *study) threads(pillars []pillar, width int) *chart.Drawing {
	x := func(i int) float64 { return (float64(i) + 0.5) / float64(len(pillars)) }
	f := chart.New(width, 280)
	scored := s.counts()[&succeeded]
	rank := scored
	for _, t := range s.finished {
		ink := chart.Ink{Class: "thread " + t.look.Class, Key: t.key}
		if t.look == &succeeded {
			rank--
			ink.Class += fmt.Sprint(" shade", rank*shades/scored)
		}
		var points []chart.Point
		for i, p := range pillars {
			points = append(points, chart.Point{X: x(i), Y: p.at(t)})
		}
		f.Line(ink, points...)
	}
	var titles []string
	for _, p := range pillars {
		titles = append(titles, p.title)
	}
	room := width/max(1, len(pillars)) - 12
	for i, title := range chart.Shorten(titles, room) {
		f.Pillar(x(i), pillars[i].scale, title, pillars[i].note, room)
	}
	return f.Draw()
}
