package pages

import (
	"math"
	"slices"
	"strconv"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/observed"
	"github.com/optjob/optjob/controller/plan"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/results"
)

// study is a job as all parts of the page see it.
type study struct {
	job *api.OptimizationJob
	// trials holds every record, best first.
	trials []trial
	// finished holds the trials that charts show, worst first, so that the best are drawn on top.
	finished   []trial
	points     results.Points
	objectives []objective
	parameters []parameter
	// start and end are the first and last times in the object. On a live page, end is now until the job has finished.
	start, end time.Time
	// now is zero for a job that may have been saved long ago.
	now time.Time
}

type trial struct {
	api.Trial
	// key ties the trial's marks to its row. Names and indexes may repeat in an edited file.
	key  string
	look *look
	// broken lists the constraints that put the trial out.
	broken []string
}

func newStudy(job *api.OptimizationJob) *study {
	return keyedStudy(job, func(rank int, _ api.Trial) string { return strconv.Itoa(rank) })
}

// liveStudy has keys that last from one version of a job to the next. The API server keeps names unique.
func liveStudy(job *api.OptimizationJob) *study {
	return keyedStudy(job, func(_ int, t api.Trial) string { return t.TrainJobName })
}

func keyedStudy(job *api.OptimizationJob, key func(rank int, t api.Trial) string) *study {
	s := &study{job: job, points: results.PointsOf(job)}
	s.spanTime(job.Status.StartTime, job.Status.CompletionTime)
	brokenRules := plan.BrokenRules(job)
	for i, record := range results.Ranked(job) {
		t := trial{Trial: record, key: key(i, record), look: lookOf(job, record, i)}
		if t.look == &infeasible {
			t.broken = brokenRules(&record)
		}
		s.trials = append(s.trials, t)
		if t.look != &unfinished {
			s.finished = append(s.finished, t)
		}
		s.spanTime(t.CreationTime, t.StartTime, t.CompletionTime)
	}
	slices.Reverse(s.finished)
	for _, spec := range job.Spec.Objectives {
		s.objectives = append(s.objectives, newObjective(spec, s.finished))
	}
	for _, spec := range job.Spec.Parameters {
		s.parameters = append(s.parameters, newParameter(spec, s.finished))
	}
	return s
}

// runUntil lets the clock of a search that has started, and has not finished, go on.
func (s *study) runUntil(now time.Time) {
	if s.now = now; !s.start.IsZero() && !s.job.Status.State.Finished() {
		s.spanTime(&metav1.Time{Time: now})
	}
}

func (s *study) spanTime(times ...*metav1.Time) {
	for _, t := range times {
		if t.IsZero() {
			continue
		}
		if s.start.IsZero() || t.Time.Before(s.start) {
			s.start = t.Time
		}
		if t.After(s.end) {
			s.end = t.Time
		}
	}
}

// winner returns the best succeeded trial by the first objective, or nil.
func (s *study) winner() *api.Trial {
	if len(s.trials) > 0 && s.trials[0].look.leads() {
		return &s.trials[0].Trial
	}
	// A job that Trainer's controller finished has a result and no records.
	if result, err := results.Choose(s.job, ""); err == nil && len(s.trials) == 0 {
		return &result
	}
	return nil
}

// number reads a text as the controller does, and gives NaN for one that is no finite number.
func number(text string) float64 {
	if value := observed.ParseValue(text); value.Finite {
		return value.Number
	}
	return math.NaN()
}
