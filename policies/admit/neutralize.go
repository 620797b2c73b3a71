package admit

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// Neutralize returns the objects with one rule replaced by `true`, for mutation tests. Every rule keeps
// its ID. The object that holds the rule is a copy, and the others are shared.
func Neutralize(objects []*unstructured.Unstructured, ruleID string) ([]*unstructured.Unstructured, error) {
	for i, object := range slices.Backward(objects) {
		var neutralize func(*unstructured.Unstructured, string) (bool, error)
		switch kind := object.GroupVersionKind().GroupKind(); {
		case kind == crdKind && strings.HasPrefix(ruleID, object.GetName()+"/"):
			neutralize = neutralizeRule
		case kind == policyKind && strings.HasPrefix(ruleID, object.GetName()+"#"):
			neutralize = neutralizeValidation
		default:
			continue
		}
		mutant, err := clone(object)
		if err != nil {
			return nil, err
		}
		found, err := neutralize(mutant, ruleID)
		if err != nil {
			return nil, err
		}
		if found {
			return slices.Replace(slices.Clone(objects), i, i+1, mutant), nil
		}
	}
	return nil, fmt.Errorf("no rule has the ID %q", ruleID)
}

func neutralizeValidation(policy *unstructured.Unstructured, id string) (bool, error) {
	validations := listAt(policy.Object, "spec", "validations")
	for i := range validations {
		if validationID(policy.GetName(), i) == id {
			validations[i] = map[string]any{"expression": "true"}
			return true, nil
		}
	}
	return false, nil
}

func neutralizeRule(object *unstructured.Unstructured, id string) (bool, error) {
	data, err := json.Marshal(object.Object)
	if err != nil {
		return false, err
	}
	d, err := decodeCRD(data)
	if err != nil {
		return false, err
	}
	for v, version := range d.Spec.Versions {
		props, err := internalSchema(&version)
		if err != nil {
			return false, err
		}
		for n := range ruleNodes(props) {
			for i := range n.schema.XValidations {
				if n.rule(d.Name, version.Name, i).ID == id {
					keys := slices.Concat([]string{"schema", "openAPIV3Schema"}, n.keys, []string{"x-kubernetes-validations"})
					// The whole entry goes: optionalOldSelf is not allowed on a rule that ignores oldSelf.
					listAt(listAt(object.Object, "spec", "versions")[v], keys...)[i] = map[string]any{"rule": "true"}
					return true, nil
				}
			}
		}
	}
	return false, nil
}

// listAt returns the list itself, so that setting an item changes the object.
func listAt(object any, keys ...string) []any {
	fields, _ := object.(map[string]any)
	value, _, _ := unstructured.NestedFieldNoCopy(fields, keys...)
	list, _ := value.([]any)
	return list
}
