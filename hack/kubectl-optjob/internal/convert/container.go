package convert

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// container is a container of the trial, or a TrainJob's trainer.
type container struct {
	field string
	spec  map[string]any
	// pod is the spec of its pod, and nil for a trainer.
	pod map[string]any
	// primary says that Katib ran it under a shell and read its metrics.
	primary bool
	// step says that a pipeline's operator makes its pod.
	step bool
}

func hasPrimary(containers []container) bool {
	return slices.ContainsFunc(containers, func(each container) bool { return each.primary })
}

// limitDevices adds the limit that Kubernetes demands beside the request for a GPU or another extended resource.
func (c *conversion) limitDevices(each container) {
	key := "resources"
	if each.pod == nil {
		key = "resourcesPerNode"
	}
	resources := mapping(each.spec, key)
	requests := mapping(resources, "requests")
	for _, name := range slices.Sorted(maps.Keys(requests)) {
		if strings.Contains(name, "/") && mapping(resources, "limits")[name] == nil {
			if resources["limits"] == nil {
				resources["limits"] = map[string]any{}
			}
			if limits := mapping(resources, "limits"); limits != nil {
				limits[name] = requests[name]
				c.warn(each.field+"."+key+".requests", "%s is requested without a limit, which Kubernetes refuses; an equal limit is added", name)
			}
		}
	}
}

// provide gives the primary container the variable and the volume that Katib added to it.
func (c *conversion) provide(each container) {
	const trialName = "KATIB_TRIAL_NAME"
	if text, _ := json.Marshal(each.spec); strings.Contains(string(text), trialName) {
		addVariable(each.spec, map[string]any{"name": trialName, "value": trialNameReference})
	}
	if c.checkpoints == "" {
		return
	}
	claim := cmp.Or(c.from.Metadata.Name, "pbt") + "-checkpoints"
	if each.pod == nil {
		c.warn(each.field, "mount a ReadWriteMany volume at %s, through the runtime or runtimePatches", c.checkpoints)
	} else if mount(each, c.checkpoints, "pbt-checkpoints", "persistentVolumeClaim", map[string]any{"claimName": claim}) {
		c.warn(each.field, "create the ReadWriteMany claim %s, which is mounted at %s", claim, c.checkpoints)
	}
}

// mount adds a volume, unless the container has one at that directory.
func mount(each container, directory, name, kind string, source map[string]any) bool {
	if mountAt(each, directory) != nil {
		return false
	}
	each.spec["volumeMounts"] = append(list(each.spec, "volumeMounts"), map[string]any{"name": name, "mountPath": directory})
	each.pod["volumes"] = append(list(each.pod, "volumes"), map[string]any{"name": name, kind: source})
	return true
}

// mountAt returns the container's volume mount at a directory, or nil.
func mountAt(each container, directory string) map[string]any {
	for _, item := range list(each.spec, "volumeMounts") {
		if m, ok := item.(map[string]any); ok && strings.TrimRight(text(m, "mountPath"), "/") == strings.TrimRight(directory, "/") {
			return m
		}
	}
	return nil
}

// containers finds those of every pod template in a spec.
func (c *conversion) containers(spec map[string]any) (found []container) {
	walk(trialField+".spec", spec, func(field string, value any) any {
		pod, _ := value.(map[string]any)
		if len(list(pod, "containers")) == 0 {
			return value
		}
		for _, key := range []string{"containers", "initContainers"} {
			for i, item := range list(pod, key) {
				if name := text(item, "name"); name != "" {
					spec, _ := item.(map[string]any)
					primary := key == "containers" && name == c.from.Spec.TrialTemplate.PrimaryContainerName
					found = append(found, container{field: fmt.Sprintf("%s.%s[%d]", field, key, i), spec: spec, pod: pod, primary: primary})
				}
			}
		}
		return value
	})
	return found
}
