package manifest

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// items returns the items of a List, and any other document as it is.
func (d *Document) items() []*Document {
	list, _ := d.Value.(map[string]any)
	kind, _ := list["kind"].(string)
	itemKind, isList := strings.CutSuffix(kind, "List")
	values, hasItems := list["items"].([]any)
	// kubectl takes any kind with items for a list.
	if kind == "" || !hasItems && (!isList || itemKind != "" || list["items"] != nil) {
		return []*Document{d}
	}
	var nodes []*yaml.Node
	if _, node, _ := member(d.tree(), ".items"); node != nil {
		nodes = resolve(node).Content
	}
	var items []*Document
	for i, value := range values {
		// A server leaves the type out of the items of a typed list.
		if object, ok := value.(map[string]any); ok && itemKind != "" && object["kind"] == nil && object["apiVersion"] == nil {
			object["kind"], object["apiVersion"] = itemKind, list["apiVersion"]
		}
		item := &Document{Position: d.Position, Value: value, InDirectory: d.InDirectory, Source: d.Source, tree: func() *yaml.Node { return &yaml.Node{} }}
		if i < len(nodes) {
			item.Line, item.tree = nodes[i].Line, func() *yaml.Node { return nodes[i] }
		}
		items = append(items, item)
	}
	for _, warning := range d.Warnings {
		if after, _ := slices.BinarySearchFunc(items, warning.Line+1, func(item *Document, line int) int { return item.Line - line }); len(items) > 0 {
			owner := items[max(after-1, 0)]
			owner.Warnings = append(owner.Warnings, warning)
		}
	}
	var flat []*Document
	for _, item := range items {
		flat = append(flat, item.items()...)
	}
	return flat
}
