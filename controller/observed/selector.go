package observed

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/optjob/optjob/controller/metriclog"
)

// A name that fits several series can be followed by qualifiers that choose one, as in "loss after val".
const (
	// byItself leaves out what has more words before the name, or stands in a named block.
	byItself = " by itself"
	// after is followed by a part of the data, and elsewhere is for the lines that speak of none.
	after, elsewhere = " after ", " elsewhere"
	// nth is followed by the position among the values that one line has under the name.
	nth = " #"
	// in is followed by a unit, to which values are converted.
	in                           = " in "
	inBars, inSentences, inLines = " in bars", " in sentences", " in lines"
	inBrackets, beforeBrackets   = " in brackets", " before brackets"
)

var lastQualifier = regexp.MustCompile(`(?: by itself| elsewhere| before brackets| (?:after|in) \pL+| #[1-9])$`)

// selector is a wanted name, taken apart.
type selector struct {
	base       string
	qualifiers []string
}

func parseSelector(name string) selector {
	s := selector{base: name}
	for {
		q := lastQualifier.FindString(s.base)
		if word, isIn := strings.CutPrefix(q, in); q == "" ||
			isIn && !metriclog.IsUnit(word) && !slices.Contains([]string{inBars, inSentences, inLines, inBrackets}, q) {
			return s
		}
		s.base, s.qualifiers = strings.TrimSuffix(s.base, q), append([]string{q}, s.qualifiers...)
	}
}

func (s selector) has(qualifier string) bool { return slices.Contains(s.qualifiers, qualifier) }

// spell returns the name with another base, and one more qualifier.
func (s selector) spell(base, qualifier string) string {
	return base + strings.Join(s.qualifiers, "") + qualifier
}

// unit returns the unit that the name asks for, if any.
func (s selector) unit() string {
	for _, q := range s.qualifiers {
		if word, isIn := strings.CutPrefix(q, in); isIn && metriclog.IsUnit(word) {
			return word
		}
	}
	return ""
}

// narrow returns the reports of a line that the qualifiers allow.
func (s selector) narrow(line []metriclog.Report) []metriclog.Report {
	if len(s.qualifiers) == 0 {
		return line
	}
	line = slices.DeleteFunc(slices.Clone(line), func(r metriclog.Report) bool { return fitOf(r, s.base) == noFit })
	for _, q := range s.qualifiers {
		if position, isNth := strings.CutPrefix(q, nth); isNth {
			n, _ := strconv.Atoi(position)
			line = line[min(n-1, len(line)):min(n, len(line))]
		} else {
			line = slices.DeleteFunc(line, func(r metriclog.Report) bool { return !s.allows(q, r) })
		}
	}
	return line
}

func (s selector) allows(qualifier string, report metriclog.Report) bool {
	switch qualifier {
	case byItself:
		return report.Path() == s.base
	case elsewhere:
		return report.Split == ""
	case inBars, inSentences, inLines:
		return qualifier == mannerOf(report)
	case inBrackets, beforeBrackets:
		return report.Bracketed != ""
	case after + report.Split:
		return true
	default:
		return report.Unit != "" && qualifier == in+s.unit() && metriclog.Convertible(report.Unit, s.unit())
	}
}

func mannerOf(report metriclog.Report) string {
	switch {
	case report.Redraw:
		return inBars
	case report.Form == metriclog.Bare:
		return inSentences
	default:
		return inLines
	}
}
