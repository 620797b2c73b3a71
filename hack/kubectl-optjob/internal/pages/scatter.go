package pages

import (
	"math"
	"strings"

	"github.com/optjob/optjob/hack/kubectl-optjob/internal/report/chart"
)

// scatter shows a parameter, under a name that fits, against an objective.
func (s *study) scatter(p parameter, name string, o objective) panel {
	width := third
	if len(p.levels) > 14 {
		width = full
	}
	room := 0.25
	if s.dense() {
		room = 0.5
	}
	f := chart.New(width, 170).Axes(p.scale, titled(name, p.scale), o.scale, o.title())
	result := panel{Kind: "scatter", Title: p.Name, Instead: "No finished trial has a value for it."}
	for _, t := range s.finished {
		if v := p.spread(t, room); !math.IsNaN(v) {
			s.mark(f, t, p.scale.At(v), o.at(t))
			result.Instead = ""
		}
	}
	if result.Instead == "" {
		result.Drawing = f.Draw()
	}
	if p.When != nil {
		result.Footnote = "Only where " + p.When.Parameter + " is " + strings.Join(p.When.Values, " or ") + "."
	}
	return result
}
