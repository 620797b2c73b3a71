package pages

import (
	"html/template"
	"io"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/report/chart"
)

// The widths of charts, which match the style sheet's grid.
const (
	third     = chart.Narrow
	twoThirds = 712
	full      = 1080
)

// openScatters is how many parameters are shown before the rest are folded away.
const openScatters = 12

type page struct {
	Policy  string
	Style   template.CSS
	Script  template.JS
	Summary summary
	Dense   bool
	Table   table
	// The rest is unset where there is nothing to draw.
	Pareto                               []panel
	Objectives                           []section
	Curves                               *curvesPart
	Parallel, Timeline                   *panel
	Legend, ParetoLegend, TimelineLegend []legendEntry
	// Shading is the metric that colours the parallel coordinates.
	Shading string
}

// section holds the charts of one objective.
type section struct {
	Metric, Better      string
	History, Importance panel
	Scatters, Folded    []panel
}

// panel is one chart with its words.
type panel struct {
	Kind, Title, Note, Footnote string
	Drawing                     *chart.Drawing
	// Instead says why there is no drawing.
	Instead string
	// LeftOut says what the narrow drawing lacks.
	LeftOut string
	Scrolls bool
}

// Wide reports whether the panel needs a row of its own.
func (p panel) Wide() bool { return p.Drawing != nil && p.Drawing.Width >= full }

// Report writes a job's results as one page that needs nothing else.
// It takes any job: what is missing or unreadable is left out of the charts.
func Report(w io.Writer, job *api.OptimizationJob) error {
	s := newStudy(job)
	page := newPage(s)
	page.Curves = s.storedCurves()
	return execute(w, "report", page)
}

func newPage(s *study) page {
	p := page{
		Policy: policy(style, script),
		Style:  template.CSS(style), Script: template.JS(script),
		Summary: s.summary(), Dense: s.dense(), Table: s.table(), Legend: legend(s.finished),
	}
	if len(s.trials) > 0 {
		p.Timeline, p.TimelineLegend = new(s.timeline()), legend(s.trials)
	}
	if len(s.finished) == 0 {
		return p
	}
	if contenders := s.contenders(); len(contenders) > 0 {
		p.Pareto, p.ParetoLegend = s.pareto(), legend(contenders)
	}
	names := chart.Shorten(s.job.Spec.ParameterNames(), third*3/5)
	for i, o := range s.objectives {
		w := s.weigh(o)
		if i == 0 {
			p.Parallel, p.Shading = new(s.parallel(w.order)), o.Metric
		}
		if o.scale.IsEmpty() {
			continue
		}
		var scatters []panel
		for _, position := range w.order {
			scatters = append(scatters, s.scatter(s.parameters[position], names[position], o))
		}
		open := min(openScatters, len(scatters))
		p.Objectives = append(p.Objectives, section{o.Metric, o.better(), s.history(o), s.bars(w), scatters[:open], scatters[open:]})
	}
	return p
}
