package check

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/kustomize/api/konfig"

	"github.com/optjob/optjob/hack/internal/admit"
	"github.com/optjob/optjob/hack/internal/admit/manifest"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/preflight"
)

// checker stands for a cluster. Once it is set up, it is safe for concurrent use.
type checker struct {
	namespace, defaultNamespace string

	keep  bool
	chain *admit.Chain
	kinds kinds
	old   map[identity][]oldObject
	// named holds the objects of the input that a trial may name or be held to. The cluster is nil offline.
	named   map[identity]*unstructured.Unstructured
	cluster *preflight.Cluster
}

type identity struct{ group, kind, namespace, name string }

func identify(object *unstructured.Unstructured) identity {
	return identity{object.GroupVersionKind().Group, object.GetKind(), object.GetNamespace(), object.GetName()}
}

// place returns a copy of an object in the namespace that kubectl would send it to.
func (c *checker) place(object *unstructured.Unstructured) *unstructured.Unstructured {
	object = object.DeepCopy()
	// A namespace of the wrong type stays, to be refused.
	namespace, _, _ := unstructured.NestedFieldNoCopy(object.Object, "metadata", "namespace")
	if c.kinds.clusterScoped(object.GroupVersionKind().GroupKind()) {
		object.SetNamespace("")
	} else if namespace == nil || namespace == "" {
		object.SetNamespace(cmp.Or(c.namespace, c.defaultNamespace, metav1.NamespaceDefault))
	}
	return object
}

// check returns nil for a document that is skipped.
func (c *checker) check(ctx context.Context, document *manifest.Document) *Result {
	result := &Result{File: document.File, Line: document.Line, Findings: []Finding{}}
	stop := func(verdict Verdict, field, message, hint string) *Result {
		finding := findingAt(document.Find(field), Error, field, message)
		finding.Hint = hint
		result.Verdict, result.Findings = verdict, append(result.Findings, finding)
		return result
	}
	object := document.Object()
	if object != nil {
		result.Kind, result.Name = object.GetKind(), object.GetName()
		if field, message, hint := c.kinds.mistyped(object); field != "" {
			return stop(Refused, field, message, hint)
		}
	}
	if object == nil || object.GetKind() == "" || object.GetAPIVersion() == "" {
		if document.InDirectory || slices.Contains(konfig.RecognizedKustomizationFileNames(), filepath.Base(document.File)) {
			return nil
		}
		return stop(Errored, "", "not a Kubernetes object, which is a mapping with apiVersion and kind", "")
	}
	kind := object.GroupVersionKind()
	if !c.chain.Handles(kind) {
		return nil
	}

	object = c.place(object)
	result.Namespace = object.GetNamespace()
	if c.namespace != "" && result.Namespace != "" && result.Namespace != c.namespace {
		return stop(Refused, "metadata.namespace", fmt.Sprintf("is %q, but --namespace is %q; change one of them", result.Namespace, c.namespace), "")
	}
	old, err := c.oldOf(document, identify(object))
	result.matched = old != nil || err != nil
	if err != nil {
		return stop(Errored, "", err.Error(), "")
	}
	outcome, update := c.admit(ctx, object, old)
	result.Update = update
	c.record(result, document, outcome)
	if update && kind == jobKind {
		suggestContinuing(result, document)
	}
	if result.Verdict == Admitted && (kind == jobKind || c.cluster != nil) {
		c.preflight(ctx, result, document, object, outcome.Object)
	}
	if c.keep && result.Verdict == Admitted {
		result.Written, result.Stored = document.Object(), outcome.Object
	}
	return result
}
