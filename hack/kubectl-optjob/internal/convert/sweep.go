package convert

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/optjob/optjob/hack/internal/admit"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/sweep"
)

func (c *conversion) convertSweep(ctx context.Context, chain *admit.Chain) *unstructured.Unstructured {
	job, findings := sweep.Convert(c.document, c.options.Image)
	for _, finding := range findings {
		c.note(finding.Refusal, finding.Field, finding.Message)
	}
	for _, warning := range c.document.Warnings {
		c.notes = append(c.notes, Note{Position: warning.Position, Message: warning.Cause.Error()})
	}
	if job == nil {
		return nil
	}
	placed := job.DeepCopy()
	placed.SetNamespace(metav1.NamespaceDefault)
	answer := chain.Admit(ctx, admit.Request{Object: placed})
	for _, message := range describe(answer.Faults()) {
		c.refuse("", "admission would refuse the job, so change the sweep to suit: %s", message)
	}
	for _, message := range describe(answer.Warnings) {
		c.warn("", "in the job, %s", message)
	}
	return job
}
