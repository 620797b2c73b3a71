package plan

import (
	"testing"

	"k8s.io/apimachinery/pkg/api/meta"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/observed"
)

func version(text string) func(*api.OptimizationJobSpec) {
	return func(s *api.OptimizationJobSpec) {
		s.JobTemplate = &api.JobTemplateSpec{}
		s.JobTemplate.Labels = map[string]string{"version": text}
	}
}

func keeping(rule string) func(*api.OptimizationJobSpec) {
	return func(s *api.OptimizationJobSpec) { s.Constraints = []api.Constraint{{Rule: rule}} }
}

func overGrid(s *api.OptimizationJobSpec) {
	s.SearchAlgorithm = &api.SearchAlgorithm{Grid: &api.GridAlgorithm{}}
	s.Parameters[0].SearchSpace = api.SearchSpace{Uniform: &api.UniformSpace{Min: "1", Max: "2", Type: api.ParameterTypeInt}}
}

func TestAChildOfTheOldTemplateGivesNoResult(t *testing.T) {
	w := newWorld(t, 2, 2, version("1"), func(s *api.OptimizationJobSpec) { s.Objectives[0].Strategy = api.MetricStrategyBest })
	w.settle()
	w.report(0, "loss=0.1")
	w.settle()
	w.exit(1, observed.Succeeded, "loss=0.2")

	version("2")(&w.job.Spec)
	// The controller crashes before it deletes them.
	for range 2 {
		next := w.decide()
		same(t, next.Delete, []string{w.name(0), w.name(1)})
		same(t, len(next.Create), 0)
	}
	w.settle()
	w.expect("Running", "Running", "Running")

	w.succeed(0, "loss=0.8")
	w.succeed(1, "loss=0.9")
	same(t, w.job.Status.Result.Metrics, []api.Metric{{Name: "loss", Value: "0.8"}})
	same(t, w.job.Status.TemplateHash+w.job.Status.MetricsHash, "")
}

func TestAMendedTemplateReopensAJobThatOnlyFailed(t *testing.T) {
	w := newWorld(t, 30, 1, version("1"))
	w.settle()
	for i := range probationTrials {
		w.fail(i)
	}
	same(t, w.job.Status.State, api.JobFailed)

	w.edit(version("2"))
	same(t, w.job.Status.State, api.JobRunning)
	same(t, w.job.Status.Failed, int32(probationTrials))

	for i := range probationTrials {
		w.fail(probationTrials + i)
	}
	same(t, w.job.Status.State, api.JobFailed)
	same(t, len(w.job.Status.Trials), 2*probationTrials)
}

func TestThePointsOfABrokenTemplateAreTriedAgain(t *testing.T) {
	w := newWorld(t, 9, 2, version("1"), overGrid)
	w.settle()
	w.fail(0)
	w.fail(1)
	w.expect("Failed/NoSuccessfulTrial", "Failed/TrainJobFailed", "Failed/TrainJobFailed")
	w.edit(version("2"))
	w.succeed(2, "loss=1")
	w.succeed(3, "loss=2")
	w.expect("Complete/SearchSpaceExhausted", "Failed/TrainJobFailed", "Failed/TrainJobFailed", "Succeeded", "Succeeded")
}

func TestAnOldChildThatStaysDoesNotHoldUpTheDeadline(t *testing.T) {
	w := newWorld(t, 1, 1, version("1"), deadline(60))
	w.settle()
	version("2")(&w.job.Spec)
	w.decide()
	w.wait(61)
	w.decide()
	w.expect("Failed/NoSuccessfulTrial", "EarlyStopped/DeadlineExceeded")
}

func TestARenamedObjectiveKeepsTheChildren(t *testing.T) {
	w := newWorld(t, 1, 1)
	w.settle()
	w.job.Status.Trials[0].Rungs = []string{"0.1"}
	w.job.Spec.Objectives[0].Metric = "val_loss"
	next := w.decide()
	same(t, []any{next.Forget, len(next.Delete), len(next.Status.Trials[0].Rungs)}, []any{true, 0, 0})
	same(t, w.decide().Forget, false)
	w.succeed(0, "loss=1", "val_loss=2")
	same(t, w.job.Status.Result.Metrics, []api.Metric{{Name: "val_loss", Value: "2"}})
}

func TestANewConstraintStopsThePointsThatItExcludes(t *testing.T) {
	w := newWorld(t, 2, 2, overGrid)
	w.settle()
	w.edit(keeping("x > 1"))
	w.expect("Running", "EarlyStopped/ConstraintViolated", "Running")
	same(t, w.alive(), []int{1})
}

func TestNoTrialIsJudgedByARuleThatDoesNotCompile(t *testing.T) {
	w := newWorld(t, 2, 1, overGrid)
	w.settle()
	w.edit(keeping("metrics['loss'] <"))
	w.succeed(0, "loss=5")
	w.expect("Blocked", "Running")
	same(t, meta.FindStatusCondition(w.job.Status.Conditions, api.ConditionCreated).Reason, api.ReasonInvalidSpec)

	w.edit(suspend(true))
	w.edit(keeping("metrics['loss'] < 1"))
	w.edit(suspend(false))
	w.expect("Running", "Succeeded/ConstraintViolated", "Running")
}

func TestEverySamplerButHyperbandGoesOnInAWiderSpace(t *testing.T) {
	choices := func(values ...string) func(*api.OptimizationJobSpec) {
		return func(s *api.OptimizationJobSpec) {
			s.Parameters[0].SearchSpace = api.SearchSpace{Categorical: &api.CategoricalSpace{Choices: values}}
		}
	}
	for name, algorithm := range map[string]api.SearchAlgorithm{
		"random": {Random: &api.RandomAlgorithm{}}, "grid": {Grid: &api.GridAlgorithm{}}, "sobol": {Sobol: &api.SobolAlgorithm{}},
		"tpe": {TPE: &api.TPEAlgorithm{StartupTrials: 1}}, "bayesian": {Bayesian: &api.BayesianAlgorithm{StartupTrials: 1}},
		"cmaes": {CMAES: &api.CMAESAlgorithm{PopulationSize: 2}}, "reinforce": {Reinforce: &api.ReinforceAlgorithm{}},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, 9, 1, choices("a", "b"), func(s *api.OptimizationJobSpec) { s.SearchAlgorithm = &algorithm })
			w.settle()
			w.succeed(0, "loss=2")
			w.succeed(1, "loss=3")
			w.expect("Complete/SearchSpaceExhausted", "Succeeded", "Succeeded")
			w.edit(choices("a", "b", "c"))
			w.succeed(2, "loss=1")
			same(t, w.job.Status.Result.Parameters, []api.ParameterAssignment{{Name: "x", Value: "c"}})
		})
	}
	t.Run("pbt", func(t *testing.T) {
		w := newWorld(t, 6, 1, func(s *api.OptimizationJobSpec) {
			s.SearchAlgorithm = &api.SearchAlgorithm{PBT: &api.PBTAlgorithm{PopulationSize: 2, TruncationPercent: 50}}
		})
		w.settle()
		for i := range 6 {
			if w.succeed(i, "loss=1"); i == 2 {
				w.edit(func(s *api.OptimizationJobSpec) { s.Parameters[0].SearchSpace.Uniform.Max = "9" })
			}
		}
		same(t, w.job.Status.State, api.JobComplete)
		same(t, w.job.Status.Trials[5].ParentTrial != "", true)
	})
}
