package workload

import (
	"slices"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/observed"
)

const (
	argo     = `apiVersion: argoproj.io/v1alpha1, kind: Workflow`
	argoSpec = `spec: {templates: [
  {name: flow, steps: [[{name: a, template: prepare}], [{name: b, inline: {container: {image: i}}}]]},
  {name: prepare, script: {image: i}, sidecars: [{name: db}]},
  {name: train, metadata: {labels: {step: train}}, container: {name: ignored}},
  {name: set, metadata: {labels: {step: set}}, containerSet: {containers: [{name: one}, {name: two}]}}]}`
	tekton     = `apiVersion: tekton.dev/v1, kind: PipelineRun`
	tektonSpec = `spec: {pipelineSpec: {tasks: [
  {name: prepare, taskSpec: {steps: [{image: i}, {name: shared, ref: {name: action}}]}},
  {name: train, taskSpec: {steps: [{name: fit}, {name: upload}], sidecars: [{name: db}]}}]}}`
)

func TestEachStepGetsTheVariablesOnce(t *testing.T) {
	for declared, want := range map[[2]string][]string{
		{argo, argoSpec}:     {"main", "main", "main", "one", "two", "db"},
		{tekton, tektonSpec}: {"step-unnamed-0", "step-fit", "step-upload", "sidecar-db"},
	} {
		kind := declare(t, declared[0], declared[1]).(generic)
		var got []string
		for _, step := range kind.StepsIn(kind.Build(api.Trial{TrainJobName: "t"}).(*unstructured.Unstructured).Object["spec"].(map[string]any)) {
			if env, _ := step.Container["env"].([]any); len(env) == 3 {
				got = append(got, step.Name)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: %q have the variables, want %q", declared[0], got, want)
		}
	}
}

func TestThePipelinesReporter(t *testing.T) {
	for _, c := range []struct{ kind, spec, label, selector, container string }{
		{argo, argoSpec, "step: train", "step=train,workflows.argoproj.io/workflow=t", "main"},
		{argo, argoSpec, "step: set", "step=set,workflows.argoproj.io/workflow=t", "one"},
		{tekton, tektonSpec, "tekton.dev/pipelineTask: train", "tekton.dev/pipelineRun=t,tekton.dev/pipelineTask=train", "step-fit"},
	} {
		got := declare(t, c.kind, c.spec+", reporter: {matchLabels: {"+c.label+"}}").Reporter("t")
		if got.Selector.String() != c.selector || got.Container != c.container || !got.GoesOn {
			t.Errorf("%s: got %+v, want container %s of %s", c.label, got, c.container, c.selector)
		}
	}
}

func TestThePipelinesEnd(t *testing.T) {
	const at = `"2030-01-01T02:00:00Z"`
	for _, c := range []struct {
		kind, status string
		want         observed.Phase
	}{
		{argo, `phase: Running`, observed.Active},
		{argo, `phase: Succeeded, finishedAt: ` + at, observed.Succeeded},
		{argo, `phase: Error, finishedAt: ` + at, observed.Failed},
		{tekton, `conditions: [{type: Succeeded, status: Unknown}]`, observed.Active},
		{tekton, `conditions: [{type: Succeeded, status: "True", lastTransitionTime: ` + at + `}]`, observed.Succeeded},
		{tekton, `conditions: [{type: Succeeded, status: "False", lastTransitionTime: ` + at + `}]`, observed.Failed},
	} {
		got := declare(t, c.kind, "spec: {}").Observe(untyped(t, "status: {"+c.status+"}"))
		if got.Phase != c.want || got.FinishTime.Equal(time.Date(2030, 1, 1, 2, 0, 0, 0, time.UTC)) == (c.want == observed.Active) {
			t.Errorf("%s: got %+v, want %v", c.status, got, c.want)
		}
	}
}
