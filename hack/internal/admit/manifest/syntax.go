package manifest

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v3"
)

var (
	yamlError     = regexp.MustCompile(`(?s)^(?:yaml: )?(?:line (\d+): )?(.*)$`)
	unknownAnchor = regexp.MustCompile(`^(?:unknown )?anchor '(.*)' (?:referenced|value contains itself)`)
	notFinite     = regexp.MustCompile(`^(?i)[-+]?\.(inf|nan)$`)

	// The library counts lines from 0 in these errors, and from 1 in the rest.
	countedFromZero = regexp.MustCompile(`^did not find expected (key|node content|'-'|','|<document start>)|^found undefined tag handle`)
	// These are noticed some lines after the mistake, which is where the construct began.
	noticedLate = regexp.MustCompile(`^found unexpected end of stream|^could not find expected ':'|^did not find expected ','`)
)

// slips are what pasting from a page or another editor leaves behind. Tabs are common inside a block of
// text, and so count only on the line of the error.
var slips = []struct {
	pattern *regexp.Regexp
	fix     string
}{
	{regexp.MustCompile("(?m)^```"), "remove the Markdown fence"},
	{regexp.MustCompile(`(?m)^/[/*]`), "neither YAML nor JSON has such comments"},
	{regexp.MustCompile(`(?m)^ *(?:- )?(?:[\w./-]+:|-)?\x{A0}`), "replace the no-break space with a plain one"},
	{regexp.MustCompile(`(?m)^ *\t.*\n\z`), "indent with spaces, not tabs"},
}

// explain gives the error of kubectl's YAML library its true line, and a cause that says what to change.
func (p piece) explain(err error, d *Document) *Error {
	line, cause := p.parseError(err)
	if noticedLate.MatchString(cause) {
		// The newer library reports where the construct began.
		if err := yaml.Unmarshal(p.text, new(yaml.Node)); err != nil {
			if begin, same := p.parseError(err); same == cause && begin > 0 {
				line = begin
			}
		}
	}
	lineOf := func(offset int) int {
		if offset < 0 {
			return 0
		}
		return p.at(offset).Line
	}
	switch anchor := unknownAnchor.FindStringSubmatch(cause); {
	case anchor != nil:
		line = lineOf(bytes.Index(p.text, []byte("*"+anchor[1])))
		cause += "; an anchor must be complete before its alias, in the same document"
	case strings.Contains(cause, "excessive aliasing"):
		return &Error{d.Position, fmt.Errorf("the share of values that come from aliases is %w of kubectl", ErrLimit)}
	case strings.HasPrefix(cause, "control characters"):
		line = lineOf(bytes.IndexFunc(p.text, func(r rune) bool { return unicode.IsControl(r) && !unicode.IsSpace(r) || r == '\v' || r == '\f' }))
	case strings.HasPrefix(cause, "json: unsupported value"):
		for node := range nodes(d.tree()) {
			if node.Style == 0 && notFinite.MatchString(node.Value) {
				line, cause = node.Line, node.Value+" is a number that JSON cannot hold; quote it if it is text"
				break
			}
		}
	case strings.Contains(cause, "map key"):
		line, cause = unusableKey(d.tree()), "a key must be text; quote a value that starts with {{, or render the template first"
	case bytes.HasPrefix(p.text[contentOffset(p.text):], []byte("%")):
		line, cause = d.Line, "kubectl cannot read a % directive; remove the line"
	case strings.HasPrefix(cause, "found unexpected end of stream"):
		cause = "a quote is never closed"
	}
	// An error at the end of the text belongs to its last line.
	line = min(max(line, d.Line), p.at(len(p.text)-1).Line)
	// What the parser stumbles on is at or before the line where it gives up.
	upToLine := bytes.Join(slices.Collect(bytes.Lines(p.text))[:line-p.Line+1], nil)
	for _, slip := range slips {
		if span := slip.pattern.FindIndex(upToLine); span != nil {
			line, cause = p.at(span[0]).Line, cause+"; "+slip.fix
			break
		}
	}
	return &Error{Position{p.File, line}, fmt.Errorf("invalid YAML: %s", cause)}
}

// parseError returns line 0 if the error has none.
func (p piece) parseError(err error) (line int, cause string) {
	match := yamlError.FindStringSubmatch(err.Error())
	line, err = strconv.Atoi(match[1])
	if err != nil {
		return 0, match[2]
	}
	if countedFromZero.MatchString(match[2]) {
		line++
	}
	return p.Line + line - 1, match[2]
}

func unusableKey(root *yaml.Node) (line int) {
	for node := range nodes(root) {
		for key := range pairs(node) {
			if resolve(key).Kind != yaml.ScalarNode || key.Tag == "!!null" {
				return key.Line
			}
		}
	}
	return 0
}
