package node

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"sync"
	"time"
)

// stampLayout is the kubelet's. In UTC it has a fixed width, and sorts as text.
const (
	stampLayout = "2006-01-02T15:04:05.000000000Z "
	stampWidth  = len(stampLayout)
)

func stamp(t time.Time) []byte { return t.UTC().AppendFormat(nil, stampLayout) }

// containerLog is a file with a time stamp before each line. It has one writer and any number of readers.
type containerLog struct {
	path    string
	file    *os.File
	midLine bool

	mu sync.Mutex
	// size is how much readers may see. It never falls inside a stamp.
	size   int64
	closed bool
	// changed is closed and replaced whenever size or closed changes.
	changed chan struct{}
}

func newContainerLog(path string) *containerLog {
	return &containerLog{path: path, changed: make(chan struct{})}
}

func (l *containerLog) Write(p []byte) (int, error) {
	if l.file == nil {
		if err := os.MkdirAll(filepath.Dir(l.path), 0o700); err != nil {
			return 0, err
		}
		file, err := os.Create(l.path)
		if err != nil {
			return 0, err
		}
		l.file = file
	}
	now := stamp(time.Now())
	var stamped []byte
	for line := range bytes.Lines(p) {
		if !l.midLine {
			stamped = append(stamped, now...)
		}
		stamped = append(stamped, line...)
		l.midLine = line[len(line)-1] != '\n'
	}
	if _, err := l.file.Write(stamped); err != nil {
		return 0, err
	}
	l.publish(len(stamped), false)
	return len(p), nil
}

func (l *containerLog) close() {
	if l.file != nil {
		_ = l.file.Close()
	}
	l.publish(0, true)
}

func (l *containerLog) publish(added int, closed bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.size += int64(added)
	l.closed = closed
	close(l.changed)
	l.changed = make(chan struct{})
}

func (l *containerLog) snapshot() (size int64, closed bool, changed <-chan struct{}) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.size, l.closed, l.changed
}

// logReader copies a part of a log to a client.
type logReader struct {
	out   io.Writer
	flush func() error
	// tail is how many of the last lines to begin with. Negative means all.
	tail int64
	// limit is how many more bytes out may get.
	limit      int64
	since      time.Time
	timestamps bool
	follow     bool

	offset   int64
	midLine  bool
	skipLine bool
}

func (r *logReader) read(ctx context.Context, log *containerLog) error {
	for {
		size, closed, changed := log.snapshot()
		if size > r.offset {
			if err := r.readUpTo(log.path, size); err != nil {
				return err
			}
		}
		if closed || !r.follow || r.limit == 0 {
			return nil
		}
		r.tail = -1
		if err := r.flush(); err != nil {
			return err
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return nil
		}
	}
}

func (r *logReader) readUpTo(path string, size int64) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	if r.tail >= 0 {
		if r.offset, err = tailOffset(file, size, r.tail); err != nil {
			return err
		}
	}
	since := stamp(r.since)
	lines := bufio.NewReader(io.NewSectionReader(file, r.offset, size-r.offset))
	for r.offset < size && r.limit > 0 {
		// A long line comes in pieces, so that none has to fit in memory.
		piece, err := lines.ReadSlice('\n')
		if len(piece) == 0 {
			return errors.Join(io.ErrUnexpectedEOF, err)
		}
		r.offset += int64(len(piece))
		atStart := !r.midLine
		r.midLine = piece[len(piece)-1] != '\n'
		if atStart {
			r.skipLine = bytes.Compare(piece[:stampWidth], since) < 0
			if !r.timestamps {
				piece = piece[stampWidth:]
			}
		}
		if r.skipLine {
			continue
		}
		n, err := r.out.Write(piece[:min(int64(len(piece)), r.limit)])
		if err != nil {
			return err
		}
		r.limit -= int64(n)
	}
	return nil
}

// tailOffset returns where the last n lines begin. As in the kubelet, an unfinished last line comes on top of them.
func tailOffset(file io.ReaderAt, size, n int64) (int64, error) {
	buffer := make([]byte, 32<<10)
	for end := size; end > 0; {
		start := max(0, end-int64(len(buffer)))
		block := buffer[:end-start]
		if _, err := file.ReadAt(block, start); err != nil {
			return 0, err
		}
		for i := bytes.LastIndexByte(block, '\n'); i >= 0; i = bytes.LastIndexByte(block[:i], '\n') {
			if n == 0 {
				return start + int64(i) + 1, nil
			}
			n--
		}
		end = start
	}
	return 0, nil
}
