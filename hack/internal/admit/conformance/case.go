// Package conformance runs admission cases, written as YAML, offline or against a cluster, and says which rules
// they trip. docs/conformance.md describes the format.
package conformance

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	jsonpatch "github.com/evanphx/json-patch/v5"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/optjob/optjob/api/v1alpha1"
)

// Case is one request and the answer that it must get. Load makes them.
type Case struct {
	Name string
	// File and Line are where the case starts.
	File   string
	Line   int
	Expect Expectation

	base        *unstructured.Unstructured
	old, patch  json.RawMessage
	subresource string
	deletes     bool
	user        *requester
	parameters  []*unstructured.Unstructured
}

// Expectation is the answer that a case must get.
type Expectation struct {
	Verdict Verdict `json:"verdict"`
	// Field, if set, is the path of the denial or warning that holds Message.
	Field   string `json:"field"`
	Message string `json:"message"`
	// Policy, if set, is the name of the policy that gives it. Message may then be left out.
	Policy string `json:"policy"`
	// Object is a subset of the object as it would be stored.
	Object map[string]any `json:"object"`
	// Audit, unless it is nil, holds a text of each failed validation that Audit bindings record, and of no other.
	Audit []string `json:"audit"`
	// AuditAnnotations holds values of the policies' auditAnnotations, by POLICY/KEY. Nil means absent.
	AuditAnnotations map[string]*string `json:"auditAnnotations"`
}

// Verdict is what a case expects. No case can expect an evaluation error.
type Verdict string

// The verdicts. Admit allows no warning.
const (
	Admit Verdict = "admit"
	Warn  Verdict = "warn"
	Deny  Verdict = "deny"
)

const (
	statusSubresource = "status"
	scaleSubresource  = "scale"
)

var (
	crdKind       = apiextensionsv1.Kind("CustomResourceDefinition")
	bindingKind   = schema.GroupKind{Group: admissionv1.GroupName, Kind: "ValidatingAdmissionPolicyBinding"}
	namespaceKind = schema.GroupKind{Kind: "Namespace"}
	jobKind       = schema.GroupKind{Group: v1alpha1.GroupVersion.Group, Kind: v1alpha1.OptimizationJobKind}
	// quotaKind is the one kind whose absence is no failure, because its component is optional.
	quotaKind = schema.GroupKind{Group: v1alpha1.GroupVersion.Group, Kind: "OptimizationPolicy"}
)

const errNoQuota skip = "the quota component is not installed"

// String returns the case's place and name.
func (c *Case) String() string { return fmt.Sprintf("%s:%d: %s", c.File, c.Line, c.Name) }

// Kind returns the kind of the case's object.
func (c *Case) Kind() schema.GroupVersionKind { return c.base.GroupVersionKind() }

// usesInstalledCRD reports whether the base only names a CRD, and so stands for the installed one.
func (c *Case) usesInstalledCRD() bool {
	return kindOf(c.base) == crdKind && c.base.Object["spec"] == nil
}

func (c *Case) needsQuota() bool {
	isQuota := func(object *unstructured.Unstructured) bool { return kindOf(object) == quotaKind }
	return isQuota(c.base) || c.usesInstalledCRD() && c.base.GetName() == "optimizationpolicies."+quotaKind.Group || slices.ContainsFunc(c.parameters, isQuota)
}

// objects applies the case's patches to base. A create has no old object, and a delete no new one.
func (c *Case) objects(base *unstructured.Unstructured) (old, object *unstructured.Unstructured, err error) {
	if c.old != nil {
		if old, err = patched(base, c.old); err != nil {
			return nil, nil, fmt.Errorf("old: %w", err)
		}
		base = old
	}
	if c.deletes {
		return old, nil, nil
	}
	if c.subresource == scaleSubresource {
		base = &unstructured.Unstructured{Object: map[string]any{"apiVersion": "autoscaling/v1", "kind": "Scale", "spec": map[string]any{}}}
		base.SetName(old.GetName())
		base.SetNamespace(old.GetNamespace())
	}
	if object, err = patched(base, c.patch); err != nil {
		return nil, nil, fmt.Errorf("patch: %w", err)
	}
	if old != nil && (object.GetName() != old.GetName() || object.GetNamespace() != old.GetNamespace()) {
		return nil, nil, errors.New("patch: an update cannot change the name or the namespace; set them in old")
	}
	return old, object, nil
}

func patched(base *unstructured.Unstructured, patch json.RawMessage) (*unstructured.Unstructured, error) {
	data, err := base.MarshalJSON()
	switch {
	case err != nil, patch == nil:
	case bytes.HasPrefix(patch, []byte("{")):
		data, err = jsonpatch.MergePatch(data, patch)
	case bytes.HasPrefix(patch, []byte("[")):
		var operations jsonpatch.Patch
		if operations, err = jsonpatch.DecodePatch(patch); err == nil {
			data, err = operations.Apply(data)
		}
	default:
		err = errors.New("write a mapping for a merge patch, {} for no change, or a list for a JSON patch")
	}
	if err != nil {
		return nil, err
	}
	result := &unstructured.Unstructured{}
	return result, result.UnmarshalJSON(data)
}

func kindOf(object *unstructured.Unstructured) schema.GroupKind {
	return object.GroupVersionKind().GroupKind()
}
