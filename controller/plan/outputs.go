package plan

import (
	"sort"

	"k8s.io/utils/ptr"

	api "github.com/optjob/optjob/api/v1alpha1"
)

// cutMark ends an output that had more text than room.
const cutMark = "..."

func outputSpecs(spec *api.OptimizationJobSpec) []api.OutputSpec {
	return ptr.Deref(spec.Metrics, api.MetricsSpec{}).Outputs
}

// outputs returns the text that counts of each output.
func (p *pass) outputs(trial *api.Trial) []api.Output {
	var outputs []api.Output
	for _, wanted := range outputSpecs(p.spec) {
		if text := p.tracked[trial.TrainJobName].Metrics[wanted.Name].Recorded().Reported; text != "" {
			outputs = append(outputs, api.Output{Name: wanted.Name, Value: cut(text, int(wanted.MaxLength))})
		}
	}
	return outputs
}

// cut measures in JSON, where one character can take six bytes, because that is the room that admission reserved.
func cut(text string, room int) string {
	fits := func(s string) bool { return encodedSize(s)-len(`""`) <= room }
	if fits(text) {
		return text
	}
	runes := []rune(text)
	kept := sort.Search(len(runes), func(n int) bool { return !fits(string(runes[:n+1]) + cutMark) })
	return string(runes[:kept]) + cutMark
}
