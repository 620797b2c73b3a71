package main

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// constants holds pieces of CEL by a reference such as $number.
type constants map[string]string

var constantReference = regexp.MustCompile(`\$[a-z][A-Za-z]*`)

// constants returns the facts as CEL.
func (f facts) constants() constants {
	c := constants{}
	for name, expression := range f.Expressions {
		c["$"+name] = expression
	}
	for _, part := range f.RecordSize {
		c["$"+part.Name+"Size"] = fmt.Sprint(part.Bytes)
	}
	pods, kinds, conditions := map[string]string{}, map[string]string{}, map[string]string{}
	var pipelines []string
	for _, k := range f.kinds {
		if k.isPipeline() {
			pipelines = append(pipelines, "'"+k.prefix()+k.Kind+"'")
			continue
		}
		pods[k.prefix()+k.Kind], kinds[k.prefix()+k.resource()] = k.Pods, k.Kind
		if condition := k.Success[0].Condition; condition != "" {
			conditions[k.prefix()+k.Kind] = condition
		}
	}
	c["$knownKinds"], c["$kindOfResource"], c["$successConditions"] = celMap(pods), celMap(kinds), celMap(conditions)
	c["$pipelineKinds"] = "[" + strings.Join(pipelines, ", ") + "]"
	return c
}

func celMap(entries map[string]string) string {
	var lines []string
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		lines = append(lines, fmt.Sprintf("  '%s': '%s'", key, entries[key]))
	}
	return "{\n" + strings.Join(lines, ",\n") + "\n}"
}

// expand makes as many rounds as the longest chain of references could need.
func (c constants) expand(expression string) (string, error) {
	for range len(c) {
		expression = constantReference.ReplaceAllStringFunc(expression, func(reference string) string {
			if definition, ok := c[reference]; ok {
				return definition
			}
			return reference
		})
	}
	if left := constantReference.FindString(expression); left != "" {
		return expression, fmt.Errorf("%s is not defined in %s", left, sharedPath)
	}
	return expression, nil
}
