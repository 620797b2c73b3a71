package metricfile

import (
	"regexp"
	"strings"

	"golang.org/x/text/width"
)

var (
	// eitherWay is a thousand and more to some people, and little over one to others.
	eitherWay = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}([.,])\d{3}$`)
	// spellings match a number by its decimal mark. Group 1 is the whole part, which may be in groups, and 2 the fraction.
	spellings = map[string]*regexp.Regexp{
		".": regexp.MustCompile(`^([-+]?(?:\d*|[1-9]\d{0,2}(?:[,'’ \x{a0}\x{202f}]\d{3})+))(\.\d*)?((?:[eE][-+]?\d+)?)$`),
		",": regexp.MustCompile(`^([-+]?(?:\d*|[1-9]\d{0,2}(?:[.'’ \x{a0}\x{202f}]\d{3})+))(,\d+)?((?:[eE][-+]?\d+)?)$`),
	}
	otherMark = map[string]string{".": ",", ",": "."}
	nonFinite = regexp.MustCompile(`^(?i)[-+]?(?:nan|inf|infinity)$`)
)

// locale learns from a table's cells how its numbers are spelled.
type locale struct {
	// usual is the decimal mark that goes with the table's delimiter.
	usual string
	// seen holds the marks that have stood where only a decimal mark can.
	seen map[string]bool
}

func newLocale(delimiter rune) *locale {
	if delimiter == ';' {
		return &locale{usual: ",", seen: map[string]bool{}}
	}
	return &locale{usual: ".", seen: map[string]bool{}}
}

// read returns a cell with its number, if it is one, as programs spell it. It is not ok if the cells so far leave open
// which number that is.
func (l *locale) read(cell string) (value string, ok bool) {
	if _, fraction, point := strings.Cut(cell, "."); len(fraction) != 3 && isJSONNumber(cell) {
		l.seen["."] = l.seen["."] || point
		return cell, true
	}
	number, percent := strings.CutSuffix(strings.Replace(width.Fold.String(cell), "−", "-", 1), "%")
	number = strings.TrimSpace(number)
	marks := []string{l.usual, otherMark[l.usual]}
	if parts := eitherWay.FindStringSubmatch(number); parts != nil {
		mark, other := parts[1], otherMark[parts[1]]
		switch {
		case mark == l.usual && (l.seen[mark] || !l.seen[other]), l.seen[mark] && !l.seen[other]:
			marks = []string{mark}
		case mark != l.usual && l.seen[other] && !l.seen[mark]:
			marks = []string{other}
		default:
			return "", false
		}
	}
	for _, mark := range marks {
		parts := spellings[mark].FindStringSubmatch(number)
		if parts == nil || !strings.ContainsAny(parts[1]+parts[2], "0123456789") {
			continue
		}
		if len(marks) > 1 && parts[2] != "" {
			l.seen[mark] = true
		}
		value = strings.Map(dropGroupMark, parts[1]) + strings.Replace(parts[2], ",", ".", 1) + parts[3]
		if percent {
			value += "%"
		}
		return value, true
	}
	return cell, true
}

func dropGroupMark(r rune) rune {
	if strings.ContainsRune("+-0123456789", r) {
		return r
	}
	return -1
}

// isNumber reports whether a cell is a number in any locale.
func isNumber(cell string) bool {
	value, ok := newLocale(',').read(cell)
	_, number := jsonNumber(strings.TrimSuffix(value, "%"))
	return !ok || number || nonFinite.MatchString(cell)
}
