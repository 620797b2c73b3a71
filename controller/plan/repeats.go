package plan

import (
	"cmp"
	"slices"

	"k8s.io/utils/ptr"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/search"
)

// This file shares out the budget between new points and further runs of old ones.

func repeatsOf(spec *api.OptimizationJobSpec) (count, top int) {
	repeats := ptr.Deref(spec.Repeats, api.Repeats{Count: 1})
	return int(repeats.Count), int(repeats.Top)
}

// missingRuns returns the numbers of the runs that a point lacks to have repeats.count. One that the job's own end stopped is run again.
func (t Point) missingRuns(spec *api.OptimizationJobSpec) (numbers []int32) {
	count, _ := repeatsOf(spec)
	for number := int32(1); int(number) < count; number++ {
		if !slices.ContainsFunc(t.Runs, func(run *api.Trial) bool { return run.Repeat == number && !stoppedWithJob(run) }) {
			numbers = append(numbers, number)
		}
	}
	return numbers
}

func stoppedWithJob(trial *api.Trial) bool {
	return trial.State == api.TrialEarlyStopped && trial.Reason != api.ReasonPruned && trial.Reason != api.ReasonStoppedByUser
}

// repeated returns the points that are to have all their runs, as far as the results so far tell.
func (p *pass) repeated() []Point {
	count, top := repeatsOf(p.spec)
	if count == 1 {
		return nil
	}
	points := slices.DeleteFunc(p.points(), func(t Point) bool { return t.Losses == nil })
	if top == 0 {
		return points
	}
	// Points are compared by the runs that all have had. That is the first, unless each was repeated before top was set.
	shared := count
	for _, point := range points {
		shared = min(shared, len(point.Runs))
	}
	losses, beaten := map[*api.Trial][]float64{}, map[*api.Trial]int{}
	for _, point := range points {
		first := Point{Runs: point.Runs[:shared]}
		losses[point.Runs[0]] = Losses(p.spec.Objectives, &api.Trial{Metrics: means(p.spec.MetricNames(), first.Succeeded())})
	}
	// With several objectives, the points that fewest others dominate come first.
	if len(p.spec.Objectives) > 1 {
		for first, own := range losses {
			for _, other := range losses {
				if search.Dominates(other, own) {
					beaten[first]++
				}
			}
		}
	}
	slices.SortStableFunc(points, func(a, b Point) int {
		return cmp.Or(beaten[a.Runs[0]]-beaten[b.Runs[0]], slices.Compare(losses[a.Runs[0]], losses[b.Runs[0]]))
	})
	return points[:min(top, len(points))]
}

// owedRuns returns the records that those points still lack.
func (p *pass) owedRuns() (runs []api.Trial) {
	for _, point := range p.repeated() {
		for _, number := range point.missingRuns(p.spec) {
			runs = append(runs, api.Trial{Parameters: point.Runs[0].Parameters, Repeat: number})
		}
	}
	return runs
}

// reserved is how many of the trials to come are kept for further runs.
func (p *pass) reserved() int {
	count, top := repeatsOf(p.spec)
	owed, made := len(p.owedRuns()), 0
	for i := range p.Status.Trials {
		if trial := &p.Status.Trials[i]; trial.Repeat > 0 {
			made++
		} else if top == 0 && !trial.State.Finished() {
			owed += count - 1
		}
	}
	// Until there are enough points, the top is owed less than it will be.
	return max(owed, top*(count-1)-made)
}

// trialsFor is how many trials it takes to finish the present points and so many more.
func (p *pass) trialsFor(points int) int {
	switch count, top := repeatsOf(p.spec); {
	case top == 0 || points == 0:
		return p.reserved() + points*count
	default:
		// One of them may move into a top that has had its runs already.
		return max(p.reserved(), count-1) + points
	}
}

// pointsLeft is how many more points the budget has room for.
func (p *pass) pointsLeft() int {
	count, top := repeatsOf(p.spec)
	afterOne := int(p.spec.NumTrials) - len(p.Status.Trials) - p.trialsFor(1)
	switch {
	case afterOne < 0:
		return 0
	case top > 0:
		return 1 + afterOne
	default:
		return 1 + afterOne/count
	}
}

// PointsLeft returns how many more points a job's budget has room for.
func PointsLeft(job *api.OptimizationJob) int { return newPass(Input{Job: job}).pointsLeft() }

// TrialsFor returns the numTrials that leaves a job room for so many more points, and for all further runs.
func TrialsFor(job *api.OptimizationJob, points int) int {
	return len(job.Status.Trials) + newPass(Input{Job: job}).trialsFor(points)
}

// dueRuns returns the owed runs that may start. The top points are not chosen before the last first run has ended.
func (p *pass) dueRuns() []api.Trial {
	if _, top := repeatsOf(p.spec); top > 0 {
		awaited := slices.ContainsFunc(p.unfinished(), func(t *api.Trial) bool { return t.Repeat == 0 })
		if awaited || p.pointsLeft() > 0 && p.satisfied() == nil && !p.spaceExhausted() {
			return nil
		}
	}
	return p.owedRuns()
}

// isConfirming reports whether the top points have runs to come or under way.
func (p *pass) isConfirming() bool {
	_, top := repeatsOf(p.spec)
	return top > 0 && (p.hasRunsToStart() || slices.ContainsFunc(p.unfinished(), func(t *api.Trial) bool { return t.Repeat > 0 }))
}

func (p *pass) hasRunsToStart() bool {
	return len(p.Status.Trials) < int(p.spec.NumTrials) && len(p.owedRuns()) > 0
}
