package conformance

import (
	"context"
	"errors"
	"fmt"
	"path"
	"slices"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/wait"
)

// standIn returns the Namespace whose labels and annotations a throwaway one gets: the case's, or else the real one.
func (k *Cluster) standIn(ctx context.Context, c *Case, s *stage) (*unstructured.Unstructured, error) {
	for _, parameter := range slices.Backward(c.parameters) {
		if kindOf(parameter) == namespaceKind {
			return parameter, nil
		}
	}
	namespace, err := k.client.Resource(namespaces).Get(ctx, s.standsFor, metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		return &unstructured.Unstructured{}, nil
	}
	return namespace, err
}

// looks returns the metadata that a throwaway namespace takes over.
func looks(like *unstructured.Unstructured) metav1.ObjectMeta {
	meta := metav1.ObjectMeta{Labels: like.GetLabels(), Annotations: like.GetAnnotations()}
	delete(meta.Labels, corev1.LabelMetadataName)
	delete(meta.Annotations, corev1.LastAppliedConfigAnnotation)
	return meta
}

func (k *Cluster) createNamespace(ctx context.Context, name string, like *unstructured.Unstructured) error {
	meta, namespace := looks(like), &unstructured.Unstructured{}
	namespace.SetGroupVersionKind(namespaceKind.WithVersion("v1"))
	namespace.SetName(name)
	namespace.SetLabels(labels.Merge(meta.Labels, labels.Set{runLabel: k.id}))
	namespace.SetAnnotations(meta.Annotations)
	_, err := k.client.Resource(namespaces).Create(ctx, namespace, metav1.CreateOptions{})
	return err
}

// storeBeforeLabels moves a case whose old object a policy has refused to a namespace that is labelled only afterwards.
// The server shows that it has seen the labels by refusing that object again.
func (k *Cluster) storeBeforeLabels(ctx context.Context, s *stage, like *unstructured.Unstructured) (*unstructured.Unstructured, error) {
	name := s.namespace + "-late"
	if err := k.createNamespace(ctx, name, &unstructured.Unstructured{}); err != nil {
		return nil, err
	}
	stored, err := k.store(ctx, name, s.old)
	if err != nil {
		return nil, err
	}
	if s.namespace = name; s.object != nil {
		s.object.SetNamespace(name)
	}
	patch, err := json.Marshal(metav1.PartialObjectMetadata{ObjectMeta: looks(like)})
	if err != nil {
		return nil, err
	}
	if _, err := k.client.Resource(namespaces).Patch(ctx, name, types.MergePatchType, patch, metav1.PatchOptions{}); err != nil {
		return nil, err
	}
	err = wait.PollUntilContextTimeout(ctx, pollInterval, propagation, true, func(ctx context.Context) (bool, error) {
		result, err := dryRun(ctx, k.client.Resource(s.resource).Namespace(name), nil, parked(s.old, name), "")
		return len(result.Denials)+len(result.Errors) > 0, err
	})
	if wait.Interrupted(err) {
		err = errors.New("the server gave no sign of having seen the namespace's labels")
	}
	return stored, err
}

func (k *Cluster) readPolicies(ctx context.Context) error {
	k.installed = nil
	for _, resource := range []string{"validatingadmissionpolicies", "validatingadmissionpolicybindings"} {
		list, err := k.client.Resource(admissionv1.SchemeGroupVersion.WithResource(resource)).List(ctx, metav1.ListOptions{})
		if err != nil {
			return err
		}
		for i := range list.Items {
			k.installed = append(k.installed, &list.Items[i])
		}
	}
	return nil
}

// canStandIn skips a case that a policy would treat otherwise in a namespace of another name.
func (k *Cluster) canStandIn(c *Case, s *stage) error {
	for _, parameter := range c.parameters {
		if namedByBinding(k.installed, parameter) {
			return skip("a parameter would have to be stored in the namespace that its binding names")
		}
	}
	for _, policy := range k.installed {
		constraints, err := matchAt(policy, "matchConstraints")
		if err != nil {
			return err
		}
		if !slices.ContainsFunc(constraints.ResourceRules, func(rule admissionv1.NamedRuleWithOperations) bool {
			covers := func(list []string, names ...string) bool {
				return slices.ContainsFunc(list, func(entry string) bool { return entry == "*" || slices.Contains(names, entry) })
			}
			resource := path.Join(s.resource.Resource, c.subresource)
			return covers(rule.APIGroups, s.resource.Group) && covers(rule.Resources, resource, "*/*", s.resource.Resource+"/*", "*/"+c.subresource)
		}) {
			continue
		}
		for _, binding := range k.installed {
			if specText(binding, "policyName") != policy.GetName() {
				continue
			}
			resources, err := matchAt(binding, "matchResources")
			if err != nil {
				return err
			}
			selects := func(name string) bool { return selectsName(constraints, name) && selectsName(resources, name) }
			if selects(s.standsFor) != selects(s.namespace) {
				return skip(fmt.Sprintf("policy %s selects namespaces by name, so a throwaway one cannot stand in", policy.GetName()))
			}
		}
	}
	return nil
}

func matchAt(object *unstructured.Unstructured, field string) (match admissionv1.MatchResources, err error) {
	spec, _ := object.Object["spec"].(map[string]any)
	if content, ok := spec[field].(map[string]any); ok {
		err = runtime.DefaultUnstructuredConverter.FromUnstructured(content, &match)
	}
	return match, err
}

// selectsName reports whether the name meets what a namespace selector asks of it.
func selectsName(match admissionv1.MatchResources, name string) bool {
	// The server has validated the selector.
	selector, _ := metav1.LabelSelectorAsSelector(match.NamespaceSelector)
	requirements, _ := selector.Requirements()
	return !slices.ContainsFunc(requirements, func(r labels.Requirement) bool {
		return r.Key() == corev1.LabelMetadataName && !r.Matches(labels.Set{corev1.LabelMetadataName: name})
	})
}
