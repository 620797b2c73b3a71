// Package progress shows how far a job has come.
package progress

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/plan"
)

// Ended reports whether a job has ended. An ending from before the last edit does not count: the edit may reopen the job.
func Ended(job *api.OptimizationJob) bool {
	return job.Status.State.Finished() && job.Status.ObservedGeneration >= job.Generation
}

// counts returns how many trials have finished, and how many there may be.
func counts(job *api.OptimizationJob) (finished, budget int) {
	status := job.Status
	return int(status.Succeeded + status.Failed + status.EarlyStopped), max(int(job.Spec.NumTrials), len(status.Trials), 1)
}

// summary is a line such as "12/60 trials, best loss=0.3, 4 running, 1 failed".
func summary(job *api.OptimizationJob) string {
	finished, budget := counts(job)
	parts := []string{fmt.Sprintf("%d/%d trials", finished, budget)}
	count := func(n int32, what string) {
		if n > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", n, what))
		}
	}
	if result := job.Status.Result; result != nil && len(result.Metrics) > 0 {
		parts = append(parts, fmt.Sprintf("best %s=%s", result.Metrics[0].Name, result.Metrics[0].Value))
	}
	count(running(job), "running")
	count(job.Status.Failed, "failed")
	count(job.Status.EarlyStopped, "stopped early")
	return strings.Join(parts, ", ")
}

// running includes the trials whose children are being created, so that the count does not dip as each trial ends.
func running(job *api.OptimizationJob) int32 {
	if job.Status.State != api.JobRunning {
		return job.Status.Active
	}
	finished, _ := counts(job)
	return max(job.Status.Active, min(int32(len(job.Status.Trials)-finished), ptr.Deref(job.Spec.ParallelTrials, 1)))
}

// news says why a job is not simply running, or nothing.
func news(job *api.OptimizationJob) string {
	state := job.Status.State
	switch {
	case state == "":
		return "Waiting for the controller"
	case state == api.JobRunning && ptr.Deref(job.Spec.ParallelTrials, 1) == 0:
		return "No trial will start while parallelTrials is 0"
	case state == api.JobRunning, state.Finished() && !Ended(job):
		return ""
	}
	if condition := job.Status.Explanation(); condition != nil {
		return fmt.Sprintf("%s: %s", state, condition.Message)
	}
	return string(state)
}

// trouble says what is wrong with the trials, or nothing. A job that has ended may have it too.
func trouble(job *api.OptimizationJob) string {
	if c := meta.FindStatusCondition(job.Status.Conditions, api.ConditionTrialsHealthy); c != nil && c.Status == metav1.ConditionFalse {
		return c.Reason + ": " + c.Message
	}
	return ""
}

// Obstacle says what is wrong with a job's trials or else what holds the job up, or nothing.
func Obstacle(job *api.OptimizationJob) string {
	if text := trouble(job); text != "" || Ended(job) {
		return text
	}
	return news(job)
}

// timeLeft supposes that the trials to come take as long as the finished ones did on average, their wait in a queue
// included, and that no goal is met.
func timeLeft(job *api.OptimizationJob, now time.Time) (_ time.Duration, known bool) {
	parallel := int(ptr.Deref(job.Spec.ParallelTrials, 1))
	var spent time.Duration
	var timed int
	var elapsed []time.Duration
	for _, trial := range job.Status.Trials {
		if trial.CreationTime != nil && trial.CompletionTime != nil {
			spent, timed = spent+trial.CompletionTime.Sub(trial.CreationTime.Time), timed+1
		} else if trial.CreationTime != nil {
			elapsed = append(elapsed, now.Sub(trial.CreationTime.Time))
		}
	}
	if job.Status.State != api.JobRunning || now.IsZero() || parallel == 0 || timed == 0 {
		return 0, false
	}
	mean := spent / time.Duration(timed)

	// Each trial to come takes the slot that is free first.
	freeIn := make([]time.Duration, max(parallel, len(elapsed)))
	for i, d := range elapsed {
		freeIn[i] = max(0, mean-d)
	}
	slices.Sort(freeIn)
	freeIn = freeIn[len(freeIn)-parallel:]
	for i := range int(job.Spec.NumTrials) - len(job.Status.Trials) {
		freeIn[i%parallel] += mean
	}
	left := slices.Max(freeIn)
	if deadline, limited := plan.UntilDeadline(job, now); limited {
		left = min(left, deadline)
	}
	return left, true
}
