package priors

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/plan"
	"github.com/optjob/optjob/hack/internal/metricfile"
)

// maxRows bounds the memory that a table takes.
const maxRows = 100_000

// Result is an earlier trial, in whatever state.
type Result struct {
	// Origin names it in a message.
	Origin string
	// State is empty if it succeeded.
	State string
	// Pruned says that its values are from the step at which a pruner stopped it. State is then empty too.
	Pruned              bool
	Parameters, Metrics map[string]metricfile.Cell
}

// OfJob returns a job's points, each with the means of its runs, and then its own prior trials.
func OfJob(job *api.OptimizationJob) (results []Result) {
	var trials []api.Trial
	for _, point := range plan.Points(job) {
		trials = append(trials, *point.Runs[0])
		trials[len(trials)-1].Metrics = point.Metrics
	}
	for i, prior := range job.Spec.PriorTrials {
		trials = append(trials, prior.Trial())
		trials[len(trials)-1].TrainJobName = fmt.Sprintf("%s's priorTrials[%d]", job.Name, i)
	}
	for _, trial := range trials {
		result := newResult(trial.TrainJobName, string(trial.State))
		if trial.Reason == api.ReasonPruned {
			result.State, result.Pruned = "", true
		}
		for _, p := range trial.Parameters {
			result.Parameters[p.Name] = metricfile.Cell{Text: p.Value, Value: p.Value}
		}
		for _, m := range trial.Metrics {
			result.Metrics[m.Name] = metricfile.Cell{Text: m.Value, Value: m.Value}
		}
		results = append(results, result)
	}
	return results
}

func newResult(origin, state string) Result {
	if strings.EqualFold(state, string(api.TrialSucceeded)) || strings.EqualFold(state, "COMPLETE") {
		state = ""
	}
	return Result{origin, state, false, map[string]metricfile.Cell{}, map[string]metricfile.Cell{}}
}

// OfTable reads the CSV of kubectl optjob trials or of Optuna's trials_dataframe(), or one with the plain names of a job's parameters and metrics.
func OfTable(name string, r io.Reader, spec *api.OptimizationJobSpec) (results []Result, _ error) {
	var named bool
	err := metricfile.ReadTable(r, func(line int, cells []metricfile.Cell) error {
		if len(results) == maxRows {
			return fmt.Errorf("it has more than %d rows; keep only those that matter", maxRows)
		}
		result := newResult(fmt.Sprintf("%s:%d", name, line), "")
		for _, cell := range cells {
			column := cmp.Or(spelled(cell.Name, spec.ParameterNames()), spelled(cell.Name, spec.MetricNames()), cell.Name)
			if parameter, ok := cutAny(column, "parameters.", "params_"); ok {
				result.Parameters[cmp.Or(spelled(parameter, spec.ParameterNames()), parameter)] = cell
			} else if metric, ok := metricOf(column, spec); ok {
				result.Metrics[metric] = cell
			} else if strings.EqualFold(column, "state") {
				result.State = newResult("", cell.Text).State
			} else if slices.Contains(spec.ParameterNames(), column) {
				result.Parameters[column] = cell
			}
		}
		results, named = append(results, result), named || len(result.Parameters) > 0
		return nil
	})
	if err == nil && !named {
		err = errors.New("no column holds a parameter; name them as the job does, or parameters.NAME, or params_NAME")
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return results, nil
}

// metricOf takes Optuna's unnamed values for the objectives, in order.
func metricOf(column string, spec *api.OptimizationJobSpec) (string, bool) {
	if slices.Contains(spec.MetricNames(), column) {
		return column, true
	} else if strings.EqualFold(column, "value") {
		return spec.Objectives[0].Metric, true
	}
	metric, ok := cutAny(column, "metrics.", "values_", "value_", "user_attrs_")
	if i, err := strconv.Atoi(metric); err == nil && 0 <= i && i < len(spec.Objectives) {
		return spec.Objectives[i].Metric, ok
	}
	return cmp.Or(spelled(metric, spec.MetricNames()), metric), ok
}

func cutAny(text string, prefixes ...string) (string, bool) {
	for _, prefix := range prefixes {
		if len(text) > len(prefix) && strings.EqualFold(text[:len(prefix)], prefix) {
			return text[len(prefix):], true
		}
	}
	return text, false
}

// spelled returns the name that a column has, or else the only one that it has in another case.
func spelled(column string, names []string) string {
	return only(names, func(name string) bool { return name == column }, func(name string) bool { return strings.EqualFold(name, column) })
}

// only returns the text that the first test to pass exactly one passes.
func only(texts []string, tests ...func(string) bool) string {
	for _, test := range tests {
		if passed := slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return !test(text) }); len(passed) == 1 {
			return passed[0]
		}
	}
	return ""
}
