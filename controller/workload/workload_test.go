package workload

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	batchv1 "k8s.io/api/batch/v1"
	"sigs.k8s.io/yaml"

	api "github.com/optjob/optjob/api/v1alpha1"
)

func kindOf(t *testing.T, spec string) Kind {
	t.Helper()
	job := &api.OptimizationJob{}
	if err := yaml.UnmarshalStrict([]byte(spec), &job.Spec); err != nil {
		t.Fatal(err)
	}
	kind, err := For(job)
	if err != nil {
		t.Fatal(err)
	}
	return kind
}

func TestGPUs(t *testing.T) {
	const two = `resources: {limits: {nvidia.com/gpu: 2, cpu: 8}}`
	for spec, want := range map[string]int64{
		`trainJobTemplate: {spec: {}}`: 0,
		`trainJobTemplate: {spec: {trainer: {numNodes: 3, resourcesPerNode: {limits: {amd.com/gpu: 4}}}}}`:                               12,
		`jobTemplate: {spec: {template: {spec: {containers: [{` + two + `}, {` + two + `}]}}}}`:                                          4,
		`jobTemplate: {spec: {parallelism: 5, completions: 3, template: {spec: {containers: [{` + two + `}]}}}}`:                         6,
		`jobTemplate: {spec: {template: {spec: {initContainers: [{` + two + `}], containers: [{` + two + `}]}}}}`:                        2,
		`jobTemplate: {spec: {template: {spec: {initContainers: [{restartPolicy: Always, ` + two + `}], containers: [{` + two + `}]}}}}`: 4,
	} {
		if got := kindOf(t, spec).GPUs(); got != want {
			t.Errorf("%s: %d GPUs, want %d", spec, got, want)
		}
	}
}

func TestJobDefaultsYieldToTheTemplate(t *testing.T) {
	type defaults struct {
		Restart        string
		BackoffLimit   *int32
		SparesEviction bool
	}
	for spec, want := range map[string]defaults{
		`{}`: {"Never", new(int32(0)), true},
		`{backoffLimit: 3, template: {spec: {restartPolicy: OnFailure}}}`: {"OnFailure", new(int32(3)), false},
		`{completionMode: Indexed, backoffLimitPerIndex: 1}`:              {"Never", nil, true},
		`{podReplacementPolicy: TerminatingOrFailed}`:                     {"Never", new(int32(0)), false},
	} {
		child := kindOf(t, "jobTemplate: {spec: "+spec+"}").Build(api.Trial{}).(*batchv1.Job).Spec
		got := defaults{string(child.Template.Spec.RestartPolicy), child.BackoffLimit, child.PodFailurePolicy != nil}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", spec, diff)
		}
	}
}
