package check

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/optjob/optjob/api/v1alpha1"
)

var (
	jobKind       = v1alpha1.SchemeGroupVersion.WithKind(v1alpha1.OptimizationJobKind)
	policyKind    = v1alpha1.SchemeGroupVersion.WithKind("OptimizationPolicy")
	namespaceKind = schema.GroupKind{Kind: "Namespace"}
	crdKind       = schema.GroupKind{Group: "apiextensions.k8s.io", Kind: "CustomResourceDefinition"}
)

// definition is one served version of a CRD.
type definition struct {
	clusterScoped bool
	schema        map[string]any
}

type kinds map[schema.GroupVersionKind]*definition

func kindsOf(installed []*unstructured.Unstructured) kinds {
	all := kinds{}
	for _, crd := range installed {
		if crd.GroupVersionKind().GroupKind() != crdKind {
			continue
		}
		spec := at[map[string]any](crd.Object, "spec")
		for _, version := range at[[]any](spec, "versions") {
			if at[bool](version, "served") {
				kind := schema.GroupVersionKind{Group: at[string](spec, "group"), Version: at[string](version, "name"), Kind: at[string](spec, "names", "kind")}
				all[kind] = &definition{at[string](spec, "scope") == "Cluster", at[map[string]any](version, "schema", "openAPIV3Schema")}
			}
		}
	}
	return all
}

// at returns what the keys lead to, or the zero value if that is missing or no T.
func at[T any](value any, keys ...string) T {
	for _, key := range keys {
		object, _ := value.(map[string]any)
		value = object[key]
	}
	typed, _ := value.(T)
	return typed
}

func (k kinds) clusterScoped(kind schema.GroupKind) bool {
	for known, definition := range k {
		if known.GroupKind() == kind {
			return definition.clusterScoped
		}
	}
	return kind == namespaceKind || kind == crdKind
}

// mistyped says what is wrong with an object that is meant to be of a known kind. Else it would be skipped as another kind.
func (k kinds) mistyped(object *unstructured.Unstructured) (field, message, hint string) {
	if k[object.GroupVersionKind()] != nil {
		return "", "", ""
	}
	known := slices.SortedFunc(maps.Keys(k), func(a, b schema.GroupVersionKind) int { return cmp.Compare(a.String(), b.String()) })
	for _, meant := range known {
		if !resembles(object, meant) {
			continue
		}
		var fixes []string
		if object.GetKind() != meant.Kind {
			field, fixes = "kind", []string{"kind: " + meant.Kind}
		}
		if apiVersion := meant.GroupVersion().String(); object.GetAPIVersion() != apiVersion {
			field, fixes = "apiVersion", slices.Insert(fixes, 0, "apiVersion: "+apiVersion)
		}
		message = fmt.Sprintf("there is no kind %q in version %q", object.GetKind(), object.GetAPIVersion())
		if object.Object[field] == nil {
			message = "is required"
		}
		return field, message, fmt.Sprintf("did you mean %s?", strings.Join(fixes, " and "))
	}
	return "", "", ""
}

// resembles says whether an object is of a kind, or would be but for a slip.
func resembles(object *unstructured.Unstructured, meant schema.GroupVersionKind) bool {
	kind := object.GetKind()
	for key := range object.Object {
		if kind == "" && strings.EqualFold(key, "kind") {
			kind = at[string](object.Object, key)
		}
	}
	// An input method can leave letters in their full-width forms.
	kind = norm.NFKC.String(kind)
	group, _, _ := strings.Cut(object.GetAPIVersion(), "/")
	switch {
	case kind == "":
		return group == meant.Group && (meant == jobKind || meant.Group != jobKind.Group)
	case meant == jobKind && strings.EqualFold(kind, "optjob"):
		return true
	case meant == jobKind || meant == policyKind:
		return within(2, kind, meant.Kind)
	}
	// A team's own kind may share its name with one in another group, or nearly so with one in its own.
	return strings.EqualFold(kind, meant.Kind) && within(2, group, meant.Group)
}

func within(slips int, a, b string) bool {
	return max(len(a)-len(b), len(b)-len(a)) <= slips && (a == b || distance([]rune(strings.ToLower(a)), []rune(strings.ToLower(b))) <= slips)
}
