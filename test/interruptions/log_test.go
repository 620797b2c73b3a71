package interruptions_test

import (
	"strings"
	"sync"
	"time"
)

// containerLog is what one run of a container has printed, and what has become of its readers.
type containerLog struct {
	mutex sync.Mutex
	// changed is closed, and replaced, whenever there is news for a follower.
	changed chan struct{}

	lines []logLine
	// fileStart is the first line after the last rotation. A new reader gets nothing before it.
	fileStart int
	// ended says that the container has exited, and removed that the runtime has deleted it with its log.
	ended, removed bool
	refusing       bool
	// breaks is how often the open streams were broken.
	breaks int

	reads int
	// delivered is the end of the furthest line that was sent to a reader.
	delivered int
}

type logLine struct {
	time time.Time
	text string
}

func newContainerLog() *containerLog {
	return &containerLog{changed: make(chan struct{})}
}

func (l *containerLog) change(do func()) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	do()
	close(l.changed)
	l.changed = make(chan struct{})
}

func (l *containerLog) print(lines ...string) {
	l.change(func() {
		for _, text := range lines {
			l.lines = append(l.lines, logLine{time.Now(), text})
		}
	})
}

// fill prints 300 KiB without a metric. With the header that each line has in the file, so little can fill 10 MiB.
func (l *containerLog) fill() {
	line := strings.Repeat(".", 1023)
	for range 300 {
		l.print(line)
	}
}

// rotate starts a new file. A follower reads the old one to its end, and goes on with the new one.
func (l *containerLog) rotate() { l.change(func() { l.fileStart = len(l.lines) }) }

// breakStreams cuts the connections that are open. Behind the API server, that looks like the end of the log.
func (l *containerLog) breakStreams() { l.change(func() { l.breaks++ }) }

// refuse says whether new reads get a 500.
func (l *containerLog) refuse(refusing bool) { l.change(func() { l.refusing = refusing }) }

func (l *containerLog) end() { l.change(func() { l.ended = true }) }

// remove leaves the open streams alone, since they hold the file open.
func (l *containerLog) remove() { l.change(func() { l.removed = true }) }

func (l *containerLog) readCount() int {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.reads
}

func (l *containerLog) isDelivered() bool {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.delivered == len(l.lines)
}
