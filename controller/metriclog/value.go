package metriclog

import (
	"bytes"
	"errors"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

const (
	maxValueLength = 64
	// maxArguments bounds what follows the number in a wrapper, such as a tensor's device and type.
	maxArguments = 128
)

var (
	nonFinite = [][]byte{[]byte("nan"), []byte("inf"), []byte("infinity")}

	// wrapper matches the types that Python's numeric libraries print around a scalar. Any other call is not a number.
	wrapper = regexp.MustCompile(`^(?:(?:np|numpy)\.(?:float|u?int)\d*|(?:tf\.)?[Tt]ensor|(?:Device)?[Aa]rray|Decimal)$`)

	// share matches the rest of "300/500" or "300/500 (60%)".
	share = regexp.MustCompile(`^ ?/ ?(\d+)(?:,? *[(=] *(\d+\.?\d*) *%| *\((\d*\.\d+)\)|[^\d.,/\w]|[.,]\D|[.,]?$)`)
)

// Parse reads a reported value. It is ok only if that is a finite decimal number, with nothing but space around it.
func Parse(value string) (v float64, ok bool) {
	value = strings.TrimSpace(value)
	if decimalLength([]byte(value)) != len(value) {
		return 0, false
	}
	v, err := strconv.ParseFloat(value, 64)
	if err != nil {
		return 0, false
	}
	return v, true
}

// readValue returns the number that text starts with, or nil, and the length of the value that holds it.
func readValue(text []byte) (number []byte, length int) {
	rest := bytes.TrimLeft(text, " ")
	if n := span(rest, isTypeByte); n < len(rest) && rest[n] == '(' && wrapper.Match(rest[:n]) {
		number, rest = readWrapped(rest[n+1:])
	} else {
		number, rest = readScalar(rest)
	}
	// A number at the very edge of the window may be the start of a longer token.
	if len(text) == lookAhead && len(rest) < 2*utf8.UTFMax {
		return nil, 0
	}
	return number, len(text) - len(rest)
}

// readWrapped reads the arguments of a wrapper, of which the first is a number or a list of just one.
func readWrapped(text []byte) (number, rest []byte) {
	depth := span(text, func(c byte) bool { return c == '[' })
	number, rest = readScalar(bytes.TrimLeft(text[depth:], " "))
	if number == nil || span(rest, func(c byte) bool { return c == ']' }) != depth {
		return nil, nil
	}
	rest = rest[depth:]
	if len(rest) == 0 || rest[0] != ')' && rest[0] != ',' {
		return nil, nil
	}
	// Passing over the other arguments keeps device='cuda:0' from being a report.
	return number, rest[bytes.IndexByte(rest[:min(len(rest), maxArguments)], ')')+1:]
}

// readOnlyItem reads the rest of a list that has been opened, if that holds one number and nothing else.
func readOnlyItem(text []byte) (number []byte, length int) {
	depth := 1 + span(text, func(c byte) bool { return c == '[' })
	number, rest := readScalar(bytes.TrimLeft(text[depth-1:], " "))
	if rest = bytes.TrimLeft(rest, " "); span(rest, func(c byte) bool { return c == ']' }) < depth {
		return nil, 0
	}
	return number, len(text) - len(rest) + depth
}

// readBracketed returns the decimal fraction that follows a value in brackets, with the same unit, as in "0.4s (0.5s)".
func readBracketed(text []byte, unit string) string {
	inner, opened := bytes.CutPrefix(bytes.TrimLeft(text, " "), []byte("("))
	inner = bytes.TrimLeft(inner, " ")
	n := decimalLength(inner)
	rest, sameUnit := bytes.CutPrefix(inner[n:], []byte(unit))
	closed := len(rest) > 0 && (rest[0] == ')' || rest[0] == ',' && unit != "")
	if !opened || !sameUnit || !closed || n > maxValueLength || !bytes.Contains(inner[:n], []byte(".")) {
		return ""
	}
	return string(inner[:n])
}

// readScalar reads a number that is a whole token, or the whole of a quoted string.
func readScalar(text []byte) (number, rest []byte) {
	var quote []byte
	if n := len(text) - len(bytes.TrimPrefix(text, []byte(`\`))); n < len(text) && isQuote(text[n]) {
		quote, text = text[:n+1], text[n+1:]
	}
	if n := span(text, isNumberByte); bytes.Equal(text[n:], cutMark) {
		return text, nil
	}
	n := decimalLength(text)
	if n == 0 {
		n = wordLength(text)
	}
	// "1,234" has two readings. It is passed on whole for Parse to refuse, or an earlier value would count as the last.
	for n > 0 && len(text) > n+1 && text[n] == ',' && isDigit(text[n+1]) && n < maxValueLength/2 {
		n += 1 + min(decimalLength(text[n+1:]), maxValueLength/4)
	}
	// A progress bar's percentage belongs to no name.
	if n == 0 || continuesToken(text[:n], text[n+unitLength(text[n:]):]) || bytes.HasPrefix(text[n:], []byte("%|")) && drawn.Match(text[n:]) {
		return nil, nil
	}
	rest, closed := bytes.CutPrefix(bytes.TrimPrefix(text[n:], []byte("%")), quote)
	if !closed {
		return nil, nil
	}
	return bytes.TrimSuffix(text[:n], []byte(".")), rest
}

// readShare returns what a count and the total after it stand for: the percentage if one is printed, and else their quotient.
func readShare(count, rest []byte) (number []byte, length int) {
	count = bytes.TrimSuffix(count, []byte(".0"))
	if !bytes.Contains(rest[:min(2, len(rest))], []byte("/")) || span(count, isDigit) < len(count) {
		return nil, 0
	}
	groups := share.FindSubmatch(rest)
	if groups == nil {
		return nil, 0
	} else if printed := slices.Concat(groups[2], groups[3]); len(printed) > 0 {
		return printed, len(groups[0])
	}
	part, _ := Parse(string(count))
	total, _ := Parse(string(groups[1]))
	if total == 100 {
		return count, 0
	}
	return strconv.AppendFloat(nil, part/total, 'g', -1, 64), 0
}

// continuesToken reports whether a number is only the start of something else: a word, a version, a date or a time.
// A decimal fraction may be followed by its spread, as in "0.5+0.01".
func continuesToken(number, rest []byte) bool {
	if len(rest) == 0 {
		return false
	}
	switch rest[0] {
	case ',', ':', '+':
		return len(rest) > 1 && isDigit(rest[1]) && (rest[0] != '+' || !bytes.Contains(number, []byte(".")))
	case '.', '-':
		rest = rest[1:]
		rest = bytes.TrimPrefix(rest, []byte("."))
	}
	r, _ := utf8.DecodeRune(rest)
	return isWordRune(r)
}

// decimalLength measures the decimal number that text starts with.
func decimalLength(text []byte) int {
	n := signLength(text)
	digits := span(text[n:], isDigit)
	n += digits
	if n < len(text) && text[n] == '.' {
		fraction := span(text[n+1:], isDigit)
		n, digits = n+1+fraction, digits+fraction
	}
	if digits == 0 {
		return 0
	}
	if n < len(text) && (text[n] == 'e' || text[n] == 'E') {
		start := n + 1 + signLength(text[n+1:])
		if exponent := span(text[start:], isDigit); exponent > 0 {
			return start + exponent
		}
	}
	return n
}

// wordLength measures the word that text starts with, if that stands where a number should have been.
func wordLength(text []byte) int {
	sign := signLength(text)
	n := sign + span(text[sign:], isLetter)
	if isNull(text[:n]) {
		return n
	}
	for _, word := range nonFinite {
		if bytes.EqualFold(text[sign:n], word) {
			return n
		}
	}
	return 0
}

// shorten bounds the text that a caller will store, and keeps the double that it stands for.
func shorten(number []byte) string {
	if len(number) <= maxValueLength {
		return string(number)
	}
	// An overflow comes with an infinity, which Parse refuses in turn.
	v, err := strconv.ParseFloat(string(number), 64)
	if errors.Is(err, strconv.ErrSyntax) {
		v = math.NaN()
	}
	return strconv.FormatFloat(v, 'g', -1, 64)
}

func signLength(text []byte) int {
	if len(text) > 0 && (text[0] == '+' || text[0] == '-') {
		return 1
	}
	return 0
}

func isNull(word []byte) bool { return string(word) == "null" || string(word) == "None" }

func isNumberByte(c byte) bool { return isDigit(c) || strings.IndexByte("+-.eE", c) >= 0 }
func isSpace(c byte) bool      { return c == ' ' }
func isDigit(c byte) bool      { return '0' <= c && c <= '9' }
func isLetter(c byte) bool     { return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' }
func isTypeByte(c byte) bool   { return isLetter(c) || isDigit(c) || c == '.' }
