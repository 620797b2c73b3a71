package results

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"sigs.k8s.io/yaml"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/plan"
	"github.com/optjob/optjob/controller/search"
)

// noisySearch maximises an accuracy that two of four parameters decide. It returns the winner's reported and true values.
func noisySearch(t *testing.T, sampler search.Sampler, seed uint64, trials int, noise float64) (job *api.OptimizationJob, reported, truth float64) {
	t.Helper()
	if err := yaml.UnmarshalStrict([]byte(`spec:
  objectives: [{metric: accuracy, direction: Maximize}]
  numTrials: 50
  parameters:
    - {name: lr, searchSpace: {logUniform: {min: "1e-5", max: "1"}}}
    - {name: dropout, searchSpace: {uniform: {min: "0", max: "1"}}}
    - {name: idle, searchSpace: {uniform: {min: "0", max: "1"}}}
    - {name: kind, searchSpace: {categorical: {choices: [a, b, c]}}}`), &job); err != nil {
		t.Fatal(err)
	}
	random := rand.New(rand.NewPCG(seed, 1))
	for i := range trials {
		study, _ := plan.StudyOf(job)
		study.Seed = seed
		point, err := sampler.Suggest(study)
		if err != nil {
			t.Fatal(err)
		}
		x, _ := study.Space.Features(point)
		accuracy := 0.5 + 0.4*math.Exp(-6*(x[0]-0.6)*(x[0]-0.6)-(x[1]-0.3)*(x[1]-0.3))
		value := accuracy + noise*random.NormFloat64()
		trial := api.Trial{TrainJobName: fmt.Sprint("t-", i), State: api.TrialSucceeded, Metrics: []api.Metric{{Name: "accuracy", Value: fmt.Sprint(value)}}}
		for name, text := range point {
			trial.Parameters = append(trial.Parameters, api.ParameterAssignment{Name: name, Value: text})
		}
		if job.Status.Trials = append(job.Status.Trials, trial); value > reported {
			reported, truth, job.Status.Result = value, accuracy, &api.Result{TrainJobName: trial.TrainJobName}
		}
	}
	return job, reported, truth
}

func TestARerunIsForecastWithoutTheWinnersLuck(t *testing.T) {
	const seeds, noise = 40, 0.02
	for _, sampler := range []search.Sampler{search.Random{}, search.TPE{}} {
		var said, luck, bias, covered float64
		for seed := range uint64(seeds) {
			job, reported, truth := noisySearch(t, sampler, seed, 50, noise)
			if rerun := RerunOf(job); rerun != nil {
				said, luck, bias = said+1, luck+reported-truth, bias+rerun.Expected-truth
				covered += (math.Erf((rerun.High-truth)/noise/math.Sqrt2) - math.Erf((rerun.Low-truth)/noise/math.Sqrt2)) / 2
			}
		}
		t.Logf("%T: ties in %v of %d; the winner overstates by %.4f and the forecast by %.4f; its range holds %.2f of reruns", sampler, said, seeds, luck/said, bias/said, covered/said)
		if said < seeds*0.75 || math.Abs(bias) > luck/3 || covered/said < 0.8 {
			t.Errorf("%T: want ties in three quarters, a third of the overstatement and 0.8 of reruns", sampler)
		}
	}
}

func TestNoNoiseIsMadeUp(t *testing.T) {
	for seed := range uint64(20) {
		job, _, _ := noisySearch(t, search.TPE{}, seed, 50, 0)
		if rerun := RerunOf(job); rerun != nil {
			t.Errorf("seed %d, without noise: %v", seed, rerun)
		}
	}
	if job, _, _ := noisySearch(t, search.Random{}, 1, minNoiseResults-1, 0.1); RerunOf(job) != nil {
		t.Error("noise was judged from nine results")
	}
}

func TestADivergedTrialIsNotNoise(t *testing.T) {
	job, _, _ := noisySearch(t, search.TPE{}, 1, 50, 0.02)
	job.Status.Trials[0].Metrics[0].Value = "-1e300"
	if rerun := RerunOf(job); rerun == nil || rerun.Noise < 0.01 || rerun.Noise > 0.04 {
		t.Errorf("noise of 0.02 gave %v", rerun)
	}
}
