// Package metricfile turns the files that training programs write into JSON lines, which package metriclog reads.
//
// It knows text, JSON lines, CSV and TensorBoard's event files. Each line reaches the writer whole, in one Write.
package metricfile

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxLine bounds the memory that one line or row takes.
const maxLine = 256 << 10

// Convert writes the JSON lines for one whole file. The name "-" stands for standard input.
// A file is an event file by its name or its first bytes, a table by its name, and otherwise text.
func Convert(w io.Writer, name string, r io.Reader) error {
	return new(Converter).Convert(w, File{Path: name}, r)
}

// ConvertPath writes the JSON lines for all that Find finds at path.
func ConvertPath(w io.Writer, path string) error {
	files, err := Find(path)
	if err != nil {
		return err
	}
	if len(files) == 0 {
		return NothingAt(path)
	}
	converter, log := Converter{}, Log{W: w}
	for _, file := range files {
		r, err := os.Open(file.Path)
		if err != nil {
			return err
		}
		err = converter.Convert(log.Source(), file, r)
		r.Close()
		if err != nil {
			return err
		}
	}
	return nil
}

// IsText reports whether Convert would take a file for text, which metriclog can read as it is. It only peeks at r.
func IsText(name string, r *bufio.Reader) bool {
	return !IsTableName(name) && !isEvents(name, r)
}

// Converter converts files that belong to one trial, and sees to it that their series stay apart.
type Converter struct {
	// folders holds, for the name of each scalar, the run that it comes from.
	folders map[string]owning
}

// Growing is a file that is still being written, so that Read waits for more.
type Growing interface {
	io.Reader
	// OnHold is called if the conversion holds lines back. They may be asked for while Read waits.
	OnHold(Held)
}

// Held is the line of an event file's latest step, which more scalars may yet join.
type Held interface {
	// Flush writes the line.
	Flush()
	// FlushIfWhole writes it, unless it still lacks the epoch that the file's other lines have.
	FlushIfWhole()
}

// Convert writes the JSON lines for one file. Its errors name the file.
func (c *Converter) Convert(w io.Writer, file File, r io.Reader) error {
	var err error
	switch buffered := bufio.NewReader(r); {
	case IsTableName(file.Path):
		err = convertTable(w, buffered)
	case isEvents(file.Path, buffered):
		lines := &stepLines{w: w, epoch: file.Prefix + "epoch"}
		if growing, ok := r.(Growing); ok {
			growing.OnHold(lines)
		}
		err = c.convertEvents(lines, file, buffered)
	default:
		err = convertText(w, decode(buffered))
	}
	if err != nil {
		return fmt.Errorf("%s: %w", file.Path, err)
	}
	return nil
}

func decode(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(unicode.UTF8.NewDecoder()))
}

// IsTableName reports whether a file is a table, by its name.
func IsTableName(name string) bool {
	return slices.Contains([]string{".csv", ".tsv"}, strings.ToLower(filepath.Ext(name)))
}

func isEventsName(name string) bool {
	return strings.Contains(filepath.Base(name), "tfevents")
}

func isEvents(name string, r *bufio.Reader) bool {
	if isEventsName(name) {
		return true
	}
	// A record's length has zeros in its upper half. Stopping at the first that is not keeps a short line from waiting.
	if start, _ := r.Peek(5); len(start) < 5 || start[4] != 0 {
		return false
	}
	header, _ := r.Peek(recordHeaderSize)
	_, ok := recordLength(header)
	return ok
}
