package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"

	"github.com/optjob/optjob/hack/internal/metricfile"
)

const (
	// idlePolls is how often a file must be found not to have grown before its last step is taken to be whole.
	idlePolls = 2
	// maxRestarts bounds the work of one poll on a file that keeps changing.
	maxRestarts = 5
)

// follower follows the file at one path. The conversion is a coroutine that pauses at the file's end, and starts
// again whenever the bytes that it has read are no longer the file's.
type follower struct {
	inTime    context.Context
	file      metricfile.File
	converter *metricfile.Converter
	log       *metricfile.Log

	source  *os.File
	history history
	quiet   int

	tail   *tail
	out    io.Writer
	resume func() (struct{}, bool)
	stop   func()
	err    error
}

func (f *follower) isNew() bool { return f.tail == nil || f.tail.offset == 0 }

// read converts as far as the file goes. If final, that is its end.
func (f *follower) read(final bool) error {
	next, err := f.openReplacement()
	if err != nil {
		return err
	}
	if next != nil {
		if err := f.replace(next); err != nil {
			return err
		}
	}
	if f.source == nil {
		return nil
	}
	// Each poll checks only the ends of what was read. Once, it is all checked.
	if final && !f.tail.startsFile(f.source) {
		f.restart()
	}
	return f.advance(final)
}

// openReplacement returns the file that is now at the path, if that is not the one being read.
func (f *follower) openReplacement() (*os.File, error) {
	info, err := os.Stat(f.file.Path)
	if err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is a pipe, a device or a folder; have the program write an ordinary file", f.file.Path)
	}
	var next *os.File
	if current, _ := f.source.Stat(); err == nil && !os.SameFile(info, current) {
		next, err = os.Open(f.file.Path)
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return next, err
}

func (f *follower) replace(next *os.File) error {
	if f.source == nil {
		f.source = next
		f.restart()
		return nil
	}
	// A log that was rotated may have lines that its successor lacks.
	err := f.advance(false)
	f.source.Close()
	if f.source, f.tail.file = next, next; !f.tail.startsFile(next) {
		f.restart()
	}
	return err
}

func (f *follower) advance(final bool) error {
	for range maxRestarts {
		info, err := f.source.Stat()
		if err != nil {
			return err
		}
		f.quiet++
		if info.Size() != f.tail.offset {
			f.quiet = 0
		}
		f.tail.limit, f.tail.final = info.Size(), final
		if f.tail.check() {
			f.resume()
		}
		switch {
		case errors.Is(f.tail.err, errRewritten), errors.Is(f.err, errRewritten):
		case f.tail.err != nil:
			return f.tail.err
		case f.err != nil:
			return f.err
		case final && f.history.shrank():
			// The last line printed is no longer the file's last.
			f.history = history{}
		default:
			if f.quiet == idlePolls && f.tail.held != nil {
				f.tail.held.FlushIfWhole()
			}
			return nil
		}
		f.restart()
	}
	if final {
		return fmt.Errorf("%s keeps being rewritten after the program has ended; give each trial a file of its own", f.file.Path)
	}
	return nil
}

// release prints the step that an event file's conversion holds back.
func (f *follower) release() {
	if f.tail != nil && f.tail.held != nil {
		f.tail.held.Flush()
	}
}

func (f *follower) restart() {
	if f.stop != nil {
		f.stop()
	}
	t := &tail{inTime: f.inTime, file: f.source}
	f.history.rewind()
	f.tail, f.out, f.err = t, f.log.Source(), nil
	f.resume, f.stop = iter.Pull(func(yield func(struct{}) bool) {
		t.pause = func() bool { return yield(struct{}{}) }
		f.err = f.converter.Convert(f, f.file, t)
	})
}

// Write takes one line from the conversion.
func (f *follower) Write(line []byte) (int, error) {
	fresh, err := f.history.add(line)
	if fresh {
		return f.out.Write(line)
	}
	return len(line), err
}

func (f *follower) close() {
	if f.source != nil {
		f.stop()
		f.source.Close()
	}
}
