package admit

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/informers"
	corelisters "k8s.io/client-go/listers/core/v1"
	"k8s.io/client-go/tools/cache"
)

var namespaceKind = corev1.SchemeGroupVersion.WithKind("Namespace")

// cluster holds the objects that policies consult. Of two with one name, the later counts.
type cluster []*unstructured.Unstructured

// store picks out the Namespaces and parameters, and returns them as the server would hold them. A
// parameter comes once for each version in which a policy reads it.
func (c *Chain) store(objects []*unstructured.Unstructured, namespace string) (cluster, error) {
	kinds := []schema.GroupVersionKind{namespaceKind}
	for _, p := range c.policies {
		if gvk, ok := p.parameterKind(); ok && !slices.Contains(kinds, gvk) {
			kinds = append(kinds, gvk)
		}
	}
	var held cluster
	for _, object := range objects {
		for _, gvk := range kinds {
			if gvk.GroupKind() != object.GroupVersionKind().GroupKind() {
				continue
			}
			stored, err := c.kind(gvk).stored(object, namespace)
			if err != nil {
				return nil, fmt.Errorf("%s %s: %w", gvk.Kind, object.GetName(), err)
			}
			held = append(held, stored)
		}
	}
	return held, nil
}

func (p *policy) parameterKind() (schema.GroupVersionKind, bool) {
	if p.Spec.ParamKind == nil {
		return schema.GroupVersionKind{}, false
	}
	return schema.FromAPIVersionAndKind(p.Spec.ParamKind.APIVersion, p.Spec.ParamKind.Kind), true
}

// parameters returns the objects of a kind in the form that the dispatcher takes.
func (c cluster) parameters(k kind) (informers.GenericInformer, meta.RESTScope, error) {
	if !k.exists() {
		return nil, nil, fmt.Errorf("no CRD defines the parameter kind %s in %s", k.Kind, k.GroupVersion())
	}
	indexer := cache.NewIndexer(cache.MetaNamespaceKeyFunc, cache.Indexers{cache.NamespaceIndex: cache.MetaNamespaceIndexFunc})
	for _, object := range c {
		if object.GroupVersionKind() == k.GroupVersionKind {
			if err := indexer.Add(object); err != nil {
				return nil, nil, err
			}
		}
	}
	informer := syncedInformer{lister: cache.NewGenericLister(sortedIndexer{indexer}, k.resource.GroupResource())}
	if k.namespaced {
		return informer, meta.RESTScopeNamespace, nil
	}
	return informer, meta.RESTScopeRoot, nil
}

// syncedInformer has the methods of an informer that the dispatcher calls.
type syncedInformer struct {
	cache.SharedIndexInformer
	lister cache.GenericLister
}

func (i syncedInformer) Informer() cache.SharedIndexInformer { return i }
func (i syncedInformer) Lister() cache.GenericLister         { return i.lister }
func (syncedInformer) HasSynced() bool                       { return true }

// sortedIndexer lists by name, so that findings come in the same order on every run.
type sortedIndexer struct{ cache.Indexer }

func (s sortedIndexer) List() []any { return byName(s.Indexer.List()) }

func (s sortedIndexer) Index(name string, object any) ([]any, error) {
	objects, err := s.Indexer.Index(name, object)
	return byName(objects), err
}

func byName(objects []any) []any {
	slices.SortFunc(objects, func(a, b any) int {
		return strings.Compare(a.(metav1.Object).GetName(), b.(metav1.Object).GetName())
	})
	return objects
}

// namespaces has the one method of a lister that matching calls. Every namespace exists: one that the
// cluster does not hold has only the label that the server gives to all.
type namespaces struct {
	corelisters.NamespaceLister
	cluster cluster
}

func (n namespaces) Get(name string) (*corev1.Namespace, error) {
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name}}
	for _, object := range slices.Backward(n.cluster) {
		if object.GroupVersionKind() == namespaceKind && object.GetName() == name {
			if err := runtime.DefaultUnstructuredConverter.FromUnstructured(object.Object, namespace); err != nil {
				return nil, err
			}
			break
		}
	}
	namespace.Labels = labels.Merge(namespace.Labels, labels.Set{corev1.LabelMetadataName: name})
	if namespace.Status.Phase == "" {
		namespace.Status.Phase = corev1.NamespaceActive
	}
	return namespace, nil
}
