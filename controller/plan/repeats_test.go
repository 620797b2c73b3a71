package plan

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/observed"
)

// repeating makes a grid over the letters, whose points run so often.
func repeating(letters string, count, top int32) func(*api.OptimizationJobSpec) {
	return func(s *api.OptimizationJobSpec) {
		s.Parameters[0].SearchSpace = api.SearchSpace{Categorical: &api.CategoricalSpace{Choices: strings.Split(letters, "")}}
		s.SearchAlgorithm = &api.SearchAlgorithm{Grid: &api.GridAlgorithm{}}
		if count > 0 {
			s.Repeats = &api.Repeats{Count: count, Top: top}
		}
	}
}

// runs names each record by its point and its number, as in "a0 a1 b0".
func (w *world) runs() string {
	var names []string
	for _, trial := range w.job.Status.Trials {
		names = append(names, fmt.Sprint(trial.Parameters[0].Value, trial.Repeat))
	}
	return strings.Join(names, " ")
}

// play ends the oldest running trial until none is left. A run that has no loss fails.
func (w *world) play(losses map[string]string) {
	w.t.Helper()
	w.settle()
	for {
		index := slices.IndexFunc(w.job.Status.Trials, func(t api.Trial) bool { return t.State == api.TrialRunning })
		if index < 0 {
			return
		}
		if loss := losses[strings.Fields(w.runs())[index]]; loss == "" {
			w.fail(index)
		} else {
			w.succeed(index, "loss="+loss)
		}
	}
}

// luck has a lucky first run for a, and b as the best on average.
var luck = map[string]string{
	"a0": "0.1", "a1": "0.9", "a2": "0.89", "b0": "0.3", "b1": "0.2", "b2": "0.4", "c0": "0.35", "c1": "0.4", "c2": "0.45", "d0": "0.8", "d1": "0.8", "d2": "0.8",
}

func (w *world) expectEnd(reason, runs string) {
	w.t.Helper()
	same(w.t, []string{w.job.Status.Explanation().Reason, w.runs()}, []string{reason, runs})
}

func TestRepeats(t *testing.T) {
	goal := func(value api.Double) func(*api.OptimizationJobSpec) {
		return aim(api.Objective{Metric: "loss", Goal: value})
	}
	patience := func(s *api.OptimizationJobSpec) { s.MaxTrialsWithoutImprovement = new(int32(1)) }
	constrained := func(s *api.OptimizationJobSpec) { s.Constraints = []api.Constraint{{Rule: "metrics['loss'] < 0.85"}} }
	plain := func(*api.OptimizationJobSpec) {}
	for _, c := range []struct {
		about, letters          string
		trials, parallel, top   int32
		edit                    func(*api.OptimizationJobSpec)
		reason, runs, best, its string
	}{
		{"every point", "abcd", 6, 1, 0, plain, "MaxTrialsReached", "a0 a1 a2 b0 b1 b2", "b", "0.3"},
		{"others wait for the first", "abcd", 6, 6, 0, plain, "MaxTrialsReached", "a0 b0 a1 a2 b1 b2", "b", "0.3"},
		{"a failed first run frees the rest", "xbcd", 8, 1, 0, plain, "MaxTrialsReached", "x0 b0 b1 b2 c0 c1 c2", "b", "0.3"},
		{"the space runs out", "ab", 20, 2, 0, plain, "SearchSpaceExhausted", "a0 b0 a1 a2 b1 b2", "b", "0.3"},
		{"a goal goes by the mean", "abcd", 12, 1, 0, goal("0.3"), "GoalReached", "a0 a1 a2 b0 b1 b2", "b", "0.3"},
		{"patience counts points", "abcd", 12, 1, 0, patience, "NoImprovement", "a0 a1 a2 b0 b1 b2 c0 c1 c2", "b", "0.3"},
		{"a broken rule puts a point out", "ac", 6, 1, 0, constrained, "MaxTrialsReached", "a0 a1 c0 c1 c2", "c", "0.4"},

		{"the top", "abcde", 8, 2, 2, plain, "MaxTrialsReached", "a0 b0 c0 d0 a1 a2 b1 b2", "b", "0.3"},
		{"a confirmed point beats a single run", "abc", 5, 1, 1, plain, "MaxTrialsReached", "a0 b0 c0 a1 a2", "a", "0.63"},
		{"the top of a small space", "ab", 20, 2, 3, plain, "SearchSpaceExhausted", "a0 b0 a1 a2 b1 b2", "b", "0.3"},
		{"the top ignores a goal", "dbc", 20, 1, 2, goal("0.3"), "GoalReached", "d0 b0 b1 b2 d1 d2", "b", "0.3"},
		{"a goal that was luck", "abc", 20, 1, 1, goal("0.2"), "SearchSpaceExhausted", "a0 a1 a2 b0 c0", "a", "0.63"},
		{"one run outside the top meets no goal", "abc", 20, 1, 1, goal("0.3"), "SearchSpaceExhausted", "a0 a1 a2 b0 c0", "a", "0.63"},
		{"the top ignores patience", "abcd", 20, 1, 2, patience, "NoImprovement", "a0 b0 a1 a2 b1 b2", "b", "0.3"},
		{"the next moves up", "abc", 6, 1, 1, constrained, "MaxTrialsReached", "a0 b0 c0 a1 b1 b2", "b", "0.3"},
	} {
		t.Run(c.about, func(t *testing.T) {
			w := newWorld(t, c.trials, c.parallel, repeating(c.letters, 3, c.top), c.edit)
			w.play(luck)
			w.expectEnd(c.reason, c.runs)
			result := w.job.Status.Result
			same(t, []string{result.Parameters[0].Value, result.Metrics[0].Value}, []string{c.best, c.its})
		})
	}
}

func TestAnEndedJobIsConfirmed(t *testing.T) {
	w := newWorld(t, 3, 2, repeating("abcd", 0, 0))
	w.play(luck)
	w.expectResult(0, "0.1")
	w.job.Spec.Repeats = &api.Repeats{Count: 3, Top: 2}
	w.job.Spec.NumTrials = int32(TrialsFor(w.job, 0))
	w.play(luck)
	w.expectEnd("MaxTrialsReached", "a0 b0 c0 a1 a2 b1 b2")
	w.expectResult(1, "0.3")

	study, _ := StudyOf(w.job)
	same(t, []any{len(study.History), study.History[0].Values}, []any{3, []float64{0.63}})
}

func TestAPointThatIsAddedAfterTheTopCanWin(t *testing.T) {
	w := newWorld(t, 3, 3, repeating("cbd", 3, 1))
	w.play(luck)
	w.job.Spec.NumTrials = int32(TrialsFor(w.job, 1))
	w.play(luck)
	w.expectEnd("MaxTrialsReached", "c0 c1 c2 b0 b1 b2")
	w.expectResult(3, "0.3")
}

func TestTheTopOfRepeatedPointsGoesByTheirMeans(t *testing.T) {
	w := newWorld(t, 4, 1, repeating("ab", 2, 0))
	w.play(luck)
	w.job.Spec.Repeats = &api.Repeats{Count: 3, Top: 1}
	w.job.Spec.NumTrials = int32(TrialsFor(w.job, 0))
	w.play(luck)
	w.expectEnd("MaxTrialsReached", "a0 a1 b0 b1 b2")
}

func TestRunsThatTheDeadlineStoppedDoNotCompleteAPoint(t *testing.T) {
	w := newWorld(t, 9, 2, repeating("ba", 3, 0), deadline(10), func(s *api.OptimizationJobSpec) { s.RetainTrials = api.RetainBest })
	w.settle()
	for _, index := range []int{0, 2, 3} {
		w.succeed(index, "loss=0.3")
	}
	w.succeed(1, "loss=0.1")
	same(t, w.alive(), []int{0, 1, 4, 5})
	w.wait(11)
	w.settle()
	w.expectEnd("DeadlineExceeded", "b0 a0 b1 b2 a1 a2")
	w.expectResult(0, "0.3")

	w.edit(deadline(100))
	w.play(luck)
	w.expectEnd("MaxTrialsReached", "b0 a0 b1 b2 a1 a2 a1 a2")
}

func TestOnlyAFirstRunIsPruned(t *testing.T) {
	w := newWorld(t, 4, 2, repeating("abc", 2, 0), asha)
	w.settle()
	w.reach(0, "1")
	w.exit(0, observed.Succeeded)
	w.settle()
	w.reach(2, "9")
	w.reach(1, "2")
	w.settle()
	same(t, w.runs(), "a0 b0 a1")
	w.expect("Running", "Succeeded", "EarlyStopped/Pruned", "Running")
	same(t, w.job.Status.Trials[2].Rungs, nil)
}

func TestTheFrontHoldsMeans(t *testing.T) {
	w := newWorld(t, 7, 3, repeating("abc", 2, 2), aim(api.Objective{Metric: "loss"}, api.Objective{Metric: "time"}))
	w.settle()
	for index, log := range []string{"loss=1 time=1", "loss=2 time=2", "loss=3 time=0", "loss=9 time=1", "loss=3 time=0"} {
		w.finish(index, log)
	}
	same(t, w.runs(), "a0 b0 c0 a1 c1")
	same(t, w.job.Status.ParetoFront, []string{w.name(2)})
}
