package pages

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/plan"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/report/chart"
)

// half is the width of one of two charts in a row.
const half = 528

// Curve is what a trial's log holds.
type Curve struct {
	Trial api.Trial
	// Points holds the steps and values of each metric. A value that is not finite is NaN.
	Points map[string][]chart.Point
	// Counted says that the trial printed no step, so that its reports are counted.
	Counted bool
	// Caveat says why the curve is missing or cut short. Trials with the same one are listed together.
	Caveat string
}

// Curves writes the part of a page that holds learning curves. Chosen trials each get the colour that a comparison
// gives them. Others are given most important first, and look as they do in the report.
func Curves(w io.Writer, job *api.OptimizationJob, curves []Curve, chosen bool) error {
	return execute(w, "curves", liveStudy(job).curves(curves, chosen))
}

type curvesPart struct {
	Scope   string
	Legend  []legendEntry
	Panels  []panel
	Caveats []string
}

func (s *study) curves(curves []Curve, chosen bool) (part curvesPart) {
	job, axis := s.job, cmp.Or(plan.Wants(&s.job.Spec).StepMetric, "step")
	if slices.ContainsFunc(curves, func(c Curve) bool { return c.Counted }) {
		axis = "report (no step is printed)"
	}
	var lines []series
	var drawn []trial
	var caveats []string
	affected := map[string][]int32{}
	for i, c := range curves {
		t := s.find(c.Trial)
		ink := chart.Ink{Class: t.look.Class, Key: t.key}
		if chosen {
			ink.Class = seriesClass(i)
		}
		line, label := series{ink: ink, end: chart.Dot}, trialList([]int32{t.Index})
		if t.look == &pruned {
			line.end, label = pruned.glyph, label+", pruned"+prunedAt(c.Trial)
		}
		lines = append(lines, line)
		if len(c.Points) > 0 {
			drawn = append(drawn, t)
			if len(curves) > 1 || t.look == &pruned {
				part.Legend = append(part.Legend, seriesEntry(i, label, line.end))
			}
		}
		if c.Caveat != "" {
			caveats, affected[c.Caveat] = distinct(caveats, []string{c.Caveat}), append(affected[c.Caveat], t.Index)
		}
	}
	for _, caveat := range caveats {
		part.Caveats = append(part.Caveats, trialList(affected[caveat])+": "+caveat)
	}
	if !chosen {
		part.Legend = legend(drawn)
		if len(curves) < len(s.trials) {
			part.Scope = fmt.Sprintf("the running and the best trials, %d in all; tick others below to compare them", len(curves))
		}
	}

	names, width := job.Spec.MetricNames(), full
	names = slices.DeleteFunc(names, func(name string) bool {
		return !slices.ContainsFunc(curves, func(c Curve) bool { return len(c.Points[name]) > 0 })
	})
	if len(names) > 1 {
		width = half
	}
	for _, name := range names {
		o := objective{Objective: api.Objective{Metric: name}}
		if i := slices.IndexFunc(s.objectives, func(o objective) bool { return o.Metric == name }); i >= 0 {
			o = s.objectives[i]
		}
		var all []series
		for i, c := range slices.Backward(curves) {
			lines[i].points = c.Points[name]
			all = append(all, lines[i])
		}
		part.Panels = append(part.Panels, panel{
			Kind: "curves", Title: name, Instead: "No value is a finite number.",
			Drawing: drawSeries(width, all, chart.Linear, axis, o),
		})
	}
	return part
}

// prunedAt is a text such as " at 3". The curve of a pruned trial's record ends where it was judged.
func prunedAt(t api.Trial) string {
	if t.Curve == nil || len(t.Curve.Steps) == 0 {
		return ""
	}
	return " at " + t.Curve.Steps[len(t.Curve.Steps)-1]
}

// trialList is a text such as "Trials 1, 4, 5".
func trialList(indexes []int32) string {
	if len(indexes) == 1 {
		return fmt.Sprint("Trial ", indexes[0])
	}
	slices.Sort(indexes)
	return "Trials " + strings.ReplaceAll(strings.Trim(fmt.Sprint(indexes), "[]"), " ", ", ")
}
