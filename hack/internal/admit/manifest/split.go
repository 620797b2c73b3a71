package manifest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// piece is the text of one document, or the reason why there is none.
type piece struct {
	Position
	text        []byte
	isJSON      bool
	inDirectory bool
	source      string
	// jsonError is the better explanation if text, which looked like JSON, is not YAML either.
	jsonError *Error
	err       *Error
}

var (
	newline       = []byte("\n")
	byteOrderMark = []byte("\uFEFF")
	looksLikeJSON = regexp.MustCompile(`^\s*\{\s*"`)
)

// split cuts a file into documents where kubectl does. kubectl's own reader keeps no lines, and stops at the first fault.
func split(name string, data []byte) []piece {
	start := Position{File: name, Line: 1}
	if len(data) > MaxFileSize {
		return []piece{unreadable(name, fmt.Errorf("the file is %w of %d MiB; split it", ErrLimit, MaxFileSize>>20))}
	}
	text, err := toUTF8(data)
	if err != nil {
		return []piece{unreadable(name, err)}
	}
	if bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) {
		return splitJSON(start, text)
	}
	return withSources(splitYAML(start, text))
}

var helmSource = regexp.MustCompile(`^\s*# Source: (.+)`)

// withSources reads Helm's comments. It writes one for each document of a template, but for each file of crds/.
func withSources(pieces []piece) []piece {
	for i, p := range pieces {
		if match := helmSource.FindSubmatch(p.text); match != nil {
			pieces[i].source = string(bytes.TrimSpace(match[1]))
		} else if i > 0 && strings.Contains(pieces[i-1].source, "/crds/") {
			pieces[i].source = pieces[i-1].source
		}
	}
	return pieces
}

// toUTF8 also makes every line end in a line feed.
func toUTF8(data []byte) ([]byte, error) {
	if wide := wideEncoding(data); wide != nil {
		var err error
		if data, err = wide.NewDecoder().Bytes(data); err != nil {
			return nil, err
		}
	}
	data = bytes.TrimPrefix(data, byteOrderMark)
	if bytes.IndexByte(data, '\r') >= 0 {
		data = bytes.ReplaceAll(bytes.ReplaceAll(data, []byte("\r\n"), newline), []byte("\r"), newline)
	}
	return data, nil
}

// wideEncoding goes by the byte order mark or, as a manifest starts with an ASCII character, by the zeros around it.
func wideEncoding(data []byte) encoding.Encoding {
	if len(data) < 2 {
		return nil
	}
	little := data[0] == 0xFF && data[1] == 0xFE || data[0] != 0 && data[1] == 0
	switch {
	case bytes.HasPrefix(data, []byte{0, 0}):
		return utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)
	case little && bytes.HasPrefix(data[2:], []byte{0, 0}):
		return utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)
	case little:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case data[0] == 0xFE && data[1] == 0xFF || data[0] == 0:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return nil
}

func splitJSON(at Position, text []byte) (pieces []piece) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	for offset := 0; ; offset = int(decoder.InputOffset()) {
		var value json.RawMessage
		err := decoder.Decode(&value)
		if errors.Is(err, io.EOF) {
			return pieces
		}
		if err == nil {
			consumed := text[offset:decoder.InputOffset()]
			pieces = append(pieces, piece{Position: at, text: consumed, isJSON: true})
			at.Line += bytes.Count(consumed, newline)
			continue
		}
		rest := text[offset:]
		failure := jsonSyntaxError(at, rest, err)
		// After at most one value kubectl tries the rest as YAML, which can start with a brace too.
		if len(pieces) > 1 {
			return append(pieces, piece{err: failure})
		}
		more := splitYAML(at, rest)
		if looksLikeJSON.Match(rest) {
			more[0].jsonError = failure
		}
		return append(pieces, more...)
	}
}

// jsonSyntaxError explains why text does not start with a JSON value.
func jsonSyntaxError(at Position, text []byte, err error) *Error {
	// A stream's decoder gives no offset that can be relied on.
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(text, new(json.RawMessage))); ok {
		err = syntax
		at.Line += bytes.Count(text[:min(max(int(syntax.Offset)-1, 0), len(text))], newline)
	}
	return &Error{at, fmt.Errorf("invalid JSON: %w", err)}
}

func splitYAML(at Position, text []byte) (pieces []piece) {
	start, offset, number := 0, 0, at.Line
	for line := range bytes.Lines(text) {
		// A byte order mark stands in the middle of files that were joined.
		if rest, ok := bytes.CutPrefix(bytes.TrimPrefix(line, byteOrderMark), []byte("---")); ok {
			if offset > start {
				pieces = append(pieces, piece{Position: at, text: text[start:offset]})
			}
			if rest = bytes.TrimSpace(rest); len(rest) > 0 && rest[0] != '#' {
				cause := errors.New("invalid YAML: kubectl allows only a comment after ---; move the rest to the next line")
				pieces = append(pieces, piece{err: &Error{Position{at.File, number}, cause}})
			}
			start, at.Line = offset+len(line), number+1
		}
		offset += len(line)
		number++
	}
	last := text[start:]
	// kubectl ends the last line, which a block scalar shows.
	if !bytes.HasSuffix(last, newline) {
		last = append(bytes.Clone(last), '\n')
	}
	return append(pieces, piece{Position: at, text: last})
}
