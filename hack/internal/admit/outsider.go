package admit

import (
	"fmt"
	"slices"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
)

// outsider is a webhook or a mutating policy. It has a say in some requests, and the chain cannot run it.
type outsider struct {
	title   string
	mutates bool
	match   *admissionv1.MatchResources
}

func outsiders(objects []*unstructured.Unstructured) (all []outsider, err error) {
	for _, object := range objects {
		kind := object.GroupVersionKind()
		if kind.Group != admissionv1.GroupName || kind.GroupKind() == policyKind || kind.GroupKind() == bindingKind {
			continue
		}
		// These fields are alike in each kind and version.
		var parts struct {
			Webhooks []struct {
				admissionv1.MatchResources `json:",inline"`
				Rules                      []admissionv1.NamedRuleWithOperations `json:"rules"`
			} `json:"webhooks"`
			Spec struct {
				MatchConstraints admissionv1.MatchResources `json:"matchConstraints"`
			} `json:"spec"`
		}
		title := kind.Kind + " " + object.GetName()
		if err := runtime.DefaultUnstructuredConverter.FromUnstructured(object.Object, &parts); err != nil {
			return nil, fmt.Errorf("%s: %w", title, err)
		}
		matches := []admissionv1.MatchResources{parts.Spec.MatchConstraints}
		for _, webhook := range parts.Webhooks {
			webhook.ResourceRules = webhook.Rules
			matches = append(matches, webhook.MatchResources)
		}
		for _, match := range slices.DeleteFunc(matches, func(m admissionv1.MatchResources) bool { return len(m.ResourceRules) == 0 }) {
			if err := completeMatch(nil, &match).ToAggregate(); err != nil {
				return nil, fmt.Errorf("%s: %w", title, err)
			}
			all = append(all, outsider{title, kind.Kind != "ValidatingWebhookConfiguration", &match})
		}
	}
	return all, nil
}

// doubtOutsiders notes each that could change the answer. The server asks a validating webhook last.
func (q query) doubtOutsiders(result *Result) {
	for _, o := range q.chain.outsiders {
		match := o.match
		if q.lacksNamespace() {
			match = match.DeepCopy()
			keepNameSelector(match)
		}
		if (o.mutates || result.verdict() == Admitted) && q.matches(match) {
			result.doubt("%s has a say in this request, and runs only on a cluster", o.title)
		}
	}
}
