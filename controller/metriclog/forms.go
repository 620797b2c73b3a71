package metriclog

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
)

var (
	// counter matches the names after which "3/9", "[3]" and "#3" are a position.
	counter = regexp.MustCompile(`(?i)(?:epoch|\bep|step|iter|iteration|batch|round|episode|update|fold|trial)s?$`)
	// batchPosition matches "step" and its like, and "[10/90]" unless that counts epochs.
	batchPosition = regexp.MustCompile(`(?i)\b(?:step|iter|iteration|batch)\b|(?:[^h]:|[\]\d]) *[\[(] *\d+ */ *\d+`)
	// A name such as mAP@.5:.95 ends in a range, whose colon separates nothing.
	lowerBound, upperBound = regexp.MustCompile(`[@_]\d*\.\d+$`), regexp.MustCompile(`^\d*\.\d\d?(?:\D|$)`)
)

// read returns the report around a separator, if there is one, and how many bytes after the separator it takes.
func (g Grammar) read(before []byte, separator byte, after []byte) (Report, int) {
	if separator == ' ' || separator == '[' {
		return g.readSpaced(before, after)
	}
	if len(g.Texts) > 0 {
		report := g.readName(before)
		if i := slices.IndexFunc(g.Texts, report.EndsWith); i >= 0 {
			return readText(g.Texts[i], after)
		}
	}
	report, length := g.readNumber(before, after)
	// Outside a dict, None is far more often a setting that a program echoes than a metric.
	if report.Form != Key && isNull([]byte(report.Value)) ||
		separator == ':' && report.Value != "" && isDigit(report.Name[len(report.Name)-1]) && lowerBound.Match(before) && upperBound.Match(after) {
		return Report{}, 0
	}
	return report, length
}

// readSpaced reads a name and a number that only spaces, or the border of a table's cell, set apart.
func (g Grammar) readSpaced(before, after []byte) (Report, int) {
	cell, isRow := cutBorder(after)
	// A table with a column for each data loader leaves the other's cell empty.
	cell, _ = cutBorder(cell)
	if len(cell) == 0 || isLetter(cell[0]) && wordLength(cell) == 0 {
		return Report{}, 0
	}
	report, length := g.readNumber(before, cell)
	if report.Value == "" || report.Form == Key || isDigit(report.Name[0]) || isNull([]byte(report.Value)) {
		return Report{}, 0
	}
	// Without a separator, a whole number in square brackets is an index.
	if report.listed && !strings.Contains(report.Value, ".") {
		return Report{}, 0
	}
	next, closed := cutBorder(cell[length:])
	// Of several numbers in a row, only a header could say which is meant.
	crowded := len(next) < len(cell[length:]) && decimalLength(next) > 0 && (isRow || !closed && !counter.MatchString(report.Name))
	if report.Form = Bare; isRow {
		report.Form = Row
	}
	if crowded || isRow && (!closed || !startsCell(before, report.Name)) {
		return Report{}, 0
	}
	return report, len(after) - len(cell) + length
}

var borders = [][]byte{[]byte("|"), []byte("│"), []byte("┃")}

// cutBorder passes over spaces and one border of a cell.
func cutBorder(text []byte) (rest []byte, found bool) {
	text = text[span(text, isSpace):]
	for _, border := range borders {
		if rest, found = bytes.CutPrefix(text, border); found {
			return rest[span(rest, isSpace):], true
		}
	}
	return text, false
}

func startsCell(before []byte, name string) bool {
	before = bytes.TrimRight(bytes.TrimSuffix(before, []byte(name)), " ")
	return slices.ContainsFunc(borders, func(border []byte) bool { return bytes.HasSuffix(before, border) })
}

func (g Grammar) readNumber(before, after []byte) (Report, int) {
	bracket := 0
	if text := after[span(after, isSpace):]; len(text) > 0 && (text[0] == '[' || text[0] == '#') {
		bracket = len(after) - len(text) + 1
	}
	number, length := readValue(after[bracket:])
	item, itemLength := []byte(nil), 0
	if bracket > 0 && after[bracket-1] == '[' {
		item, itemLength = readOnlyItem(after[bracket:])
	}
	if number == nil && item == nil {
		return Report{}, 0
	}
	report := g.readName(before)
	if report.Name == "" {
		return Report{}, 0
	}
	length += bracket
	share, shareLength := readShare(number, after[length:])
	if (bracket > 0 || share != nil) && (number == nil || !g.isPosition(report)) {
		if bracket > 0 {
			report.Value, report.listed = shorten(item), true
			return report, bracket + itemLength
		}
		number = share
	}
	unit := unitLength(after[length:])
	report.Value, report.Unit = shorten(number), string(after[length:length+unit])
	if after[length-1] == '%' {
		report.Bracketed = readBracketed(after[length:], "%")
	} else {
		report.Bracketed = readBracketed(after[length+unit:], report.Unit)
	}
	return report, length + unit + shareLength
}

func (g Grammar) isPosition(report Report) bool {
	return counter.MatchString(report.Name) || g.Step != "" && report.EndsWith(g.Step)
}

// readIndex reads the "[10] " or "10:<tab>" with which a line may start.
func readIndex(line []byte) (Report, int) {
	start, end := 0, ":  "
	if len(line) > 0 && line[0] == '[' {
		start, end = 1, "] "
	}
	n := start + span(line[start:], isDigit)
	// A long number that no tab follows is more likely a time or a process.
	if n > len("[9999") && start == 1 {
		end += " "
	}
	if n == start || n > maxValueLength || !bytes.HasPrefix(line[n:], []byte(end)) {
		return Report{}, 0
	}
	return Report{Name: Index, Value: string(line[start:n])}, n + 1
}
