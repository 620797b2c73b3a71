package main

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"
)

const (
	baselineHeader = "# The released CRDs, one field a line. Written by make freeze. DO NOT EDIT.\n"
	rulesKeyword   = "x-kubernetes-validations"
	// items and values name the children that stand for the items of a list and the values of a map.
	items, values = "[]", "*"
)

type object = map[string]any

// node is a CRD, one of its versions, or a field: all that decides what is accepted and stored, and nothing else.
type node struct {
	keywords object
	children map[string]*node
	// ruleTexts holds each rule by its digest. A baseline has only the digests.
	ruleTexts map[string]string
}

func newNode(keywords object) *node {
	return &node{keywords: keywords, children: map[string]*node{}}
}

// readCRDs returns a node whose children are the CRDs among the manifests.
func readCRDs(manifests fs.FS) (*node, error) {
	all := newNode(nil)
	err := fs.WalkDir(manifests, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(name) != ".yaml" {
			return err
		}
		text, err := fs.ReadFile(manifests, name)
		if err != nil {
			return err
		}
		var manifest struct {
			Kind string
			Spec object
		}
		if err := yaml.Unmarshal(text, &manifest); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		if manifest.Kind == "CustomResourceDefinition" {
			crd := crdNode(manifest.Spec)
			all.children[fmt.Sprint(crd.keywords["kind"])] = crd
		}
		return nil
	})
	return all, err
}

func crdNode(spec object) *node {
	crd := newNode(spec)
	maps.Copy(spec, take[object](spec, "names"))
	for _, version := range take[[]any](spec, "versions") {
		version, _ := version.(object)
		name, root := take[string](version, "name"), fieldNode(take[object](take[object](version, "schema"), "openAPIV3Schema"))
		for _, display := range []string{"additionalPrinterColumns", "deprecated", "deprecationWarning"} {
			delete(version, display)
		}
		maps.Copy(root.keywords, version)
		crd.children[name] = root
	}
	return crd
}

func fieldNode(schema object) *node {
	field := newNode(object{})
	for name, property := range take[object](schema, "properties") {
		property, _ := property.(object)
		field.children[name] = fieldNode(property)
	}
	for keyword, name := range map[string]string{"items": items, "additionalProperties": values} {
		if _, isSchema := schema[keyword].(object); isSchema {
			field.children[name] = fieldNode(take[object](schema, keyword))
		}
	}
	for _, display := range []string{"description", "title", "example", "externalDocs"} {
		delete(schema, display)
	}
	var digests []any
	field.ruleTexts = map[string]string{}
	for _, rule := range take[[]any](schema, rulesKeyword) {
		rule, _ := rule.(object)
		// The other keys of a rule only word its refusal.
		sum := sha256.Sum256(fmt.Appendf(nil, "%t %s", rule["optionalOldSelf"] == true, rule["rule"]))
		digest := fmt.Sprintf("%x", sum[:6])
		digests, field.ruleTexts[digest] = append(digests, digest), fmt.Sprint(rule["rule"])
	}
	if digests != nil {
		schema[rulesKeyword] = digests
	}
	maps.Copy(field.keywords, schema)
	return field
}

// take removes a key and returns its value, or the zero value.
func take[T any](from object, key string) T {
	value, _ := from[key].(T)
	delete(from, key)
	return value
}

// format writes each node below n as its name and its keywords in JSON, after a space for each level. That is far
// smaller than YAML, and a diff still shows which field changed.
func (n *node) format() []byte {
	out := bytes.NewBufferString(baselineHeader)
	var write func(n *node, indent string)
	write = func(n *node, indent string) {
		for _, name := range slices.Sorted(maps.Keys(n.children)) {
			fmt.Fprintf(out, "%s%s %s\n", indent, name, show(n.children[name].keywords))
			write(n.children[name], indent+" ")
		}
	}
	write(n, "")
	return out.Bytes()
}

// parse is the inverse of format.
func parse(text string) (*node, error) {
	ancestors := []*node{newNode(nil)}
	for line := range strings.Lines(strings.TrimPrefix(text, baselineHeader)) {
		trimmed := strings.TrimLeft(line, " ")
		depth := len(line) - len(trimmed)
		name, keywords, _ := strings.Cut(trimmed, " ")
		n := newNode(nil)
		if depth >= len(ancestors) || json.Unmarshal([]byte(keywords), &n.keywords) != nil {
			return nil, fmt.Errorf("cannot read the line %q; restore the file", line)
		}
		ancestors[depth].children[name] = n
		ancestors = append(ancestors[:depth+1], n)
	}
	if len(ancestors) == 1 {
		return nil, errors.New("holds no CRD; restore the file")
	}
	return ancestors[0], nil
}

func show(value any) string {
	if value == nil {
		return "unset"
	}
	// It was decoded from JSON.
	text, _ := json.Marshal(value)
	return string(text)
}
