package workload

import (
	"maps"
	"slices"
)

// podTemplate is a pod's description somewhere in an untyped spec. Its maps are part of that spec.
type podTemplate struct {
	spec map[string]any
	// holder has the pod's metadata beside its spec. It is nil where a kind embeds only the spec.
	holder map[string]any
	// path holds the keys that lead here, and the names of the mappings on the way.
	path []string
	// replicas is the number of pods that run from it at once.
	replicas int64
}

// podTemplates finds every mapping that holds a list of named containers, in a fixed order.
func podTemplates(spec map[string]any) []podTemplate {
	return podTemplate{replicas: 1}.search(spec)
}

func (at podTemplate) search(value any) (found []podTemplate) {
	switch value := value.(type) {
	case []any:
		at.holder = nil
		for _, item := range value {
			found = append(found, at.search(item)...)
		}
	case map[string]any:
		if len(containersIn(value, "containers")) > 0 {
			at.spec = value
			return []podTemplate{at}
		}
		if name, ok := value["name"].(string); ok {
			at.path = append(slices.Clip(at.path), name)
		}
		at.replicas *= copies(value)
		for _, key := range slices.Sorted(maps.Keys(value)) {
			below := podTemplate{path: append(slices.Clip(at.path), key), replicas: at.replicas}
			if key == "spec" {
				below.holder = value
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

func (t podTemplate) firstContainer() string {
	return containersIn(t.spec, "containers")[0]["name"].(string)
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
