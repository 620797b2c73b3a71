package main

import (
	"bufio"
	"io"

	"github.com/optjob/optjob/hack/internal/metricfile"
)

// output joins the lines of all files into one log.
type output struct {
	w *bufio.Writer
	// open is the reading whose last piece of text has no terminator, if there is one.
	open *tail
}

func newOutput(w io.Writer) *output { return &output{w: bufio.NewWriterSize(w, 32<<10)} }

// write leaves its errors to flush.
func (o *output) write(from *tail, line []byte) {
	if o.open != nil && o.open != from {
		o.put([]byte(metricfile.EndOfText))
	}
	if o.open = nil; metricfile.LeavesTextOpen(line) {
		o.open = from
	}
	o.put(line)
}

// put never lets a line straddle two writes, between which the relay could be killed.
func (o *output) put(line []byte) {
	if len(line) > o.w.Available() {
		_ = o.w.Flush()
	}
	_, _ = o.w.Write(line)
}

func (o *output) writeError(why error) { o.write(nil, metricfile.ErrorLine(why)) }

func (o *output) flush() error { return o.w.Flush() }
