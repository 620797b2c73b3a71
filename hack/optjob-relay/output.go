package main

import "bufio"

// output never lets a line straddle two writes, between which the relay could be killed.
type output struct{ buffer *bufio.Writer }

// Write takes one line, and leaves its errors to the buffer's Flush.
func (o output) Write(line []byte) (int, error) {
	if len(line) > o.buffer.Available() {
		_ = o.buffer.Flush()
	}
	_, _ = o.buffer.Write(line)
	return len(line), nil
}
