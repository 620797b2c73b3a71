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

	"github.com/optjob/optjob/hack/internal/admit"
)

var (
	roomForTrials = regexp.MustCompile(`lower numTrials to (\d+)`)
	metadataPath  = regexp.MustCompile(`^metadata\.\w+`)
	templatePath  = regexp.MustCompile(`^(?:unknown field ")?spec\.(?:job|trainJob|workload)Template(\.(?:spec|metadata)[^\s:"]*)`)
)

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
		c.refuseAsAdmission(message)
	}
	for _, message := range describe(answer.Warnings) {
		c.warn("", "in the job, %s", message)
	}
}

// refuseAsAdmission points to the Experiment's own field, where the job has a copy of it.
func (c *conversion) refuseAsAdmission(message string) {
	field := metadataPath.FindString(message)
	if match := templatePath.FindStringSubmatch(message); match != nil {
		field = trialField + match[1]
	}
	switch unknown := strings.HasPrefix(message, "unknown field"); {
	case unknown && field == trialField+".spec.trainer.resources":
		c.refuse(field, "a TrainJob has no such field; write resourcesPerNode")
	case unknown && field != "":
		c.refuse(field, "the trial's kind has no such field; correct its name or its indentation, or remove it")
	default:
		c.refuse(field, "admission would refuse the job, so change the Experiment to suit: %s", message)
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
