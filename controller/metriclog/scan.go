// Package metriclog finds the metrics that training code prints in its log.
//
// A report is a name, "=" or ":", and a number. That one rule covers plain prints, JSON lines, Python dicts and
// progress bars, so no line needs to be well formed as a whole.
package metriclog

import (
	"bytes"
	"errors"
	"io"
	"slices"
)

const (
	// A report is decided by this many bytes around its separator, so a line of any length needs only a window.
	lookBehind = 1 << 10
	lookAhead  = 32 << 10
	readSize   = 32 << 10
	windowSize = 8 * lookAhead

	// keptReports is how many of a line's last reports are sure to be passed on.
	keptReports = 4096

	escape = 0x1b
)

// Report is one value of one metric.
type Report struct {
	// Name is valid UTF-8 of at most 256 bytes.
	Name string
	// Value is the number as printed, in at most 64 bytes. It may be one that Parse refuses, such as "nan".
	// From a pattern, or for one of a Grammar's texts, it is any text of about 4 KiB at most.
	Value string
}

// Scan calls line once for each line of r that holds reports, in order, and reuses the slice.
// A carriage return ends a line too, since each redraw of a progress bar is a reading of its own.
// Memory is bounded: a line with more than 4096 reports may lose all but its last 4096.
// If r fails, the unfinished line is dropped, because its last number may have been cut short.
// Patterns see at least the last 32 KiB of a line.
func (g Grammar) Scan(r io.Reader, line func([]Report)) error {
	s := scanner{grammar: g, emit: line}
	buffer := make([]byte, readSize)
	for {
		n, err := r.Read(buffer)
		s.write(buffer[:n])
		if errors.Is(err, io.EOF) {
			s.endLine()
			return nil
		}
		if err != nil {
			return err
		}
	}
}

// terminalState says how much of an ANSI escape sequence has been read.
type terminalState int

const (
	inText terminalState = iota
	afterEscape
	inControlSequence
)

type scanner struct {
	grammar  Grammar
	emit     func([]Report)
	terminal terminalState
	// window is the end of the current line, without escape sequences. Separators before next have been dealt with.
	window  []byte
	next    int
	reports []Report
}

func (s *scanner) write(data []byte) {
	for len(data) > 0 {
		n := 0
		if s.terminal == inText {
			n = span(data, func(c byte) bool { return c >= ' ' })
			s.window = append(s.window, data[:n]...)
		}
		if n < len(data) {
			s.control(data[n])
			n++
		}
		data = data[n:]
		if len(s.window) >= windowSize {
			s.collect(len(s.window) - lookAhead)
			done := s.next - lookBehind
			s.window, s.next = slices.Delete(s.window, 0, done), lookBehind
		}
	}
}

// control takes a control character, or a byte of an escape sequence.
// Colours vanish, as they may change within a report. Whatever else a terminal would act on separates words.
func (s *scanner) control(c byte) {
	switch {
	case c == '\n' || c == '\r':
		s.endLine()
	case c == escape:
		s.terminal = afterEscape
	case s.terminal == afterEscape && c == '[':
		s.terminal = inControlSequence
	case s.terminal == afterEscape && ' ' <= c && c < '0', s.terminal == inControlSequence && ' ' <= c && c < '@':
		// A parameter: the sequence goes on.
	case s.terminal == inControlSequence && c == 'm':
		s.terminal = inText
	default:
		s.terminal = inText
		s.window = append(s.window, ' ')
	}
}

func (s *scanner) endLine() {
	s.collect(len(s.window))
	s.reports = s.grammar.match(s.window, s.reports)
	if len(s.reports) > 0 {
		s.emit(s.reports)
	}
	s.terminal, s.window, s.next, s.reports = inText, s.window[:0], 0, s.reports[:0]
}

// collect reads the reports whose separators lie before end.
func (s *scanner) collect(end int) {
	if len(s.grammar.Patterns) > 0 {
		s.next = end
	}
	for s.next < end {
		at := s.next + span(s.window[s.next:end], func(c byte) bool { return c != '=' && c != ':' })
		if at == end {
			s.next = end
			return
		}
		s.next = at + 1
		before, after := s.window[max(0, at-lookBehind):at], s.window[s.next:min(s.next+lookAhead, len(s.window))]
		report, length := s.grammar.read(before, after)
		if report.Value == "" {
			continue
		}
		if len(s.reports) == 2*keptReports {
			s.reports = slices.Delete(s.reports, 0, keptReports)
		}
		s.reports = append(s.reports, report)
		s.next += length
	}
}

func readNumber(before, after []byte) (report Report, length int) {
	value, length := readValue(after)
	if value == nil {
		return report, 0
	}
	name, quoted := readName(before)
	// Outside a dict, None is far more often a setting that a program echoes than a metric.
	if name == "" || !quoted && (bytes.Equal(value, null) || bytes.Equal(value, none)) {
		return report, 0
	}
	return Report{Name: name, Value: shorten(value)}, length
}

// span counts the leading bytes of text that match.
func span(text []byte, match func(byte) bool) int {
	for i, c := range text {
		if !match(c) {
			return i
		}
	}
	return len(text)
}
