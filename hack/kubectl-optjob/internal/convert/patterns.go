package convert

import (
	"fmt"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
)

const formatField = collectorField + ".source.filter.metricsFormat"

// defaultPatterns read name=value, also for an objective whose name Katib's expression would cut short.
func (c *conversion) defaultPatterns() []string {
	patterns, objective := []string{textPattern}, c.from.Spec.Objective.ObjectiveMetricName
	if objective != "" && !capturesName(patterns, objective) && c.from.Spec.Algorithm.AlgorithmName != "darts" {
		c.warn("spec.objective.objectiveMetricName", "Katib's default format cannot read this name; a pattern for %s=VALUE is added", objective)
		patterns = append(patterns, patternFor(objective))
	}
	return patterns
}

func patternFor(name string) string { return "(" + regexp.QuoteMeta(name) + ")" + valuePattern }

// checkFormats refuses a metricsFormat under which no trial could report its objective, whatever it printed.
func (c *conversion) checkFormats(patterns []string) {
	objective, sound := c.from.Spec.Objective.ObjectiveMetricName, true
	var numeric []string
	for i, pattern := range patterns {
		if fault := formatFault(pattern, objective); fault != "" {
			c.refuse(fmt.Sprintf("%s[%d]", formatField, i), "%s", fault)
			sound = false
		} else if value := group(pattern, 2); c.from.Spec.Algorithm.AlgorithmName == "darts" || mayBeNumber(value) {
			numeric = append(numeric, pattern)
		}
	}
	switch {
	case !sound || objective == "":
	case !capturesName(patterns, objective):
		c.refuse(formatField, "group 1 is a metric's name, and can never be %s, so no trial would have a result; write it like '%s'",
			objective, patternFor(objective))
	case !capturesName(numeric, objective):
		c.refuse(formatField, "group 2 is the value of %s, and can never be a number, so no trial would have a result; write it like '%s'",
			objective, patternFor(objective))
	}
}

// warnOfUnreadMetrics names the additional metrics that the patterns cannot capture.
func (c *conversion) warnOfUnreadMetrics(patterns []string) {
	from := c.from.Spec.Objective
	for i, name := range from.AdditionalMetricNames {
		if name != from.ObjectiveMetricName && !capturesName(patterns, name) {
			c.warn(fmt.Sprintf("spec.objective.additionalMetricNames[%d]", i),
				"%s is never recorded, as no format can read this name; add one like '%s' to metrics.patterns", name, patternFor(name))
		}
	}
}

func formatFault(pattern, objective string) string {
	tree, err := syntax.Parse(pattern, syntax.Perl)
	switch {
	case escapedTwice(pattern, tree, objective):
		return fmt.Sprintf(`this is escaped twice, so \\ stands for a backslash in the log; only double quotes need that, so write '%s'`,
			strings.NewReplacer(`\\`, `\`, "'", "''").Replace(pattern))
	case err != nil:
		return fmt.Sprintf("%v; write it in RE2's syntax, like '%s'", err, patternFor(objective))
	case strings.Contains(pattern, "\b"):
		return `in double quotes \b is a backspace; write \\b`
	case tree.MaxCap() < 2:
		return fmt.Sprintf("needs one group for the name and one for the value, like '%s'", patternFor(objective))
	}
	return ""
}

var (
	doubledClass   = regexp.MustCompile(`^(?:[^\\]|\\.)*?\\\\[dswDSW.]`)
	doubledBracket = regexp.MustCompile(`^(?:[^\\]|\\\\)*\\\\[(\[{|](?:[^\\]|\\\\)*$`)
)

// escapedTwice lets a doubled backslash pass where it does no harm, as in [0-9\\.]. The tree is nil if the pattern has none.
func escapedTwice(pattern string, tree *syntax.Regexp, objective string) bool {
	if !doubledClass.MatchString(pattern) && !doubledBracket.MatchString(pattern) {
		return false
	}
	if tree == nil || tree.MaxCap() < 2 || !mayBeNumber(group(pattern, 2)) {
		return true
	}
	backslash := func(node *syntax.Regexp) bool { return node.Op == syntax.OpLiteral && slices.Contains(node.Rune, '\\') }
	return first(tree, backslash) != nil ||
		!capturesName([]string{pattern}, objective) && capturesName([]string{strings.ReplaceAll(pattern, `\\`, `\`)}, objective)
}

// capturesName reports whether group 1 of some pattern can be the name. Spaces around a group's text do not count.
func capturesName(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		whole, err := regexp.Compile("^" + group(pattern, 1).String() + "$")
		return err == nil && slices.ContainsFunc([]string{name, " " + name, name + " ", " " + name + " "}, whole.MatchString)
	})
}

// group returns a numbered group of a pattern, or an expression that matches nothing.
func group(pattern string, number int) *syntax.Regexp {
	if tree, err := syntax.Parse(pattern, syntax.Perl); err == nil {
		if found := first(tree, func(node *syntax.Regexp) bool { return node.Op == syntax.OpCapture && node.Cap == number }); found != nil {
			return found
		}
	}
	return &syntax.Regexp{Op: syntax.OpNoMatch}
}

func first(node *syntax.Regexp, wanted func(*syntax.Regexp) bool) *syntax.Regexp {
	if wanted(node) {
		return node
	}
	for _, sub := range node.Sub {
		if found := first(sub, wanted); found != nil {
			return found
		}
	}
	return nil
}

const digits = "0123456789"

// mayBeNumber is false only if an expression matches no digit, or demands a character that no number has.
func mayBeNumber(value *syntax.Regexp) bool {
	return spelledWith(value, digits+"+-.,eE% \t") && first(value, func(node *syntax.Regexp) bool { return takesAny(node, digits) }) != nil
}

// spelledWith reports whether an expression matches some text that has only these characters.
func spelledWith(node *syntax.Regexp, characters string) bool {
	can := func(sub *syntax.Regexp) bool { return spelledWith(sub, characters) }
	switch node.Op {
	case syntax.OpLiteral:
		return strings.Trim(string(node.Rune), characters) == ""
	case syntax.OpCharClass:
		return takesAny(node, characters)
	case syntax.OpAlternate:
		return slices.ContainsFunc(node.Sub, can)
	default:
		optional := node.Op == syntax.OpStar || node.Op == syntax.OpQuest || node.Op == syntax.OpRepeat && node.Min == 0
		return optional || !slices.ContainsFunc(node.Sub, func(sub *syntax.Regexp) bool { return !can(sub) })
	}
}

// takesAny reports whether a leaf of an expression matches one of the characters.
func takesAny(node *syntax.Regexp, characters string) bool {
	switch node.Op {
	case syntax.OpLiteral:
		return strings.ContainsAny(string(node.Rune), characters)
	case syntax.OpCharClass:
		for bounds := range slices.Chunk(node.Rune, 2) {
			if strings.ContainsFunc(characters, func(r rune) bool { return bounds[0] <= r && r <= bounds[1] }) {
				return true
			}
		}
		return false
	default:
		return node.Op == syntax.OpAnyChar || node.Op == syntax.OpAnyCharNotNL
	}
}
