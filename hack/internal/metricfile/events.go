package metricfile

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"

	"google.golang.org/protobuf/encoding/protowire"
)

const (
	// maxScalar is far more than a number takes with its tag and description. A longer value is an image or the like.
	maxScalar = 64 << 10
	// maxNames bounds a table's columns, and the scalars of a line. It is what metriclog is sure to read of one line.
	maxNames = 1000
	// maxTags bounds the memory for telling series apart.
	maxTags = 20_000
)

func (c *Converter) convertEvents(lines *stepLines, file File, r *bufio.Reader) error {
	stream := &records{r: r}
	for lines.err == nil {
		start := stream.offset
		step, scalars, err := readEvent(stream)
		switch {
		case errors.Is(err, io.EOF):
			lines.Flush()
			return lines.err
		case errors.Is(err, io.ErrUnexpectedEOF):
			return fmt.Errorf("the record at byte %d breaks off; close the writer before the program ends", start)
		case err != nil:
			return fmt.Errorf("the record at byte %d %w", start, err)
		}
		for _, s := range scalars {
			if s, err = c.name(s, file); err != nil {
				return err
			}
			lines.add(step, s)
		}
	}
	return lines.err
}

func readEvent(stream *records) (step int64, scalars []scalar, err error) {
	readValue := func(number protowire.Number, _ uint64, end int64) error {
		if number != summaryValue || end-stream.offset > maxScalar {
			return nil
		}
		value := make([]byte, end-stream.offset)
		if _, err := io.ReadFull(stream, value); err != nil {
			return err
		}
		if s, ok := readScalar(value); ok && !isReserved(s.name) {
			scalars = append(scalars, s)
		}
		if len(scalars) > maxTags {
			return fmt.Errorf("has more than %d scalars; write fewer", maxTags)
		}
		return nil
	}
	err = stream.next(func(number protowire.Number, value uint64, end int64) error {
		switch number {
		case eventStep:
			step = int64(value)
		case eventSummary:
			return stream.fields(end, readValue)
		}
		return nil
	})
	return step, scalars, err
}

// stepLines merges the scalars of one step that stand next to each other.
type stepLines struct {
	w       io.Writer
	err     error
	step    int64
	scalars []scalar
	// epoch is the name of the scalar that Lightning writes after each group of metrics, and hasEpochs is whether this file does.
	epoch     string
	hasEpochs bool
	line      object
}

func (l *stepLines) add(step int64, s scalar) {
	earlier := l.index(s.name)
	if step == l.step && earlier >= 0 && s.name == l.epoch && l.scalars[earlier] == s {
		return
	}
	if step != l.step || earlier >= 0 || len(l.scalars) == maxNames {
		l.Flush()
	}
	l.step, l.scalars = step, append(l.scalars, s)
	l.hasEpochs = l.hasEpochs || s.name == l.epoch
}

func (l *stepLines) index(name string) int {
	return slices.IndexFunc(l.scalars, func(s scalar) bool { return s.name == name })
}

func (l *stepLines) FlushIfWhole() {
	if !l.hasEpochs || l.index(l.epoch) >= 0 {
		l.Flush()
	}
}

func (l *stepLines) Flush() {
	if len(l.scalars) == 0 || l.err != nil {
		return
	}
	step := strconv.FormatInt(l.step, 10)
	l.line.value("@step", step)
	if l.index("step") < 0 {
		l.line.value("step", step)
	}
	for _, s := range l.scalars {
		l.line.nested(s.block, s.name, s.value)
	}
	l.scalars, l.err = l.scalars[:0], l.line.flush(l.w)
}
