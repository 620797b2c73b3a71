package check

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/optjob/optjob/api/v1alpha1"
)

var (
	variable      = regexp.MustCompile(v1alpha1.EnvParameterPrefix + `(\w+)`)
	aboutOneOfAll = regexp.MustCompile(`(?:^|: )parameter (\w+):`)
	// holdsName matches the paths of the fields whose whole value is a parameter's name.
	holdsName = regexp.MustCompile(`\.(when\.parameter|hyperband\.resourceParameter|startingPoints\[\d+\]\.parameters\[\d+\]\.name)$`)
)

// reference is a place in a job that names a parameter.
type reference struct {
	// path ends at the string that holds the name, and spelling is the name as that string has it.
	path, name, spelling string
}

// parameterAtFault narrows a finding down to the parameter or the reference that its message names, which a rule
// cannot do: its path is fixed. The hint is for a reference to no parameter.
func parameterAtFault(job *unstructured.Unstructured, field, message string) (path, hint string) {
	if job.GroupVersionKind() != jobKind {
		return field, ""
	}
	spec := at[map[string]any](job.Object, "spec")
	var names []string
	for _, parameter := range at[[]any](spec, "parameters") {
		names = append(names, at[string](parameter, "name"))
	}
	// A rule that spans several lists stands on spec, or on one of them.
	path = field
	if about := aboutOneOfAll.FindStringSubmatch(message); about != nil && slices.Contains(names, about[1]) && !strings.Contains(field, "[") {
		path = fmt.Sprintf("spec.parameters[%d]", slices.Index(names, about[1]))
	}
	for _, ref := range references(spec, path) {
		if slices.Contains(names, ref.name) || !mentions(message, ref.spelling) {
			continue
		}
		if meant := nearest(ref.name, names); meant != "" {
			hint = fmt.Sprintf("did you mean %s?", strings.TrimSuffix(ref.spelling, ref.name)+meant)
		}
		return ref.path, hint
	}
	return path, ""
}

func mentions(message, word string) bool {
	pattern, err := regexp.Compile(`(?:^|\W)` + regexp.QuoteMeta(word) + `(?:\W|$)`)
	return word != "" && err == nil && pattern.MatchString(message)
}

// references returns those at or below a path, which may name a list item by index or by name.
func references(spec map[string]any, below string) (found []reference) {
	var walk func(value any, path, rest string)
	walk = func(value any, path, rest string) {
		enter := func(child any, step string, aliases ...string) {
			for _, spelled := range append(aliases, step) {
				if after, ok := strings.CutPrefix(rest, spelled); rest == "" || ok && (after == "" || after[0] == '.' || after[0] == '[') {
					walk(child, path+step, after)
					return
				}
			}
		}
		switch value := value.(type) {
		case map[string]any:
			for _, key := range slices.Sorted(maps.Keys(value)) {
				enter(value[key], "."+key)
			}
		case []any:
			for i, item := range value {
				enter(item, fmt.Sprintf("[%d]", i), "["+at[string](item, "name")+"]")
			}
		case string:
			if holdsName.MatchString(path) {
				found = append(found, reference{path, value, value})
			}
			for _, match := range variable.FindAllStringSubmatch(value, -1) {
				found = append(found, reference{path, match[1], match[0]})
			}
		}
	}
	if rest, ok := strings.CutPrefix(below, "spec"); ok || below == "" {
		walk(spec, "spec", rest)
	}
	return found
}
