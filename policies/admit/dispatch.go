package admit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/admission"
	"k8s.io/apiserver/pkg/admission/plugin/policy/generic"
	"k8s.io/apiserver/pkg/admission/plugin/policy/matching"
	"k8s.io/apiserver/pkg/admission/plugin/policy/validating"
	"k8s.io/apiserver/pkg/authentication/user"
	"k8s.io/apiserver/pkg/authorization/authorizer"
)

var (
	administrator = &user.DefaultInfo{Name: "admin", Groups: []string{user.SystemPrivilegedGroup, user.AllAuthenticated}}
	allowAll      = authorizer.AuthorizerFunc(func(context.Context, authorizer.Attributes) (authorizer.Decision, string, error) {
		return authorizer.DecisionAllow, "", nil
	})
	fieldPrefix = regexp.MustCompile(`^((?:spec|metadata|status|data)(?:\.[\w/-]+|\[.*?\])*): `)
)

// The dispatcher words parameterNotFoundAction: Deny as a fault of configuration, and gives it no type.
const noParameters = "no params found for policy binding with `Deny` parameterNotFoundAction"

// dispatch asks the policies. It takes one binding at a time, because the server's dispatcher returns
// only its first refusal.
func (c *Chain) dispatch(ctx context.Context, req Request, w write, result *Result, costs map[string]uint64) {
	// The server exempts these, so that a bad policy can be mended.
	if kind := w.kind.GroupKind(); kind == policyKind || kind == bindingKind {
		return
	}
	attributes, err := w.attributes(req)
	if err != nil {
		result.fail(err)
		return
	}
	transient, err := c.store(req.Context, cmp.Or(attributes.GetNamespace(), defaultNamespace))
	if err != nil {
		result.fail(err)
		return
	}
	world := slices.Concat(c.consulted, transient)
	if req.Authorizer == nil {
		req.Authorizer = allowAll
	}
	dispatcher := validating.NewDispatcher(req.Authorizer, generic.NewPolicyMatcher(matching.NewMatcher(namespaces{cluster: world}, nil)))
	interfaces := w.kind.interfaces(req.Subresource)

	for _, p := range c.policies {
		for _, binding := range c.bindings {
			if binding.Spec.PolicyName != p.Name {
				continue
			}
			hook := validating.PolicyHook{
				Policy:    p.ValidatingAdmissionPolicy,
				Bindings:  []*validating.PolicyBinding{binding},
				Evaluator: recorder{Validator: p.validator(), policy: p, actions: binding.Spec.ValidationActions, result: result, costs: costs},
			}
			if gvk, ok := p.parameterKind(); ok {
				hook.ParamInformer, hook.ParamScope, hook.ConfigurationError = world.parameters(c.kind(gvk))
			}
			if err := dispatcher.Dispatch(ctx, attributes, interfaces, []validating.PolicyHook{hook}); err != nil {
				p.reportConfiguration(err, result)
			}
		}
	}
}

func (p *policy) reportConfiguration(err error, result *Result) {
	message := err.Error()
	if status, ok := errors.AsType[*apierrors.StatusError](err); ok && status.ErrStatus.Details != nil && len(status.ErrStatus.Details.Causes) > 0 {
		message = status.ErrStatus.Details.Causes[0].Message
	}
	if !strings.HasSuffix(message, noParameters) {
		result.fail(errors.New(message))
	} else if !p.failsOpen {
		result.deny("", message)
	}
}

func (w write) attributes(req Request) (admission.Attributes, error) {
	var object, old, options runtime.Object
	var operation admission.Operation
	gvk, subject := w.kind.GroupVersionKind, cmp.Or(w.old, w.object)
	switch {
	case w.old == nil:
		object, operation, options = w.object, admission.Create, &metav1.CreateOptions{TypeMeta: optionsType("CreateOptions")}
	case w.object == nil:
		old, operation, options = w.old, admission.Delete, &metav1.DeleteOptions{TypeMeta: optionsType("DeleteOptions")}
	default:
		object, old, operation, options = w.object, w.old, admission.Update, &metav1.UpdateOptions{TypeMeta: optionsType("UpdateOptions")}
	}
	if req.Subresource == scaleSubresource {
		after, afterErr := w.kind.scaleOf(w.object)
		before, beforeErr := w.kind.scaleOf(w.old)
		if err := errors.Join(afterErr, beforeErr); err != nil {
			return nil, err
		}
		gvk, object, old = scaleKind, after, before
	}
	namespace := subject.GetNamespace()
	if gvk == namespaceKind {
		namespace = subject.GetName()
	}
	if req.User == nil {
		req.User = administrator
	}
	return admission.NewAttributesRecord(object, old, gvk, namespace, subject.GetName(), w.kind.resource, req.Subresource, operation, options, false, req.User), nil
}

func optionsType(kind string) metav1.TypeMeta {
	return metav1.TypeMeta{APIVersion: metav1.SchemeGroupVersion.String(), Kind: kind}
}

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
