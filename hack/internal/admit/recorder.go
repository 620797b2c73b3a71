package admit

import (
	"context"
	"fmt"
	"slices"
	"strings"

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
	r.result.consulted = true
	if (itemized || len(outcome.Decisions) > 0) && !slices.Contains(r.result.Evaluated, r.policy.Name) {
		r.result.Evaluated = append(r.result.Evaluated, r.policy.Name)
	}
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
		switch annotation.Action {
		case validating.AuditAnnotationActionError:
			r.fail(Finding{Message: annotation.Error})
		case validating.AuditAnnotationActionPublish:
			r.annotate(r.policy.Name+"/"+annotation.Key, annotation.Value)
		}
	}
	if r.costs != nil && itemized {
		r.measure(ctx, resource, attributes, params, namespace, budget, authz)
	}
	return validating.ValidateResult{}
}

// annotate joins the distinct values that several bindings or parameters give, as the server does.
func (r recorder) annotate(key, value string) {
	if r.result.AuditAnnotations == nil {
		r.result.AuditAnnotations = map[string]string{}
	}
	const separator = ", "
	if before, ok := r.result.AuditAnnotations[key]; !ok {
		r.result.AuditAnnotations[key] = value
	} else if !strings.Contains(separator+before+separator, separator+value+separator) {
		r.result.AuditAnnotations[key] = before + separator + value
	}
}

func (r recorder) fail(finding Finding) {
	finding.Message = fmt.Sprintf("policy %s: %s", r.policy.Name, finding.Message)
	r.result.Errors = append(r.result.Errors, finding)
}

func (r recorder) act(finding Finding) {
	finding.Policy = r.policy.Name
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
