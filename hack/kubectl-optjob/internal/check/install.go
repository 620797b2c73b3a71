package check

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/optjob/optjob/hack/internal/admit"
	"github.com/optjob/optjob/hack/internal/admit/manifest"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/policyset"
)

// install sets up the CRDs and policies, and takes their parameters from the set and the input. A nil set is the built-in one.
func (c *checker) install(ctx context.Context, set *policyset.Set, input []*manifest.Document) (err error) {
	var objects []*unstructured.Unstructured
	for _, document := range input {
		if object := document.Object(); object != nil {
			objects = append(objects, object)
		}
	}
	installed, err := definitions(set, objects)
	if err != nil {
		return fmt.Errorf("loading the CRDs and policies: %w", err)
	}
	c.kinds, c.named = kindsOf(installed), map[identity]*unstructured.Unstructured{}
	for _, object := range installed {
		c.noteNameable(object)
	}

	consulted := consultedKinds(installed)
	for i, object := range installed {
		if consulted[object.GroupVersionKind().GroupKind()] {
			installed[i] = c.place(object)
		}
	}
	if c.chain, err = admit.New(installed...); err != nil {
		if set != nil {
			err = set.Explain(err)
		}
		return fmt.Errorf("installing the CRDs and policies: %w", err)
	}

	// The input is applied after the set, so its parameters win. One that is refused is never stored.
	var parameters []*unstructured.Unstructured
	for _, object := range objects {
		if kind := object.GroupVersionKind(); consulted[kind.GroupKind()] {
			if object = c.place(object); c.chain.Admit(ctx, admit.Request{Object: object}).Verdict == admit.Admitted {
				parameters = append(parameters, object)
			}
		}
	}
	if len(parameters) > 0 {
		if c.chain, err = admit.New(slices.Concat(installed, parameters)...); err != nil {
			return fmt.Errorf("installing the parameters: %w", err)
		}
	}
	return nil
}

func definitions(set *policyset.Set, input []*unstructured.Unstructured) ([]*unstructured.Unstructured, error) {
	if set != nil {
		var kinds []schema.GroupVersionKind
		for _, object := range input {
			kinds = append(kinds, object.GroupVersionKind())
		}
		return set.WithCRDsFor(kinds)
	}
	// Whoever writes an OptimizationPolicy has the quota component. The check is faster without it.
	if slices.ContainsFunc(input, func(object *unstructured.Unstructured) bool { return resembles(object, policyKind) }) {
		return admit.EmbeddedWithQuota()
	}
	return admit.Embedded()
}

func consultedKinds(installed []*unstructured.Unstructured) map[schema.GroupKind]bool {
	consulted := map[schema.GroupKind]bool{namespaceKind: true}
	for _, object := range installed {
		if kind, ok, _ := unstructured.NestedStringMap(object.Object, "spec", "paramKind"); ok && object.GetKind() == "ValidatingAdmissionPolicy" {
			consulted[schema.FromAPIVersionAndKind(kind["apiVersion"], kind["kind"]).GroupKind()] = true
		}
	}
	return consulted
}

// unrelated returns a test for the built-in kinds that no policy matches or consults, such as a ConfigMap as a rule.
func unrelated(set *policyset.Set) func(schema.GroupVersionKind) bool {
	var consulted map[schema.GroupKind]bool
	load := sync.OnceValues(func() (*admit.Chain, error) {
		installed, err := definitions(set, nil)
		if err != nil {
			return nil, err
		}
		consulted = consultedKinds(installed)
		return admit.New(installed...)
	})
	return func(kind schema.GroupVersionKind) bool {
		if !admit.IsBuiltIn(kind) {
			return false
		}
		chain, err := load()
		return err == nil && !chain.Handles(kind) && !consulted[kind.GroupKind()]
	}
}
