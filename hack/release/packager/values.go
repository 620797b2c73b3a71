package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"
)

// value is one of the chart's top-level values.
type value struct {
	name, description string
	preset            any
	schema            mapping
}

// controllerValues opens fields of the controller's Deployment to values, whose defaults are what the fields held.
func controllerValues(deployment object, image string) ([]value, error) {
	found, _, _ := unstructured.NestedFieldNoCopy(deployment.Object, "spec", "template")
	podTemplate, _ := found.(mapping)
	metadata, _ := podTemplate["metadata"].(mapping)
	pod, _ := podTemplate["spec"].(mapping)
	containers, _ := pod["containers"].([]any)
	if metadata == nil || len(containers) == 0 {
		return nil, fmt.Errorf("%s has no pod template", nameOf(deployment))
	}
	container := containers[0].(mapping)
	if image != "" {
		container["image"] = image
	}

	text := mapping{"type": "string"}
	texts := mapping{"type": "object", "additionalProperties": mapping{"type": []string{"string", "null"}}}
	list, fields := mapping{"type": "array", "items": mapping{"type": "object"}}, mapping{"type": "object"}
	var values []value
	for _, field := range []struct {
		parent mapping
		key    string
		value
	}{
		{container, "image", value{"image", "The controller's image, with its tag or digest.", "", mapping{"type": "string", "minLength": 1}}},
		{container, "resources", value{"resources", "The controller's requests and limits.", mapping{}, fields}},
		{pod, "imagePullSecrets", value{"imagePullSecrets", "Secrets for the image's registry, each as {name: NAME}.", []any{}, list}},
		{pod, "nodeSelector", value{"nodeSelector", "The labels that the controller's node must have.", mapping{}, texts}},
		{pod, "tolerations", value{"tolerations", "The tolerations of the controller's pod.", []any{}, list}},
		{pod, "affinity", value{"affinity", "The affinity of the controller's pod.", mapping{}, fields}},
		{pod, "priorityClassName", value{"priorityClassName", "The priority class of the controller's pod.", "", text}},
		{metadata, "annotations", value{"podAnnotations", "Annotations for the controller's pod.", mapping{}, texts}},
	} {
		if preset, set := field.parent[field.key]; set {
			field.preset = preset
		}
		field.parent[field.key] = action{pipeline: ".Values." + field.name, optional: true}
		values = append(values, field.value)
	}

	args, _, err := unstructured.NestedStringSlice(container, "args")
	if err != nil {
		return nil, err
	}
	container["args"] = action{pipeline: fmt.Sprintf("concat (list %s) (.Values.extraArgs | default list)", strings.Trim(fmt.Sprintf("%q", args), "[]"))}
	return append(values, value{"extraArgs", "More flags for the controller, such as --zap-log-level=debug.", []any{}, mapping{"type": "array", "items": text}}), nil
}

func componentsValue(components map[string][]object) value {
	off, switches := mapping{}, mapping{}
	description := "The optional parts, as in kustomize/components. They add these kinds:"
	for _, name := range slices.Sorted(maps.Keys(components)) {
		off[name], switches[name] = false, mapping{"type": "boolean"}
		var kinds []string
		for _, o := range components[name] {
			kinds = append(kinds, o.GetKind())
		}
		slices.Sort(kinds)
		description += fmt.Sprintf("\n%s: %s", name, strings.Join(slices.Compact(kinds), ", "))
	}
	return value{"components", description, off, mapping{"type": "object", "properties": switches, "additionalProperties": false}}
}

// valueFiles returns the defaults, and a schema by which Helm refuses a misspelled value.
func valueFiles(values []value) (defaults, schema []byte, err error) {
	// A chart that depends on this one passes these two down.
	properties := mapping{"global": mapping{"type": "object"}, "enabled": mapping{"type": "boolean"}}
	var blocks []string
	for _, v := range values {
		preset, err := yaml.Marshal(mapping{v.name: v.preset})
		if err != nil {
			return nil, nil, err
		}
		blocks = append(blocks, "# "+strings.ReplaceAll(v.description, "\n", "\n#   ")+"\n"+string(preset))
		properties[v.name] = v.schema
	}
	schema, err = json.MarshalIndent(mapping{
		"$schema": "http://json-schema.org/draft-07/schema#", "type": "object",
		"properties": properties, "additionalProperties": false, "required": []string{"image", "components"},
	}, "", "  ")
	return []byte(strings.Join(blocks, "\n")), schema, err
}
