package manifest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"sync"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"
	kjson "sigs.k8s.io/json"
	kyaml "sigs.k8s.io/yaml"
)

// decode returns neither a document nor an error for an empty piece.
func (p piece) decode(maxNodes int) (*Document, *Error) {
	if len(p.text) > MaxDocumentSize {
		return nil, &Error{p.Position, fmt.Errorf("the document is %w of %d MiB; split it", ErrLimit, MaxDocumentSize>>20)}
	}
	if countIndicators(p.text) > maxNodes {
		return nil, &Error{p.Position, fmt.Errorf("the document is %w of %d keys and items; split it", ErrLimit, maxNodes)}
	}
	d := &Document{Position: p.at(contentOffset(p.text)), InDirectory: p.inDirectory, Source: p.source}
	var undecodable *Error
	if !utf8.Valid(p.text) {
		// The decoder replaces what it cannot read, and so never fails.
		p.text, _ = unicode.UTF8.NewDecoder().Bytes(p.text)
		cause := errors.New("the text is not UTF-8, and kubectl replaces the characters that it cannot read; save the file as UTF-8")
		undecodable = &Error{p.at(bytes.IndexRune(p.text, utf8.RuneError)), cause}
	}
	d.tree = sync.OnceValue(p.tree)

	toJSON := p.fromYAML
	if p.isJSON {
		toJSON = p.fromJSON
	}
	data, err := toJSON(d)
	if err != nil {
		return nil, err
	}
	if err := kjson.UnmarshalCaseSensitivePreserveInts(data, &d.Value); err != nil {
		return nil, &Error{d.Position, err}
	}
	if d.Value == nil {
		return nil, nil
	}
	// A comment in another encoding does no harm.
	if undecodable != nil && bytes.ContainsRune(data, utf8.RuneError) {
		d.Warnings = append(d.Warnings, undecodable)
	}
	return d, nil
}

// countIndicators bounds the keys and items without parsing, which takes hundreds of bytes for each: every one stands beside such a mark.
func countIndicators(text []byte) (count int) {
	for _, indicator := range []string{":", ",", "[", "{", "- ", "-\n", "-\t", "?"} {
		count += bytes.Count(text, []byte(indicator))
	}
	return count
}

// fromJSON encodes the value again as kubectl does, which turns 4.0 into the integer 4.
func (p piece) fromJSON(d *Document) ([]byte, *Error) {
	var value any
	repeated, err := kjson.UnmarshalStrict(p.text, &value, kjson.DisallowDuplicateFields)
	var data []byte
	if err == nil {
		data, err = json.Marshal(value)
	}
	if err != nil {
		return nil, &Error{d.Position, fmt.Errorf("invalid JSON: %w", err)}
	}
	if len(repeated) > 0 {
		d.Warnings = repeatedKeys(p.File, d.tree())
	}
	return data, nil
}

var afterDocumentEnd = regexp.MustCompile(`\n\.\.\.(?:[ \t].*)?\n(?:[ \t]*(?:#.*)?\n)*[ \t]*[^\s#]`)

func (p piece) fromYAML(d *Document) ([]byte, *Error) {
	if bytes.IndexByte(p.text, '&') >= 0 && bytes.IndexByte(p.text, '*') >= 0 {
		if alias := excessiveAlias(d.tree()); alias != nil {
			cause := fmt.Errorf("with *%s, what aliases add to the document is %w of %d MiB", alias.Value, ErrLimit, MaxAliasSize>>20)
			return nil, &Error{Position{p.File, alias.Line}, cause}
		}
	}
	// kubectl is not strict. Trying that first spares most documents the search for repeated keys.
	data, err := kyaml.YAMLToJSONStrict(p.text)
	if err != nil {
		if data, err = kyaml.YAMLToJSON(p.text); err != nil {
			if p.jsonError != nil {
				return nil, p.jsonError
			}
			return nil, p.explain(err, d)
		}
		d.Warnings = repeatedKeys(p.File, d.tree())
	}
	if span := afterDocumentEnd.FindIndex(p.text); span != nil {
		d.Warnings = append(d.Warnings, &Error{p.at(span[1] - 1), errors.New("kubectl ignores what follows ...; start the next document with ---")})
	}
	return data, nil
}

// at returns the position of a byte of the text.
func (p piece) at(offset int) Position {
	return Position{p.File, p.Line + bytes.Count(p.text[:offset], newline)}
}

// contentOffset skips blank lines and comments.
func contentOffset(text []byte) (offset int) {
	for line := range bytes.Lines(text) {
		if content := bytes.TrimSpace(bytes.TrimPrefix(line, byteOrderMark)); len(content) > 0 && content[0] != '#' {
			return offset
		}
		offset += len(line)
	}
	return 0
}

// excessiveAlias returns the alias that crosses MaxAliasSize, if one does, without expanding any.
func excessiveAlias(root *yaml.Node) (culprit *yaml.Node) {
	// nodeSize stands for the quotes and punctuation of a value in JSON.
	const nodeSize = 4
	sizes, added := map[*yaml.Node]int{}, 0
	var measure func(*yaml.Node) int
	measure = func(node *yaml.Node) int {
		if culprit != nil {
			return 0
		}
		if node.Kind == yaml.AliasNode {
			if added += sizes[node.Alias]; added > MaxAliasSize {
				culprit = node
			}
			return sizes[node.Alias]
		}
		size := nodeSize + len(node.Value)
		for _, child := range node.Content {
			size += measure(child)
		}
		if node.Anchor != "" {
			sizes[node] = size
		}
		return size
	}
	measure(root)
	return culprit
}

func repeatedKeys(file string, root *yaml.Node) (warnings Errors) {
	for node := range nodes(root) {
		if node.Kind != yaml.MappingNode {
			continue
		}
		lines := map[string]int{}
		for key := range pairs(node) {
			name := keyName(key)
			if line, ok := lines[name]; ok && !isMerge(key) {
				cause := fmt.Errorf("%q is also set on line %d, and kubectl keeps only the last value; remove one", name, line)
				warnings = append(warnings, &Error{Position{file, key.Line}, cause})
			}
			lines[name] = key.Line
		}
	}
	return warnings
}
