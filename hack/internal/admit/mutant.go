package admit

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// Mutant is a change to one expression of a CRD or policy, which some case should notice.
type Mutant struct {
	// Rule is the expression. It may also be a policy's variable or match condition.
	Rule Rule
	// Value takes the place of the whole rule, or else of Condition, which is a part of it.
	Condition string
	Value     bool

	expression string
}

// Mutants returns each rule replaced with true, and then each condition in any expression replaced with a constant.
func (c *Chain) Mutants() (mutants []Mutant, err error) {
	expressions := c.Rules()
	for _, rule := range expressions {
		mutants = append(mutants, Mutant{Rule: rule, Value: true, expression: "true"})
	}
	for _, p := range c.policies {
		for i, condition := range p.Spec.MatchConditions {
			expressions = append(expressions, Rule{
				ID: fmt.Sprintf("%s/matchConditions[%s]", p.Name, condition.Name), Source: p.Name, List: "matchConditions", Index: i, Expression: condition.Expression,
			})
		}
		for i, variable := range p.Spec.Variables {
			expressions = append(expressions, Rule{
				ID: fmt.Sprintf("%s/variables[%s]", p.Name, variable.Name), Source: p.Name, List: "variables", Index: i, Expression: variable.Expression,
			})
		}
	}
	for _, rule := range expressions {
		more, err := mutateConditions(rule)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", rule.ID, err)
		}
		mutants = append(mutants, more...)
	}
	return mutants, nil
}

// Apply returns the objects with the change. The one that holds the expression is a copy, and the others are shared.
func (m Mutant) Apply(objects []*unstructured.Unstructured) ([]*unstructured.Unstructured, error) {
	kind, change := crdKind, m.changeCRD
	if m.Rule.OfPolicy() {
		kind, change = policyKind, m.changePolicy
	}
	for i, object := range slices.Backward(objects) {
		if object.GroupVersionKind().GroupKind() != kind || object.GetName() != m.Rule.Source {
			continue
		}
		changed, err := clone(object)
		if err == nil {
			err = change(changed)
		}
		return slices.Replace(slices.Clone(objects), i, i+1, changed), err
	}
	return nil, fmt.Errorf("there is no %s %s", kind.Kind, m.Rule.Source)
}

func (m Mutant) changePolicy(policy *unstructured.Unstructured) error {
	itemAt(policy.Object, m.Rule.Index, "spec", m.Rule.List)["expression"] = m.expression
	return nil
}

func (m Mutant) changeCRD(crd *unstructured.Unstructured) error {
	versions, _ := valueAt(crd.Object, "spec", "versions").([]any)
	for _, version := range versions {
		if valueAt(version, "name") == m.Rule.Version {
			schema := valueAt(version, strings.Split("schema\x00openAPIV3Schema"+m.Rule.schemaKeys, "\x00")...)
			itemAt(schema, m.Rule.Index, "x-kubernetes-validations")["rule"] = m.expression
		}
	}
	// A rule with less in it is as valid as it was, and validating the whole CRD again would take most of the time.
	data, err := json.Marshal(crd.Object)
	knownValid.Store(sha256.Sum256(data), true)
	return err
}

// valueAt returns the value itself, so that a change to it changes the object.
func valueAt(object any, keys ...string) any {
	fields, _ := object.(map[string]any)
	value, _, _ := unstructured.NestedFieldNoCopy(fields, keys...)
	return value
}

func itemAt(object any, index int, keys ...string) map[string]any {
	return valueAt(object, keys...).([]any)[index].(map[string]any)
}
