// Package results puts the history of a job in the forms that people and scripts read.
package results

import (
	"cmp"
	"slices"
	"time"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/plan"
)

// Ranked returns the records best first: the Pareto front, the other succeeded trials, trials that have a value
// without having succeeded or kept the constraints, and the rest. Each group is ordered by the first objective, and then by index.
// But succeeded trials are in the order of their points, as the result is chosen.
func Ranked(job *api.OptimizationJob) []api.Trial {
	type entry struct {
		trial  api.Trial
		group  int
		losses []float64
	}
	places := map[string]int{}
	for place, point := range plan.RankedPoints(job) {
		for _, run := range point.Succeeded() {
			places[run.TrainJobName] = place
		}
	}
	var entries []entry
	for _, trial := range job.Status.Trials {
		e := entry{trial: trial, group: 3}
		if losses := plan.Losses(job.Spec.Objectives, &trial); len(losses) > 0 {
			e.group, e.losses = 2, losses
			if place, ranks := places[trial.TrainJobName]; OnFront(job, trial) {
				e.group, e.losses = 0, []float64{float64(place)}
			} else if ranks {
				e.group, e.losses = 1, []float64{float64(place)}
			}
		}
		entries = append(entries, e)
	}
	slices.SortStableFunc(entries, func(a, b entry) int { return cmp.Or(a.group-b.group, slices.Compare(a.losses, b.losses)) })
	trials := make([]api.Trial, len(entries))
	for i, e := range entries {
		trials[i] = e.trial
	}
	return trials
}

// OnFront reports whether a trial is on the Pareto front. With one objective there is none.
func OnFront(job *api.OptimizationJob, trial api.Trial) bool {
	return slices.Contains(job.Status.ParetoFront, trial.TrainJobName)
}

// Duration returns how long a trial's last run took. An unfinished one counts until now, unless now is zero.
func Duration(trial api.Trial, now time.Time) (_ time.Duration, known bool) {
	if trial.CompletionTime != nil {
		now = trial.CompletionTime.Time
	}
	if trial.StartTime == nil || now.IsZero() {
		return 0, false
	}
	// The times come from several clocks.
	return max(0, now.Sub(trial.StartTime.Time).Truncate(time.Second)), true
}
