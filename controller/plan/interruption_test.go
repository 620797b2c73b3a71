package plan

import (
	"strings"
	"testing"
	"time"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/observed"
	"github.com/optjob/optjob/controller/search"
)

var lowest = aim(api.Objective{Metric: "loss", Strategy: api.MetricStrategyBest})

// interrupt ends an attempt from outside, and its child in the given phase.
func (w *world) interrupt(index int, phase observed.Phase) {
	w.t.Helper()
	w.update(index, func(c *child) {
		c.Interrupted, c.Ended, c.Cause, c.Phase = true, true, "PreemptionByScheduler", phase
		c.Interruptions, c.Stalls = c.Interruptions+1, c.Stalls+1
	})
}

func TestAnInterruptedTrialIsSavedAndThenRunsAgain(t *testing.T) {
	for _, phase := range []observed.Phase{observed.Succeeded, observed.Failed} {
		w := newWorld(t, 1, 1, lowest, tolerate(0))
		w.settle()
		w.report(0, "loss=0.1")
		w.interrupt(0, phase)
		next := w.decide()
		w.expect("Running", "Pending")
		same(t, w.job.Status.Trials[0].Metrics, []api.Metric{{Name: "loss", Value: "0.1"}})
		same(t, next.Delete, []string{w.name(0)})

		w.act(next)
		w.settle()
		w.succeed(0, "loss=0.8")
		w.expect("Complete/MaxTrialsReached", "Succeeded")
		trial := w.job.Status.Trials[0]
		same(t, []any{trial.Metrics[0].Value, trial.Interruptions, trial.Progress == nil}, []any{"0.1", int32(1), true})
	}
}

func TestAChildThatReplacesItsOwnPodIsKept(t *testing.T) {
	w := newWorld(t, 1, 1)
	w.settle()
	w.interrupt(0, observed.Active)
	same(t, w.decide().Delete, nil)
	w.expect("Running", "Running")

	w.update(0, func(c *child) { c.Broken = true })
	same(t, w.decide().Delete, []string{w.name(0)})
}

func TestAChildIsKeptUntilItsInterruptedAttemptHasBeenRead(t *testing.T) {
	w := newWorld(t, 1, 1)
	w.act(w.decide())
	w.interrupt(0, observed.Succeeded)
	w.update(0, func(c *child) { c.Unread = true })
	same(t, w.decide().Delete, nil)
	w.update(0, func(c *child) { c.Unread = false })
	same(t, w.decide().Delete, []string{w.name(0)})
}

func TestTheChildsOwnDeadlineOutranksAnInterruption(t *testing.T) {
	w := newWorld(t, 1, 1)
	w.settle()
	w.interrupt(0, observed.Failed)
	w.update(0, func(c *child) { c.PastDeadline = true })
	w.settle()
	w.expect("Failed/NoSuccessfulTrial", "Failed/TrainJobFailed")
}

func TestStallsAreTroubleAtTheThirdAndFailAtTheTenth(t *testing.T) {
	w := newWorld(t, 2, 1)
	w.settle()
	for stalls := 1; stalls < 10; stalls++ {
		w.interrupt(0, observed.Failed)
		w.settle()
		w.expect("Running", "Running")
		if stalls < 3 {
			w.expectHealth(api.ReasonHealthy, "")
		} else {
			w.expectHealth(api.ReasonInterrupted, "PreemptionByScheduler")
		}
	}
	w.interrupt(0, observed.Failed)
	w.settle()
	w.expect("Running", "Failed/Disrupted", "Running")
	w.expectHealth(api.ReasonHealthy, "")
	same(t, searchState(&w.job.Status.Trials[0]), search.Abandoned)
}

func TestWhenABetterValueIsSaved(t *testing.T) {
	for fleeting, wait := range map[bool]time.Duration{false: saveInterval, true: fleetingSaveInterval} {
		w := newWorld(t, 1, 1, lowest)
		w.settle()
		saved := func() string { value, _ := w.job.Status.Trials[0].Metric("loss"); return value }
		w.update(0, func(c *child) { c.Fleeting = fleeting })
		w.report(0, "loss=0.9")
		w.settle()
		same(t, saved(), "0.9")

		w.report(0, "loss=0.1")
		same(t, w.settle().WakeAfter, wait)
		same(t, saved(), "0.9")
		w.now = w.now.Add(wait)
		w.settle()
		same(t, saved(), "0.1")
	}
}

func TestALastValueAndGPUTimeWaitForOtherNews(t *testing.T) {
	w := newWorld(t, 2, 2)
	w.settle()
	writes := w.writes
	w.report(0, "loss=0.1")
	w.update(0, func(c *child) { c.GPUSeconds = 9000 })
	w.wait(9000)
	w.settle()
	same(t, w.writes, writes)
	w.succeed(1, "loss=0.5")
	same(t, w.job.Status.GPUHours, "2.5")
}

func TestProgressLeavesLaterTrialsTheirRoom(t *testing.T) {
	w := newWorld(t, 1000, 1, lowest)
	w.job.Annotations = map[string]string{"padding": strings.Repeat("x", 1_200_000)}
	w.settle()
	w.report(0, "loss=0.1")
	w.settle()
	trial := w.job.Status.Trials[0]
	same(t, []any{trial.Metrics[0].Value, trial.Progress == nil}, []any{"0.1", true})
}

func TestAnInterimValueIsNoResult(t *testing.T) {
	w := newWorld(t, 1, 1)
	w.settle()
	w.report(0, "loss=0.01")
	w.update(0, func(c *child) { c.Progress = c.Unfinished() })
	w.succeed(0)
	w.expect("Failed/NoSuccessfulTrial", "Failed/MetricsUnavailable")
}
