package interruptions_test

import (
	"encoding/json"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/runtime"

	api "github.com/optjob/optjob/api/v1alpha1"
)

const (
	gpu       = "nvidia.com/gpu"
	lastEpoch = 12
)

// option changes a job. Without any, it runs one trial as a Job, and takes the last loss that this prints.
type option func(*api.OptimizationJobSpec)

// kinds are the kinds of child that the tests can run. Such an option comes after those that change the pod.
var kinds = map[string]option{"Job": asJob, "Pod": asBarePod}

func newSpec(options ...option) api.OptimizationJobSpec {
	spec := api.OptimizationJobSpec{
		Objectives: []api.Objective{{Metric: "loss"}},
		Parameters: []api.Parameter{{Name: "x", SearchSpace: api.SearchSpace{Uniform: &api.UniformSpace{Min: "0", Max: "1"}}}},
		NumTrials:  1,
		JobTemplate: &api.JobTemplateSpec{Spec: batchv1.JobSpec{Template: corev1.PodTemplateSpec{Spec: corev1.PodSpec{
			Containers: []corev1.Container{{Name: "train", Image: "registry.example.com/train:v1"}},
		}}}},
	}
	for _, option := range options {
		option(&spec)
	}
	return spec
}

func podSpec(spec *api.OptimizationJobSpec) *corev1.PodSpec {
	return &spec.JobTemplate.Spec.Template.Spec
}

func asJob(*api.OptimizationJobSpec) {}

func asBarePod(spec *api.OptimizationJobSpec) {
	raw, err := json.Marshal(podSpec(spec))
	if err != nil {
		panic(err)
	}
	spec.JobTemplate = nil
	spec.WorkloadTemplate = &api.WorkloadTemplateSpec{APIVersion: "v1", Kind: "Pod", Resource: "pods", Spec: runtime.RawExtension{Raw: raw}}
}

func withBest(spec *api.OptimizationJobSpec) { spec.Objectives[0].Strategy = api.MetricStrategyBest }

// withASHA has rungs at the epochs 1, 3 and 9 of 12.
func withASHA(spec *api.OptimizationJobSpec) {
	spec.PruneAlgorithm = &api.PruneAlgorithm{StepMetric: "epoch", MaxSteps: lastEpoch, ASHA: &api.ASHAPruner{}}
}

func withTwoRanks(spec *api.OptimizationJobSpec) {
	job := &spec.JobTemplate.Spec
	job.CompletionMode, job.Completions, job.Parallelism = new(batchv1.IndexedCompletion), new(int32(2)), new(int32(2))
}

func withSidecar(name string) option {
	return func(spec *api.OptimizationJobSpec) {
		podSpec(spec).InitContainers = []corev1.Container{
			{Name: name, Image: "registry.example.com/sidecar:v1", RestartPolicy: new(corev1.ContainerRestartPolicyAlways)},
		}
	}
}

func withEightGPUs(spec *api.OptimizationJobSpec) {
	podSpec(spec).Containers[0].Resources.Limits = corev1.ResourceList{gpu: resource.MustParse("8")}
}
