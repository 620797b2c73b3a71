package plan

import (
	"slices"
	"strconv"
	"testing"

	"k8s.io/utils/ptr"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/observed"
	"github.com/optjob/optjob/controller/search"
)

func asha(s *api.OptimizationJobSpec) {
	s.PruneAlgorithm = &api.PruneAlgorithm{ASHA: &api.ASHAPruner{MinSteps: 1, ReductionFactor: 3}}
}

// reach lets a child report one loss for each of its next rungs.
func (w *world) reach(index int, losses ...string) {
	w.t.Helper()
	for _, loss := range losses {
		w.report(index, "loss="+loss)
		w.update(index, func(c *child) { c.Rungs, c.Reached = append(c.Rungs, c.Metrics["loss"]), c.Reached+1 })
	}
}

func TestPruning(t *testing.T) {
	w := newWorld(t, 5, 5, asha, aim(api.Objective{Metric: "loss", Direction: api.ObjectiveDirectionMaximize}))
	w.settle()
	w.reach(0, "5")
	w.settle()
	w.reach(1, "4")
	w.reach(2, "6", "7")
	w.reach(3, "nan")
	w.reach(4, "1", "2")
	w.exit(4, observed.Succeeded)
	w.wait(1)
	w.settle()
	// Trial 0 was judged before trial 2 overtook it, and trial 4 had finished.
	w.expect("Running", "Running", "EarlyStopped/Pruned", "Running", "EarlyStopped/Pruned", "Succeeded")
	same(t, w.alive(), []int{0, 2, 4})
	same(t, w.job.Status.Trials[1].Metrics, []api.Metric{{Name: "loss", Value: "4"}})
	same(t, w.job.Status.Trials[3].Rungs, []string{"NaN"})
	same(t, w.job.Status.Trials[4].Rungs, []string{"1", "2"})

	study, err := newPass(Input{Job: w.job}).study()
	same(t, err, nil)
	told := study.History[1]
	same(t, []any{told.State, told.Values, told.Rungs}, []any{search.Pruned, []float64{-4}, []float64{-4}})

	// After a restart the log is read again from its start.
	writes := w.writes
	w.update(2, func(c *child) { c.Trial = Recall(w.job, w.job.Status.Trials[2]) })
	w.update(2, func(c *child) { c.Reached = 1 })
	w.settle()
	same(t, w.writes, writes)

	w.edit(suspend(true))
	same(t, w.job.Status.Trials[2].Rungs, []string{"6", "7"})
}

func TestSeveralObjectives(t *testing.T) {
	w := newWorld(t, 9, 5, func(s *api.OptimizationJobSpec) { s.RetainTrials = api.RetainBest }, aim(
		api.Objective{Metric: "loss", Goal: "1"},
		api.Objective{Metric: "speed", Direction: api.ObjectiveDirectionMaximize, Goal: "9"}))
	w.settle()
	w.edit(budget(9, 0))
	w.succeed(0, "loss=3", "speed=5")
	w.succeed(1, "loss=1", "speed=1")
	w.succeed(2, "loss=3", "speed=9")
	w.succeed(3, "loss=0")
	w.expect("Running", "Succeeded", "Succeeded", "Succeeded", "Failed/MetricsUnavailable", "Running")
	same(t, w.job.Status.ParetoFront, []string{w.name(1), w.name(2)})
	same(t, w.alive(), []int{1, 2, 4})

	w.succeed(4, "loss=1", "speed=9")
	w.expect("Complete/GoalReached", "Succeeded", "Succeeded", "Succeeded", "Failed/MetricsUnavailable", "Succeeded")
	same(t, w.job.Status.ParetoFront, []string{w.name(4)})
	// Trial 1 has the same loss, and is slower.
	same(t, w.job.Status.Result.TrainJobName, w.name(4))
}

func TestStartingPointsComeFirstAndAreNotRepeated(t *testing.T) {
	w := newWorld(t, 4, 4, func(s *api.OptimizationJobSpec) {
		s.Parameters[0].SearchSpace.Uniform.Step = "0.5"
		s.SearchAlgorithm = &api.SearchAlgorithm{Grid: &api.GridAlgorithm{}}
		s.StartingPoints = []api.StartingPoint{{Parameters: []api.ParameterAssignment{{Name: "x", Value: ".50"}}}}
	})
	w.settle()
	var values []string
	for _, trial := range w.job.Status.Trials {
		values = append(values, trial.Parameters[0].Value)
	}
	same(t, values, []string{"0.5", "0.0", "1.0"})
}

func TestModelsFillTheSlotsInBatches(t *testing.T) {
	w := newWorld(t, 20, 20, func(s *api.OptimizationJobSpec) { s.SearchAlgorithm = &api.SearchAlgorithm{TPE: &api.TPEAlgorithm{}} })
	same(t, len(w.decide().Create), modelBatch)
	w.settle()
	same(t, w.job.Status.Active, 20)
}

func TestPBTRecordsParentsAndOutlastsAFiniteSpace(t *testing.T) {
	w := newWorld(t, 5, 5, func(s *api.OptimizationJobSpec) {
		s.Parameters[0].SearchSpace.Uniform.Step = "1"
		s.SearchAlgorithm = &api.SearchAlgorithm{PBT: &api.PBTAlgorithm{PopulationSize: 2, TruncationPercent: 50}}
		s.StartingPoints = []api.StartingPoint{{Parameters: []api.ParameterAssignment{{Name: "x", Value: "1"}}}}
	})
	w.settle()
	w.succeed(0, "loss=2")
	w.expect("Running", "Succeeded", "Running")
	w.succeed(1, "loss=1")
	w.succeed(2, "loss=0")
	w.succeed(3, "loss=1")
	w.succeed(4, "loss=0")
	w.expect("Complete/MaxTrialsReached", "Succeeded", "Succeeded", "Succeeded", "Succeeded", "Succeeded")
	var values, parents []string
	for _, trial := range w.job.Status.Trials {
		values, parents = append(values, trial.Parameters[0].Value), append(parents, trial.ParentTrial)
	}
	same(t, values, []string{"1", "0", "1", "0", "1"})
	same(t, parents, []string{"", "", w.name(1), w.name(1), w.name(2)})
}

func TestATrialOnItsLastStepIsNotPruned(t *testing.T) {
	w := newWorld(t, 3, 3, func(s *api.OptimizationJobSpec) {
		s.PruneAlgorithm = &api.PruneAlgorithm{MaxSteps: 9, ASHA: &api.ASHAPruner{MinSteps: 1, ReductionFactor: 3}}
	})
	same(t, Wants(&w.job.Spec).Rungs, []float64{1, 3})
	w.settle()
	w.reach(0, "1")
	w.settle()
	w.update(1, func(c *child) { c.Step = 9 })
	w.reach(1, "2")
	w.update(2, func(c *child) { c.Step = 8 })
	w.reach(2, "3")
	w.settle()
	w.expect("Running", "Running", "Running", "EarlyStopped/Pruned")
}

func TestScoutsStopAtTheSecondRung(t *testing.T) {
	w := newWorld(t, 20, 2, asha, func(s *api.OptimizationJobSpec) {
		s.SearchAlgorithm, s.MaxTrialsWithoutImprovement = &api.SearchAlgorithm{Bayesian: &api.BayesianAlgorithm{}}, ptr.To[int32](2)
		s.StartingPoints = []api.StartingPoint{{Parameters: []api.ParameterAssignment{{Name: "x", Value: "0.5"}}}}
	})
	w.settle()
	for index := range 9 {
		// Each trial is the best so far at both rungs.
		loss := strconv.Itoa(-index)
		w.reach(index, loss, loss)
		w.settle()
	}
	pruned := slices.Repeat([]string{"EarlyStopped/Pruned"}, 7)
	w.expect("Running", slices.Concat([]string{"Running"}, pruned, []string{"Running"})...)
}
