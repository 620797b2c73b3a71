package admit

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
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
