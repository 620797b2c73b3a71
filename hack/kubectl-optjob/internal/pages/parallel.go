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

// parallel draws each trial as a line across an axis for each objective, and then for each parameter in the given order.
func (s *study) parallel(order []int) panel {
	type pillar struct {
		scale       chart.Scale
		title, note string
		at          func(trial) float64
	}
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
	for i, p := range pillars {
		f.Pillar(x(i), p.scale, p.title, p.note, width/len(pillars))
	}
	return panel{Kind: "parallel", Drawing: f.Draw(), Scrolls: width > full}
}
