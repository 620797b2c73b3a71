// Package recipes_test tunes real frameworks on a local cluster, and compares what optjob read from their output
// with what their own APIs give. `make recipes` runs it.
package recipes_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/optjob/optjob/api/v1alpha1"
)

var python = flag.String("python", "", "The directory of a Python that has the frameworks.")

const (
	patience = 10 * time.Minute
	poll     = 250 * time.Millisecond
)

// recipe is what a job's framework is known to print.
type recipe struct {
	// formats are those of the objective, then of each additional metric.
	formats []string
	// rungs are the steps at which the job's pruner compares trials.
	rungs []float64
}

// recipes has an entry for each file in jobs.
var recipes = map[string]recipe{
	"keras":                 {[]string{"%.4f", "%.4f"}, []float64{1, 3, 9}},
	"lightgbm":              {[]string{"%.6g", "%.6g"}, []float64{30, 90, 270}},
	"lightning":             {[]string{"%.3g"}, []float64{1, 3, 9}},
	"lightning-csv":         {[]string{"%v"}, []float64{1, 3, 9}},
	"lightning-tensorboard": {[]string{"%v"}, nil},
	"lightning-validate":    {[]string{"%v"}, nil},
	"sklearn":               {[]string{"%.6f", "%.8f"}, nil},
	"transformers":          {[]string{"%.4g"}, []float64{1, 2, 4, 8, 16}},
	"xgboost":               {[]string{"%.5f", "%.5f"}, nil},
	"xgboost-cv":            {[]string{"%.5f", "%.5f"}, nil},
}

func TestRecipes(t *testing.T) {
	if *python == "" {
		t.Skip("this suite needs 2 GB of frameworks; run it with make recipes")
	}
	paths, err := filepath.Glob("jobs/*.yaml")
	NewWithT(t).Expect(paths, err).To(HaveLen(len(recipes)))
	k8s := startCluster(t)
	for name, test := range map[string]func(*testing.T, client.Client){"wandb": testSweep, "pbt": testPBT, "enas": testENAS, "darts": testDARTS} {
		t.Run(name, func(t *testing.T) { test(t, k8s) })
	}
	for _, path := range paths {
		name := strings.TrimSuffix(filepath.Base(path), ".yaml")
		t.Run(name, func(t *testing.T) {
			records := t.TempDir()
			job := run(t, k8s, path, records)
			for _, trial := range job.Status.Trials {
				t.Logf("%s %v %s: %v, rungs %v", trial.TrainJobName, trial.Parameters, trial.State, trial.Metrics, trial.Rungs)
				recipes[name].check(t, job, trial, filepath.Join(records, trial.TrainJobName))
			}
			g := NewWithT(t)
			g.Expect(job.Status.Trials).To(HaveLen(int(job.Spec.NumTrials)))
			g.Expect(job.Status.Result).NotTo(BeNil())
			g.Expect(meta.FindStatusCondition(job.Status.Conditions, "TrialsHealthy")).To(Or(BeNil(), HaveField("Status", metav1.ConditionTrue)))
			if job.Spec.PruneAlgorithm != nil {
				bad := job.Status.Trials[1]
				g.Expect(bad.Reason).To(Equal("Pruned"), "the first point that is drawn learns too slowly")
				steps, _ := series(g, filepath.Join(records, bad.TrainJobName), job.Spec.Objectives[0].Metric, "%v")
				g.Expect(slices.Max(steps)).To(BeNumerically("<", job.Spec.PruneAlgorithm.MaxSteps), "the pruned trial trained to its end")
			}
		})
	}
}

// run returns the job of a manifest once it has finished. Its trials save their APIs' values in records.
func run(t *testing.T, k8s client.Client, path, records string) *v1alpha1.OptimizationJob {
	g := NewWithT(t)
	manifest, err := os.ReadFile(path)
	g.Expect(err).NotTo(HaveOccurred())
	job := &v1alpha1.OptimizationJob{ObjectMeta: metav1.ObjectMeta{Namespace: metav1.NamespaceDefault}}
	g.Expect(yaml.UnmarshalStrict(manifest, job)).To(Succeed())
	train := &job.Spec.JobTemplate.Spec.Template.Spec.Containers[0]
	train.Env = append(train.Env,
		corev1.EnvVar{Name: "RECIPE_RECORDS", Value: records},
		// Keras and Transformers keep files there.
		corev1.EnvVar{Name: "HOME", Value: t.TempDir()},
		corev1.EnvVar{Name: "OMP_NUM_THREADS", Value: "1"})
	g.Expect(k8s.Create(t.Context(), job)).To(Succeed())
	g.Eventually(func() (bool, error) {
		err := k8s.Get(t.Context(), client.ObjectKeyFromObject(job), job)
		return job.Status.State.Finished(), err
	}, patience, poll).Should(BeTrue())
	return job
}

func (r recipe) check(t *testing.T, job *v1alpha1.OptimizationJob, trial v1alpha1.Trial, records string) {
	g := NewWithT(t)
	g.Expect(trial).To(Or(HaveField("State", v1alpha1.TrialSucceeded), HaveField("Reason", "Pruned")))
	for i, metric := range job.Spec.MetricNames() {
		steps, values := series(g, records, metric, r.formats[i])
		text, _ := trial.Metric(metric)
		if trial.State == v1alpha1.TrialSucceeded {
			g.Expect(strconv.ParseFloat(text, 64)).To(Equal(values[len(values)-1]), metric)
		} else {
			g.Expect(trial.Rungs).NotTo(BeEmpty())
			// It trains on for a moment after the rung that stops it.
			stopped := slices.Index(steps, r.rungs[len(trial.Rungs)-1])
			g.Expect(strconv.ParseFloat(text, 64)).To(BeElementOf(values[stopped:]), metric)
		}
		if i > 0 {
			continue
		}
		if trial.State == v1alpha1.TrialSucceeded {
			g.Expect(trial.Rungs).To(HaveLen(len(r.rungs)))
		}
		for rung, text := range trial.Rungs {
			g.Expect(strconv.ParseFloat(text, 64)).To(Equal(values[slices.Index(steps, r.rungs[rung])]), "at step %v", r.rungs[rung])
		}
	}
}

// series reads what programs/record.py saved of a metric, rounded as format prints it.
func series(g Gomega, records, metric, format string) (steps, values []float64) {
	text, err := os.ReadFile(records)
	g.Expect(err).NotTo(HaveOccurred())
	for line := range bytes.Lines(text) {
		var record struct {
			Metric      string
			Step, Value float64
		}
		g.Expect(json.Unmarshal(line, &record)).To(Succeed())
		if record.Metric == metric {
			value, err := strconv.ParseFloat(fmt.Sprintf(format, record.Value), 64)
			g.Expect(err).NotTo(HaveOccurred())
			steps, values = append(steps, record.Step), append(values, value)
		}
	}
	g.Expect(values).NotTo(BeEmpty(), metric)
	return steps, values
}
