package pages

import (
	"cmp"
	"slices"

	"github.com/optjob/optjob/hack/kubectl-optjob/internal/report/chart"
)

// pareto shows the succeeded trials for each pair of objectives. The others have no part in the front.
func (s *study) pareto() []panel {
	trials := s.contenders()
	width, height := third, 220
	if len(s.objectives) == 2 {
		width, height = full, 300
	}
	var axes []objective
	for _, o := range s.objectives {
		axes = append(axes, newObjective(o.Objective, trials))
	}
	var panels []panel
	for i, x := range axes {
		for _, y := range axes[i+1:] {
			f := chart.New(width, height).Axes(x.scale, x.title()+", "+x.better(), y.scale, y.title()+", "+y.better())
			// With more objectives the front is no line in any one pair.
			if len(axes) == 2 {
				f.Steps(chart.Ink{Class: "record"}, frontLine(trials, x, y)...)
			}
			for _, t := range trials {
				s.mark(f, t, x.at(t), y.at(t))
			}
			panels = append(panels, panel{Kind: "pareto", Drawing: f.Draw()})
		}
	}
	return panels
}

// contenders returns the trials that succeeded with every objective, worst first.
func (s *study) contenders() []trial {
	return slices.DeleteFunc(slices.Clone(s.finished), func(t trial) bool {
		return slices.ContainsFunc(s.objectives, func(o objective) bool {
			_, known := o.loss(t)
			return !known
		})
	})
}

// frontLine runs from the best x to the worst, so that its steps border what the front dominates.
func frontLine(trials []trial, x, y objective) []chart.Point {
	var points []chart.Point
	for _, t := range trials {
		if t.look == &front {
			points = append(points, chart.Point{X: x.at(t), Y: y.at(t)})
		}
	}
	slices.SortFunc(points, func(a, b chart.Point) int { return cmp.Compare(a.X, b.X) })
	if x.maximized() {
		slices.Reverse(points)
	}
	return points
}
