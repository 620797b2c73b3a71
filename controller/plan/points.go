package plan

import (
	"cmp"
	"slices"
	"strconv"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/observed"
	"github.com/optjob/optjob/controller/search"
)

// Point is one choice of parameters, with its runs. Without spec.repeats it has one.
type Point struct {
	// Runs are its records, of which the first names it.
	Runs []*api.Trial
	// Metrics are the means over its succeeded runs.
	Metrics []api.Metric
	// Losses are its objectives, signed so that lower is better. They are nil if it cannot be the result.
	Losses []float64
	// Complete says that all its runs have ended.
	Complete bool
	// Standing puts it before all points with less, whatever their values.
	Standing float64
}

// Succeeded returns the runs that its values come from.
func (t Point) Succeeded() []*api.Trial {
	return slices.DeleteFunc(slices.Clone(t.Runs), func(run *api.Trial) bool { return run.State != api.TrialSucceeded })
}

// RankedPoints returns the points that could be a job's result, best first.
func RankedPoints(job *api.OptimizationJob) []Point {
	points := slices.DeleteFunc(Points(job), func(t Point) bool { return t.Losses == nil })
	slices.SortStableFunc(points, func(a, b Point) int {
		return cmp.Or(cmp.Compare(b.Standing, a.Standing), slices.Compare(a.Losses, b.Losses))
	})
	return points
}

// Points returns all points of a job, in the order of their first runs.
func Points(job *api.OptimizationJob) []Point { return pointsOf(&job.Spec, job.Status.Trials) }

func (p *pass) points() []Point { return pointsOf(p.spec, p.Status.Trials) }

func pointsOf(spec *api.OptimizationJobSpec, trials []api.Trial) []Point {
	points := make([]Point, 0, len(trials))
	for i := range trials {
		trial, first := &trials[i], -1
		if trial.Repeat > 0 {
			first = slices.IndexFunc(points, func(t Point) bool {
				return t.Runs[0].State == api.TrialSucceeded && slices.Equal(t.Runs[0].Parameters, trial.Parameters)
			})
		}
		if first < 0 {
			points = append(points, Point{Runs: []*api.Trial{trial}})
		} else {
			points[first].Runs = append(points[first].Runs, trial)
		}
	}
	for i := range points {
		points[i].sumUp(spec)
	}
	return points
}

func (t *Point) sumUp(spec *api.OptimizationJobSpec) {
	first := t.Runs[0]
	if t.Metrics = first.Metrics; len(t.Runs) > 1 {
		t.Metrics = means(spec.MetricNames(), t.Succeeded())
	}
	if first.Feasible() && !slices.ContainsFunc(t.Runs, func(run *api.Trial) bool { return run.Reason == api.ReasonConstraintViolated }) {
		t.Losses = Losses(spec.Objectives, &api.Trial{Metrics: t.Metrics})
	}
	t.Complete = len(t.missingRuns(spec)) == 0 && !slices.ContainsFunc(t.Runs, func(run *api.Trial) bool { return !run.State.Finished() })
	if a := spec.SearchAlgorithm; a != nil && a.Hyperband != nil {
		// A value after one epoch cannot be held against one after many.
		resource, _ := first.Parameter(a.Hyperband.ResourceParameter)
		t.Standing = observed.ParseValue(resource).Number
	} else if t.Complete {
		t.Standing = 1
	}
}

func means(names []string, runs []*api.Trial) (metrics []api.Metric) {
	for _, name := range names {
		var mean, n float64
		for _, run := range runs {
			if text, reported := run.Metric(name); reported {
				n++
				mean += observed.ParseValue(text).Number/n - mean/n
			}
		}
		if n > 0 {
			// Twelve digits leave out the rounding errors of the sum.
			metrics = append(metrics, api.Metric{Name: name, Value: strconv.FormatFloat(mean, 'g', 12, 64)})
		}
	}
	return metrics
}

// contenders returns the points that could be the result and that have the highest standing.
func contenders(points []Point) (highest []Point) {
	for _, point := range points {
		switch {
		case point.Losses == nil:
		case len(highest) == 0 || point.Standing > highest[0].Standing:
			highest = append(highest[:0], point)
		case point.Standing == highest[0].Standing:
			highest = append(highest, point)
		}
	}
	return highest
}

// result returns the best point, or nil.
func (p *pass) result() *api.Result {
	points := contenders(p.points())
	if len(points) == 0 {
		return nil
	}
	best := slices.MinFunc(points, func(a, b Point) int { return slices.Compare(a.Losses, b.Losses) })
	first := best.Runs[0]
	return &api.Result{TrainJobName: first.TrainJobName, Parameters: first.Parameters, Metrics: best.Metrics, Outputs: first.Outputs}
}

// paretoFront names the points that no other dominates, if there are several objectives.
func (p *pass) paretoFront() (names []string) {
	if len(p.spec.Objectives) < 2 {
		return nil
	}
	var front []Point
	for _, point := range contenders(p.points()) {
		if !slices.ContainsFunc(front, func(member Point) bool { return search.Dominates(member.Losses, point.Losses) }) {
			front = append(slices.DeleteFunc(front, func(member Point) bool { return search.Dominates(point.Losses, member.Losses) }), point)
		}
	}
	for _, member := range front {
		names = append(names, member.Runs[0].TrainJobName)
	}
	return names
}
