package workload

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
)

// StepLayout is one of the places where a pipeline describes containers. api/kinds.yaml explains the fields.
type StepLayout struct {
	Key, Name, Prefix string
}

// Step is a container of a pipeline, whose operator makes the pods around such containers. Its maps are part of the pipeline's spec.
type Step struct {
	Container map[string]any
	// Task is the mapping that describes the container's pod, with its metadata and volumes.
	Task map[string]any
	// Name is the container's name in that pod, and Field its path from the pipeline's spec.
	Name, Field string
	// names are those of the mappings on the way.
	names []string
}

// IsPipeline reports whether the kind has steps in place of pod templates.
func (c Convention) IsPipeline() bool { return c.Steps != nil }

// StepsIn finds the containers of a pipeline, in the order of the kind's layouts.
func (c Convention) StepsIn(spec map[string]any) (steps []Step) {
	for _, layout := range c.Steps {
		steps = append(steps, layout.search(spec, "", nil)...)
	}
	return steps
}

// search looks through a value, which stands at field and below mappings of these names, and takes each mapping for a task.
func (l StepLayout) search(value any, field string, names []string) (found []Step) {
	switch value := value.(type) {
	case []any:
		for i, item := range value {
			found = append(found, l.search(item, fmt.Sprintf("%s[%d]", field, i), names)...)
		}
	case map[string]any:
		names = append(slices.Clip(names), stringAt(value, "name"))
		found = l.stepsOf(value, field, names)
		for _, key := range slices.Sorted(maps.Keys(value)) {
			found = append(found, l.search(value[key], field+"."+key, names)...)
		}
	}
	return found
}

// stepsOf returns the container, or the list of containers, that a task has under the layout's key.
func (l StepLayout) stepsOf(task map[string]any, field string, names []string) (steps []Step) {
	add := func(item any, key, unnamed string) {
		// A step that refers to a definition elsewhere may not have variables of its own.
		if container, ok := item.(map[string]any); ok && container["ref"] == nil {
			name := l.Prefix + cmp.Or(l.Name, stringAt(container, "name"), unnamed)
			steps = append(steps, Step{Container: container, Task: task, Name: name, Field: field + "." + key, names: names})
		}
	}
	value, _, _ := unstructured.NestedFieldNoCopy(task, strings.Split(l.Key, ".")...)
	add(value, l.Key, "")
	items, _ := value.([]any)
	for i, item := range items {
		add(item, fmt.Sprintf("%s[%d]", l.Key, i), fmt.Sprint("unnamed-", i))
	}
	return steps
}

// HasLabel reports whether the step's pod gets one of the labels: from its task's metadata, or from Tekton, as the task's name.
func (s Step) HasLabel(wanted labels.Set) bool {
	for key, value := range wanted {
		if stringAt(s.Task, "metadata", "labels", key) == value || key == "tekton.dev/pipelineTask" && slices.Contains(s.names, value) {
			return true
		}
	}
	return false
}
