package metriclog

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const maxNameLength = 256

// readName returns a report with the name that text ends with, which is "" if there is none.
func (g Grammar) readName(text []byte) Report {
	clipped := len(text) == lookBehind
	text = bytes.TrimRight(text, " ")
	if len(text) == 0 {
		return Report{}
	}
	var report Report
	var start int
	if isQuote(text[len(text)-1]) {
		report.Name, start = quotedName(text)
	} else {
		start = lastWord(text)
		for _, name := range g.Names {
			at := len(text) - len(name)
			if at >= 0 && at < start && string(text[at:]) == name && wordStart(text[:at]) == at {
				start = at
			}
		}
		if start < len(text) && (!clipped || start >= utf8.UTFMax) {
			start = firstWord(text, start)
		}
		report = Report{Name: strings.ToValidUTF8(string(text[start:]), "\uFFFD"), Form: Pair}
	}
	// A name at the very edge of the window may be the end of a longer one.
	if len(report.Name) > maxNameLength || clipped && start < utf8.UTFMax {
		return Report{}
	}
	return report
}

// lastWord returns where the whole last word starts, so that no name is found inside another, or else the end of text.
// A word without a letter is more likely part of a time or an address.
func lastWord(text []byte) int {
	stemEnd := len(text)
	if inner, ok := bytes.CutSuffix(text, []byte(")")); ok {
		stemEnd = wordStart(inner) - 1
		if stemEnd < 0 || inner[stemEnd] != '(' || stemEnd == len(inner)-1 {
			return len(text)
		}
	}
	start := wordStart(text[:stemEnd])
	if !bytes.ContainsFunc(text[start:stemEnd], unicode.IsLetter) {
		return len(text)
	}
	return start
}

// firstWord goes back from a word over those that single spaces join to it, short of a setting's value or a log level.
func firstWord(text []byte, start int) int {
	for start > 1 && text[start-1] == ' ' {
		earlier := wordStart(bytes.TrimSuffix(text[:start-1], []byte("'s")))
		first, _ := utf8.DecodeRune(text[earlier:])
		if !unicode.IsLetter(first) || earlier > 0 && text[earlier-1] == '=' || len(text)-earlier > maxNameLength ||
			slices.Contains(logLevels, string(text[earlier:start-1])) {
			break
		}
		start = earlier
	}
	return start
}

var (
	logLevels  = strings.Fields("DEBUG INFO WARN WARNING ERROR")
	dataSplits = strings.Fields("train training val valid validation eval evaluation dev test testing")
)

// dataSplit returns the last word of a text that names a part of the data.
func dataSplit(text []byte) (split string) {
	for word := range bytes.FieldsFuncSeq(text, func(r rune) bool { return !isWordRune(r) && r != '/' && r != '.' }) {
		for _, known := range dataSplits {
			if len(word) == len(known) && strings.EqualFold(string(word), known) {
				split = known
			}
		}
	}
	return split
}

func wordStart(text []byte) int {
	return len(bytes.TrimRightFunc(text, func(r rune) bool {
		return isWordRune(r) || r == '.' || r == '/' || r == '@' || r == '-'
	}))
}

// quotedName takes a key in quotes, which are escaped when the dict is itself inside a JSON string.
func quotedName(text []byte) (name string, start int) {
	end := len(text) - 1
	quote, nested := text[end], isEscaped(text, end)
	if nested {
		end--
	}
	start = bytes.LastIndexByte(text[:end], quote)
	for start >= 0 && !nested && isEscaped(text, start) {
		start = bytes.LastIndexByte(text[:start], quote)
	}
	if start < 0 {
		return "", 0
	}
	name = string(text[start+1 : end])
	if strings.Contains(name, `\`) {
		name = unescape(name)
	}
	return strings.ToValidUTF8(name, "\uFFFD"), start
}

// unescape undoes JSON's escapes, in which Python writes every key that is not ASCII.
func unescape(key string) string {
	var plain string
	if json.Unmarshal([]byte(`"`+key+`"`), &plain) != nil {
		return key
	}
	return plain
}

func isEscaped(text []byte, at int) bool {
	return (at-len(bytes.TrimRight(text[:at], `\`)))%2 == 1
}

func isQuote(c byte) bool { return c == '"' || c == '\'' }

func isWordRune(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsNumber(r) || r == '_' || r >= utf8.RuneSelf && unicode.IsMark(r)
}
