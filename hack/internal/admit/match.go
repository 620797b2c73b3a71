package admit

import (
	"slices"
	"strings"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	metavalidation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"
)

// matches reports whether some request on the resource or its subresources could match the policy.
func (p *policy) matches(resource schema.GroupVersionResource) bool {
	covers := func(list []string, name string) bool {
		return slices.ContainsFunc(list, func(entry string) bool {
			entry, _, _ = strings.Cut(entry, "/")
			return entry == "*" || entry == name
		})
	}
	return slices.ContainsFunc(p.Spec.MatchConstraints.ResourceRules, func(r admissionv1.NamedRuleWithOperations) bool {
		return covers(r.APIGroups, resource.Group) && covers(r.APIVersions, resource.Version) && covers(r.Resources, resource.Resource)
	})
}

// completeMatch applies the server's defaults, and refuses the mistakes that would quietly match nothing.
func completeMatch(path *field.Path, match *admissionv1.MatchResources) field.ErrorList {
	if match == nil {
		return nil
	}
	match.MatchPolicy = ptr.To(ptr.Deref(match.MatchPolicy, admissionv1.Equivalent))
	match.NamespaceSelector = ptr.To(ptr.Deref(match.NamespaceSelector, metav1.LabelSelector{}))
	match.ObjectSelector = ptr.To(ptr.Deref(match.ObjectSelector, metav1.LabelSelector{}))
	errs := slices.Concat(
		oneOf(path.Child("matchPolicy"), *match.MatchPolicy, admissionv1.Equivalent, admissionv1.Exact),
		metavalidation.ValidateLabelSelector(match.NamespaceSelector, metavalidation.LabelSelectorValidationOptions{}, path.Child("namespaceSelector")),
		metavalidation.ValidateLabelSelector(match.ObjectSelector, metavalidation.LabelSelectorValidationOptions{}, path.Child("objectSelector")),
	)
	check := func(path *field.Path, rules []admissionv1.NamedRuleWithOperations) {
		for i, r := range rules {
			if min(len(r.APIGroups), len(r.APIVersions), len(r.Resources), len(r.Operations)) == 0 {
				errs = append(errs, field.Required(path.Index(i), "a rule needs apiGroups, apiVersions, resources and operations"))
			}
			errs = append(errs, oneOf(path.Index(i).Child("scope"), ptr.Deref(r.Scope, admissionv1.AllScopes),
				admissionv1.AllScopes, admissionv1.ClusterScope, admissionv1.NamespacedScope)...)
			for j, operation := range r.Operations {
				errs = append(errs, oneOf(path.Index(i).Child("operations").Index(j), operation,
					admissionv1.OperationAll, admissionv1.Create, admissionv1.Update, admissionv1.Delete, admissionv1.Connect)...)
			}
		}
	}
	check(path.Child("resourceRules"), match.ResourceRules)
	check(path.Child("excludeResourceRules"), match.ExcludeResourceRules)
	return errs
}
