package main

import (
	"encoding/hex"
	"fmt"
	"regexp"
	"strings"

	"sigs.k8s.io/yaml"
)

// An action stands in an object where Helm is to compute a value. It passes through the YAML encoder as one plain
// word, which a template action then replaces.
type action struct {
	pipeline string
	// optional leaves the whole field out while the value is empty.
	optional bool
}

func (a action) MarshalJSON() ([]byte, error) {
	return fmt.Appendf(nil, `"HELM_ACTION_%t_%x"`, a.optional, a.pipeline), nil
}

var actionLine = regexp.MustCompile(`(?m)^(.*)HELM_ACTION_(true|false)_([0-9a-f]+)$`)

// template returns an object as a Helm template. Values go in as JSON, so that no text can change its meaning.
func template(o object) (string, error) {
	data, err := yaml.Marshal(o.Object)
	if err != nil {
		return "", err
	}
	text := strings.ReplaceAll(string(data), "{{", `{{"{{"}}`)
	return actionLine.ReplaceAllStringFunc(text, func(line string) string {
		parts := actionLine.FindStringSubmatch(line)
		pipeline, _ := hex.DecodeString(parts[3]) // MarshalJSON wrote it.
		if parts[2] == "true" {
			return fmt.Sprintf("{{- with %s }}\n%s{{ toJson . }}\n{{- end }}", pipeline, parts[1])
		}
		return fmt.Sprintf("%s{{ %s | toJson }}", parts[1], pipeline)
	}), nil
}

// replaceAll puts an action in the place of each string under node that equals old.
func replaceAll(node any, old string, with action) any {
	switch node := node.(type) {
	case mapping:
		for key, value := range node {
			node[key] = replaceAll(value, old, with)
		}
	case []any:
		for i, value := range node {
			node[i] = replaceAll(value, old, with)
		}
	case string:
		if node == old {
			return with
		}
	}
	return node
}
