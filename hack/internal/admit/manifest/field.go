package manifest

import (
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Field is what a path leads to: the field itself, or else its nearest ancestor that is present.
type Field struct {
	// Position is that of the key or the list item. Below an alias, it is inside the anchor.
	Position
	// Found says that the field itself is present.
	Found bool
	// Steps lead from the root to the field or ancestor: a string for each key, an int for each index.
	Steps []any
	// Value is the part of the document's Value that Steps lead to.
	Value any
	// Text is a scalar as it was typed, without quotes: 1.10 where Value is 1.1.
	Text string
	// RenderedLine is set if kustomize made the field, and no source file has it as rendered.
	// It is the line in the output of `kubectl kustomize`, and Position is then only the nearest source.
	RenderedLine int
}

// Find follows a path as an API server writes it, such as spec.parameters[0].name or metadata.labels[a.b/c].
// A list item can also go by its name: containers[train]. The empty path is the document.
func (d *Document) Find(path string) Field {
	field := d.find(path)
	if d.rendering != nil {
		return d.rendering.trace(d, field)
	}
	return field
}

func (d *Document) find(path string) Field {
	field := Field{Position: d.Position, Value: d.Value}
	if path != "" && path[0] != '.' && path[0] != '[' {
		path = "." + path
	}
	for node := d.tree(); path != ""; {
		switch value := field.Value.(type) {
		case map[string]any:
			key, child, rest := member(node, path)
			if key == nil {
				return field
			}
			name := keyName(key)
			field.Line, field.Value, field.Steps = key.Line, value[name], append(field.Steps, name)
			node, path = child, rest
		case []any:
			selector, rest, closed := strings.Cut(path[1:], "]")
			index, items := itemIndex(value, selector), resolve(node).Content
			if path[0] != '[' || !closed || index < 0 || index >= len(items) {
				return field
			}
			field.Line, field.Value, field.Steps = items[index].Line, value[index], append(field.Steps, index)
			node, path = items[index], rest
		default:
			return field
		}
		field.Text = resolve(node).Value
	}
	field.Found = true
	return field
}

func itemIndex(items []any, selector string) int {
	if index, err := strconv.Atoi(selector); err == nil && index >= 0 && index < len(items) {
		return index
	}
	return slices.IndexFunc(items, func(item any) bool { return itemName(item) == selector })
}

func itemName(item any) string {
	object, _ := item.(map[string]any)
	// A TrainJob's patches go by their manager, and Ray's workers by their group.
	for _, key := range []string{"name", "manager", "groupName"} {
		if name, ok := object[key].(string); ok {
			return name
		}
	}
	return ""
}

// member returns the entry of a mapping that a path starts with, and the rest of the path. Keys can hold dots,
// so the longest wins. Among equal keys the last wins, merged or not, as it does in kubectl.
func member(mapping *yaml.Node, path string) (key, value *yaml.Node, rest string) {
	consider := func(k, v *yaml.Node, r string) {
		if k != nil && (key == nil || len(r) <= len(rest)) {
			key, value, rest = k, v, r
		}
	}
	for k, v := range pairs(resolve(mapping)) {
		switch {
		case isMerge(k) && v.Kind == yaml.SequenceNode:
			for _, merged := range slices.Backward(v.Content) {
				consider(member(merged, path))
			}
		case isMerge(k):
			consider(member(v, path))
		default:
			name := keyName(k)
			for _, step := range []string{"." + name, "[" + name + "]"} {
				if r, ok := strings.CutPrefix(path, step); ok && (r == "" || r[0] == '.' || r[0] == '[') {
					consider(k, v, r)
				}
			}
		}
	}
	return key, value, rest
}
