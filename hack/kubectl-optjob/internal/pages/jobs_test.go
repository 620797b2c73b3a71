package pages

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"sync"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/observed"
	"github.com/optjob/optjob/controller/plan"
)

// program stands for the training code. It returns the objectives, or nil to fail.
type program func(t *api.Trial, rng *rand.Rand) []float64

func newJob(trials, parallel int32, parameters ...api.Parameter) *api.OptimizationJob {
	return &api.OptimizationJob{
		ObjectMeta: metav1.ObjectMeta{Name: "tune", Namespace: "research", UID: "uid"},
		Spec: api.OptimizationJobSpec{
			Objectives: []api.Objective{{Metric: "val_loss"}}, Parameters: parameters, NumTrials: trials, ParallelTrials: &parallel,
		},
	}
}

// outcome is how a trial will end.
type outcome struct {
	observed.Child
	observed.Progress
}

// search runs a job through the real planner, a minute at a time, until it ends or the minutes are up.
func search(job *api.OptimizationJob, minutes int, train program) *api.OptimizationJob {
	rng, now := rand.New(rand.NewPCG(3, 4)), time.Unix(1_800_000_000, 0)
	children, trials, outcomes := map[string]observed.Child{}, map[string]observed.Trial{}, map[string]outcome{}
	for ; minutes > 0 && !job.Status.State.Finished(); minutes, now = minutes-1, now.Add(time.Minute) {
		for name, outcome := range outcomes {
			trial := observed.Trial{JudgedRungs: len(trials[name].Rungs), GPUSeconds: int64(now.Sub(outcome.StartTime).Seconds())}
			if !outcome.FinishTime.After(now) {
				children[name], trial.Progress, trial.GPUSeconds = outcome.Child, outcome.Progress, int64(outcome.FinishTime.Sub(outcome.StartTime).Seconds())
				delete(outcomes, name)
			} else if now.Sub(outcome.StartTime) > time.Minute {
				trial.Progress = outcome.Progress
			}
			trials[name] = trial
		}
		next := plan.Next(plan.Input{Job: job, Children: children, Trials: trials, Now: now})
		job.Status = next.Status
		for _, name := range next.Delete {
			delete(children, name)
			delete(outcomes, name)
		}
		for _, t := range next.Create {
			start := now.Add(time.Duration(rng.IntN(40)) * time.Second)
			outcome := outcome{Child: observed.Child{Phase: observed.Failed, StartTime: start, FinishTime: start.Add(time.Duration(50+rng.IntN(600)) * time.Second)}}
			outcome.Metrics = observed.Metrics{}
			for i, value := range train(&t, rng) {
				metric := job.Spec.Objectives[i].Metric
				outcome.Phase = observed.Succeeded
				outcome.Metrics.Report(metric, strconv.FormatFloat(value, 'g', 5, 64))
				if job.Spec.PruneAlgorithm != nil {
					outcome.Rungs, outcome.Reached = []observed.Series{outcome.Metrics[metric]}, 1
				}
			}
			children[t.TrainJobName], outcomes[t.TrainJobName] = observed.Child{StartTime: start}, outcome
		}
	}
	return job
}

const toTheEnd = math.MaxInt

func uniform(name string) api.Parameter {
	return api.Parameter{Name: name, SearchSpace: api.SearchSpace{Uniform: &api.UniformSpace{Min: "0", Max: "1"}}}
}

func categorical(name string, choices ...string) api.Parameter {
	return api.Parameter{Name: name, SearchSpace: api.SearchSpace{Categorical: &api.CategoricalSpace{Choices: choices}}}
}

func valueOf(t *api.Trial, name string) float64 {
	text, _ := t.Parameter(name)
	return number(text)
}

// tuning has most kinds of parameter. In its loss lr matters most, then optimizer, and layers not at all.
func tuning(trials, parallel int32) *api.OptimizationJob {
	momentum := uniform("momentum")
	momentum.When = &api.ParameterCondition{Parameter: "optimizer", Values: []string{"sgd"}}
	return newJob(trials, parallel,
		api.Parameter{Name: "layers", SearchSpace: api.SearchSpace{Uniform: &api.UniformSpace{Min: "1", Max: "4", Type: api.ParameterTypeInt}}},
		categorical("optimizer", "adam", "sgd", "lion"), momentum,
		api.Parameter{Name: "lr", SearchSpace: api.SearchSpace{LogUniform: &api.LogUniformSpace{Min: "1e-5", Max: "0.1"}}},
		api.Parameter{Name: "batch", SearchSpace: api.SearchSpace{Discrete: &api.DiscreteSpace{Values: []string{"128", "16", "1024", "32"}}}},
		api.Parameter{Name: "decay", SearchSpace: api.SearchSpace{LogNormal: &api.LogNormalSpace{Mean: "-7", StdDev: "1"}}},
	)
}

func tuningLoss(t *api.Trial, rng *rand.Rand) []float64 {
	if t.Index%23 == 2 {
		return nil
	}
	optimizer, _ := t.Parameter("optimizer")
	penalty := map[string]float64{"sgd": 0.25, "lion": 0.1}[optimizer]
	return []float64{0.3 + 0.3*math.Pow(math.Log10(valueOf(t, "lr"))+3, 2) + penalty + 0.02*valueOf(t, "batch")/1024 + 0.05*rng.Float64()}
}

func severalObjectives(n int) *api.OptimizationJob {
	job := tuning(60, 6)
	job.Spec.Objectives = []api.Objective{
		{Metric: "accuracy", Direction: api.ObjectiveDirectionMaximize, Goal: "0.99"}, {Metric: "latency_ms"}, {Metric: "memory_gb"}, {Metric: "cost"},
	}[:n]
	return search(job, toTheEnd, func(t *api.Trial, rng *rand.Rand) []float64 {
		loss, layers := tuningLoss(t, rng), valueOf(t, "layers")
		if loss == nil {
			return nil
		}
		return []float64{1 - loss[0]/4 - 0.2/layers, 10*layers + 12*rng.Float64(), valueOf(t, "batch")/64 + layers, rng.Float64()}[:n]
	})
}

// ofX searches a loss that depends on the first of two parameters.
func ofX(direction api.ObjectiveDirection, f func(x float64) float64) *api.OptimizationJob {
	job := newJob(40, 8, uniform("x"), uniform("y"))
	job.Spec.Objectives[0].Direction = direction
	return search(job, toTheEnd, func(t *api.Trial, _ *rand.Rand) []float64 { return []float64{f(valueOf(t, "x"))} })
}

// markup would run, or make a request, wherever it was not escaped.
const markup = `</text></svg></title></script>"'><img src=x onerror=ran=1><script>ran=1</script>&lt;{{.}}`

// textEverywhere puts a text wherever a saved object can hold one.
func textEverywhere(text string) *api.OptimizationJob {
	child := uniform("child" + text)
	child.When = &api.ParameterCondition{Parameter: "name" + text, Values: []string{"choice" + text}}
	job := newJob(30, 5, categorical("name"+text, "choice"+text, "<b>x</b>", "", "a\nb", "学習率"), child)
	job.Spec.Objectives = []api.Objective{{Metric: "metric" + text}, {Metric: "<i>m</i>"}}
	job.Spec.Metrics = &api.MetricsSpec{Outputs: []api.OutputSpec{{Name: "output" + text}}}
	search(job, toTheEnd, func(t *api.Trial, rng *rand.Rand) []float64 {
		choice, _ := t.Parameter("name" + text)
		return []float64{-float64(min(20, len(choice))), rng.Float64()}
	})
	job.Name, job.Namespace, job.Spec.Objectives[0].Goal = "job"+text, "namespace"+text, api.Double("goal"+text)
	for i := range job.Status.Conditions {
		job.Status.Conditions[i].Message = "message" + text
	}
	for i := range job.Status.Trials {
		t := &job.Status.Trials[i]
		t.Reason, t.ParentTrial, t.Outputs = "reason"+text, "parent"+text, []api.Output{{Name: "output" + text, Value: "value" + text}}
		t.TrainJobName += text
	}
	for i := range job.Status.ParetoFront {
		job.Status.ParetoFront[i] += text
	}
	return job
}

func handEdited() *api.OptimizationJob {
	job := search(tuning(40, 4), toTheEnd, tuningLoss)
	job.Spec.Parameters[0].SearchSpace.Uniform.Max = "many"
	job.Spec.Parameters[3].SearchSpace.LogUniform.Min = "0"
	job.Spec.Parameters = append(job.Spec.Parameters, api.Parameter{Name: "spaceless"}, categorical("choiceless"))
	job.Status.ParetoFront = []string{"nobody"}
	trials := job.Status.Trials
	for i, text := range []string{"", "oops", "NaN", "-Inf", "1e999", "0,5"} {
		trials[10+i].Metrics = []api.Metric{{Name: "val_loss", Value: text}}
		for j := range trials[20+i].Parameters {
			trials[20+i].Parameters[j].Value = text
		}
	}
	trials[0].CompletionTime, trials[1].StartTime, trials[3].Parameters = nil, nil, nil
	trials[4].StartTime, trials[4].CompletionTime = trials[4].CompletionTime, trials[4].StartTime
	trials[5].CreationTime, trials[5].StartTime, trials[5].CompletionTime = nil, nil, &metav1.Time{}
	trials[6].TrainJobName, trials[6].Index, trials[7].State = trials[8].TrainJobName, -5, "Done"
	return job
}

// saved is a real search, as kubectl printed it.
func saved() *api.OptimizationJob {
	job := &api.OptimizationJob{}
	text, err := os.ReadFile("../commands/testdata/quickstart.yaml")
	if err := errors.Join(err, yaml.Unmarshal(text, job)); err != nil {
		panic(err)
	}
	return job
}

// jobs are searched once, when a test first asks, and are not to be changed.
var jobs = func() map[string]func() *api.OptimizationJob {
	type job = *api.OptimizationJob
	all := map[string]func() job{
		"empty":     func() job { return &api.OptimizationJob{} },
		"no trials": func() job { return tuning(5, 2) },
		"pending":   func() job { return search(tuning(5, 2), 1, tuningLoss) },
		"one":       func() job { return search(tuning(1, 1), toTheEnd, tuningLoss) },
		"five":      func() job { return search(tuning(5, 2), toTheEnd, tuningLoss) },
		"running":   func() job { return search(tuning(200, 6), 90, tuningLoss) },
		"thousand": func() job {
			j := tuning(1000, 24)
			j.Spec.PruneAlgorithm = &api.PruneAlgorithm{Median: &api.MedianPruner{MinSteps: 1, MinTrials: 5}}
			return search(j, toTheEnd, tuningLoss)
		},
		"hundred parameters": func() job {
			j := newJob(100, 50)
			for i := range 100 {
				j.Spec.Parameters = append(j.Spec.Parameters, uniform(fmt.Sprint("p", i)))
			}
			return search(j, toTheEnd, func(t *api.Trial, _ *rand.Rand) []float64 { return []float64{valueOf(t, "p70")} })
		},
		"many choices": func() job {
			var choices []string
			for i := range 100 {
				choices = append(choices, fmt.Sprint("models/encoder-", i))
			}
			j := newJob(30, 30, categorical("model", choices...), categorical("few", choices[:14]...))
			return search(j, toTheEnd, func(_ *api.Trial, rng *rand.Rand) []float64 { return []float64{rng.Float64()} })
		},
		"all failed": func() job {
			return search(tuning(20, 4), toTheEnd, func(*api.Trial, *rand.Rand) []float64 { return nil })
		},
		"maximize": func() job { return ofX(api.ObjectiveDirectionMaximize, func(x float64) float64 { return x }) },
		"constant": func() job { return ofX("", func(float64) float64 { return 0 }) },
		"negative": func() job { return ofX("", func(x float64) float64 { return -3 - x }) },
		"huge":     func() job { return ofX("", func(x float64) float64 { return (2*x - 1) * 1.7e308 }) },
		"decades":  func() job { return ofX("", func(x float64) float64 { return math.Pow(10, 9*x-6) }) },
		"diverged": func() job {
			return ofX("", func(x float64) float64 { return 1 + x + 1e30*max(0, x-0.93) })
		},
		"constrained": func() job {
			j := newJob(30, 3, uniform("x"))
			j.Spec.Constraints = []api.Constraint{{Rule: "metrics['val_loss'] > 0.5"}}
			return search(j, toTheEnd, func(t *api.Trial, _ *rand.Rand) []float64 { return []float64{valueOf(t, "x")} })
		},
		"all constrained": func() job {
			j := newJob(6, 3, uniform("x"))
			j.Spec.Constraints = []api.Constraint{{Rule: "metrics['val_loss'] > 2.0"}, {Rule: "metrics['val_loss'] < 3.0"}}
			return search(j, toTheEnd, func(t *api.Trial, _ *rand.Rand) []float64 { return []float64{float64(1 + 3*min(1, t.Index))} })
		},
		"two objectives":   func() job { return severalObjectives(2) },
		"three objectives": func() job { return severalObjectives(3) },
		"four objectives":  func() job { return severalObjectives(4) },
		"long names":       func() job { return textEverywhere(strings.Repeat("_Wide_and_long", 8)) },
		"markup":           func() job { return textEverywhere(markup) },
		"quickstart":       saved,
		"hand-edited":      handEdited,
		"no records": func() job {
			j := search(tuning(5, 2), toTheEnd, tuningLoss)
			j.Status = api.OptimizationJobStatus{Result: j.Status.Result}
			return j
		},
		"no objectives": func() job {
			j := search(tuning(5, 2), toTheEnd, tuningLoss)
			j.Spec.Objectives = nil
			return j
		},
	}
	for name, build := range all {
		all[name] = sync.OnceValue(build)
	}
	return all
}()
