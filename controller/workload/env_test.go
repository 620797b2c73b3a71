package workload

import (
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	api "github.com/optjob/optjob/api/v1alpha1"
)

func TestTheWholePointIsTypedAndGivesWay(t *testing.T) {
	job := &api.OptimizationJob{Spec: api.OptimizationJobSpec{TrainJobTemplate: &api.TrainJobTemplateSpec{}, Parameters: []api.Parameter{
		{Name: "lr"}, {Name: "half"}, {Name: "absent"}, {Name: "text", SearchSpace: api.SearchSpace{Categorical: &api.CategoricalSpace{}}},
	}}}
	values := func(text string, own ...corev1.EnvVar) (found []string) {
		trial := api.Trial{Parameters: []api.ParameterAssignment{{Name: "lr", Value: "1.0e-05"}, {Name: "half", Value: ".5"}, {Name: "text", Value: text}}}
		for _, variable := range withTrialEnv(job, trial, own) {
			if variable.Name == api.EnvParameters {
				found = append(found, variable.Value)
			}
		}
		return found
	}
	for _, c := range []struct{ got, want []string }{
		{values("1"), []string{`{"half":0.5,"lr":1.0e-05,"text":"1"}`}},
		{values(`"$(X)"`, make([]corev1.EnvVar, 122)...), []string{`{"half":0.5,"lr":1.0e-05,"text":"\"$$(X)\""}`}},
		{values("1", make([]corev1.EnvVar, 123)...), nil},
		{values(strings.Repeat("a", 128<<10)), nil},
		{values("1", corev1.EnvVar{Name: api.EnvParameters, Value: "own"}), []string{"own"}},
	} {
		if !slices.Equal(c.got, c.want) {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
}
