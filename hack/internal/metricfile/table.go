package metricfile

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
)

// A row waits for at most this many others, or bytes, to show where the header is or how numbers are spelled.
const (
	maxWaitingRows  = 100
	maxWaitingBytes = maxLine
)

var (
	sepLine = regexp.MustCompile(`^"?(?i:sep)=(.)"?[\t;,]*\r?\n?$`)
	summary = regexp.MustCompile(`^(?i)(?:(?:grand |sub)?totals?|sum|mean|average|avg):?$`)
)

// table reads a CSV file. Its header is the row of names that stands over the first row with a number.
type table struct {
	emit   func(line int, cells []Cell) error
	parser rowParser
	// declared is the delimiter that a sep= line names.
	declared, delimiter rune
	header              row
	// locale is set once the header is certain.
	locale *locale
	// waiting are the rows that are not yet written, and waitingBytes their size.
	waiting      []row
	waitingBytes int
	// misfit is why the first row with numbers was taken for a title.
	misfit error
	// sums is whether the first row starts with a word such as "mean", which then is a setting and marks no summary.
	sums  bool
	cells []Cell
}

// Cell is a cell, with the name of its column.
type Cell struct {
	Name, Text string
	// Value is Text with its number, if it is one, as programs spell it.
	Value string
}

// ReadTable passes each row of a CSV file to emit, which must not keep the cells.
func ReadTable(r io.Reader, emit func(line int, cells []Cell) error) error {
	t, line := table{emit: emit}, 1
	err := scan(decode(r), splitRow, func(record []byte, last bool) error {
		err := t.add(line, record, last)
		line += max(1, bytes.Count(record, []byte("\n")))
		return err
	})
	switch {
	case errors.Is(err, bufio.ErrTooLong):
		return fmt.Errorf("line %d is longer than %d KiB; look for a quote that is not closed", line, maxLine>>10)
	case err != nil:
		return err
	case t.locale == nil && t.misfit != nil:
		return t.misfit
	case t.locale == nil:
		t.locale = newLocale(t.delimiter)
	}
	return t.write(true)
}

func convertTable(w io.Writer, r io.Reader) error {
	var out object
	return ReadTable(r, func(_ int, cells []Cell) error {
		for _, cell := range cells {
			if cell.Text != "" {
				out.value(cell.Name, cell.Value)
			}
		}
		return out.flush(w)
	})
}

func (t *table) add(line int, record []byte, last bool) error {
	if bytes.IndexByte(record, 0) >= 0 || line == 1 && bytes.HasPrefix(record, []byte("PK\x03\x04")) {
		return fmt.Errorf("line %d is not text; save the file as CSV in UTF-8", line)
	}
	if last && splitRow(append(bytes.Clone(record), '\n'), true) == 0 {
		return fmt.Errorf("line %d has a quote that is not closed; close it", line)
	}
	r, err := t.parser.parse(line, record, cmp.Or(t.delimiter, ','))
	if err != nil || r.first() == "" {
		return err
	}
	if t.locale == nil {
		if isData, err := t.findHeader(r, record); !isData || err != nil {
			return err
		}
		t.sums = t.sums || summary.MatchString(r.first())
	}
	if last && (len(r.cells) < len(t.header.cells) && r.hasNumber() || cutNumber.MatchString("="+r.cells[len(r.cells)-1])) {
		return fmt.Errorf("line %d breaks off at %q; close the file before the program ends", line, r.cells[len(r.cells)-1])
	}
	// A program that resumes may write its header again.
	if slices.Equal(r.cells, t.header.cells) {
		return nil
	}
	if err := t.fits(r); err != nil {
		return err
	}
	if summary.MatchString(r.first()) && !t.sums {
		return fmt.Errorf("line %d starts with %q, and would be read as a result; delete that row", line, r.first())
	}
	t.waiting, t.waitingBytes = append(t.waiting, r), t.waitingBytes+len(record)+16*len(r.cells)
	full := len(t.waiting) > maxWaitingRows || t.waitingBytes > maxWaitingBytes
	if t.locale == nil && !full {
		return nil
	}
	if t.locale == nil {
		t.locale = newLocale(t.delimiter)
	}
	return t.write(full)
}

// findHeader looks at a row that may yet be a title or the header, and reports whether it is data.
func (t *table) findHeader(r row, record []byte) (isData bool, err error) {
	if sep := sepLine.FindSubmatch(record); sep != nil {
		t.declared = bytes.Runes(sep[1])[0]
		return false, nil
	}
	own, delimiter, err := t.parser.widest(r.line, record)
	if t.declared != 0 {
		delimiter = t.declared
		own, err = t.parser.parse(r.line, record, delimiter)
	}
	if err != nil {
		return false, err
	}
	ownNumbers, ownTexts := own.count()
	_, names := t.header.count()
	switch misfit := t.fits(r); {
	case ownNumbers+ownTexts == 0:
	// Optuna's tables of two levels have the name of each parameter below the word params.
	case misfit == nil && r.cells[0] == "" && !r.hasNumber() && slices.Contains(t.header.cells, "params") && len(t.waiting) == 0:
		for i, name := range r.cells {
			if name != "" {
				t.header.cells[i] += "_" + name
			}
		}
	case misfit == nil && r.hasNumber():
		t.locale = newLocale(t.delimiter)
		return true, t.checkNames()
	// Text under a header of some width is data. A title is narrow.
	case misfit == nil && ownTexts <= names && names > 2 && delimiter == t.delimiter:
		return true, nil
	case ownTexts > ownNumbers && (ownNumbers == 0 || names < 2):
		t.header, t.delimiter, t.waiting = own, delimiter, nil
	case r.line > maxWaitingRows:
		return false, cmp.Or(t.misfit, misfit)
	default:
		t.header, t.waiting, t.misfit = row{}, nil, cmp.Or(t.misfit, misfit)
	}
	return false, nil
}

func (t *table) checkNames() error {
	for i, name := range t.header.cells {
		if isReserved(name) || name != "" && slices.Contains(t.header.cells[:i], name) {
			return fmt.Errorf("line %d names column %d %q, which is taken; rename it", t.header.line, i+1, name)
		}
	}
	return nil
}

// fits checks that each value has a name. The first column needs none, as pandas writes its index there.
func (t *table) fits(r row) error {
	if len(t.header.cells) == 0 {
		return fmt.Errorf("line %d has values and no header above it; add a row of names", r.line)
	}
	for i, cell := range r.cells {
		if cell != "" && i > 0 && (i >= len(t.header.cells) || t.header.cells[i] == "") {
			return fmt.Errorf("line %d has %q in column %d, which has no name in line %d; name the column, or quote cells that hold %q",
				r.line, cell, i+1, t.header.line, t.delimiter)
		}
	}
	return nil
}

// write writes the rows that wait. Unless it must, it stops at a number that later rows may yet explain.
func (t *table) write(must bool) error {
	if n := len(t.waiting); n > 0 {
		for _, cell := range t.waiting[n-1].cells {
			t.locale.read(cell)
		}
	}
	for ; len(t.waiting) > 0; t.waiting = t.waiting[1:] {
		r := t.waiting[0]
		t.cells = t.cells[:0]
		for i, cell := range r.cells {
			if i >= len(t.header.cells) || t.header.cells[i] == "" {
				continue
			} else if cell == "" {
				t.cells = append(t.cells, Cell{Name: t.header.cells[i]})
				continue
			}
			value, ok := t.locale.read(cell)
			if !ok {
				if !must {
					return nil
				}
				return fmt.Errorf("line %d has %q, whose mark may set off thousands or decimals; save numbers without thousands separators, and with a fourth decimal", r.line, cell)
			}
			t.cells = append(t.cells, Cell{t.header.cells[i], cell, value})
		}
		if err := t.emit(r.line, t.cells); err != nil {
			return err
		}
	}
	t.waitingBytes = 0
	return nil
}
