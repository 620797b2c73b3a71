package admit

import (
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	crdvalidation "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/validation"
	"k8s.io/utils/ptr"
)

// Rule is a CRD's validation rule or a policy's validation.
type Rule struct {
	// ID is unique in a chain. It tells where the rule stands, so editing the rule does not change it:
	// "widgets.example.com/v1/spec.parts[*]#0" or "my-policy#2".
	ID string
	// Source is the name of the CRD or policy.
	Source string
	// Version is the CRD's version, and Path the place in its schema: "." is the root, and "[*]" any item
	// of a list or map. Both are empty for a policy.
	Version, Path string
	// List is the field of a policy's spec in which it stands, and Index its place there or among the rules at Path.
	List  string
	Index int
	// FieldPath is the field below Path that a CRD rule blames, if any.
	FieldPath                              string
	Expression, Message, MessageExpression string

	// schemaKeys lead to Path in the schema. Each follows a NUL, so that rules stay comparable.
	schemaKeys string
}

// OfPolicy tells a policy's validation from a CRD's rule.
func (r Rule) OfPolicy() bool { return r.Path == "" }

// Rules returns every rule of the CRDs' served versions, then every validation of the policies.
func (c *Chain) Rules() []Rule {
	var rules []Rule
	for _, d := range c.crds {
		for _, v := range d.served {
			for _, r := range v.rules {
				rules = append(rules, r.Rule)
			}
		}
	}
	for _, p := range c.policies {
		for i, v := range p.Spec.Validations {
			rules = append(rules, Rule{
				ID: validationID(p.Name, i), Source: p.Name, List: "validations", Index: i,
				Expression: v.Expression, Message: v.Message, MessageExpression: v.MessageExpression,
			})
		}
	}
	return rules
}

func validationID(policy string, index int) string {
	return fmt.Sprintf("%s#%d", policy, index)
}

type schemaRule struct {
	Rule
	reason apiextensions.FieldValueErrorReason
}

// node is a place in a schema.
type node struct {
	schema *apiextensions.JSONSchemaProps
	cel    *crdvalidation.CELSchemaContext
	// path leads to the place in an object, and keys to the place in the schema.
	path string
	keys []string
}

// ruleNodes yields the places that have rules, in a fixed order.
func ruleNodes(root *apiextensions.JSONSchemaProps) iter.Seq[node] {
	return func(yield func(node) bool) {
		node{schema: root, cel: crdvalidation.RootCELContext(root)}.walk(yield)
	}
}

func (n node) walk(yield func(node) bool) bool {
	descend := func(schema *apiextensions.JSONSchemaProps, cel *crdvalidation.CELSchemaContext, step string, keys ...string) bool {
		return node{schema, cel, n.path + step, slices.Concat(n.keys, keys)}.walk(yield)
	}
	if len(n.schema.XValidations) > 0 && !yield(n) {
		return false
	}
	for _, name := range slices.Sorted(maps.Keys(n.schema.Properties)) {
		property, step := n.schema.Properties[name], "."+name
		if strings.ContainsAny(name, ".[") {
			step = fmt.Sprintf("[%q]", name)
		}
		if !descend(&property, n.cel.ChildPropertyContext(&property, name), step, "properties", name) {
			return false
		}
	}
	if items := n.schema.Items; items != nil && items.Schema != nil {
		return descend(items.Schema, n.cel.ChildItemsContext(items.Schema), "[*]", "items")
	}
	if values := n.schema.AdditionalProperties; values != nil && values.Schema != nil {
		return descend(values.Schema, n.cel.ChildAdditionalPropertiesContext(values.Schema), "[*]", "additionalProperties")
	}
	return true
}

func (n node) rule(crd, version string, index int) schemaRule {
	r, path := n.schema.XValidations[index], strings.TrimPrefix(n.path, ".")
	if path == "" {
		path = "."
	}
	return schemaRule{
		Rule: Rule{
			ID: fmt.Sprintf("%s/%s/%s#%d", crd, version, path, index), Source: crd, Version: version, Path: path, Index: index,
			schemaKeys: strings.Join(append([]string{""}, n.keys...), "\x00"),
			FieldPath:  r.FieldPath, Expression: r.Rule, Message: r.Message, MessageExpression: r.MessageExpression,
		},
		reason: ptr.Deref(r.Reason, apiextensions.FieldValueInvalid),
	}
}
