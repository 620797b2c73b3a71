package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"hash/crc32"
	"io"
	"os"

	"github.com/optjob/optjob/hack/internal/metricfile"
)

// sampleSize is how much is kept of each end of what was read, to notice a rewrite, and the most that one Read returns.
const sampleSize = 4 << 10

var (
	errRewritten = errors.New("the file was rewritten")
	errStopped   = errors.New("the file is no longer followed")
)

// tail reads a file that grows. It never joins the bytes of two versions of the file.
type tail struct {
	inTime context.Context
	file   *os.File
	// At limit, Read pauses until limit has been raised, unless that is final.
	offset, limit int64
	final         bool
	pause         func() bool
	err           error
	held          metricfile.Held

	// first and last are the ends of what was read, and crc is the checksum of all of it.
	first, last []byte
	crc         uint32
	buffer      [2 * sampleSize]byte
}

func (t *tail) OnHold(held metricfile.Held) { t.held = held }

func (t *tail) Read(p []byte) (int, error) {
	for t.err == nil && t.offset >= t.limit {
		if t.final {
			return 0, io.EOF
		}
		if !t.pause() {
			t.err = errStopped
		}
	}
	t.err = cmp.Or(t.err, context.Cause(t.inTime))
	// The new bytes come in one read with the old ones that vouch for them.
	n := copy(p, t.readAfter(t.last, t.offset, min(len(p), int(min(t.limit-t.offset, sampleSize)))))
	if t.readAfter(t.first, int64(len(t.first)), 0); t.err != nil {
		return 0, t.err
	}
	t.first = append(t.first, p[:min(n, sampleSize-len(t.first))]...)
	t.last = append(t.last[:copy(t.last, t.last[max(0, len(t.last)+n-sampleSize):])], p[:n]...)
	t.offset, t.crc = t.offset+int64(n), crc32.Update(t.crc, crc32.IEEETable, p[:n])
	return n, nil
}

// check reports whether both ends of what was read are still in the file.
func (t *tail) check() bool {
	t.readAfter(t.first, int64(len(t.first)), 0)
	t.readAfter(t.last, t.offset, 0)
	return t.err == nil
}

// readAfter returns the n bytes at offset, if known stands before them, and otherwise sets t.err.
func (t *tail) readAfter(known []byte, offset int64, n int) []byte {
	if t.err != nil {
		return nil
	}
	data := t.buffer[:len(known)+n]
	if _, t.err = t.file.ReadAt(data, offset-int64(len(known))); errors.Is(t.err, io.EOF) || t.err == nil && !bytes.HasPrefix(data, known) {
		t.err = errRewritten
	}
	return data[len(known):]
}

// startsFile reports whether a file starts with all that was read.
func (t *tail) startsFile(file *os.File) bool {
	sum := crc32.NewIEEE()
	n, _ := io.Copy(sum, io.NewSectionReader(file, 0, t.offset))
	return n == t.offset && sum.Sum32() == t.crc
}
