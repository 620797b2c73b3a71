// Package preview shows what a job would do first, by asking the controller's own planner.
package preview

import (
	"math"
	"slices"
	"strconv"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/utils/ptr"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/observed"
	"github.com/optjob/optjob/controller/plan"
)

// worlds are made-up results, by a trial's index, that differ as much as results can.
var worlds = []func(index float64) float64{
	func(i float64) float64 { return i },
	func(i float64) float64 { return -i },
	func(i float64) float64 { return math.Sin(i * i) },
	func(i float64) float64 { return math.Cos(5 * i) },
}

// firstTrials returns up to count trials. It plays the search in several worlds, and keeps as many trials as they
// agree on, so that it need not know when each sampler begins to learn.
func firstTrials(job *api.OptimizationJob, count int) (trials []api.Trial, cutShort bool) {
	// The points that a sampler learns are slow to get, and would be thrown away.
	for n := min(count, 16); ; n = min(count, 4*n) {
		if trials, cutShort = agreed(job, n); len(trials) < n || n == count {
			return trials, cutShort
		}
	}
}

// agreed compares a search that learns as late as it can with searches that learn as early as they can.
func agreed(job *api.OptimizationJob, count int) (trials []api.Trial, cutShort bool) {
	trials = play(job, count, max(1, ptr.Deref(job.Spec.ParallelTrials, 1)), worlds[0])
	for _, world := range worlds {
		for i, other := range play(job, len(trials), 1, world) {
			if !equality.Semantic.DeepEqual(trials[i].Parameters, other.Parameters) || trials[i].ParentTrial != other.ParentTrial {
				trials, cutShort = trials[:i], true
				break
			}
		}
	}
	return trials, cutShort
}

// play runs a job with nothing to hold it back or end it early. The oldest trial finishes whenever none can start.
// After the first wave, only so many run at once: with 1, a point follows all earlier results, as when trials end together.
func play(job *api.OptimizationJob, count int, atOnce int32, result func(float64) float64) []api.Trial {
	job = job.DeepCopy()
	spec := &job.Spec
	spec.Suspend, spec.ActiveDeadlineSeconds, spec.ParallelTrials = nil, nil, new(max(1, ptr.Deref(spec.ParallelTrials, 1)))
	spec.MaxTrialsWithoutImprovement = nil
	for i := range spec.Objectives {
		spec.Objectives[i].Goal = ""
	}
	job.Status = api.OptimizationJobStatus{Seed: job.Status.Seed}
	spec.NumTrials, spec.Repeats = int32(plan.PointsLeft(job)), nil

	children, trials, now := map[string]observed.Child{}, map[string]observed.Trial{}, time.Now()
	for len(job.Status.Trials) < count {
		next := plan.Next(plan.Input{Job: job, Children: children, Trials: trials, Now: now})
		job.Status, spec.ParallelTrials = next.Status, &atOnce
		for _, trial := range next.Create {
			children[trial.TrainJobName] = observed.Child{}
		}
		if len(next.Create) > 0 {
			continue
		}
		oldest := slices.IndexFunc(job.Status.Trials, func(t api.Trial) bool { return !t.State.Finished() })
		if oldest < 0 {
			break
		}
		metrics := observed.Metrics{}
		for _, name := range spec.MetricNames() {
			metrics.Report(name, strconv.FormatFloat(result(float64(oldest)), 'g', -1, 64))
		}
		name := job.Status.Trials[oldest].TrainJobName
		children[name], trials[name] = observed.Child{Phase: observed.Succeeded}, observed.Trial{Progress: observed.Progress{Metrics: metrics}}
	}
	return job.Status.Trials[:min(count, len(job.Status.Trials))]
}
