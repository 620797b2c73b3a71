package pages

import (
	"slices"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/plan"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/report/chart"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/results"
)

// look is how one kind of trial is shown, in every chart.
type look struct {
	Class, Label string
	glyph        chart.Glyph
}

var (
	best       = look{"best", "Best", chart.Dot}
	front      = look{"best", "Pareto front", chart.Dot}
	succeeded  = look{"succeeded", "Succeeded", chart.Dot}
	infeasible = look{"pruned", "Broke a constraint", chart.Square}
	pruned     = look{"pruned", "Pruned", chart.Triangle}
	stopped    = look{"stopped", "Stopped", chart.Square}
	failed     = look{"failed", "Failed", chart.Cross}
	unfinished = look{"unfinished", "Unfinished", chart.Square}
)

func lookOf(job *api.OptimizationJob, t api.Trial, rank int) *look {
	scored := len(plan.Losses(job.Spec.Objectives, &t)) > 0
	switch {
	case t.Reason == api.ReasonConstraintViolated:
		return &infeasible
	case t.State == api.TrialSucceeded && scored && results.OnFront(job, t):
		return &front
	case t.State == api.TrialSucceeded && scored && rank == 0:
		return &best
	case t.State == api.TrialSucceeded:
		return &succeeded
	case t.State == api.TrialFailed:
		return &failed
	case t.State == api.TrialEarlyStopped && t.Reason == api.ReasonPruned:
		return &pruned
	case t.State == api.TrialEarlyStopped:
		return &stopped
	default:
		return &unfinished
	}
}

func (l *look) leads() bool { return l == &best || l == &front }

func (l *look) draw(f *chart.Figure, key string, at chart.Point, radius float64) {
	if l.leads() {
		radius += 1.5
	} else if l == &failed {
		// A cross fills less of its radius.
		radius *= 1.3
	}
	f.Mark(chart.Ink{Class: "mark " + l.Class, Key: key}, at, l.glyph, radius)
}

// mark draws a trial, smaller where there are many.
func (s *study) mark(f *chart.Figure, t trial, x, y float64) {
	radius := 3.5
	if s.dense() {
		radius = 2.3
	}
	t.look.draw(f, t.key, chart.Point{X: x, Y: y}, radius)
}

func (s *study) counts() map[*look]int {
	counts := map[*look]int{}
	for _, t := range s.trials {
		counts[t.look]++
	}
	return counts
}

func (s *study) dense() bool { return len(s.finished) > 150 }

type legendEntry struct {
	Label string
	Glyph *chart.Drawing
}

// legend explains the looks that occur among the trials.
func legend(trials []trial) []legendEntry {
	var entries []legendEntry
	for _, l := range []*look{&best, &front, &succeeded, &infeasible, &pruned, &stopped, &failed, &unfinished} {
		if slices.ContainsFunc(trials, func(t trial) bool { return t.look == l }) {
			f := chart.New(18, 12)
			l.draw(f, "", chart.Point{X: 0.5, Y: 0.5}, 4)
			entries = append(entries, legendEntry{l.Label, f.Draw()})
		}
	}
	return entries
}
