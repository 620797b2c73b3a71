package workload

import (
	"fmt"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// PodTemplate is a pod's description somewhere in an untyped spec. Its maps are part of that spec.
type PodTemplate struct {
	Spec map[string]any
	// Holder has the pod's metadata beside its spec. It is nil where a kind embeds only the spec.
	Holder map[string]any
	// Field is the path from the outer spec to Spec, such as .replicatedJobs[0].template.spec.template.spec.
	Field string
	// names holds the keys that lead here, and the names of the mappings on the way.
	names []string
	// replicas is the number of pods that run from it at once.
	replicas int64
}

// PodTemplates finds every mapping that holds a list of named containers, in a fixed order.
func PodTemplates(spec map[string]any) []PodTemplate {
	return PodTemplate{replicas: 1}.search(spec)
}

func (at PodTemplate) search(value any) (found []PodTemplate) {
	switch value := value.(type) {
	case []any:
		for i, item := range value {
			found = append(found, PodTemplate{Field: fmt.Sprintf("%s[%d]", at.Field, i), names: at.names, replicas: at.replicas}.search(item)...)
		}
	case map[string]any:
		if len(containersIn(value, "containers")) > 0 {
			at.Spec = value
			return []PodTemplate{at}
		}
		if name, ok := value["name"].(string); ok {
			at.names = append(slices.Clip(at.names), name)
		}
		at.replicas *= copies(value)
		for _, key := range slices.Sorted(maps.Keys(value)) {
			below := PodTemplate{Field: at.Field + "." + key, names: append(slices.Clip(at.names), key), replicas: at.replicas}
			if key == "spec" {
				below.Holder = value
			}
			found = append(found, below.search(value[key])...)
		}
	}
	return found
}

// copies is how many times a mapping runs what it holds: as a set of replicas, a Job or a group of Ray workers.
func copies(mapping map[string]any) int64 {
	count := func(key string, fallback int64) int64 {
		if n, ok := mapping[key].(int64); ok {
			return max(0, n)
		}
		return fallback
	}
	parallel := count("parallelism", 1)
	return count("replicas", count("minReplicas", 1)) * count("numOfHosts", 1) * min(parallel, count("completions", parallel))
}

// containersIn returns the list under key, if all of its items are named mappings.
func containersIn(spec map[string]any, key string) []map[string]any {
	list, _ := spec[key].([]any)
	var containers []map[string]any
	for _, item := range list {
		container, _ := item.(map[string]any)
		if _, named := container["name"].(string); !named {
			return nil
		}
		containers = append(containers, container)
	}
	return containers
}

// quoteFractions spells a quantity such as 0.5 as a string, since the CRD of an operator takes only integers and strings.
func quoteFractions(podOrContainer map[string]any) {
	resources, _ := podOrContainer["resources"].(map[string]any)
	for _, list := range resources {
		amounts, _ := list.(map[string]any)
		for name, amount := range amounts {
			if fraction, ok := amount.(float64); ok {
				amounts[name] = fmt.Sprint(fraction)
			}
		}
	}
}

func addDefaults(spec, defaults map[string]any) {
	for key, value := range defaults {
		if nested, ok := value.(map[string]any); ok {
			addDefaults(mappingAt(spec, key), nested)
		} else if spec[key] == nil {
			spec[key] = value
		}
	}
}

// stringAt returns nothing for a field that is missing or no string.
func stringAt(object map[string]any, path ...string) string {
	text, _, _ := unstructured.NestedString(object, path...)
	return text
}

// mappingAt returns the mapping under key, and adds one if there is none. A value of
// another type is left for the API server to refuse, and the result is then attached to nothing.
func mappingAt(parent map[string]any, key string) map[string]any {
	if parent[key] == nil {
		parent[key] = map[string]any{}
	}
	if mapping, ok := parent[key].(map[string]any); ok {
		return mapping
	}
	return map[string]any{}
}
