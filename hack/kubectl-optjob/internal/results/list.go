package results

import (
	"io"
	"slices"
	"strconv"
	"time"

	"k8s.io/apimachinery/pkg/util/duration"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/display"
)

// List is some of a job's trials.
type List struct {
	Job    *api.OptimizationJob
	Trials []api.Trial
	// Now is for the duration of running trials, and may be zero.
	Now time.Time
}

// Lists are the ways to write a List, by the value of -o.
var Lists = map[string]func(io.Writer, List) error{"table": writeTable, "csv": writeCSV, "json": writeJSON}

// column is one field of every trial. Its value is empty where a trial has none.
type column struct {
	header string
	value  func(*api.Trial) string
}

func (l List) rows(columns []column) [][]string {
	rows := make([][]string, 1+len(l.Trials))
	for _, c := range columns {
		rows[0] = append(rows[0], c.header)
		for i := range l.Trials {
			rows[1+i] = append(rows[1+i], c.value(&l.Trials[i]))
		}
	}
	return rows
}

// named returns a column for each of the names that get knows.
func named(prefix string, names []string, get func(*api.Trial, string) (string, bool)) []column {
	var columns []column
	for _, name := range names {
		columns = append(columns, column{prefix + name, func(t *api.Trial) string { value, _ := get(t, name); return value }})
	}
	return columns
}

// only returns the column if the job has a use for it.
func only(useful bool, c column) []column {
	if useful {
		return []column{c}
	}
	return nil
}

// repeats returns the columns about each trial's point, if the job has repeats.
func (l List) repeats(repeat, runs, mean, standardError string, metrics []string) []column {
	points := PointsOf(l.Job)
	if points == nil {
		return nil
	}
	return slices.Concat([]column{
		{repeat, func(t *api.Trial) string { return strconv.Itoa(int(t.Repeat)) }},
		{runs, func(t *api.Trial) string { return strconv.Itoa(points.Runs(t)) }},
	}, named(mean, metrics, points.Mean), named(standardError, metrics, points.StandardError))
}

func name(t *api.Trial) string   { return t.TrainJobName }
func state(t *api.Trial) string  { return string(t.State) }
func reason(t *api.Trial) string { return t.Reason }

func (l List) onFront(t *api.Trial) string { return strconv.FormatBool(OnFront(l.Job, *t)) }

func (l List) duration(format func(time.Duration) string) func(*api.Trial) string {
	return func(t *api.Trial) string {
		if d, known := Duration(*t, l.Now); known {
			return format(d)
		}
		return ""
	}
}

func writeTable(w io.Writer, l List) error {
	if len(l.Trials) == 0 {
		return nil
	}
	spec := &l.Job.Spec
	return display.Table(w, l.rows(slices.Concat(
		[]column{{"NAME", name}},
		named("", spec.MetricNames(), (*api.Trial).Metric),
		l.repeats("REPEAT", "RUNS", "MEAN:", "STDERR:", spec.MetricNames()[:len(spec.Objectives)]),
		named("", spec.ParameterNames(), (*api.Trial).Parameter),
		only(len(spec.Objectives) > 1, column{"PARETO", l.onFront}),
		[]column{{"STATE", state}, {"REASON", reason}, {"DURATION", l.duration(duration.HumanDuration)}},
	)))
}
