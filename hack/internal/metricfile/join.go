package metricfile

import (
	"bytes"
	"io"
	"regexp"
)

var pieceOfText = regexp.MustCompile(`^\{"@text":"(?:[^"\\]|\\.)*"`)

// Log joins the lines of several files, so that the text of one never goes on in a line that another has left open.
type Log struct {
	W io.Writer
	// last is the latest line if that is a piece of text, and from is where it came from.
	last []byte
	from io.Writer
}

// Source returns the writer for one reading of one file.
func (l *Log) Source() io.Writer { return &source{l} }

type source struct{ log *Log }

func (s *source) Write(line []byte) (int, error) {
	l := s.log
	if l.from != s && leavesTextOpen(l.last) {
		if _, err := io.WriteString(l.W, `{"@text":"\n"}`+"\n"); err != nil {
			return 0, err
		}
	}
	if l.from, l.last = s, l.last[:0]; bytes.HasPrefix(line, []byte(`{"@text":`)) {
		l.last = append(l.last, line...)
	}
	return l.W.Write(line)
}

func leavesTextOpen(line []byte) bool {
	piece := bytes.ReplaceAll(pieceOfText.Find(line), []byte(`\\`), nil)
	return len(piece) > 0 && !bytes.HasSuffix(piece, []byte(`\n"`)) && !bytes.HasSuffix(piece, []byte(`\r"`))
}
