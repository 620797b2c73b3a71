package pages

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"

	"k8s.io/utils/ptr"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/report/chart"
)

// MaxCompared is the number of colours that the style sheet has for what is compared.
const MaxCompared = 10

// comparison is a table on its side: a column for each trial or job.
type comparison struct {
	Heads  []head
	Lines  []line
	Panels []panel
	Legend []legendEntry
	Curves string
}

type head struct {
	Class, Key string
	Name       cell
}

type line struct {
	Name    string
	Differs bool
	Cells   []cell
}

func seriesClass(i int) string { return fmt.Sprint("series", i) }

func seriesEntry(i int, label string, glyph chart.Glyph) legendEntry {
	f := chart.New(18, 12)
	f.Mark(chart.Ink{Class: "end " + seriesClass(i)}, chart.Point{X: 0.5, Y: 0.5}, glyph, 4)
	return legendEntry{label, f.Draw()}
}

func compare(t table) comparison {
	var c comparison
	for i, r := range t.Rows {
		c.Heads = append(c.Heads, head{seriesClass(i), r.Key, r.Cells[0]})
	}
	for i := 1; i < len(t.Columns); i++ {
		l := line{Name: t.Columns[i].Name}
		for _, r := range t.Rows {
			l.Cells, l.Differs = append(l.Cells, r.Cells[i]), l.Differs || r.Cells[i].whole() != t.Rows[0].Cells[i].whole()
		}
		c.Lines = append(c.Lines, l)
	}
	return c
}

// markBest marks the best value of an objective, among the columns that count.
func (c comparison) markBest(o objective, counts func(column int) bool) {
	at := slices.IndexFunc(c.Lines, func(l line) bool { return l.Name == o.Metric && l.Differs })
	if at < 0 {
		return
	}
	cells := c.Lines[at].Cells
	var values []float64
	for i, cell := range cells {
		if value := number(cell.whole()); counts(i) && !math.IsNaN(value) {
			values = append(values, value)
		}
	}
	o.sortBestFirst(values)
	for i := range cells {
		cells[i].Leads = len(values) > 0 && counts(i) && number(cells[i].whole()) == values[0]
	}
}

// CompareTrials writes some of a job's trials side by side.
func (site Site) CompareTrials(w io.Writer, job *api.OptimizationJob, records []api.Trial) error {
	s := liveStudy(job)
	var chosen []trial
	for _, record := range records {
		chosen = append(chosen, s.find(record))
	}
	s.trials = chosen
	t := s.table()
	addColumn(&t, "Failure", chosen, func(t trial) cell { return cell{Text: t.Message} })
	for i := range chosen {
		t.Rows[i].Cells[0].Link = s.pathOf(chosen[i])
	}
	c := compare(t)
	for _, o := range s.objectives {
		c.markBest(o, func(i int) bool { return chosen[i].Feasible() })
	}
	c.Curves = curvesPath(job, records...)
	return site.write(w, "comparison", frame{Title: "Trials compared", Search: &link{job.Name, pathOf(job)}, Main: c})
}

// CompareSearches writes jobs side by side, each with its best trial, and how quickly each improved.
func (site Site) CompareSearches(w io.Writer, jobs []*api.OptimizationJob) error {
	studies := liveStudies(jobs)
	t := site.searchTable(studies)
	var metrics, parameters []string
	for _, job := range jobs {
		metrics, parameters = distinct(metrics, job.Spec.MetricNames()), distinct(parameters, job.Spec.ParameterNames())
	}
	heading := "Best trial"
	if slices.ContainsFunc(studies, func(s *study) bool { return len(s.objectives) > 1 }) {
		heading += " by the first objective"
	}
	for _, name := range metrics {
		addColumn(&t, name, studies, func(s *study) cell {
			if i := slices.IndexFunc(s.objectives, func(o objective) bool { return o.Metric == name }); i >= 0 {
				return s.bestCell(s.objectives[i])
			}
			return s.metricCell(s.result(), name)
		})
	}
	addColumn(&t, heading, studies, func(s *study) cell {
		return cell{Text: s.result().TrainJobName, Link: s.pathOf(trial{Trial: *s.result()})}
	})
	for _, name := range parameters {
		addColumn(&t, name, studies, func(s *study) cell { return s.parameterCell(s.result(), name) })
	}
	c := compare(t)
	var drawn []objective
	for i, s := range studies {
		name := s.job.Name
		if site.Namespace == "" {
			name = s.id()
		}
		c.Legend = append(c.Legend, seriesEntry(i, name, chart.Dot))
		for _, o := range s.objectives {
			if !slices.ContainsFunc(drawn, o.sameAs) {
				drawn, c.Panels = append(drawn, o), append(c.Panels, race(studies, o))
				c.markBest(o, func(i int) bool { return slices.ContainsFunc(studies[i].objectives, o.sameAs) })
			}
		}
	}
	return site.write(w, "comparison", frame{Title: "Searches compared", Main: c})
}

func (o objective) sameAs(other objective) bool {
	return o.Metric == other.Metric && o.maximized() == other.maximized()
}

// race draws the best value after each number of finished trials, for the jobs that have the objective.
func race(studies []*study, o objective) panel {
	var all []series
	scale := chart.Linear
	for i, s := range studies {
		if !slices.ContainsFunc(s.objectives, o.sameAs) {
			continue
		}
		// A long search would squeeze the early trials, where most is gained, into a corner.
		if s.dense() {
			scale = chart.Log
		}
		best := series{ink: chart.Ink{Class: seriesClass(i), Key: s.id()}, steps: true, end: chart.Dot}
		lowest, value := math.Inf(1), math.NaN()
		for n, t := range slices.SortedFunc(slices.Values(s.finished), func(a, b trial) int {
			return cmp.Compare(ptr.Deref(a.CompletionIndex, a.Index), ptr.Deref(b.CompletionIndex, b.Index))
		}) {
			if loss, known := o.loss(t); known && t.Feasible() && loss < lowest {
				lowest, value = loss, o.value(t)
			}
			best.points = append(best.points, chart.Point{X: float64(n + 1), Y: value})
		}
		all = append(all, best)
	}
	return panel{
		Kind: "race", Title: o.Metric,
		Drawing: drawSeries(full, all, scale, "trials finished", o), Instead: "No trial has succeeded within the constraints.",
	}
}
