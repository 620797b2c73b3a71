package manifest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"iter"

	"go.yaml.in/yaml/v3"
	kyaml "sigs.k8s.io/yaml"
)

// tree returns the text as nodes with the file's line numbers, or an empty node if it does not parse.
// Nodes serve for lines and spellings only: their library reads values by YAML 1.2, and kubectl by 1.1.
func (p piece) tree() *yaml.Node {
	if p.isJSON {
		return p.jsonTree()
	}
	var document yaml.Node
	if err := yaml.Unmarshal(p.text, &document); err != nil || len(document.Content) == 0 {
		return &yaml.Node{}
	}
	for node := range nodes(&document) {
		node.Line += p.Line - 1
	}
	return document.Content[0]
}

// jsonTree exists because the YAML library refuses some JSON, such as a surrogate pair.
func (p piece) jsonTree() *yaml.Node {
	decoder := json.NewDecoder(bytes.NewReader(p.text))
	decoder.UseNumber()
	open := []*yaml.Node{{}}
	for line, offset := p.Line, int64(0); ; offset = decoder.InputOffset() {
		token, err := decoder.Token()
		// The text is known to be one valid value, so this is its end.
		if err != nil {
			return open[0].Content[0]
		}
		line += bytes.Count(p.text[offset:decoder.InputOffset()], newline)
		parent, node := open[len(open)-1], &yaml.Node{Kind: yaml.ScalarNode, Line: line}
		switch token {
		case json.Delim('}'), json.Delim(']'):
			open = open[:len(open)-1]
			continue
		case json.Delim('{'):
			node.Kind, open = yaml.MappingNode, append(open, node)
		case json.Delim('['):
			node.Kind, open = yaml.SequenceNode, append(open, node)
		case nil:
			node.Value = "null"
		default:
			node.Value = fmt.Sprint(token)
			if _, ok := token.(string); ok {
				node.Style = yaml.DoubleQuotedStyle
			}
		}
		parent.Content = append(parent.Content, node)
	}
}

// nodes yields a tree in the order of its text, without following aliases.
func nodes(root *yaml.Node) iter.Seq[*yaml.Node] {
	return func(yield func(*yaml.Node) bool) {
		var walk func(*yaml.Node) bool
		walk = func(node *yaml.Node) bool {
			if !yield(node) {
				return false
			}
			for _, child := range node.Content {
				if !walk(child) {
					return false
				}
			}
			return true
		}
		walk(root)
	}
}

// pairs yields the keys and values of a mapping as they are written, and nothing for another node.
func pairs(node *yaml.Node) iter.Seq2[*yaml.Node, *yaml.Node] {
	return func(yield func(key, value *yaml.Node) bool) {
		for i := 0; node.Kind == yaml.MappingNode && i+1 < len(node.Content); i += 2 {
			if !yield(node.Content[i], node.Content[i+1]) {
				return
			}
		}
	}
}

func resolve(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

func isMerge(key *yaml.Node) bool { return key.Tag == "!!merge" }

// keyName returns a key as kubectl sends it: an unquoted y is "true", and 010 is "8".
func keyName(key *yaml.Node) string {
	key = resolve(key)
	// No word of YAML 1.1 that YAML 1.2 takes for a string is longer than "off".
	if key.Style != 0 || key.Tag == "!!str" && len(key.Value) > len("off") {
		return key.Value
	}
	if data, err := kyaml.YAMLToJSON([]byte(key.Value)); err == nil && !bytes.ContainsAny(data, `"{[`) {
		return string(data)
	}
	return key.Value
}
