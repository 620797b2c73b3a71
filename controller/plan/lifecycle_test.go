package plan

import (
	"slices"
	"strings"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/observed"
)

const failed = "Failed/TrainJobFailed"

func TestGoal(t *testing.T) {
	for direction, near := range map[api.ObjectiveDirection]string{api.ObjectiveDirectionMinimize: "0.51", api.ObjectiveDirectionMaximize: "0.49"} {
		w := newWorld(t, 9, 2, aim(api.Objective{Metric: "loss", Direction: direction, Goal: ".5"}))
		w.settle()
		w.succeed(0, "loss="+near)
		w.succeed(1, "loss=0.5")
		w.expect("Complete/GoalReached", "Succeeded", "Succeeded", "EarlyStopped/GoalReached")
		same(t, w.alive(), []int{0, 1})
		w.edit(budget(20, 2))
		same(t, w.job.Status.Progress, "3/20")
	}
}

func TestBrokenTemplateStopsAfterTenTrials(t *testing.T) {
	for _, parallel := range []int32{1, 3, 10} {
		w := newWorld(t, 50, parallel)
		w.settle()
		for index := range 10 {
			w.fail(index)
		}
		w.expect("Failed/TooManyFailedTrials", slices.Repeat([]string{failed}, 10)...)
		w.edit(tolerate(10))
		same(t, w.job.Status.Active, parallel)
	}
}

func TestOneSuccessLiftsTheFailureLimit(t *testing.T) {
	w := newWorld(t, 30, 2)
	w.settle()
	for index := range 30 {
		if index == 9 {
			w.succeed(index, "loss=1")
		} else {
			w.fail(index)
		}
	}
	same(t, []any{w.job.Status.State, w.job.Status.Failed}, []any{api.JobComplete, int32(29)})
}

func TestFailureLimit(t *testing.T) {
	w := newWorld(t, 5, 2, tolerate(1))
	w.settle()
	w.fail(0)
	w.expect("Running", failed, "Running", "Running")
	w.fail(1)
	w.expect("Failed/TooManyFailedTrials", failed, failed, "EarlyStopped/TooManyFailedTrials")
	w.edit(tolerate(3))
	w.fail(3)
	w.succeed(4, "loss=1")
	// Lowering a limit does not rewrite how the job ended.
	w.edit(tolerate(0))
	w.expect("Complete/MaxTrialsReached", failed, failed, "EarlyStopped/TooManyFailedTrials", failed, "Succeeded")
}

func TestNoSuccessfulTrial(t *testing.T) {
	w := newWorld(t, 1, 1)
	w.settle()
	w.fail(0)
	w.expect("Failed/NoSuccessfulTrial", failed)
	w.edit(budget(2, 1))
	w.expect("Running", failed, "Running")
	same(t, meta.FindStatusCondition(w.job.Status.Conditions, api.ConditionFailed), nil)
	same(t, w.job.Status.CompletionTime == nil, true)
}

func TestDeadlineCountsOnlyActiveTime(t *testing.T) {
	w := newWorld(t, 2, 2, deadline(100), suspend(true))
	w.settle()
	w.wait(1000)
	w.edit(suspend(false))
	w.wait(60)
	w.succeed(0, "loss=1")
	w.edit(suspend(true))
	w.wait(1000)
	same(t, w.settle().WakeAfter, 0)
	w.edit(suspend(false))
	same(t, w.settle().WakeAfter, 40*time.Second)
	w.wait(40)
	w.settle()
	w.expect("Complete/DeadlineExceeded", "Succeeded", "EarlyStopped/DeadlineExceeded")

	w.wait(1000)
	w.edit(budget(3, 2))
	w.expect("Complete/DeadlineExceeded", "Succeeded", "EarlyStopped/DeadlineExceeded")
	w.edit(deadline(130))
	w.expect("Running", "Succeeded", "EarlyStopped/DeadlineExceeded", "Running")
	same(t, w.settle().WakeAfter, 30*time.Second)
}

func TestAClockThatIsBehindReopensNothing(t *testing.T) {
	w := newWorld(t, 3, 1, deadline(100))
	w.settle()
	w.succeed(0, "loss=1")
	w.wait(100)
	w.settle()
	w.wait(-5)
	w.settle()
	w.expect("Complete/DeadlineExceeded", "Succeeded", "EarlyStopped/DeadlineExceeded")
}

func TestSuspendKeepsBudgetAndResults(t *testing.T) {
	w := newWorld(t, 4, 4)
	w.settle()
	w.exit(0, observed.Succeeded, "loss=1")
	w.exit(1, observed.Succeeded)
	w.update(1, func(c *child) { c.Unread = true })
	w.edit(suspend(true))
	w.expect("Suspended", "Succeeded", "Running", "Pending", "Pending")
	same(t, w.alive(), []int{0, 1})

	w.update(1, func(c *child) { c.Unread = false })
	w.succeed(1, "loss=2")
	w.children[w.name(2)] = child{Child: observed.Child{Terminating: true}}
	w.edit(func(s *api.OptimizationJobSpec) { suspend(false)(s); budget(4, 1)(s) })
	w.expect("Running", "Succeeded", "Succeeded", "Pending", "Pending")
	delete(w.children, w.name(2))
	w.settle()
	w.expect("Running", "Succeeded", "Succeeded", "Running", "Pending")

	w.edit(budget(2, 1))
	w.succeed(2, "loss=3")
	w.expect("Complete/MaxTrialsReached", "Succeeded", "Succeeded", "Succeeded", "EarlyStopped/MaxTrialsReached")
}

func TestScalingToZeroDrains(t *testing.T) {
	w := newWorld(t, 3, 2)
	w.settle()
	w.edit(budget(3, 0))
	w.succeed(0, "loss=1")
	w.expect("Running", "Succeeded", "Running")
	w.edit(budget(3, 2))
	w.expect("Running", "Succeeded", "Running", "Running")
}

func TestSmallSpaceRunsOut(t *testing.T) {
	w := newWorld(t, 5, 5, func(s *api.OptimizationJobSpec) {
		s.Parameters[0].SearchSpace.Uniform.Type = api.ParameterTypeInt
	})
	w.settle()
	w.succeed(0, "loss=1")
	w.succeed(1, "loss=1")
	w.expect("Complete/SearchSpaceExhausted", "Succeeded", "Succeeded")
}

func TestRefusalClearsOnlyWhenTheChildExists(t *testing.T) {
	w := newWorld(t, 2, 2)
	first := w.decide()
	w.act(Plan{Create: first.Create[:1]})
	w.job.Status = Block(w.job, api.ReasonTrialCreationFailed, "exceeded quota", w.now).Status
	retry := w.decide()
	w.expect("Blocked", "Running", "Pending")
	same(t, retry.Create, first.Create[1:])
	w.act(retry)
	w.settle()
	w.expect("Running", "Running", "Running")
}

func TestHistoryBackstop(t *testing.T) {
	w := newWorld(t, 100, 100)
	w.job.Annotations = map[string]string{"ballast": strings.Repeat("x", maxObjectBytes-2000)}
	w.settle()
	for index := 0; index < len(w.job.Status.Trials); index++ {
		w.succeed(index, "loss=-1.2345678901234567e-300")
	}
	if records := len(w.job.Status.Trials); records < 2 || records > 6 {
		t.Fatalf("%d records in 2000 bytes", records)
	}
	w.expect("Failed/TrialHistoryExhausted", slices.Repeat([]string{"Succeeded"}, len(w.job.Status.Trials))...)
	same(t, w.job.Status.Result.TrainJobName, w.name(0))
}

func TestSeedSurvivesANewUID(t *testing.T) {
	original, restored := newWorld(t, 2, 1), newWorld(t, 2, 1)
	original.settle()
	restored.job.UID = "another"
	restored.job.Status = *original.job.Status.DeepCopy()
	restored.settle()
	original.fail(0)
	same(t, restored.job.Status.Trials[1].Parameters, original.job.Status.Trials[1].Parameters)
}

func TestUnsampleableSpaceIsReported(t *testing.T) {
	w := newWorld(t, 1, 1, func(s *api.OptimizationJobSpec) { s.Parameters[0].SearchSpace.Uniform.Max = "1e999" })
	w.settle()
	w.expect("Blocked")
	same(t, strings.HasPrefix(w.events[0].Message, "parameter x:"), true)
}
