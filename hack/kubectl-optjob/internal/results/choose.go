package results

import (
	"fmt"
	"slices"
	"strconv"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/plan"
)

// Choose returns the trial of a name or an index, or for none the job's result.
func Choose(job *api.OptimizationJob, nameOrIndex string) (api.Trial, error) {
	result := job.Status.Result
	if nameOrIndex == "" {
		if result == nil {
			return api.Trial{}, noResult(job)
		}
		nameOrIndex = result.TrainJobName
		// A tie in the first objective can leave the result off the front.
		if front := Front(job); len(front) > 0 {
			return front[0], nil
		} else if ranked := plan.RankedPoints(job); len(ranked) > 0 {
			return *ranked[0].Runs[0], nil
		}
	}
	for _, trial := range job.Status.Trials {
		if trial.TrainJobName == nameOrIndex || strconv.Itoa(int(trial.Index)) == nameOrIndex {
			return trial, nil
		}
	}
	// A job that Trainer's controller finished has a result and no records.
	if result != nil && result.TrainJobName == nameOrIndex {
		return api.Trial{TrainJobName: result.TrainJobName, State: api.TrialSucceeded, Parameters: result.Parameters, Metrics: result.Metrics}, nil
	}
	if len(job.Status.Trials) == 0 {
		return api.Trial{}, NoTrials(job)
	}
	return api.Trial{}, fmt.Errorf("OptimizationJob %s has no trial %q; kubectl optjob trials lists them", job.Name, nameOrIndex)
}

// Front returns the Pareto front, ordered by the first objective.
func Front(job *api.OptimizationJob) []api.Trial {
	return slices.DeleteFunc(Ranked(job), func(trial api.Trial) bool { return !OnFront(job, trial) })
}

func noResult(job *api.OptimizationJob) error {
	if job.Status.Succeeded > 0 {
		return fmt.Errorf("OptimizationJob %s has no result, because each trial that succeeded broke a constraint", job.Name)
	}
	if job.Status.State.Finished() {
		return fmt.Errorf("OptimizationJob %s has no result, because it ended before any trial succeeded", job.Name)
	}
	return fmt.Errorf("OptimizationJob %s has no result yet, because no trial has succeeded so far", job.Name)
}

// NoTrials says that a job has no records.
func NoTrials(job *api.OptimizationJob) error {
	if job.Status.State.Finished() {
		return fmt.Errorf("OptimizationJob %s has ended with no trial on record", job.Name)
	}
	return fmt.Errorf("OptimizationJob %s has no trial yet", job.Name)
}
