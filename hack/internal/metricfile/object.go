package metricfile

import (
	"encoding/json"
	"fmt"
	"io"
	"regexp"
	"strings"
	"unicode/utf8"
)

var decimal = regexp.MustCompile(`^(?:\+|(-))?0*(\d*)(?:\.(\d*))?([eE][-+]?\d+)?$`)

// object builds one JSON line, whose keys keep their order.
type object []byte

func (o *object) key(name string) {
	separator := byte(',')
	if len(*o) == 0 {
		separator = '{'
	}
	*o = append(appendString(append(*o, separator), name), ':')
}

func (o *object) text(name, value string) {
	o.key(name)
	*o = appendString(*o, value)
}

// value adds a number as a number, and anything else as a string.
func (o *object) value(name, value string) {
	number, ok := jsonNumber(value)
	if !ok {
		o.text(name, value)
		return
	}
	o.key(name)
	*o = append(*o, number...)
}

// nested adds a value within an object of its own, unless the block has no name.
func (o *object) nested(block, name, value string) {
	if block == "" {
		o.value(name, value)
		return
	}
	var inner object
	inner.value(name, value)
	o.key(block)
	*o = append(append(*o, inner...), '}')
}

// flush writes the line, if it has anything in it, and starts the next.
func (o *object) flush(w io.Writer) error {
	if len(*o) == 0 {
		return nil
	}
	line := append(*o, "}\n"...)
	*o = line[:0]
	_, err := w.Write(line)
	return err
}

// ErrorLine returns the line that makes the controller drop all that came before it.
func ErrorLine(why error) []byte {
	var line object
	line.text("@error", why.Error())
	return append(line, "}\n"...)
}

// jsonNumber changes only what JSON does not allow: +1, 007, .5 and 5. become 1, 7, 0.5 and 5.
func jsonNumber(text string) (string, bool) {
	if isJSONNumber(text) {
		return text, true
	}
	parts := decimal.FindStringSubmatch(text)
	if parts == nil || !strings.ContainsAny(strings.TrimSuffix(text, parts[4]), "0123456789") {
		return "", false
	}
	sign, whole, fraction, exponent := parts[1], parts[2], parts[3], parts[4]
	if whole == "" {
		whole = "0"
	}
	if fraction != "" {
		fraction = "." + fraction
	}
	return sign + whole + fraction + exponent, true
}

// isJSONNumber spares the usual number the far slower regular expressions.
func isJSONNumber(text string) bool {
	return strings.Trim(text, "0123456789.eE+-") == "" && json.Valid([]byte(text))
}

// appendString escapes no more than it must, so that a name such as "P<0.5" is printed as it is typed.
func appendString(line []byte, text string) []byte {
	line = append(line, '"')
	for _, r := range text {
		switch i := strings.IndexRune("\"\\\n\r\t", r); {
		case i >= 0:
			line = append(line, '\\', `"\nrt`[i])
		case r < ' ' || 0x7f <= r && r < 0xa0:
			line = fmt.Appendf(line, `\u%04x`, r)
		default:
			line = utf8.AppendRune(line, r)
		}
	}
	return append(line, '"')
}
