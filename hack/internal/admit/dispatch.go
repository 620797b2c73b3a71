package admit

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"

	admissionv1 "k8s.io/api/admissionregistration/v1"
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

// query is a request on its way through the policies.
type query struct {
	chain      *Chain
	request    Request
	write      write
	attributes admission.Attributes
	interfaces admission.ObjectInterfaces
	world      cluster
	matcher    generic.PolicyMatcher
}

func (c *Chain) query(req Request, w write) (query, error) {
	attributes, err := w.attributes(req)
	if err != nil {
		return query{}, err
	}
	transient, err := c.store(req.Context, cmp.Or(attributes.GetNamespace(), defaultNamespace))
	if err != nil {
		return query{}, err
	}
	if req.Authorizer == nil {
		req.Authorizer = allowAll
	}
	world := slices.Concat(c.consulted, transient)
	matcher := generic.NewPolicyMatcher(matching.NewMatcher(namespaces{cluster: world}, nil))
	return query{c, req, w, attributes, w.kind.interfaces(req.Subresource), world, matcher}, nil
}

// dispatch asks the policies. It takes one binding at a time, because the server's dispatcher returns
// only its first refusal.
func (c *Chain) dispatch(ctx context.Context, req Request, w write, result *Result, costs map[string]uint64) {
	// The server exempts these, so that a bad policy can be mended.
	if kind := w.kind.GroupKind(); kind == policyKind || kind == bindingKind {
		return
	}
	q, err := c.query(req, w)
	if err != nil {
		result.fail(err)
		return
	}
	for _, p := range c.policies {
		for _, binding := range c.bindings {
			if binding.Spec.PolicyName == p.Name {
				q.ask(ctx, p, p.ValidatingAdmissionPolicy, binding, result, costs)
				q.doubtNamespace(ctx, p, binding, result)
				q.doubtObject(ctx, p, binding, result)
			}
		}
		rules := *p.Spec.MatchConstraints
		rules.NamespaceSelector, rules.ObjectSelector = &metav1.LabelSelector{}, &metav1.LabelSelector{}
		if !slices.Contains(result.Evaluated, p.Name) && q.matches(&rules) {
			result.Bypassed = append(result.Bypassed, p.Name)
		}
	}
	q.doubtOutsiders(result)
}

// ask runs a policy's expressions if the definition and the binding match the request.
func (q query) ask(ctx context.Context, p *policy, definition *validating.Policy, binding *validating.PolicyBinding, result *Result, costs map[string]uint64) {
	hook := validating.PolicyHook{
		Policy:    definition,
		Bindings:  []*validating.PolicyBinding{binding},
		Evaluator: recorder{Validator: p.validator(), policy: p, actions: binding.Spec.ValidationActions, result: result, costs: costs},
	}
	if gvk, ok := p.parameterKind(); ok {
		hook.ParamInformer, hook.ParamScope, hook.ConfigurationError = q.world.parameters(q.chain.kind(gvk))
	}
	dispatcher := validating.NewDispatcher(q.request.Authorizer, q.matcher)
	if err := dispatcher.Dispatch(ctx, q.attributes, q.interfaces, []validating.PolicyHook{hook}); err != nil {
		p.reportConfiguration(err, result)
	}
}

func (q query) matches(match *admissionv1.MatchResources) bool {
	binding := &validating.PolicyBinding{Spec: admissionv1.ValidatingAdmissionPolicyBindingSpec{MatchResources: match}}
	matches, err := q.matcher.BindingMatches(q.attributes, q.interfaces, validating.NewValidatingAdmissionPolicyBindingAccessor(binding))
	return matches || err != nil
}

func (p *policy) reportConfiguration(err error, result *Result) {
	message := err.Error()
	if status, ok := errors.AsType[*apierrors.StatusError](err); ok && status.ErrStatus.Details != nil && len(status.ErrStatus.Details.Causes) > 0 {
		message = status.ErrStatus.Details.Causes[0].Message
	}
	if !strings.HasSuffix(message, noParameters) {
		result.fail(errors.New(message))
	} else if !p.failsOpen {
		result.Denials = append(result.Denials, Finding{Message: message, Policy: p.Name})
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
