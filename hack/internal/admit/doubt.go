package admit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/optjob/optjob/hack/internal/admit/internal/builtin"
)

var (
	namespaceUse = regexp.MustCompile(`\bnamespaceObject\b(\.\??metadata\.\??name\b|\s*[!=]=\s*null)?`)
	objectUse    = regexp.MustCompile(`(?:^|[^\w.'"])(?:object|oldObject)\b(\.\??(?:metadata|kind|apiVersion)\b|\s*[!=]=\s*null)?`)
	statusUse    = regexp.MustCompile(`\b(?:object|oldObject)\.\??status\b()`)
)

// reads reports whether an expression that decides something has a match of use whose group, the harmless part, is empty.
func (p *policy) reads(use *regexp.Regexp) bool {
	var expressions []string
	for _, c := range p.Spec.MatchConditions {
		expressions = append(expressions, c.Expression)
	}
	for _, v := range p.Spec.Variables {
		expressions = append(expressions, v.Expression)
	}
	for _, v := range p.Spec.Validations {
		expressions = append(expressions, v.Expression)
	}
	for _, a := range p.Spec.AuditAnnotations {
		expressions = append(expressions, a.ValueExpression)
	}
	return slices.ContainsFunc(expressions, func(expression string) bool {
		return slices.ContainsFunc(use.FindAllStringSubmatch(expression, -1), func(match []string) bool { return match[1] == "" })
	})
}

func (r *Result) doubt(format string, args ...any) {
	if finding := (Finding{Message: fmt.Sprintf(format, args...)}); !slices.Contains(r.Doubts, finding) {
		r.Doubts = append(r.Doubts, finding)
	}
}

// said returns all that the policies have said, for comparing.
func (r *Result) said() []any {
	return []any{r.Denials, r.Warnings, r.Errors, r.Audits, r.AuditAnnotations}
}

// doubtNamespace finds out whether a binding's answer rests on a Namespace that nobody gave.
func (q query) doubtNamespace(ctx context.Context, p *policy, binding *admissionv1.ValidatingAdmissionPolicyBinding, result *Result) {
	if !q.lacksNamespace() || !p.readsNamespace && !selectsByLabel(p.Spec.MatchConstraints) && !selectsByLabel(binding.Spec.MatchResources) {
		return
	}
	// This is the answer for a namespace with whatever labels it takes to be selected.
	definition, selecting := p.DeepCopy(), binding.DeepCopy()
	keepNameSelector(definition.Spec.MatchConstraints)
	keepNameSelector(selecting.Spec.MatchResources)
	var selected Result
	q.ask(ctx, p, definition, selecting, &selected, nil)
	if p.readsNamespace && selected.consulted || !reflect.DeepEqual(selected.said(), new(Result).said()) {
		result.doubt("the answer of policy %s depends on the Namespace %s, which was not given; add it, with its labels", p.Name, q.attributes.GetNamespace())
	}
}

func (q query) lacksNamespace() bool {
	return q.write.kind.namespaced && !slices.ContainsFunc(q.world, func(o *unstructured.Unstructured) bool {
		return o.GroupVersionKind() == namespaceKind && o.GetName() == q.attributes.GetNamespace()
	})
}

func selectsByLabel(match *admissionv1.MatchResources) bool {
	byName := match.DeepCopy()
	keepNameSelector(byName)
	return match != nil && byName.NamespaceSelector.Size() != match.NamespaceSelector.Size()
}

// keepNameSelector reduces a namespace selector to what the name decides.
func keepNameSelector(match *admissionv1.MatchResources) {
	if match == nil {
		return
	}
	selector := match.NamespaceSelector
	for key := range selector.MatchLabels {
		if key != corev1.LabelMetadataName {
			delete(selector.MatchLabels, key)
		}
	}
	selector.MatchExpressions = slices.DeleteFunc(selector.MatchExpressions, func(r metav1.LabelSelectorRequirement) bool {
		return r.Key != corev1.LabelMetadataName
	})
}

// doubtObject finds out whether a binding's answer rests on a part of the object that only a server can fill in.
func (q query) doubtObject(ctx context.Context, p *policy, binding *admissionv1.ValidatingAdmissionPolicyBinding, result *Result) {
	w := q.write
	if w.kind.crd != nil {
		return
	}
	var plain Result
	q.ask(ctx, p, p.ValidatingAdmissionPolicy, binding, &plain, nil)
	switch {
	case !plain.consulted:
	case !w.complete && p.readsBody && !w.kind.exists():
		result.doubt("policy %s reads a %s, whose defaults are unknown without its CRD; add that", p.Name, w.kind.Kind)
	case !w.complete && p.readsBody:
		result.doubt("policy %s reads a %s, and only a server has all the defaults of this one", p.Name, w.kind.Kind)
	case p.readsStatus && q.request.Subresource == "" && w.object != nil:
		result.doubt("policy %s reads the status of a %s, which the server sets", p.Name, w.kind.Kind)
	}

	object, what, objectErr := builtin.Assigned(w.object)
	old, whatOfOld, oldErr := builtin.Assigned(w.old)
	if err := errors.Join(objectErr, oldErr); err != nil {
		result.fail(err)
		return
	}
	if what = cmp.Or(what, whatOfOld); what == "" || q.request.Subresource == scaleSubresource {
		return
	}
	q.write.object, q.write.old = object, old
	// Only a scale can fail here.
	q.attributes, _ = q.write.attributes(q.request)
	var assigned Result
	q.ask(ctx, p, p.ValidatingAdmissionPolicy, binding, &assigned, nil)
	if !reflect.DeepEqual(plain.said(), assigned.said()) {
		result.doubt("the answer of policy %s depends on what a cluster adds to a %s: %s", p.Name, w.kind.Kind, what)
	}
}
