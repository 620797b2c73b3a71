package integration_test

import (
	"strconv"

	trainer "github.com/kubeflow/trainer/v2/pkg/apis/trainer/v1alpha1"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/optjob/optjob/api/v1alpha1"
)

type jobSpec = v1alpha1.OptimizationJobSpec

// reportX makes the first trial of the default grid the best.
const reportX = `echo "loss=$KUBEFLOW_TRAINER_OPT_x"`

// newJob describes one Job trial of a grid in which x counts up from 1, and that runs reportX. Nothing is sent
// until create.
func newJob() *job {
	j := &job{scratch: newScratch()}
	j.ObjectMeta = metav1.ObjectMeta{Namespace: namespace, Name: "search"}
	j.Spec.Objectives = []v1alpha1.Objective{{Metric: "loss"}}
	j.Spec.JobTemplate = &v1alpha1.JobTemplateSpec{}
	j.pod().Containers = []corev1.Container{{Name: "main", Image: "unused", Env: []corev1.EnvVar{j.variable()}}}
	return j.grid(ints("x", 1, 1000)).trials(1, 1).running(reportX)
}

func (j *job) named(name string) *job {
	j.Name = name
	return j
}

func (j *job) with(edit func(*jobSpec)) *job {
	edit(&j.Spec)
	return j
}

func (j *job) trials(budget, parallel int32) *job {
	j.Spec.NumTrials, j.Spec.ParallelTrials = budget, &parallel
	return j
}

func (j *job) grid(parameters ...v1alpha1.Parameter) *job {
	j.Spec.SearchAlgorithm, j.Spec.Parameters = &v1alpha1.SearchAlgorithm{Grid: &v1alpha1.GridAlgorithm{}}, parameters
	return j
}

func (j *job) random(seed *int64, parameters ...v1alpha1.Parameter) *job {
	j.Spec.SearchAlgorithm, j.Spec.Parameters = &v1alpha1.SearchAlgorithm{Random: &v1alpha1.RandomAlgorithm{Seed: seed}}, parameters
	return j
}

func (j *job) objective(objective v1alpha1.Objective) *job {
	j.Spec.Objectives = []v1alpha1.Objective{objective}
	return j
}

// running sets the script of the first container.
func (j *job) running(script string) *job {
	j.pod().Containers[0].Command = shell(noteRun + script)
	return j
}

// gated is running, except that each trial first waits for release.
func (j *job) gated(script string) *job {
	j.addGates()
	return j.running(awaitGate + script)
}

func (j *job) pod() *corev1.PodSpec { return &j.Spec.JobTemplate.Spec.Template.Spec }

// trialKind is the kind of a job's children.
type trialKind string

const (
	jobs      trialKind = "Job"
	trainJobs trialKind = "TrainJob"
)

// eachKind is the entries of a table that takes a trialKind.
var eachKind = []TableEntry{Entry("as Jobs", jobs), Entry("as TrainJobs", trainJobs)}

// as moves the first container, as described so far, to a template of the given kind.
func (j *job) as(kind trialKind) *job {
	if kind == trainJobs {
		container := j.pod().Containers[0]
		j.Spec.TrainJobTemplate = &v1alpha1.TrainJobTemplateSpec{ObjectMeta: j.Spec.JobTemplate.ObjectMeta, Spec: trainer.TrainJobSpec{
			RuntimeRef: trainer.RuntimeRef{Name: "unused"},
			Trainer:    &trainer.Trainer{Command: container.Command, Args: container.Args, Env: container.Env},
		}}
		j.Spec.JobTemplate = nil
	}
	return j
}

func (j *job) create() *job {
	GinkgoHelper()
	Expect(k8s.Create(ctx, &j.OptimizationJob)).To(Succeed())
	return j.deleteLater()
}

func shell(script string) []string { return []string{"sh", "-c", script} }

func ints(name string, low, high int) v1alpha1.Parameter {
	return uniform(name, v1alpha1.UniformSpace{
		Min: v1alpha1.Double(strconv.Itoa(low)), Max: v1alpha1.Double(strconv.Itoa(high)), Type: v1alpha1.ParameterTypeInt,
	})
}

func uniform(name string, space v1alpha1.UniformSpace) v1alpha1.Parameter {
	return v1alpha1.Parameter{Name: name, SearchSpace: v1alpha1.SearchSpace{Uniform: &space}}
}

func choices(name string, values ...string) v1alpha1.Parameter {
	return v1alpha1.Parameter{Name: name, SearchSpace: v1alpha1.SearchSpace{Categorical: &v1alpha1.CategoricalSpace{Choices: values}}}
}
