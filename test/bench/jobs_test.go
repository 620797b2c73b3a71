package bench_test

import (
	"fmt"
	"testing"

	"sigs.k8s.io/yaml"

	api "github.com/optjob/optjob/api/v1alpha1"
)

const namespace = "default"

const (
	jobHead = `apiVersion: trainer.kubeflow.org/v1alpha1
kind: OptimizationJob
metadata: {name: tune-%d}
spec:
  objectives: [{metric: val_loss, direction: Minimize}]
  parameters:
    - {name: lr, searchSpace: {logUniform: {min: "1e-5", max: "0.1"}}}
    - {name: optimizer, searchSpace: {categorical: {choices: [adam, sgd]}}}
    - {name: dropout, searchSpace: {uniform: {min: "0", max: "0.5", step: "0.1"}}}
  numTrials: %d
  parallelTrials: 4
`
	trainJobTemplate = `  trainJobTemplate:
    spec:
      runtimeRef: {name: torch-distributed}
      trainer:
        command: [python, train.py, "--lr=$(KUBEFLOW_TRAINER_OPT_lr)"]
        resourcesPerNode: {limits: {nvidia.com/gpu: 1}}
`
	jobTemplate = `  jobTemplate:
    spec:
      template:
        spec:
          containers:
            - name: train
              image: trainer:1
              command: [python, train.py, "--lr=$(KUBEFLOW_TRAINER_OPT_lr)"]
              resources: {limits: {cpu: 2, memory: 4Gi}}
`
)

func parseJob(b *testing.B, manifest string) *api.OptimizationJob {
	b.Helper()
	job := &api.OptimizationJob{}
	must(b, yaml.UnmarshalStrict([]byte(manifest), job))
	job.Namespace = namespace
	return job
}

// searches returns jobs whose trials are TrainJobs, and whose parameters each run from 0 to 1.
func searches(b *testing.B, jobs, parameters int, trials, parallel int32) []*api.OptimizationJob {
	b.Helper()
	var all []*api.OptimizationJob
	for i := range jobs {
		job := parseJob(b, fmt.Sprintf(jobHead, i, trials)+trainJobTemplate)
		job.Spec.ParallelTrials, job.Spec.Parameters = &parallel, nil
		for _, name := range []string{"lr", "dropout", "momentum", "decay", "beta1", "beta2", "warmup", "clip", "smoothing", "mixup"}[:parameters] {
			job.Spec.Parameters = append(job.Spec.Parameters,
				api.Parameter{Name: name, SearchSpace: api.SearchSpace{Uniform: &api.UniformSpace{Min: "0", Max: "1"}}})
		}
		all = append(all, job)
	}
	return all
}
