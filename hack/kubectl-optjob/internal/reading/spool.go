package reading

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"
	"iter"
	"math"
	"os"
)

// spool keeps the reports of one series in a file, since a large log has more of them than memory should hold.
type spool struct {
	file   *os.File
	buffer *bufio.Writer
	err    error
}

func newSpool(folder string) *spool {
	file, err := os.CreateTemp(folder, "series")
	return &spool{file, bufio.NewWriter(file), err}
}

func (s *spool) add(report Report) {
	_, _ = s.buffer.Write(binary.NativeEndian.AppendUint64(binary.NativeEndian.AppendUint64(nil, math.Float64bits(report.Step)), math.Float64bits(report.Value)))
}

func (s *spool) clear() {
	s.buffer.Reset(s.file)
	_, err := s.file.Seek(0, io.SeekStart)
	s.err = errors.Join(s.err, err)
}

// first yields so many reports from the start, and leaves any error in s.err.
func (s *spool) first(count int) iter.Seq[Report] {
	return func(yield func(Report) bool) {
		s.err = errors.Join(s.err, s.buffer.Flush())
		reader := bufio.NewReader(io.NewSectionReader(s.file, 0, math.MaxInt64))
		for i := 0; i < count && s.err == nil; i++ {
			var report Report
			if s.err = binary.Read(reader, binary.NativeEndian, &report); s.err == nil && !yield(report) {
				return
			}
		}
	}
}
