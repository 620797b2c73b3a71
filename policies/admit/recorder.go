package admit

import (
	"context"
	"fmt"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/admission"
	"k8s.io/apiserver/pkg/admission/plugin/policy/validating"
	"k8s.io/apiserver/pkg/authorization/authorizer"
)

// recorder files a policy's decisions while it is still known which validation made them, and whether by
// an error. It leaves the dispatcher only faults of configuration to report.
type recorder struct {
	validating.Validator
	policy  *policy
	actions []admissionv1.ValidationAction
	result  *Result
	costs   map[string]uint64
}

func (r recorder) Validate(ctx context.Context, resource schema.GroupVersionResource, attributes *admission.VersionedAttributes,
	params runtime.Object, namespace *corev1.Namespace, budget int64, authz authorizer.UnconditionalAuthorizer,
) validating.ValidateResult {
	outcome := r.Validator.Validate(ctx, resource, attributes, params, namespace, budget, authz)
	// When the policy fails as a whole, its one decision is about no validation, and it has no annotations.
	itemized := outcome.AuditAnnotations != nil
	for i, decision := range outcome.Decisions {
		finding := Finding{Message: decision.Message}
		if itemized {
			finding.Rule = validationID(r.policy.Name, i)
		}
		switch decision.Evaluation {
		case validating.EvalError:
			r.fail(finding)
		case validating.EvalDeny:
			r.act(finding)
		}
	}
	for _, annotation := range outcome.AuditAnnotations {
		if annotation.Action == validating.AuditAnnotationActionError {
			r.fail(Finding{Message: annotation.Error})
		}
	}
	if r.costs != nil && itemized {
		r.measure(ctx, resource, attributes, params, namespace, budget, authz)
	}
	return validating.ValidateResult{}
}

func (r recorder) fail(finding Finding) {
	finding.Message = fmt.Sprintf("policy %s: %s", r.policy.Name, finding.Message)
	r.result.Errors = append(r.result.Errors, finding)
}

func (r recorder) act(finding Finding) {
	if match := fieldPrefix.FindStringSubmatch(finding.Message); match != nil {
		finding.Field = match[1]
	}
	for _, action := range r.actions {
		switch action {
		case admissionv1.Deny:
			r.result.Denials = append(r.result.Denials, finding)
		case admissionv1.Warn:
			r.result.Warnings = append(r.result.Warnings, finding)
		case admissionv1.Audit:
			r.result.Audits = append(r.result.Audits, finding)
		}
	}
}
