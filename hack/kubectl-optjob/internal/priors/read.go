package priors

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/utils/ptr"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/plan"
	"github.com/optjob/optjob/hack/internal/metricfile"
)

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
	return Result{origin, failedState(state), false, map[string]metricfile.Cell{}, map[string]metricfile.Cell{}}
}

// failedState returns "" for the word by which a tuner calls a success.
func failedState(state string) string {
	state = strings.TrimPrefix(state, "TrialState.")
	if slices.Contains([]string{"succeeded", "complete", "completed", "finished", "terminated"}, strings.ToLower(state)) {
		return ""
	}
	return state
}

// SetMissing gives a parameter a value in the results that have none. An empty cell is one if it can stand for None.
func SetMissing(results []Result, parameter api.Parameter, value string) {
	choices := ptr.Deref(parameter.SearchSpace.Categorical, api.CategoricalSpace{}).Choices
	for _, result := range results {
		if cell, has := result.Parameters[parameter.Name]; !has || cell.Text == "" && choiceOf(choices, cell) == "" {
			result.Parameters[parameter.Name] = metricfile.Cell{Text: value, Value: value}
		}
	}
}
