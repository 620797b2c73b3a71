package display

import (
	"cmp"
	"encoding/json"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	kubeyaml "sigs.k8s.io/yaml"
)

// Manifests are the ways to print objects, by the value of -o.
var Manifests = map[string]func(io.Writer, []*unstructured.Unstructured) error{"yaml": writeYAML, "json": writeJSON}

// keyOrder is how people write these keys. Any other comes in place of "*", by the alphabet.
var keyOrder = strings.Fields(`apiVersion kind resource name argument generateName namespace labels annotations metadata
	objectives searchAlgorithm pruneAlgorithm numTrials parallelTrials maxFailedTrials retainTrials parameters constraints metrics
	metric direction mean stdDev min max step success failure reporter runtimeRef image command args env * otherwise template spec`)

// needless are the keys that mean nothing when they are empty, unlike emptyDir or grid.
var needless = strings.Fields("metadata labels annotations resources metrics trainer env args volumes volumeMounts")

// IsEmpty reports whether a JSON value is null, or a list or mapping with nothing in it.
func IsEmpty(value any) bool {
	switch value := value.(type) {
	case map[string]any:
		return len(value) == 0
	case []any:
		return len(value) == 0
	}
	return value == nil
}

// Tidy removes from a JSON value the fields that say nothing.
func Tidy(value any) {
	switch value := value.(type) {
	case map[string]any:
		for key, member := range value {
			if Tidy(member); member == nil || IsEmpty(member) && slices.Contains(needless, key) {
				delete(value, key)
			}
		}
	case []any:
		for _, item := range value {
			Tidy(item)
		}
	}
}

// writeJSON prints several objects as a List, to be one JSON value.
func writeJSON(w io.Writer, objects []*unstructured.Unstructured) error {
	var items []any
	for _, object := range objects {
		items = append(items, object.Object)
	}
	switch len(items) {
	case 0:
		return nil
	case 1:
		return JSON(w, items[0])
	}
	return JSON(w, map[string]any{"apiVersion": "v1", "kind": "List", "items": items})
}

func writeYAML(w io.Writer, objects []*unstructured.Unstructured) error {
	if len(objects) == 0 {
		return nil
	}
	encoder := yaml.NewEncoder(w)
	encoder.SetIndent(2)
	for _, object := range objects {
		if err := encoder.Encode(node("", object.Object)); err != nil {
			return err
		}
	}
	return encoder.Close()
}

func node(key string, value any) *yaml.Node {
	n := &yaml.Node{}
	switch value := value.(type) {
	case map[string]any:
		n.Kind = yaml.MappingNode
		for _, key := range slices.SortedFunc(maps.Keys(value), byKeyOrder) {
			n.Content = append(n.Content, scalar(key), node(key, value[key]))
		}
		if slices.Contains([]string{"uniform", "logUniform", "normal", "logNormal", "categorical", "discrete", "when"}, key) {
			n.Style = yaml.FlowStyle
		}
	case []any:
		n.Kind = yaml.SequenceNode
		for _, item := range value {
			n.Content = append(n.Content, node("", item))
		}
		if key == "priorTrials" {
			for _, trial := range n.Content {
				for _, part := range trial.Content {
					part.Style |= yaml.FlowStyle
				}
			}
		}
	case string:
		return scalar(value)
	default:
		// What is left is a number, a boolean or nil, which YAML spells as JSON does.
		data, _ := json.Marshal(value)
		n.Kind, n.Value = yaml.ScalarNode, string(data)
	}
	return n
}

func byKeyOrder(a, b string) int {
	rank := func(key string) int {
		if i := slices.Index(keyOrder, key); i >= 0 {
			return i
		}
		return slices.Index(keyOrder, "*")
	}
	return cmp.Or(rank(a)-rank(b), cmp.Compare(a, b))
}

// misread is what YAML 1.1, and so kubectl, may take for a boolean, a number, a time or an operator.
var misread = regexp.MustCompile(`^(?i:y|n|yes|no|on|off|=|<<|[-+]?\.?\d[\d_:.]*(e[-+]?\d+)?)$`)

func scalar(text string) *yaml.Node {
	n := &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: text}
	if strings.Contains(text, "\n") {
		n.Style = yaml.LiteralStyle
		// The encoder gets some blocks wrong, such as one that starts with a tab or an empty line.
		var read string
		if data, err := yaml.Marshal(n); err != nil || kubeyaml.Unmarshal(data, &read) != nil || read != text || strings.TrimLeft(text, " \t\n") != text {
			n.Style = yaml.DoubleQuotedStyle
		}
	} else if misread.MatchString(text) || strings.HasPrefix(text, "{'") {
		n.Style = yaml.DoubleQuotedStyle
	}
	return n
}
