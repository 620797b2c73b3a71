package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
)

const jsonSchemaDirectory = crdDirectory + "/schema"

// jsonSchema is a node of a JSON Schema. The embedded keywords mean there what they mean in a CRD.
type jsonSchema struct {
	apiextensionsv1.JSONSchemaProps
	// Type is a name or a list of names.
	Type       any                    `json:"type,omitempty"`
	Items      *jsonSchema            `json:"items,omitempty"`
	Properties map[string]*jsonSchema `json:"properties,omitempty"`
	// AdditionalProperties is false or a *jsonSchema.
	AdditionalProperties any `json:"additionalProperties,omitempty"`
}

// writeJSONSchema writes the schema for editors and kubeconform, at the path that catalogues of CRDs use. A CRD leaves
// out the object's own metadata, because the server knows it.
func writeJSONSchema(definition apiextensionsv1.CustomResourceDefinition, metadata apiextensionsv1.JSONSchemaProps) error {
	group, kind, version := definition.Spec.Group, definition.Spec.Names.Kind, definition.Spec.Versions[0]
	root := *version.Schema.OpenAPIV3Schema
	root.Properties = maps.Clone(root.Properties)
	root.Properties["apiVersion"] = constant(group + "/" + version.Name)
	root.Properties["kind"] = constant(kind)
	root.Properties["metadata"] = metadata
	root.Required = append([]string{"apiVersion", "kind", "metadata"}, root.Required...)

	schema := toJSONSchema(root, false)
	schema.Schema, schema.Title = "http://json-schema.org/draft-07/schema#", kind
	schema.Properties["metadata"].AnyOf = []apiextensionsv1.JSONSchemaProps{{Required: []string{"name"}}, {Required: []string{"generateName"}}}
	data, err := json.MarshalIndent(struct {
		Comment string `json:"$comment"`
		*jsonSchema
	}{generatedNotice, schema}, "", " ")
	if err != nil {
		return err
	}
	directory := filepath.Join(jsonSchemaDirectory, group)
	if err := os.MkdirAll(directory, 0o755); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(directory, fmt.Sprintf("%s_%s.json", strings.ToLower(kind), version.Name)), append(data, '\n'), 0o644)
}

func constant(value string) apiextensionsv1.JSONSchemaProps {
	return apiextensionsv1.JSONSchemaProps{Type: "string", Enum: []apiextensionsv1.JSON{{Raw: fmt.Appendf(nil, "%q", value)}}}
}

// toJSONSchema describes a value as it is sent, whereas a CRD describes it once the server has dropped the nulls and
// filled in the defaults. So null is legal wherever the value may be left out.
func toJSONSchema(in apiextensionsv1.JSONSchemaProps, omissible bool) *jsonSchema {
	out := &jsonSchema{JSONSchemaProps: apiextensionsv1.JSONSchemaProps{
		Description: in.Description, Default: in.Default, Enum: in.Enum, Pattern: in.Pattern,
		Minimum: in.Minimum, Maximum: in.Maximum, MinLength: in.MinLength, MaxLength: in.MaxLength,
		MinItems: in.MinItems, MaxItems: in.MaxItems, MinProperties: in.MinProperties, MaxProperties: in.MaxProperties,
		UniqueItems: in.XListType != nil && *in.XListType == "set",
	}}
	if in.Format == "date-time" {
		out.Format = in.Format
	}

	types := []string{in.Type}
	if in.XIntOrString {
		types = []string{"integer", "string"}
	} else if in.Type == "" {
		// Only a quantity has no type.
		types = []string{"number", "string"}
	}
	if omissible || in.Nullable {
		types = append(types, "null")
		if in.Enum != nil {
			out.Enum = append(slices.Clone(in.Enum), apiextensionsv1.JSON{})
		}
	}
	if out.Type = types; len(types) == 1 {
		out.Type = types[0]
	}

	switch {
	case in.Items != nil:
		out.Items = toJSONSchema(*in.Items.Schema, false)
	case in.AdditionalProperties != nil:
		out.AdditionalProperties = toJSONSchema(*in.AdditionalProperties.Schema, true)
	case in.Type == "object":
		out.Properties = map[string]*jsonSchema{}
		for _, name := range slices.Sorted(maps.Keys(in.Properties)) {
			required := mustBeSent(in, name)
			out.Properties[name] = toJSONSchema(in.Properties[name], !required)
			if required {
				out.Required = append(out.Required, name)
			}
		}
		if in.XPreserveUnknownFields == nil || !*in.XPreserveUnknownFields {
			out.AdditionalProperties = false
		}
	}
	return out
}

// mustBeSent reports whether a field is required and the server would not fill it in.
func mustBeSent(object apiextensionsv1.JSONSchemaProps, name string) bool {
	return slices.Contains(object.Required, name) && object.Properties[name].Default == nil
}
