package admit

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/utils/lru"
	strictjson "sigs.k8s.io/json"
)

var (
	crdKind     = schema.GroupKind{Group: apiextensionsv1.GroupName, Kind: "CustomResourceDefinition"}
	policyKind  = schema.GroupKind{Group: admissionv1.GroupName, Kind: "ValidatingAdmissionPolicy"}
	bindingKind = schema.GroupKind{Group: admissionv1.GroupName, Kind: "ValidatingAdmissionPolicyBinding"}
)

// Chain is the admission of a cluster with certain CRDs and policies.
type Chain struct {
	crds     []*crd
	policies []*policy
	bindings []*admissionv1.ValidatingAdmissionPolicyBinding
	// consulted holds the Namespaces and parameters.
	consulted cluster
	outsiders []outsider
}

// New builds a chain from CRDs, policies, bindings, and the parameters and Namespaces that those consult.
// It ignores other kinds, and of two objects with one name the later wins. It fails on a CRD, policy or
// binding that the server would not install.
func New(objects ...*unstructured.Unstructured) (*Chain, error) {
	c := &Chain{}
	var crdErr, policyErr, bindingErr error
	var group sync.WaitGroup
	group.Go(func() { c.crds, crdErr = loadAll(objects, crdKind, newCRD) })
	c.policies, policyErr = loadAll(objects, policyKind, newPolicy)
	c.bindings, bindingErr = loadAll(objects, bindingKind, newBinding)
	group.Wait()
	if err := errors.Join(crdErr, policyErr, bindingErr); err != nil {
		return nil, err
	}
	var err error
	if c.outsiders, err = outsiders(objects); err != nil {
		return nil, err
	}
	if c.consulted, err = c.store(objects, defaultNamespace); err != nil {
		return nil, err
	}
	return c, nil
}

// InstallError says why the server would not install an object. The error of New joins one for each.
type InstallError struct {
	Kind, Name string
	Cause      error
}

func (e *InstallError) Error() string { return fmt.Sprintf("%s %s: %v", e.Kind, e.Name, e.Cause) }
func (e *InstallError) Unwrap() error { return e.Cause }

// Handles reports whether a CRD defines the kind, in whatever version, or a policy matches it.
func (c *Chain) Handles(gvk schema.GroupVersionKind) bool {
	k := c.kind(gvk)
	return k.crd != nil || slices.ContainsFunc(c.policies, func(p *policy) bool { return p.matches(k.resource) })
}

// loadAll loads the objects of one kind side by side, and returns them in the order of their names.
func loadAll[T any](objects []*unstructured.Unstructured, kind schema.GroupKind, load func([]byte) (T, error)) ([]T, error) {
	named := map[string]*unstructured.Unstructured{}
	for _, object := range objects {
		if object.GroupVersionKind().GroupKind() == kind {
			named[object.GetName()] = object
		}
	}
	loaded, errs := make([]T, len(named)), make([]error, len(named))
	var group sync.WaitGroup
	for i, name := range slices.Sorted(maps.Keys(named)) {
		group.Go(func() {
			var err error
			if loaded[i], err = loadOnce(named[name], load); err != nil {
				errs[i] = &InstallError{kind.Kind, name, err}
			}
		})
	}
	group.Wait()
	return loaded, errors.Join(errs...)
}

// recent keeps what was loaded by its content, because compiling is slow and chains often differ in one object.
var recent = lru.New(64)

func loadOnce[T any](object *unstructured.Unstructured, load func([]byte) (T, error)) (T, error) {
	data, err := json.Marshal(object.Object)
	if err != nil {
		return *new(T), err
	}
	key := sha256.Sum256(data)
	if hit, ok := recent.Get(key); ok {
		return hit.(T), nil
	}
	loaded, err := load(data)
	if err == nil {
		recent.Add(key, loaded)
	}
	return loaded, err
}

func decodeStrictly(data []byte, into any) error {
	unknown, err := strictjson.UnmarshalStrict(data, into)
	return errors.Join(append(unknown, err)...)
}
