package metriclog

import (
	"bytes"
	"regexp"
	"strconv"
)

const (
	// endOfLog stands for the end of a line that has none.
	endOfLog = 0
	// chunkSize is how much of an unfinished line a container runtime holds back. What the other of stdout and
	// stderr prints lands between two such chunks, in the middle of a word or a number.
	chunkSize = 16 << 10
)

// cutMark ends a number that the end of the log has cut short, so that Parse refuses it.
var (
	cutMark  = []byte("…")
	cutShort = regexp.MustCompile(`(?:[^\d.]\d+\.|\d[eE][-+]?|[=:] *[-+]?\.?)$`)
)

// piece is a part of a line that one print wrote.
type piece struct {
	text    []byte
	redraw  bool
	percent uint8
}

// redraws tells progress bars from the text that lands beside them.
type redraws struct {
	// column counts the bytes since the last newline, and cut is where in the current line a chunk ended, if one did.
	column, cut int
	// last holds the words of the redraw before the current line.
	last []byte
	// open says that a bar has not ended its line, so the rest of it may still come.
	open bool
}

// room is what is left of the current chunk.
func (r *redraws) room() int { return chunkSize - r.column%chunkSize }

func (r *redraws) advance(read []byte, lineLength int) {
	if r.column += len(read); read[0] == '\n' {
		r.column = 0
	} else if r.column%chunkSize == 0 {
		r.cut = lineLength
	}
}

// split passes on the pieces of a line.
func (r *redraws) split(line []byte, end byte, read func(piece)) {
	percent, length, closed := findBar(line)
	interrupted := end == '\n' && r.cut > 0 && r.interrupted(line, length > 0 && !closed)
	switch {
	case interrupted:
		read(piece{text: line[r.cut:]})
	case length > 0 && !closed:
		// The bar was cut, perhaps in mid-number.
	default:
		if length > 0 {
			read(piece{line[:length], true, percent})
		}
		rest := line[length:]
		if end == endOfLog && cutShort.Match(rest) {
			rest = append(rest, cutMark...)
		}
		read(piece{text: rest, redraw: end == '\r' || end == endOfLog && r.open && length == 0 || r.last != nil && unfinished(rest)})
	}
	r.open = end == '\r' || interrupted || r.open && r.last == nil
	if r.cut, r.last = 0, nil; end == '\r' {
		r.last = words(line)
	}
}

var counted = regexp.MustCompile(`^ *(\d+)/(\d+) (?:\[[=>.]|━)`)

// unfinished reports whether a line starts with a bar short of its total, as when a callback's message has ended it.
func unfinished(line []byte) bool {
	groups := counted.FindSubmatch(line)
	return groups != nil && !bytes.Equal(groups[1], groups[2])
}

// interrupted reports whether a line starts like the redraw before it, and turns into something else where its chunk ended.
func (r *redraws) interrupted(line []byte, unclosed bool) bool {
	if len(r.last) == 0 || r.cut >= len(line) || !bytes.HasPrefix(r.last, words(line[:r.cut])) {
		return false
	}
	inNumber := isDigit(line[r.cut-1]) || line[r.cut-1] == '.' || line[r.cut-1] == '='
	return unclosed || inNumber && isLetter(line[r.cut]) || !bytes.HasPrefix(words(line), r.last)
}

// words reduces a text to what the redraws of one bar have in common.
func words(text []byte) []byte {
	kept := make([]byte, 0, 64)
	for i, c := range text {
		if isLetter(c) {
			kept = append(kept, c)
		} else if i > 0 && isLetter(text[i-1]) {
			kept = append(kept, ' ')
		}
	}
	return kept
}

// findBar measures the bar that a line starts with: "50%|" or a rate in brackets, up to the end of those brackets.
// Such a bar may end its line between two states, as it does to make room for another.
func findBar(line []byte) (percent uint8, length int, closed bool) {
	at := bytes.Index(line, []byte("%|"))
	if at >= 0 {
		digits := line[len(bytes.TrimRight(line[:at], "0123456789")):at]
		// A cell of a table may end in a percent sign too, but no blocks follow it.
		if n, err := strconv.ParseUint(string(digits), 10, 8); err == nil && drawn.Match(line[at:]) {
			percent = uint8(n)
		} else {
			return 0, 0, false
		}
	} else if at = bytes.Index(line, []byte("it [")); at < 1 || !isDigit(line[at-1]) {
		return 0, 0, false
	}
	depth := 0
	for i := at; i < len(line); i++ {
		switch line[i] {
		case '[':
			depth++
		case ']':
			if depth--; depth == 0 {
				return percent, i + 1, true
			}
		}
	}
	return percent, len(line), depth == 0
}

var drawn = regexp.MustCompile(`^%\|[^|a-zA-Z=:.]*(?:\| *\d|$)`)
