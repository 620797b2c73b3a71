package plan

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"

	api "github.com/optjob/optjob/api/v1alpha1"
)

// This file reads what other controllers have stored: Trainer's own, and earlier versions of this one.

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

// startingPointsTaken works the number out for a status that lacks it. Such a job's first records are its starting points.
func (p *pass) startingPointsTaken() (taken int32) {
	if p.Status.StartingPointsTaken != nil {
		return *p.Status.StartingPointsTaken
	}
	for i, given := range p.spec.StartingPoints[:min(len(p.spec.StartingPoints), len(p.Status.Trials))] {
		if space, _ := p.space(); !maps.Equal(space.Respell(PointOf(given.Parameters)), space.Respell(PointOf(p.Status.Trials[i].Parameters))) {
			break
		}
		taken++
	}
	return taken
}

// wasDisrupted reports whether a trial failed for its interruptions. A stored record may say so in its message only.
// It then has no exit code, which tells it from a program that printed those words.
func wasDisrupted(trial *api.Trial) bool {
	return trial.Reason == api.ReasonDisrupted || trial.ExitCode == nil && strings.HasPrefix(trial.Message, api.MessageDisrupted)
}
