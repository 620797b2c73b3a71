package convert

import (
	"slices"
	"strings"

	"github.com/optjob/optjob/controller/workload"
)

// pipelineEndings are the conditions that Katib's manual gives for Argo and for Tekton. The kinds' defaults cover them.
var pipelineEndings = map[string][]string{
	"success": {`status.[@this].#(phase=="Succeeded")#`, `status.conditions.#(type=="Succeeded")#|#(status=="True")#`},
	"failure": {`status.[@this].#(phase=="Failed")#`, `status.conditions.#(type=="Succeeded")#|#(status=="False")#`},
}

func isPipelineEnding(key, expression string) bool {
	return slices.Contains(pipelineEndings[key], strings.Join(strings.Fields(expression), ""))
}

// steps returns the containers of a pipeline. Every task of an Argo Workflow has one named main, so the labels have to pick.
func (c *conversion) steps(convention workload.Convention, spec map[string]any) (found []container) {
	from, steps := c.from.Spec.TrialTemplate, convention.StepsIn(spec)
	picked := slices.ContainsFunc(steps, func(step workload.Step) bool { return step.HasLabel(from.PrimaryPodLabels) })
	for _, step := range steps {
		primary := step.Name == from.PrimaryContainerName && (!picked || step.HasLabel(from.PrimaryPodLabels))
		found = append(found, container{field: trialField + ".spec" + step.Field, spec: step.Container, pod: step.Task, primary: primary, step: true})
	}
	return found
}

// hasScript reports whether a step's operator runs a script for it, in place of a command line.
func (each container) hasScript() bool {
	return each.step && (each.spec["source"] != nil || each.spec["script"] != nil)
}
