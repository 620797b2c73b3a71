package admit

import (
	"fmt"
	"slices"
	"strings"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/kubernetes/scheme"
)

// Inert is a policy or binding that a server installs without a word, and that can never have an effect.
type Inert struct {
	Kind, Name string
	// Reason completes a sentence that starts with the kind and the name.
	Reason string
}

// Inert returns the policies and bindings that no request can reach.
func (c *Chain) Inert() (inert []Inert) {
	for _, p := range c.policies {
		if !slices.ContainsFunc(c.bindings, func(b *admissionv1.ValidatingAdmissionPolicyBinding) bool { return b.Spec.PolicyName == p.Name }) {
			inert = append(inert, Inert{policyKind.Kind, p.Name, "has no binding; bind it, or leave it out"})
		} else if reason := c.matchesNothing(p.Spec.MatchConstraints); reason != "" {
			inert = append(inert, Inert{policyKind.Kind, p.Name, reason})
		}
	}
	for _, b := range c.bindings {
		i := slices.IndexFunc(c.policies, func(p *policy) bool { return p.Name == b.Spec.PolicyName })
		switch match := b.Spec.MatchResources; {
		case i < 0:
			inert = append(inert, Inert{bindingKind.Kind, b.Name, fmt.Sprintf("binds the policy %s, which is not there", b.Spec.PolicyName)})
		case match == nil || len(match.ResourceRules) == 0:
		case !overlap(match.ResourceRules, c.policies[i].Spec.MatchConstraints.ResourceRules):
			inert = append(inert, Inert{bindingKind.Kind, b.Name, "matches nothing: its resourceRules share no request with those of its policy"})
		}
	}
	return inert
}

// overlap leaves versions aside, since a request in one can match a rule on another.
func overlap(these, those []admissionv1.NamedRuleWithOperations) bool {
	for _, a := range these {
		for _, b := range those {
			if share(a.APIGroups, b.APIGroups) && share(a.Resources, b.Resources) && share(a.Operations, b.Operations) {
				return true
			}
		}
	}
	return false
}

func share[T ~string](these, those []T) bool {
	wild := func(entry T) bool { return strings.Contains(string(entry), "*") }
	return slices.ContainsFunc(those, wild) || slices.ContainsFunc(these, func(entry T) bool { return wild(entry) || slices.Contains(those, entry) })
}

// matchesNothing says why, if every resource that the rules name is surely a slip.
func (c *Chain) matchesNothing(match *admissionv1.MatchResources) (reason string) {
	known := c.resources()
	for _, rule := range match.ResourceRules {
		for _, group := range rule.APIGroups {
			for _, version := range rule.APIVersions {
				for _, resource := range rule.Resources {
					resource, _, _ = strings.Cut(resource, "/")
					if !absent(schema.GroupVersionResource{Group: group, Version: version, Resource: resource}, known) {
						return ""
					}
					reason = fmt.Sprintf("matches nothing: there is no resource %q in group %q and version %q", resource, group, version)
				}
			}
		}
	}
	return reason
}

// resources returns the kinds that are built in or have a CRD here.
func (c *Chain) resources() (known []kind) {
	for gvk := range scheme.Scheme.AllKnownTypes() {
		resource, _ := meta.UnsafeGuessKindToResource(gvk)
		known = append(known, kind{GroupVersionKind: gvk, resource: resource})
	}
	for _, d := range c.crds {
		for _, v := range d.served {
			known = append(known, c.kind(schema.GroupVersionKind{Group: d.Spec.Group, Version: v.Name, Kind: d.Spec.Names.Kind}))
		}
	}
	return known
}

// absent reports whether no cluster with these kinds serves the resource. It may have more CRDs, even in their groups.
func absent(wanted schema.GroupVersionResource, known []kind) bool {
	fits := func(pattern, name string) bool { return pattern == "*" || pattern == name }
	// No CRD can have a group without a dot, or capitals in its plural.
	slip := wanted.Group != "*" && !strings.Contains(wanted.Group, ".") || wanted.Resource != strings.ToLower(wanted.Resource)
	for _, k := range known {
		if !fits(wanted.Group, k.Group) {
			continue
		}
		if fits(wanted.Version, k.Version) && fits(wanted.Resource, k.resource.Resource) {
			return false
		}
		slip = slip || wanted.Group == k.Group && (wanted.Resource == k.resource.Resource || strings.EqualFold(wanted.Resource, k.Kind))
	}
	return slip
}
