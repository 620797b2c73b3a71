package workload

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	api "github.com/optjob/optjob/api/v1alpha1"
)

// withArguments replaces each item that is $(OPTJOB_ARGUMENTS).
func withArguments(job *api.OptimizationJob, trial api.Trial, items []string) (replaced []string) {
	for _, item := range items {
		if item == api.ReferenceArguments {
			replaced = append(replaced, arguments(job, trial)...)
		} else {
			replaced = append(replaced, item)
		}
	}
	return replaced
}

// addArguments does the same in every command and args of an untyped spec.
func addArguments(job *api.OptimizationJob, trial api.Trial, value any) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			addArguments(job, trial, item)
		}
	case map[string]any:
		for key, member := range value {
			items, _ := member.([]any)
			if key != "command" && key != "args" || !slices.Contains(items, any(api.ReferenceArguments)) {
				addArguments(job, trial, member)
				continue
			}
			replaced := []any{}
			for _, item := range items {
				if item != api.ReferenceArguments {
					replaced = append(replaced, item)
					continue
				}
				for _, argument := range arguments(job, trial) {
					replaced = append(replaced, argument)
				}
			}
			value[key] = replaced
		}
	}
}

func arguments(job *api.OptimizationJob, trial api.Trial) (items []string) {
	for _, parameter := range job.Spec.Parameters {
		if value, set := trial.Parameter(parameter.Name); set {
			for _, item := range argumentsOf(parameter, value) {
				items = append(items, Literal(item))
			}
		}
	}
	return items
}

// argumentsOf joins a single value to its name, so that one which starts with a dash is not taken for an option.
func argumentsOf(parameter api.Parameter, value string) []string {
	name := cmp.Or(parameter.Argument, "--"+parameter.Name)
	if strings.HasSuffix(name, "=") {
		return []string{name + value}
	} else if !parameter.IsJSON() {
		return []string{name + "=" + value}
	}
	var list []json.RawMessage
	switch value = strings.TrimSpace(value); {
	case value == "true":
		return []string{name}
	case value == "false", value == "null":
		return nil
	case json.Unmarshal([]byte(value), &list) == nil:
		items := []string{name}
		for _, item := range list {
			items = append(items, unquoted(string(item)))
		}
		return items
	default:
		return []string{name + "=" + unquoted(value)}
	}
}

// unquoted returns the text of a JSON string, and any other value as it is written.
func unquoted(value string) string {
	if strings.HasPrefix(value, `"`) {
		// What does not decode stays as it is.
		_ = json.Unmarshal([]byte(value), &value)
	}
	return value
}
