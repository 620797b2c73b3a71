package metriclog

import (
	"bytes"
	"regexp"
)

// maxDepth bounds the blocks that are kept open.
const maxDepth = 8

// A heading names its block if it is a key, or a few words. Any other may differ from one epoch to the next, or be a warning.
var (
	nameLike = regexp.MustCompile(`^(?:[\pL_][\w/]*|\pL+(?:[ -]\pL+){1,2})$`)
	numbered = regexp.MustCompile(`(?i)(?:epoch|step|iter|iteration|round|episode|trial|checkpoint)_?\d`)
)

// blocks follows the nesting of a log: by indentation under a heading, as in YAML, and by the braces of a dict.
type blocks struct {
	open []block
	// indent is that of the current line.
	indent int
}

type block struct {
	// path holds the names of the block and of those around it, each followed by a slash.
	path   string
	indent int
	braced bool
}

func (b *blocks) path() string {
	if len(b.open) == 0 {
		return ""
	}
	return b.open[len(b.open)-1].path
}

func (b *blocks) push(name string, braced bool) {
	path := b.path()
	if name != "" && len(path)+len(name) < maxNameLength {
		path += name + "/"
	}
	if len(b.open) < maxDepth {
		b.open = append(b.open, block{path, b.indent, braced})
	}
}

// startLine closes the blocks under which a line is not indented.
func (b *blocks) startLine(line []byte) {
	if b.indent = span(line, isSpace); b.indent == len(line) {
		return
	}
	for len(b.open) > 0 && b.open[len(b.open)-1].indent >= b.indent {
		b.open = b.open[:len(b.open)-1]
	}
}

// openBrace takes the text before a brace. Only a key in quotes names the block.
func (b *blocks) openBrace(before []byte) {
	var name string
	if key, isValue := bytes.CutSuffix(bytes.TrimRight(before, " "), []byte(":")); isValue && len(key) > 0 && isQuote(key[len(key)-1]) {
		name, _ = quotedName(key)
	}
	b.push(name, true)
}

func (b *blocks) closeBrace() {
	if len(b.open) > 0 && b.open[len(b.open)-1].braced {
		b.open = b.open[:len(b.open)-1]
	}
}

// endLine opens a block if the line is a heading.
func (b *blocks) endLine(line []byte) {
	heading, isHeading := bytes.CutSuffix(bytes.TrimSpace(line), []byte(":"))
	switch {
	case !isHeading || len(heading) > maxNameLength:
	case nameLike.Match(heading) && !numbered.Match(heading):
		b.push(string(heading), false)
	default:
		b.push(dataSplit(heading), false)
	}
}

// isListed reports whether a line can stand within a list of names and values.
func isListed(line []byte) bool {
	return bytes.ContainsAny(line, ":=|│") || len(line) > 0 && line[0] == ' ' && span(line, isSpace) < len(line)
}
