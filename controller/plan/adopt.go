package plan

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"

	api "github.com/optjob/optjob/api/v1alpha1"
)

// ownEndings are the reasons with which this controller ends a job that has no records.
var ownEndings = []string{api.ReasonNoSuccessfulTrial, api.ReasonTrialHistoryExhausted}

// FinishedByTrainer reports whether Trainer's own controller ended the job. It
// kept no history to continue from, so such a job is never reopened.
func FinishedByTrainer(job *api.OptimizationJob) bool {
	return trainersEnding(job) != ""
}

func trainersEnding(job *api.OptimizationJob) api.JobState {
	for _, ending := range []string{api.ConditionComplete, api.ConditionFailed} {
		if len(job.Status.Trials) == 0 && meta.IsStatusConditionTrue(job.Status.Conditions, ending) &&
			!slices.Contains(ownEndings, meta.FindStatusCondition(job.Status.Conditions, ending).Reason) {
			return api.JobState(ending)
		}
	}
	return ""
}

// Acknowledge gives a job that Trainer finished a state and an observedGeneration, and leaves the rest as it is.
func Acknowledge(job *api.OptimizationJob) Plan {
	p := newPass(Input{Job: job})
	p.Status.State = trainersEnding(job)
	p.observeGeneration()
	return p.seal()
}

// Adopt starts the history of a job that Trainer's controller left running.
// Each of the trials has the name, parameters and creation time of a child.
func Adopt(job *api.OptimizationJob, trials []api.Trial, now time.Time) Plan {
	p := newPass(Input{Job: job, Now: now})
	trials = slices.SortedFunc(slices.Values(trials), func(a, b api.Trial) int {
		return cmp.Or(a.CreationTime.Compare(b.CreationTime.Time), cmp.Compare(a.TrainJobName, b.TrainJobName))
	})
	for i, trial := range trials[:min(len(trials), int(job.Spec.NumTrials))] {
		trial.Index, trial.State = int32(i), api.TrialRunning
		p.Status.Trials = append(p.Status.Trials, trial)
	}
	p.Status.StartTime = trials[0].CreationTime
	p.Events = append(p.Events, Event{Reason: api.ReasonAdopted, Message: fmt.Sprintf("Adopted %d existing TrainJobs as trials", len(p.Status.Trials))})
	return p.seal()
}
