package convert

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strconv"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/optjob/optjob/policies/admit"
)

var roomForTrials = regexp.MustCompile(`lower numTrials to (\d+)`)

// admit asks admission about the job. An unlimited budget becomes the largest that it allows.
func (c *conversion) admit(ctx context.Context, chain *admit.Chain, job *unstructured.Unstructured) {
	ask := func() admit.Result {
		placed := job.DeepCopy()
		placed.SetNamespace(cmp.Or(job.GetNamespace(), metav1.NamespaceDefault))
		return chain.Admit(ctx, admit.Request{Object: placed})
	}
	answer := ask()
	if c.from.Spec.MaxTrialCount == nil && c.spec.NumTrials == maxTrials {
		spec := mapping(job.Object, "spec")
		for _, denial := range answer.Denials {
			if room := roomForTrials.FindStringSubmatch(denial.Message); room != nil {
				spec["numTrials"], _ = strconv.ParseInt(room[1], 10, 64)
				answer = ask()
			}
		}
		c.warn("spec.maxTrialCount", "unset, and a job needs a budget; numTrials is %d, the most that it can have", spec["numTrials"])
	}
	for _, message := range describe(answer.Faults()) {
		c.refuse("", "admission would refuse the job, so change the Experiment to suit: %s", message)
	}
	for _, message := range describe(answer.Warnings) {
		c.warn("", "in the job, %s", message)
	}
}

// describe sorts the findings, which the server makes in the order of its maps.
func describe(findings []admit.Finding) []string {
	var messages []string
	for _, finding := range findings {
		if finding.Field != "" && !strings.Contains(finding.Message, finding.Field) {
			finding.Message = finding.Field + ": " + finding.Message
		}
		messages = append(messages, finding.Message)
	}
	slices.Sort(messages)
	return messages
}
