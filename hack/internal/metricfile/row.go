package metricfile

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/csv"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// delimiters are in the order in which they win a tie: a name holds a comma more often than a tab.
const delimiters = "\t;,"

// row is one record of a table, with its cells trimmed.
type row struct {
	line  int
	cells []string
}

// first returns the first cell that is not empty, if there is one.
func (r row) first() string { return cmp.Or(r.cells...) }

func (r row) hasNumber() bool { return slices.ContainsFunc(r.cells, isNumber) }

// count returns how many cells hold a number, and how many hold something else.
func (r row) count() (numbers, texts int) {
	for _, cell := range r.cells {
		switch {
		case isNumber(cell):
			numbers++
		case cell != "":
			texts++
		}
	}
	return numbers, texts
}

// splitRow measures a record. Package csv cannot do that before the delimiter is known, nor for a lone carriage return.
func splitRow(data []byte, atEOF bool) int {
	quoted, mayQuote := false, true
	for i, c := range data {
		switch {
		case c == '"' && (quoted || mayQuote):
			quoted, mayQuote = !quoted, true
		case quoted || c == ' ':
		case c == '\n' || c == '\r':
			return afterTerminator(data, i, atEOF)
		default:
			mayQuote = strings.IndexByte(delimiters, c) >= 0
		}
	}
	return 0
}

// rowParser splits records into cells, with one buffer for all.
type rowParser struct{ buffer bufio.Reader }

func (p *rowParser) parse(line int, record []byte, delimiter rune) (row, error) {
	record = bytes.TrimRight(record, "\r\n")
	if len(bytes.TrimSpace(record)) == 0 {
		return row{line: line}, nil
	}
	if bytes.Count(record, []byte(string(delimiter))) >= maxNames {
		return row{}, fmt.Errorf("line %d has more than %d cells; write the metrics to a file of their own", line, maxNames)
	}
	p.buffer.Reset(bytes.NewReader(record))
	reader := csv.NewReader(&p.buffer)
	reader.Comma, reader.LazyQuotes, reader.TrimLeadingSpace = delimiter, true, delimiter != '\t'
	cells, err := reader.Read()
	if err != nil {
		return row{}, fmt.Errorf("line %d: %w", line, err)
	}
	for i, cell := range cells {
		// A space after a closing quote makes package csv run on into the next cell.
		if strings.Contains(cell, `" `) && bytes.Count(record, []byte(`"`))%2 == 0 {
			if tight := paddedQuote.ReplaceAll(record, []byte(`"$1`)); len(tight) < len(record) {
				return p.parse(line, tight, delimiter)
			}
		}
		cells[i] = strings.TrimSpace(cell)
	}
	return row{line: line, cells: cells}, nil
}

var paddedQuote = regexp.MustCompile(`" +([\t;,]|$)`)

// widest parses a record with the delimiter that gives it the most cells.
func (p *rowParser) widest(line int, record []byte) (best row, delimiter rune, err error) {
	for _, candidate := range delimiters {
		r, err := p.parse(line, record, candidate)
		if err != nil {
			return r, 0, err
		}
		if len(r.cells) > len(best.cells) {
			best, delimiter = r, candidate
		}
	}
	if len(best.cells) < 2 {
		delimiter = ','
	}
	return best, delimiter, nil
}
