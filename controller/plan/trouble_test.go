package plan

import (
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/api/meta"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/observed"
	"github.com/optjob/optjob/controller/search"
)

func (w *world) condition(name string) string {
	if c := meta.FindStatusCondition(w.job.Status.Conditions, name); c != nil {
		return string(c.Status) + "/" + c.Reason
	}
	return ""
}

func (w *world) crash(index int, message string, failure observed.Failure) api.Trial {
	w.update(index, func(c *child) { c.Message, c.Failure = message, failure })
	w.fail(index)
	return w.job.Status.Trials[index]
}

func (w *world) showRungs(index int, losses ...string) {
	w.update(index, func(c *child) {
		c.Rungs, c.Reached = nil, len(losses)
		for _, loss := range losses {
			c.Rungs = append(c.Rungs, observed.Series{Last: observed.ParseValue(loss)})
		}
	})
	w.settle()
}

func halving(s *api.OptimizationJobSpec) {
	s.PruneAlgorithm = &api.PruneAlgorithm{ASHA: &api.ASHAPruner{MinSteps: 1, ReductionFactor: 2}}
}

func TestTroubleIsWrittenWhenItsCauseChanges(t *testing.T) {
	w := newWorld(t, 3, 3)
	w.settle()
	show := func(index int, reason, cause, rest string) int {
		before := w.writes
		w.update(index, func(c *child) {
			c.Trouble = observed.Trouble{Reason: reason, Cause: cause, Advice: cause + rest}
		})
		w.settle()
		return w.writes - before
	}
	same(t, show(0, api.ReasonQueued, "waits", ""), 1)
	same(t, show(1, api.ReasonContainerNotStarting, "no image", ": pulling"), 1)
	same(t, show(1, api.ReasonContainerNotStarting, "no image", ": backing off"), 0)
	same(t, show(2, api.ReasonContainerNotStarting, "no secret", ""), 0)
	same(t, show(1, api.ReasonContainerNotStarting, "no secret", ""), 1)
	same(t, w.events[len(w.events)-1].Message, "Trial "+w.name(1)+" and 1 more: no secret")
	for i := range 3 {
		show(i, "", "", "")
	}
	same(t, w.condition(api.ConditionTrialsHealthy), "True/Healthy")
}

func TestAFailureHasItsCause(t *testing.T) {
	w := newWorld(t, 5, 5)
	w.settle()
	trial := w.crash(0, "BackoffLimitExceeded", observed.Failure{ExitCode: 1, Message: "ValueError: \x1b[31m" + strings.Repeat("é", 200)})
	same(t, []any{trial.Reason, *trial.ExitCode, len(trial.Message) <= 200, strings.HasPrefix(trial.Message, "ValueError:  [31mé")}, []any{api.ReasonTrainJobFailed, int32(1), true, true})
	w.update(1, func(c *child) { c.PastDeadline = true })
	trial = w.crash(1, "DeadlineExceeded: too long", observed.Failure{ExitCode: 143, Message: "epoch 3"})
	same(t, []any{trial.Message, trial.ExitCode == nil}, []any{"DeadlineExceeded: too long", true})
	same(t, searchState(&trial), search.Failed)
	trial = w.crash(2, "BackoffLimitExceeded", observed.Failure{ExitCode: 1, Message: api.MessageDisrupted + "the program's own words"})
	same(t, searchState(&trial), search.Failed)
	stored := api.Trial{State: api.TrialFailed, Reason: api.ReasonTrainJobFailed, Message: api.MessageDisrupted + "PreemptionByScheduler"}
	same(t, searchState(&stored), search.Abandoned)

	// The rest of the budget comes first.
	w.job.Spec.NumTrials, w.job.Annotations = 1000, map[string]string{"padding": strings.Repeat("x", 1_200_000)}
	trial = w.crash(3, "", observed.Failure{ExitCode: 1, Message: "no room"})
	same(t, []any{trial.State, trial.Message, trial.ExitCode == nil}, []any{api.TrialFailed, "", true})
}

func TestAStoppedChildKeepsItsSlot(t *testing.T) {
	w := newWorld(t, 9, 2, halving)
	w.settle()
	w.showRungs(0, "1")
	w.update(1, func(c *child) { c.Rungs, c.Reached = []observed.Series{{Last: observed.ParseValue("2")}}, 1 })
	same(t, len(w.decide().Create), 0)
	w.update(1, func(c *child) { c.Terminating = true })
	w.settle()
	w.expect("Running", "Running", "EarlyStopped/Pruned")
	delete(w.children, w.name(1))
	w.settle()
	same(t, w.alive(), []int{0, 2})
}

func TestRungsWaitForOtherNewsAndAreJudgedOnce(t *testing.T) {
	w := newWorld(t, 2, 2, halving)
	w.settle()
	w.showRungs(0, "1")
	w.showRungs(1, "1")
	before := w.writes
	w.showRungs(0, "1", "5")
	w.showRungs(1, "1", "1")
	w.showRungs(0, "1", "5")
	same(t, w.writes, before)
	w.expect("Running", "Running", "Running")
	w.succeed(1, "loss=1")
	same(t, w.job.Status.Trials[0].Rungs, []string{"1", "5"})
}

func TestConditionsOfAJobThatEndsAtOnce(t *testing.T) {
	w := newWorld(t, 1, 1)
	w.act(w.decide())
	same(t, w.condition(api.ConditionReconciling), "True/Running")
	w.fail(0)
	same(t, []string{w.condition(api.ConditionCreated), w.condition(api.ConditionReconciling), w.condition(api.ConditionStalled)},
		[]string{"True/TrialsCreated", "", "True/NoSuccessfulTrial"})
	w.edit(budget(2, 1))
	same(t, w.condition(api.ConditionStalled), "")
}

func TestASpecFromALaterVersionStartsNothing(t *testing.T) {
	for _, edit := range []func(*api.OptimizationJobSpec){
		func(s *api.OptimizationJobSpec) { s.SearchAlgorithm = &api.SearchAlgorithm{} },
		func(s *api.OptimizationJobSpec) { s.PruneAlgorithm = &api.PruneAlgorithm{} },
		func(s *api.OptimizationJobSpec) { s.Metrics = &api.MetricsSpec{Patterns: []string{"([z-a])=(.*)"}} },
	} {
		w := newWorld(t, 2, 1, edit)
		w.settle()
		w.expect("Blocked")
		same(t, w.condition(api.ConditionCreated), "False/InvalidSpec")
	}
}
