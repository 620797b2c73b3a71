package workload

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/yaml"

	api "github.com/optjob/optjob/api/v1alpha1"
)

func TestArgumentsOfAValue(t *testing.T) {
	for _, c := range []struct {
		argument string
		kind     api.ChoiceType
		value    string
		want     []string
	}{
		{"", "", "true", []string{"--x=true"}},
		{"--batch-size", "", "-1 a", []string{"--batch-size=-1 a"}},
		{"model.lr=", "", "0.1", []string{"model.lr=0.1"}},
		{"", "JSON", " true ", []string{"--x"}},
		{"", "JSON", "false", nil},
		{"", "JSON", "null", nil},
		{"", "JSON", "1e-5", []string{"--x=1e-5"}},
		{"", "JSON", `"a \"b\""`, []string{`--x=a "b"`}},
		{"", "JSON", `""`, []string{"--x="}},
		{"", "JSON", `{"a": 1}`, []string{`--x={"a": 1}`}},
		{"", "JSON", "[]", []string{"--x"}},
		{"", "JSON", `[64, 1.0, "a b", null, [1]]`, []string{"--x", "64", "1.0", "a b", "null", "[1]"}},
		{"x=", "JSON", "[64, 64]", []string{"x=[64, 64]"}},
		{"x=", "JSON", "null", []string{"x=null"}},
	} {
		parameter := api.Parameter{Name: "x", Argument: c.argument, SearchSpace: api.SearchSpace{Categorical: &api.CategoricalSpace{Type: c.kind}}}
		if diff := cmp.Diff(c.want, argumentsOf(parameter, c.value)); diff != "" {
			t.Errorf("%+v: %s", c, diff)
		}
	}
}

func TestEveryKindGetsItsArguments(t *testing.T) {
	const parameters = `parameters:
- {name: b, searchSpace: {categorical: {}}}
- {name: absent, searchSpace: {categorical: {}}, when: {otherwise: "0"}}
- {name: a, searchSpace: {categorical: {type: JSON}}}
`
	const program = `command: [train, $(OPTJOB_ARGUMENTS), last], args: [$(OPTJOB_ARGUMENTS)]`
	trial := api.Trial{Parameters: []api.ParameterAssignment{{Name: "a", Value: "[1, 2]"}, {Name: "b", Value: "$(HOME)"}}}
	for _, template := range []string{
		`jobTemplate: {spec: {template: {spec: {containers: [{name: a, ` + program + `}]}}}}`,
		`jobTemplate: {spec: {template: {spec: {initContainers: [{name: a, ` + program + `}]}}}}`,
		`trainJobTemplate: {spec: {trainer: {` + program + `}}}`,
		`workloadTemplate: {apiVersion: v1, kind: Pod, spec: {containers: [{name: a, ` + program + `}]}}`,
	} {
		job := &api.OptimizationJob{}
		if err := yaml.UnmarshalStrict([]byte(parameters+template), &job.Spec); err != nil {
			t.Fatal(err)
		}
		kind, err := For(job)
		if err != nil {
			t.Fatal(err)
		}
		child, err := json.Marshal(kind.Build(trial))
		if err != nil {
			t.Fatal(err)
		}
		for _, want := range []string{
			`"command":["train","--b=$$(HOME)","--a","1","2","last"]`, `"args":["--b=$$(HOME)","--a","1","2"]`, `{\"a\":[1,2],\"b\":\"$$(HOME)\"}`,
		} {
			if !strings.Contains(string(child), want) {
				t.Errorf("no %s in %s", want, child)
			}
		}
	}
}
