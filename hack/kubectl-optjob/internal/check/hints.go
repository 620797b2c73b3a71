package check

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/optjob/optjob/hack/internal/admit/manifest"
)

var (
	stringSchema = map[string]any{"type": "string"}
	labelsSchema = map[string]any{"type": "object", "additionalProperties": stringSchema}
	// metadataSchema is what people write of metadata, which a CRD leaves to the server.
	metadataSchema = map[string]any{"type": "object", "properties": map[string]any{
		"name": stringSchema, "generateName": stringSchema, "namespace": stringSchema,
		"labels": labelsSchema, "annotations": labelsSchema,
		"finalizers": map[string]any{"type": "array", "items": stringSchema}, "ownerReferences": map[string]any{"type": "array"},
	}}
)

// unquotedMetadata returns the path of the first number or boolean in metadata that must be text, or else "metadata".
// The server reads metadata as a whole, and so blames the whole.
func unquotedMetadata(object *unstructured.Unstructured) string {
	values := map[string]any{}
	for key, value := range at[map[string]any](object.Object, "metadata") {
		if at[string](metadataSchema, "properties", key, "type") == "string" {
			values["metadata."+key] = value
		} else if entries, ok := value.(map[string]any); ok {
			for name, entry := range entries {
				values[fmt.Sprintf("metadata.%s[%s]", key, name)] = entry
			}
		}
	}
	for _, path := range slices.Sorted(maps.Keys(values)) {
		switch values[path].(type) {
		case int64, float64, bool:
			return path
		}
	}
	return "metadata"
}

// schemaHint compares a refused field with its schema. It does not read the server's message, whose wording changes.
func schemaHint(kind *definition, field manifest.Field) string {
	if kind == nil || !field.Found {
		return ""
	}
	// chain holds the schemas from the root to the field.
	chain := []map[string]any{kind.schema}
	for i, step := range field.Steps {
		parent := chain[i]
		key, isKey := step.(string)
		var next map[string]any
		switch {
		case !isKey:
			next = at[map[string]any](parent, "items")
		case i == 0 && key == "metadata":
			next = metadataSchema
		case parent["properties"] != nil:
			if next = at[map[string]any](parent, "properties", key); next == nil && i == len(field.Steps)-1 {
				return fieldHint(chain, field.Steps, key)
			}
		default:
			next = at[map[string]any](parent, "additionalProperties")
		}
		chain = append(chain, next)
	}
	return valueHint(chain[len(chain)-1], field)
}

// fieldHint looks for an unknown key among its neighbours, and then where other indentation would put it.
func fieldHint(chain []map[string]any, steps []any, key string) string {
	siblings := at[map[string]any](chain[len(chain)-1], "properties")
	names := slices.Sorted(maps.Keys(siblings))
	if meant := nearest(key, names); meant != "" {
		return fmt.Sprintf("did you mean %s?", meant)
	}
	for depth, ancestor := range slices.Backward(chain) {
		if at[any](ancestor, "properties", key) != nil {
			return fmt.Sprintf("did you mean %s? Indent it less", pathOf(append(slices.Clone(steps[:depth]), key)))
		}
	}
	var homes []string
	for _, name := range names {
		if name != "status" && at[any](siblings, name, "properties", key) != nil {
			homes = append(homes, name+"."+key)
		}
	}
	if len(homes) > 0 {
		return fmt.Sprintf("did you mean %s?", strings.Join(homes, " or "))
	}
	return ""
}

func pathOf(steps []any) string {
	var path strings.Builder
	for _, step := range steps {
		if key, isKey := step.(string); isKey {
			path.WriteString("." + key)
		} else {
			fmt.Fprintf(&path, "[%d]", step)
		}
	}
	return strings.TrimPrefix(path.String(), ".")
}

func valueHint(schema map[string]any, field manifest.Field) string {
	wanted := at[string](schema, "type")
	var allowed []string
	for _, value := range at[[]any](schema, "enum") {
		allowed = append(allowed, fmt.Sprint(value))
	}
	switch value := field.Value.(type) {
	case int64:
		if wanted == "string" {
			return fmt.Sprintf("quote this number: %q", field.Text)
		}
	case float64:
		if wanted == "string" || at[bool](schema, "x-kubernetes-int-or-string") {
			return fmt.Sprintf("quote this number: %q", field.Text)
		}
	case bool:
		if wanted == "string" {
			return fmt.Sprintf("quote this word, which is read as the boolean %t: %q", value, field.Text)
		}
	case string:
		if _, err := strconv.ParseInt(value, 10, 64); err == nil && (wanted == "integer" || wanted == "number") ||
			wanted == "boolean" && (value == "true" || value == "false") {
			return "remove the quotes: " + value
		}
		if meant := nearest(value, allowed); meant != "" && !slices.Contains(allowed, value) {
			return fmt.Sprintf("did you mean %s?", meant)
		}
	}
	return ""
}
