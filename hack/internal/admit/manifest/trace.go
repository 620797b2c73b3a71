package manifest

import (
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// rendering ties a rendered document to the files that it may have come from.
type rendering struct {
	// origins are the documents of the file that the origin annotation names.
	origins []*Document
	// patches are the documents of the same kind in files that are no object's origin, last read first.
	patches []*Document
}

// source picks the document that d was made from, or nil if that is unclear. An overlay can add to a name.
func (r *rendering) source(d *Document) *Document {
	if len(r.origins) == 1 {
		return r.origins[0]
	}
	var best []*Document
	for _, origin := range r.origins {
		if !mayBecome(origin, d) {
			continue
		}
		switch length := len(origin.Object().GetName()); {
		case best == nil || length > len(best[0].Object().GetName()):
			best = []*Document{origin}
		case length == len(best[0].Object().GetName()):
			best = append(best, origin)
		}
	}
	if len(best) > 1 {
		best = slices.DeleteFunc(best, func(origin *Document) bool { return origin.Object().GetNamespace() != d.Object().GetNamespace() })
	}
	if len(best) != 1 {
		return nil
	}
	return best[0]
}

func mayBecome(source, rendered *Document) bool {
	from, to := source.Object(), rendered.Object()
	return from != nil && from.GetKind() == to.GetKind() && strings.Contains(to.GetName(), from.GetName())
}

// trace moves a field of the rendered document to the source that has it with the same value.
func (r *rendering) trace(d *Document, field Field) Field {
	if len(field.Steps) == 0 {
		return field
	}
	// A patch lists only some items, so they go by name where they have one.
	var path strings.Builder
	value := d.Value
	for _, step := range field.Steps {
		selector, isKey := step.(string)
		if isKey {
			value = value.(map[string]any)[selector]
		} else {
			items, index := value.([]any), step.(int)
			if value, selector = items[index], itemName(items[index]); selector == "" || itemIndex(items, selector) != index {
				selector = strconv.Itoa(index)
			}
		}
		path.WriteString("[" + selector + "]")
	}

	source := r.source(d)
	candidates := slices.DeleteFunc(slices.Clone(r.patches), func(patch *Document) bool { return !mayBecome(patch, d) })
	if source != nil {
		candidates = slices.Insert(candidates, 0, source)
	}
	for _, candidate := range candidates {
		if found := candidate.find(path.String()); found.Found && reflect.DeepEqual(found.Value, field.Value) {
			field.Position, field.Text = found.Position, found.Text
			return field
		}
	}
	field.RenderedLine, field.Position = field.Line, d.Position
	if source != nil {
		field.Position = source.find(path.String()).Position
	}
	return field
}
