package priors

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/optjob/optjob/controller/observed"
	"github.com/optjob/optjob/hack/internal/metricfile"
)

// choiceOf sees through what tuners and spreadsheets do to a choice: the mark before a formula, trimmed space,
// 32.0 for 32, TRUE for true, nothing for None, and Python's spelling for JSON's. It returns "" if none fits.
func choiceOf(choices []string, cell metricfile.Cell) string {
	number, text := observed.ParseValue(cell.Value), strings.TrimPrefix(cell.Text, "'")
	for _, fits := range []func(choice string) bool{
		func(choice string) bool { return choice == cell.Text },
		func(choice string) bool { return strings.TrimSpace(choice) == strings.TrimSpace(text) },
		func(choice string) bool {
			value := observed.ParseValue(choice)
			return number.Finite && value.Finite && value.Number == number.Number
		},
		func(choice string) bool { return canonical(choice) == canonical(text) },
	} {
		if found := slices.DeleteFunc(slices.Clone(choices), func(choice string) bool { return !fits(choice) }); len(found) == 1 {
			return found[0]
		}
	}
	return ""
}

// canonical gives one spelling to each value that Python and JSON spell in two ways.
func canonical(text string) string {
	if value, ok := literal(text); ok {
		return spell(value)
	}
	return text
}

var (
	startsLiteral = regexp.MustCompile(`^([[{("]|(true|True|TRUE|false|False|FALSE|null|None)?$)`)
	tuple         = regexp.MustCompile(`^\((.*)\)$`)
)

// literal reads a value of JSON or Python, both of which YAML comes close to.
func literal(text string) (value any, ok bool) {
	var node yaml.Node
	if !startsLiteral.MatchString(text) || yaml.Unmarshal([]byte(tuple.ReplaceAllString(text, "[$1]")), &node) != nil {
		return nil, false
	}
	markNone(&node)
	ok = node.IsZero() || node.Decode(&value) == nil
	return value, ok
}

func markNone(node *yaml.Node) {
	if node.Value == "None" && node.Style == 0 {
		node.Tag, node.Value = "!!null", "null"
	}
	for _, child := range node.Content {
		markNone(child)
	}
}

// spell returns a text as it is, and all else as JSON, which has no spelling for NaN.
func spell(value any) string {
	if text, isText := value.(string); isText {
		return text
	}
	encoded, _ := json.Marshal(value)
	return string(encoded)
}
