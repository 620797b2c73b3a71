// Package metriclog finds the metrics that training code prints in its log.
//
// A report is a name and a number in one of a few general forms. They cover plain prints, JSON lines, Python dicts,
// progress bars and tables of results, so no line needs to be well formed as a whole.
package metriclog

import (
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"slices"
)

const (
	// A report is decided by this many bytes around its separator, so a line of any length needs only a window.
	lookBehind = 1 << 10
	lookAhead  = 32 << 10
	readSize   = 8 << 10
	windowSize = 4 * lookAhead

	// keptReports is how many of a line's last reports are sure to be passed on.
	keptReports = 1024

	escape = 0x1b
)

// Scan calls line once for each line of r that holds reports, in order, and reuses the slice.
// A carriage return ends a line too, whose reports are then marked as a Redraw.
// Memory is bounded: a line with more than 1024 reports may lose all but its last 1024.
// If r fails, the unfinished line is dropped, because its last number may have been cut short.
// Patterns see at least the last 32 KiB of a line.
func (g Grammar) Scan(r io.Reader, line func([]Report)) error {
	s := &scanner{grammar: g, emit: line}
	_, err := io.CopyBuffer(s, struct{ io.Reader }{r}, make([]byte, readSize))
	for ; err == nil && s != nil; s = s.relayed {
		s.endLine(endOfLog)
	}
	return err
}

// terminalState says how much of a line ending or an ANSI escape sequence has been read.
type terminalState int

const (
	inText terminalState = iota
	afterReturn
	afterEscape
	inControlSequence
)

type scanner struct {
	grammar  Grammar
	emit     func([]Report)
	terminal terminalState
	// window is the end of the current line, without escape sequences. Separators before next have been dealt with,
	// and the last report ended at taken.
	window      []byte
	next, taken int
	reports     []Report
	split       string
	redraws     redraws
	blocks      blocks
	// listing says that only names and values have come since the last reports, and inList that they have the looks of a list.
	listing, inList bool
	// relayed reads the text that optjob-relay has wrapped in JSON.
	relayed *scanner
}

func (s *scanner) Write(data []byte) (int, error) {
	for rest := data; len(rest) > 0; {
		if s.terminal == afterReturn && rest[0] != '\n' && rest[0] != '\r' {
			s.endLine('\r')
		}
		n := 0
		if s.terminal == inText {
			n = span(rest[:min(len(rest), s.redraws.room())], func(c byte) bool { return c >= ' ' })
			s.window = append(s.window, rest[:n]...)
		}
		if n == 0 {
			s.control(rest[0])
			n++
		}
		s.redraws.advance(rest[:n], len(s.window))
		rest = rest[n:]
		if len(s.window) >= windowSize {
			s.collect(len(s.window) - lookAhead)
			done := s.next - lookBehind
			s.window, s.next, s.taken, s.redraws.cut = slices.Delete(s.window, 0, done), lookBehind, s.taken-done, 0
		}
	}
	return len(data), nil
}

// control takes a control character, or a byte of an escape sequence.
// Colours vanish, as they may change within a report. Whatever else a terminal would act on sets columns apart.
func (s *scanner) control(c byte) {
	switch {
	case c == '\n':
		s.endLine(c)
	case c == '\r':
		s.terminal = afterReturn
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
		s.window = append(s.window, "  "...)
	}
}

// endLine reads the line that the given byte, or endOfLog, has ended.
func (s *scanner) endLine(end byte) {
	if end == endOfLog && s.terminal == afterReturn {
		end = '\r'
	}
	if line := s.window; !s.unwrap(line) {
		if s.next > 0 {
			s.read(piece{text: line, redraw: end == '\r'})
		} else {
			s.redraws.split(line, end, s.read)
		}
		s.window = line
	}
	s.terminal, s.window = inText, s.window[:0]
}

func (s *scanner) read(p piece) {
	s.window = p.text
	s.collect(len(s.window))
	s.reports = s.grammar.match(s.window, s.reports)
	s.inList = s.listing && s.inList || isListed(s.window) && (len(s.reports) == 0 || s.window[0] == ' ' || s.reports[0].Form == Row)
	for i := range s.reports {
		s.reports[i].InList = s.inList
		s.reports[i].Redraw, s.reports[i].Percent, s.reports[i].Continues = p.redraw, p.percent, s.listing
		if p.redraw {
			s.reports[i].Block = ""
		}
	}
	if len(s.reports) > 0 {
		s.emit(s.reports)
	}
	s.blocks.endLine(s.window)
	s.listing = len(s.reports) > 0 || s.listing && isListed(s.window)
	s.next, s.taken, s.reports, s.split = 0, 0, s.reports[:0], ""
}

// unwrap takes the lines in which optjob-relay passes on a text, or says that it cannot read a file.
func (s *scanner) unwrap(line []byte) bool {
	var wrapped struct {
		Text  string `json:"@text"`
		Error string `json:"@error"`
	}
	if !bytes.HasPrefix(line, []byte(`{"@`)) || json.Unmarshal(line, &wrapped) != nil || wrapped.Text+wrapped.Error == "" {
		return false
	}
	if wrapped.Error != "" {
		s.emit([]Report{{Name: RelayError, Value: validText([]byte(wrapped.Error))}})
	}
	if s.relayed == nil {
		s.relayed = &scanner{grammar: s.grammar, emit: s.emit}
	}
	_, _ = s.relayed.Write([]byte(wrapped.Text))
	return true
}

// collect reads the reports whose separators lie before end.
func (s *scanner) collect(end int) {
	if s.next == 0 {
		s.blocks.startLine(s.window)
	}
	if len(s.grammar.Patterns) > 0 {
		s.next = end
	} else if step, length := readIndex(s.window); s.next == 0 && length > 0 {
		s.reports, s.next = append(s.reports, step), length
	}
	for named := 0; s.next < end; s.next++ {
		at, start := s.next, s.next+1
		if c := s.window[at]; c == '[' && at > 0 && isLetter(s.window[at-1]) {
			start = at
		} else if c == '{' {
			s.blocks.openBrace(s.window[max(0, at-lookBehind):at])
			continue
		} else if c == '}' {
			s.blocks.closeBrace()
			continue
		} else if c != '=' && c != ':' && (c != ' ' || at == 0 || s.window[at-1] == ' ') {
			continue
		}
		// The value of one report is no part of the next one's name.
		before, after := s.window[max(0, at-lookBehind, s.taken):at], s.window[start:min(start+lookAhead, len(s.window))]
		report, length := s.grammar.read(before, s.window[at], after)
		if report.Value == "" {
			continue
		}
		if len(s.reports) == 2*keptReports {
			s.reports = slices.Delete(s.reports, 0, keptReports)
		}
		nameStart := max(0, len(before)-len(report.Name))
		report.Split = cmp.Or(dataSplit(before[min(nameStart, max(0, len(before)-at+named)):nameStart]), s.split)
		s.split, named = cmp.Or(dataSplit(before[nameStart:]), report.Split), at
		report.Block = s.blocks.path()
		report.InBatch = report.Bracketed != "" && batchPosition.Match(s.window[max(0, at-lookBehind):at])
		s.reports = append(s.reports, report)
		// A number without a separator may be part of the next name, as in "Top 1 Accuracy".
		if s.next = start + length - 1; report.Form != Bare {
			s.taken = s.next + 1
		}
	}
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
