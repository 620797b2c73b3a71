package metricfile

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/optjob/optjob/controller/metriclog"
)

// maxPiece keeps the text of one "@text", with its terminator, under 16 KiB.
const maxPiece = 16<<10 - 3

// cutNumber matches an end that only the start of a number has.
var cutNumber = regexp.MustCompile(`[=:] *[-+]?\d+(?:\.|(?:\.\d*)?[eE][-+]?)$`)

func convertText(w io.Writer, r io.Reader) error {
	var out object
	midLine := false
	return scan(r, splitText, func(text []byte, last bool) error {
		if end := text[max(0, len(text)-40):]; last && (cutNumber.Match(end) || !midLine && isCutObject(text)) {
			return fmt.Errorf("the last line breaks off at %q; close the file before the program ends", end)
		}
		ended := bytes.HasSuffix(text, []byte("\n"))
		whole := !midLine && (ended || last)
		midLine = !ended
		if line := bytes.TrimRight(text, "\r\n"); whole && bytes.HasPrefix(bytes.TrimSpace(line), []byte("{")) && json.Valid(line) {
			out = append(append(out, line...), '\n')
			_, err := w.Write(out)
			out = out[:0]
			return err
		}
		for len(text) > 0 {
			n := len(text)
			if len(bytes.TrimRight(text, "\r\n")) > maxPiece {
				n = pieceLength(text)
			}
			if err := writePiece(w, &out, text[:n]); err != nil {
				return err
			}
			text = text[n:]
		}
		return nil
	})
}

// scan calls each with the tokens of r, and says whether the file had ended by then.
// When r fails, what is unfinished is dropped, where a bufio.Scanner alone would pass it on.
func scan(r io.Reader, split func(data []byte, atEOF bool) int, each func(token []byte, last bool) error) error {
	scanner := bufio.NewScanner(r)
	scanner.Buffer(nil, maxLine)
	last := false
	scanner.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		atEOF = atEOF && scanner.Err() == nil
		n := split(data, atEOF)
		if last = n == 0 && atEOF; last {
			n = len(data)
		}
		if n == 0 {
			return 0, nil, nil
		}
		return n, data[:n], nil
	})
	for scanner.Scan() {
		if err := each(scanner.Bytes(), last); err != nil {
			return err
		}
	}
	return scanner.Err()
}

// splitText measures a line or a redraw or, of one that is too long to hold, a piece.
func splitText(data []byte, atEOF bool) int {
	if end := bytes.IndexAny(data, "\r\n"); end >= 0 {
		if n := afterTerminator(data, end, atEOF); n > 0 {
			return n
		}
	}
	if len(data) == maxLine {
		return pieceLength(data)
	}
	return 0
}

// afterTerminator returns where the line ends whose terminator starts at data[at], or 0 if a line feed may yet follow.
func afterTerminator(data []byte, at int, atEOF bool) int {
	switch rest := data[at:]; {
	case bytes.HasPrefix(rest, []byte("\r\n")):
		return at + 2
	case string(rest) == "\r" && !atEOF:
		return 0
	}
	return at + 1
}

// pieceLength cuts a long text between words if it can, and never within a character.
func pieceLength(text []byte) int {
	n := maxPiece
	for n > maxPiece-utf8.UTFMax && !utf8.RuneStart(text[n]) {
		n--
	}
	if space := bytes.LastIndexAny(text[:n], " \t"); space >= n/2 {
		return space + 1
	}
	inWord := func(r rune) bool {
		return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '.' || r == '-' || r == '+'
	}
	if word := len(bytes.TrimRightFunc(text[:n], inWord)); word >= n/2 {
		return word
	}
	return n
}

func writePiece(w io.Writer, out *object, text []byte) error {
	out.text("@text", string(text))
	if bytes.ContainsAny(text, "0123456789") {
		// Reading from memory cannot fail.
		_ = metriclog.Grammar{}.Scan(bytes.NewReader(text), func(reports []metriclog.Report) {
			for _, report := range reports {
				if !isReserved(report.Name) {
					out.value(report.Name, report.Value)
				}
			}
		})
	}
	return out.flush(w)
}

func isReserved(name string) bool {
	return strings.HasPrefix(name, "@") && slices.Contains([]string{"@text", "@error", "@step"}, strings.ToLower(name))
}

func isCutObject(text []byte) bool {
	return bytes.HasPrefix(text, []byte("{")) &&
		errors.Is(json.NewDecoder(bytes.NewReader(text)).Decode(new(json.RawMessage)), io.ErrUnexpectedEOF)
}
