package reconciler

import (
	"context"
	"io"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
)

// filler has no metric, and is long enough for the controller to reckon with a rotation.
var filler = strings.Repeat(strings.Repeat(".", 4095)+"\n", 64)

// simulatedLog is a container's log. A new reader gets the lines from fileStart on.
type simulatedLog struct {
	lines                []string
	times                []time.Time
	fileStart, delivered int
	ended                bool
	// breaks is how often the open streams were broken.
	breaks int
	// changed is closed, and replaced, whenever there is news for a follower.
	changed chan struct{}
}

func newSimulatedLog() *simulatedLog { return &simulatedLog{changed: make(chan struct{})} }

func (l *simulatedLog) notify() {
	close(l.changed)
	l.changed = make(chan struct{})
}

func (l *simulatedLog) print(text string) {
	l.lines, l.times = append(l.lines, text), append(l.times, time.Now())
	l.notify()
}

func (l *simulatedLog) end() {
	l.ended = true
	l.notify()
}

func (l *simulatedLog) breakStreams() {
	l.breaks++
	l.notify()
}

// mayLose reports whether a pod's log can go without any of it being lost unread.
func (s *simulation) mayLose(pod *simulatedPod) bool {
	// A controller that has not seen the pod cannot know that its log was empty.
	watching := s.reconciler != nil && time.Since(s.started) > 10*time.Second
	return watching && (pod.log.delivered == len(pod.log.lines) || s.program.pushes) || s.record(pod.trial).State.Finished() || s.mayLoseAny || s.without == followers
}

// rotate fills a running container's log file, and on the next call starts a new one.
func (s *simulation) rotate(pod *simulatedPod) {
	log := pod.log
	if !slices.Contains(log.lines[log.fileStart:], filler) {
		log.print(filler)
	} else if s.mayLose(pod) && pod.epoch < s.program.epochs {
		s.trace("the log of %s is rotated", pod.Name)
		log.fileStart, s.lastLoss = len(log.lines), time.Now()
	}
}

func (s *simulation) openLog(ctx context.Context, key types.NamespacedName, options *corev1.PodLogOptions) (io.ReadCloser, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	i := slices.IndexFunc(s.pods, func(pod *simulatedPod) bool { return pod.Name == key.Name })
	if i < 0 || s.roll("log "+key.Name+time.Now().String()) < 15 || options.Follow && s.without == followers {
		return nil, errFault
	}
	log := s.pods[i].log
	if options.Timestamps && log.fileStart < len(log.lines) {
		return io.NopCloser(strings.NewReader(log.times[log.fileStart].Format(time.RFC3339Nano) + " " + log.lines[log.fileStart][:1])), nil
	}
	stream := &logStream{simulation: s, ctx: ctx, log: log, follow: options.Follow, next: log.fileStart, breaks: log.breaks}
	if options.TailLines != nil {
		stream.next, stream.tail = max(log.fileStart, len(log.lines)-1), true
	}
	return io.NopCloser(stream), nil
}

type logStream struct {
	*simulation
	ctx          context.Context
	log          *simulatedLog
	follow, tail bool
	next, breaks int
	rest         string
}

func (s *logStream) Read(buffer []byte) (int, error) {
	for s.rest == "" {
		s.mutex.Lock()
		log, changed := s.log, s.log.changed
		// A broken connection looks like the end of the log.
		ended := log.breaks != s.breaks || s.next == len(log.lines) && (log.ended || !s.follow)
		if !ended && s.next < len(log.lines) && s.ctx.Err() == nil {
			s.rest, s.next = log.lines[s.next], s.next+1
		}
		if !s.tail {
			log.delivered = max(log.delivered, s.next)
		}
		s.mutex.Unlock()
		if ended {
			return 0, io.EOF
		} else if s.rest == "" {
			select {
			case <-changed:
			case <-s.ctx.Done():
				return 0, s.ctx.Err()
			}
		}
	}
	n := copy(buffer, s.rest)
	s.rest = s.rest[n:]
	return n, nil
}
