package plan

import (
	"strings"
	"testing"

	api "github.com/optjob/optjob/api/v1alpha1"
)

func TestOutputs(t *testing.T) {
	for reported, want := range map[string]string{
		"s3://models/7":         "s3://models/7",
		strings.Repeat("1", 30): strings.Repeat("1", 30),
		strings.Repeat("a", 33): strings.Repeat("a", 29) + "...",
		strings.Repeat("é", 17): strings.Repeat("é", 14) + "...",
		"<<<<<<":                "<<<<...",
	} {
		w := newWorld(t, 1, 1, func(s *api.OptimizationJobSpec) {
			s.Metrics = &api.MetricsSpec{Outputs: []api.OutputSpec{{Name: "model", MaxLength: 32}, {Name: "unreported", MaxLength: 32}}}
		})
		w.settle()
		w.succeed(0, "model=earlier", "loss=1", "model="+reported)
		same(t, w.job.Status.Result.Outputs, []api.Output{{Name: "model", Value: want}})
	}
}
