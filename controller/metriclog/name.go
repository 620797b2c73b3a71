package metriclog

import (
	"bytes"
	"encoding/json"
	"strings"
	"unicode"
	"unicode/utf8"
)

const maxNameLength = 256

// readName returns the name that text ends with, or "".
func readName(text []byte) (name string, quoted bool) {
	clipped := len(text) == lookBehind
	text = bytes.TrimRight(text, " ")
	if len(text) == 0 {
		return "", false
	}
	var start int
	if quoted = isQuote(text[len(text)-1]); quoted {
		name, start = quotedName(text)
	} else {
		name, start = bareName(text)
	}
	// A name at the very edge of the window may be the end of a longer one.
	if len(name) > maxNameLength || clipped && start < utf8.UTFMax {
		return "", false
	}
	return name, quoted
}

// bareName takes the whole last word, so that no name is found inside another. A word without a letter is more likely
// part of a time or an address.
func bareName(text []byte) (name string, start int) {
	stemEnd := len(text)
	if inner, ok := bytes.CutSuffix(text, []byte(")")); ok {
		stemEnd = wordStart(inner) - 1
		if stemEnd < 0 || inner[stemEnd] != '(' || stemEnd == len(inner)-1 {
			return "", 0
		}
	}
	start = wordStart(text[:stemEnd])
	if !bytes.ContainsFunc(text[start:stemEnd], unicode.IsLetter) {
		return "", 0
	}
	return string(text[start:]), start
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
