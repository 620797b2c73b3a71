package plan

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/api/meta"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/metriclog"
	"github.com/optjob/optjob/controller/observed"
)

// print gives a child a whole log, whose lines end in ";", through the real reader.
func (w *world) print(index int, log string) {
	w.t.Helper()
	wanted := Wants(&w.job.Spec)
	grammar, _ := wanted.Grammar()
	accumulator := observed.NewAccumulator(wanted, observed.Progress{})
	same(w.t, grammar.Scan(strings.NewReader(strings.ReplaceAll(log, "; ", "\n")+"\n"), func(line []metriclog.Report) { accumulator.Take(line, nil) }), nil)
	accumulator.Close()
	w.update(index, func(c *child) { c.Progress = accumulator.Progress() })
}

func (w *world) finish(index int, log string) {
	w.t.Helper()
	w.print(index, log)
	w.succeed(index)
}

func (w *world) expectResult(index int, metrics ...string) {
	w.t.Helper()
	got := []string{w.job.Status.Result.TrainJobName}
	for _, metric := range w.job.Status.Result.Metrics {
		got = append(got, metric.Value)
	}
	same(w.t, got, append([]string{w.name(index)}, metrics...))
}

func TestAStartingPointIsNeverPruned(t *testing.T) {
	w := newWorld(t, 4, 4, asha, func(s *api.OptimizationJobSpec) {
		for _, x := range []string{"0.1", "0.2"} {
			s.StartingPoints = append(s.StartingPoints, api.StartingPoint{Parameters: []api.ParameterAssignment{{Name: "x", Value: x}}})
		}
	})
	w.settle()
	w.finish(2, "loss=1; loss=0.87")
	w.reach(0, "nan")
	w.reach(1, "5")
	w.reach(3, "4")
	w.settle()
	w.expect("Running", "Running", "Running", "Succeeded", "EarlyStopped/Pruned")
	w.succeed(1, "loss=0.77")
	w.expectResult(1, "0.77")
}

func TestOneTrialTrainsToItsEndFromTheStart(t *testing.T) {
	w := newWorld(t, 50, 4, asha, deadline(100), func(s *api.OptimizationJobSpec) {
		s.SearchAlgorithm = &api.SearchAlgorithm{Bayesian: &api.BayesianAlgorithm{}}
	})
	w.settle()
	w.reach(0, "nan")
	w.settle()
	// Trial 1 takes over from the one that diverged, and is the worst at each rung.
	for _, index := range []int{3, 2, 1} {
		w.reach(index, strconv.Itoa(9-index), strconv.Itoa(8-index))
		w.settle()
	}
	w.wait(99)
	w.succeed(1, "loss=5")
	w.wait(2)
	w.settle()
	same(t, w.job.Status.State, api.JobComplete)
	same(t, w.job.Status.Trials[3].Reason, api.ReasonPruned)
	w.expectResult(1, "5")
}

func TestARecordComesFromTheBestStep(t *testing.T) {
	w := newWorld(t, 1, 1, aim(api.Objective{Metric: "loss", Strategy: api.MetricStrategyBest}), func(s *api.OptimizationJobSpec) {
		s.Metrics = &api.MetricsSpec{Additional: []string{"acc", "size"}, Outputs: []api.OutputSpec{{Name: "model", MaxLength: 99}}}
	})
	w.settle()
	w.finish(0, "size=7; epoch=1 loss=9 acc=1; model=a; epoch=2 loss=1 acc=2; model=b; epoch=3 loss=5 acc=3; model=c")
	w.expectResult(0, "1", "2", "7")
	same(t, w.job.Status.Result.Outputs, []api.Output{{Name: "model", Value: "b"}})
}

func TestHyperbandsResultHasHadTheMost(t *testing.T) {
	w := newWorld(t, 4, 3, func(s *api.OptimizationJobSpec) {
		s.Parameters = append(s.Parameters, api.Parameter{Name: "epochs", SearchSpace: api.SearchSpace{Uniform: &api.UniformSpace{Min: "1", Max: "3", Type: api.ParameterTypeInt}}})
		s.SearchAlgorithm = &api.SearchAlgorithm{Hyperband: &api.HyperbandAlgorithm{ResourceParameter: "epochs", ReductionFactor: 3}}
	})
	w.settle()
	for index, loss := range []string{"3", "1", "2"} {
		w.succeed(index, "loss="+loss)
	}
	w.expectResult(1, "1")
	w.succeed(3, "loss=4")
	w.expectResult(3, "4")
}

func TestAnAmbiguousObjectiveRanksNothing(t *testing.T) {
	const log = "Val Loss: %d | Train Loss: %d"
	w := newWorld(t, 4, 2, aim(api.Objective{Metric: "Loss"}))
	w.settle()
	w.print(0, fmt.Sprintf(log, 1, 9))
	w.settle()
	w.expect("Running", "Running", "Running")
	w.succeed(0)
	w.finish(1, fmt.Sprintf(log, 2, 0))
	w.expect("Blocked", "Running", "Running")
	same(t, w.alive(), []int{0, 1})
	same(t, w.job.Status.Trials[0].Metrics, nil)
	if why := w.job.Status.Explanation(); why.Reason != api.ReasonMetricAmbiguous || !strings.Contains(why.Message, "Val Loss and Train Loss") {
		t.Fatalf("got %+v", why)
	}

	aim(api.Objective{Metric: "Val Loss"})(&w.job.Spec)
	same(t, w.decide().Forget, true)
	w.print(0, fmt.Sprintf(log, 1, 9))
	w.print(1, fmt.Sprintf(log, 2, 0))
	w.settle()
	w.expectResult(0, "1")

	w.finish(2, "train: Val Loss: 0 | Val Loss: 5")
	w.expect("Running", "Succeeded", "Succeeded", "Failed/MetricAmbiguous", "Running")
	w.expectResult(0, "1")
}

func TestAnAmbiguousObjectivePrunesNothing(t *testing.T) {
	w := newWorld(t, 4, 2, asha)
	w.settle()
	w.print(0, "[val] loss=1; [train] loss=1")
	w.print(1, "[val] loss=2; [train] loss=2")
	w.settle()
	w.expect("Blocked", "Running", "Running")
	same(t, w.job.Status.Trials[1].Rungs, nil)
}

func TestAnAmbiguousMetricIsNotRecorded(t *testing.T) {
	for rule, state := range map[string]api.JobState{"x >= 0": api.JobComplete, "metrics['acc'] > 0": api.JobBlocked} {
		w := newWorld(t, 1, 1, func(s *api.OptimizationJobSpec) {
			s.Metrics, s.Constraints = &api.MetricsSpec{Additional: []string{"acc"}}, []api.Constraint{{Rule: rule}}
		})
		w.settle()
		w.finish(0, "loss=1; top acc=1; mean acc=2")
		same(t, w.job.Status.State, state)
		same(t, w.job.Status.Trials[0].Metrics, []api.Metric{{Name: "loss", Value: "1"}})
		w.expectHealth(api.ReasonMetricAmbiguous, "top acc and mean acc")
	}
}

func TestUnits(t *testing.T) {
	for _, c := range []struct {
		objective    api.Objective
		logs, values []string
	}{
		{api.Objective{Metric: "t"}, []string{"t=1.2s", "t=950ms"}, []string{"1.2", "0.95"}},
		{api.Objective{Metric: "t"}, []string{"t=950ms", "t=1.2s"}, []string{"950", "1200"}},
		{api.Objective{Metric: "t"}, []string{"t=950ms", "t=1.2GB"}, []string{"950", api.ReasonMetricAmbiguous}},
		{api.Objective{Metric: "t", Goal: "2"}, []string{"t=950ms", "t=1.2s"}, []string{"950", api.ReasonMetricAmbiguous}},
		{api.Objective{Metric: "t in ms", Goal: "2"}, []string{"t=1.2s", "t=950ms"}, []string{"1200", "950"}},
	} {
		w := newWorld(t, 2, 1, aim(c.objective))
		w.settle()
		for index, log := range c.logs {
			w.finish(index, log)
			trial := w.job.Status.Trials[index]
			value, _ := trial.Metric(c.objective.Metric)
			same(t, trial.Reason+value, c.values[index])
		}
	}
}

func TestCurves(t *testing.T) {
	w := newWorld(t, 3, 3, asha, aim(api.Objective{Metric: "loss", Strategy: api.MetricStrategyBest}), func(s *api.OptimizationJobSpec) { s.PruneAlgorithm.StepMetric = "epoch" })
	w.settle()
	var lines []string
	for epoch := 1; epoch <= 100; epoch++ {
		lines = append(lines, fmt.Sprintf("epoch=%d loss=%d", epoch, max(epoch-38, 38-epoch)))
	}
	writes := w.writes
	w.finish(0, strings.Join(lines, "; "))
	same(t, w.writes, writes+1)
	curve := w.job.Status.Trials[0].Curve
	same(t, []any{len(curve.Steps), curve.Steps[0], curve.Steps[15], curve.Values[slices.Index(curve.Steps, "38")]}, []any{16, "1", "100", "0"})

	w.print(1, "epoch=1 loss=37; epoch=2 loss=nan; epoch=3 loss=40; epoch=4 loss=41")
	w.print(2, "epoch=1 loss=50")
	w.settle()
	w.expect("Complete/MaxTrialsReached", "Succeeded", "EarlyStopped/Pruned", "EarlyStopped/Pruned")
	same(t, w.job.Status.Trials[1].Curve, &api.Curve{Steps: []string{"1", "2", "3"}, Values: []string{"37", "NaN", "40"}})
	same(t, w.job.Status.Trials[2].Curve, &api.Curve{Steps: []string{"1"}, Values: []string{"50"}})
}

func TestCurvesLeaveTheRoomForALargerBudget(t *testing.T) {
	for padding, kept := range map[int]bool{0: true, 1_200_000: false} {
		w := newWorld(t, 1, 1)
		w.job.Annotations = map[string]string{"padding": strings.Repeat("x", padding)}
		w.settle()
		w.finish(0, "loss=2; loss=1")
		same(t, meta.IsStatusConditionTrue(w.job.Status.Conditions, api.ConditionComplete), true)
		if curve := w.job.Status.Trials[0].Curve; kept {
			same(t, curve, &api.Curve{Steps: []string{"1", "2"}, Values: []string{"2", "1"}, Counted: true})
		} else {
			same(t, curve, nil)
		}
	}
}
