package metriclog

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"
)

// maxTextLength bounds the value of a text, and whatever a pattern captures. It is more than a record keeps.
const maxTextLength = 4096

// Grammar adapts Scan to a job. The zero value is the built-in grammar.
type Grammar struct {
	// Patterns, if there are any, replace the built-in grammar. Group 1 is a name and group 2 its value.
	Patterns []*regexp.Regexp
	// Texts are the names whose values need not be numbers.
	Texts []string
	// Names are taken as they stand wherever they are printed, whatever characters they hold.
	Names []string
	// Step is a name after which "3/9" is 3.
	Step string
}

// NewGrammar compiles patterns.
func NewGrammar(patterns, texts []string) (Grammar, error) {
	grammar := Grammar{Texts: texts}
	for _, pattern := range patterns {
		compiled, err := regexp.Compile(pattern)
		if err != nil {
			return grammar, err
		}
		if compiled.NumSubexp() < 2 {
			return grammar, fmt.Errorf("pattern %q needs a group for the name and one for the value", pattern)
		}
		grammar.Patterns = append(grammar.Patterns, compiled)
	}
	return grammar, nil
}

// match appends what the patterns find in a line.
func (g Grammar) match(line []byte, reports []Report) []Report {
	for _, pattern := range g.Patterns {
		for _, groups := range pattern.FindAllSubmatch(line, keptReports) {
			name, value := bytes.TrimSpace(groups[1]), bytes.TrimSpace(groups[2])
			if len(name) > 0 && len(name) <= maxNameLength && len(value) > 0 {
				reports = append(reports, Report{Name: validText(name), Value: validText(value)})
			}
		}
	}
	return reports
}

func readText(name string, after []byte) (report Report, length int) {
	start := span(after, isSpace)
	if start == len(after) {
		return report, 0
	}
	text := after[start:]
	if end := closingQuote(text); end > 0 {
		return Report{Name: name, Value: validText([]byte(unescape(string(text[1:end]))))}, start + end + 1
	}
	word := bytes.TrimRight(text[:wordEnd(text)], ",")
	if isNull(word) {
		return report, 0
	}
	return Report{Name: name, Value: validText(word)}, start + len(word)
}

// closingQuote returns where a text that starts with a quote ends, or 0.
func closingQuote(text []byte) int {
	for i := 1; isQuote(text[0]) && i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case text[0]:
			return i
		}
	}
	return 0
}

// wordEnd finds the first space outside brackets, or a bracket that closes something earlier.
// So a printed list or Python object is one word.
func wordEnd(text []byte) int {
	depth := 0
	return span(text, func(c byte) bool {
		switch c {
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			depth--
		}
		return depth > 0 || depth == 0 && c != ' '
	})
}

func validText(text []byte) string {
	return strings.ToValidUTF8(string(text[:min(len(text), maxTextLength)]), "\uFFFD")
}
