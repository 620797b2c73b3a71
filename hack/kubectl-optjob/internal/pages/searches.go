package pages

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/plan"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/progress"
)

// Searches writes the list of jobs, newest first.
func (site Site) Searches(w io.Writer, jobs []*api.OptimizationJob) error {
	studies := liveStudies(jobs)
	slices.SortFunc(studies, func(a, b *study) int {
		return cmp.Or(b.job.CreationTimestamp.Compare(a.job.CreationTimestamp.Time), cmp.Compare(a.id(), b.id()))
	})
	t := site.searchTable(studies)
	addColumn(&t, "Objective", studies, func(s *study) cell { return cell{Text: s.objective().Metric} })
	addColumn(&t, "Best value", studies, func(s *study) cell { return s.bestCell(s.objective()) })
	addColumn(&t, "Note", studies, func(s *study) cell { return cell{Text: progress.Obstacle(s.job)} })
	f := frame{Title: "Searches", Main: t}
	for i, s := range studies {
		t.Rows[i].Cells[0].Choice, f.Compare = s.id(), "/compare"
	}
	return site.write(w, "searches", f)
}

func liveStudies(jobs []*api.OptimizationJob) []*study {
	var studies []*study
	for _, job := range jobs {
		studies = append(studies, liveStudy(job))
	}
	return studies
}

// searchTable has a row for each job, with the columns that say how far it has come.
func (site Site) searchTable(studies []*study) table {
	var t table
	for _, s := range studies {
		t.Rows = append(t.Rows, row{Key: s.id()})
	}
	add := func(name string, of func(*study) cell) { addColumn(&t, name, studies, of) }
	count := func(n int32) cell {
		if n == 0 {
			return cell{}
		}
		return cellOf(fmt.Sprint(n), true)
	}
	add("Search", func(s *study) cell { return cell{Text: s.job.Name, Link: pathOf(s.job)} })
	if site.Namespace == "" {
		add("Namespace", func(s *study) cell { return cell{Text: s.job.Namespace} })
	}
	add("State", func(s *study) cell { return cell{Text: s.state(), Badge: true} })
	add("Trials finished", func(s *study) cell {
		return cell{Text: s.progress(), Number: fmt.Sprint(len(s.finished)), Done: fmt.Sprintf("%.3f", float64(len(s.finished))/float64(max(1, s.budget())))}
	})
	add("Running", func(s *study) cell { return count(s.job.Status.Active) })
	add("Failed", func(s *study) cell { return count(s.job.Status.Failed) })
	add("Algorithm", func(s *study) cell { return cell{Text: plan.AlgorithmOf(s.job).Name} })
	add("Started", func(s *study) cell { return cell{Text: timestamp(s.start)} })
	return t
}

func (s *study) id() string { return s.job.Namespace + "/" + s.job.Name }

// objective is the first one, or an empty one.
func (s *study) objective() objective {
	if len(s.objectives) == 0 {
		return objective{}
	}
	return s.objectives[0]
}

// result is the winner, or an empty trial.
func (s *study) result() *api.Trial { return cmp.Or(s.winner(), &api.Trial{}) }

// metricCell shows the value that a trial is ranked by, which is the mean if its point has several runs.
func (s *study) metricCell(t *api.Trial, metric string) cell {
	if mean, known := s.points.Mean(t, metric); known {
		return numberCell(mean, known)
	}
	return numberCell(t.Metric(metric))
}

// bestCell shows the best value of an objective. With several, each may come from another trial of the front.
func (s *study) bestCell(o objective) cell {
	best := s.metricCell(s.result(), o.Metric)
	for _, t := range s.trials {
		if t.look != &front {
			continue
		}
		if other := s.metricCell(&t.Trial, o.Metric); o.beats(number(other.whole()), number(best.whole())) {
			best = other
		}
	}
	return best
}
