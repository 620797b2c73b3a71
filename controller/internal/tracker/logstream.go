package tracker

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/optjob/optjob/controller/metriclog"
	"github.com/optjob/optjob/controller/observed"
)

const (
	// keptEnd is how much of a log's end is remembered, and comparedLines how much of it is read twice.
	keptEnd, comparedLines = 1 << 10, 20
	// logSilence is how long the read of a finished log may get no data.
	logSilence = time.Minute
	// maxReads bounds the memory of many trials that end together. A read that is silent for idleRead makes room for another.
	maxReads, idleRead = 8, time.Second
)

var (
	// kubeletFailure matches what the kubelet writes in place of a log, or after a part of it, once it has answered 200.
	kubeletFailure = regexp.MustCompile(`(?:(?:unable to retrieve container logs|failed to try resolving symlinks|` +
		`failed to [a-z0-9 ]+ log file "/|failed to (?:create fsnotify watcher|watch directory "/|get parse function)).*\n?|rpc error: code = .*)$`)
	errNoLog = errors.New("the kubelet cannot serve the log")
	// errCut ends a stream that is no longer wanted, or that has broken off in a line.
	errCut = errors.New("the stream was cut")
)

// logStream is one response with a log.
type logStream struct {
	ctx    context.Context
	cancel context.CancelCauseFunc
	// watchdog ends it after silence, once that is set.
	watchdog *time.Timer
	silence  atomic.Int64
	// These may be nil. onLong is called when the log has become long enough for a rotation.
	onOpen, onData, onLong func()

	body   io.Reader
	follow bool
	length int
	end    []byte
}

func newLogStream(ctx context.Context) *logStream {
	s := &logStream{}
	s.ctx, s.cancel = context.WithCancelCause(ctx)
	s.watchdog = time.AfterFunc(time.Hour, func() { s.cancel(fmt.Errorf("no data came for %s", time.Duration(s.silence.Load()))) })
	s.watchdog.Stop()
	return s
}

func (s *logStream) limitSilence(limit time.Duration) {
	s.silence.Store(int64(limit))
	s.watchdog.Reset(limit)
}

func (s *logStream) cut() {
	s.watchdog.Stop()
	s.cancel(errCut)
}

func (s *logStream) scan(logs Logs, pod types.NamespacedName, options *corev1.PodLogOptions, grammar metriclog.Grammar, line func([]metriclog.Report)) error {
	defer s.cut()
	body, err := logs(s.ctx, pod, options)
	if err == nil {
		defer body.Close()
		if s.body, s.follow = body, options.Follow; s.onOpen != nil {
			s.onOpen()
		}
		err = grammar.Scan(s, line)
	}
	if err != nil && s.ctx.Err() != nil {
		err = context.Cause(s.ctx)
	}
	if err != nil {
		return fmt.Errorf("pod %s: %w", pod.Name, err)
	}
	return nil
}

func (s *logStream) Read(buffer []byte) (int, error) {
	n, err := s.body.Read(buffer)
	if silence := time.Duration(s.silence.Load()); silence > 0 {
		s.watchdog.Reset(silence)
	}
	if s.onData != nil {
		s.onData()
	}
	if s.length += n; s.onLong != nil && s.length >= rotatableBytes && s.length-n < rotatableBytes {
		s.onLong()
	}
	s.end = append(s.end, buffer[max(0, n-keptEnd):n]...)
	s.end = append(s.end[:0], s.end[max(0, len(s.end)-keptEnd):]...)
	if !errors.Is(err, io.EOF) {
		return n, err
	} else if failure := kubeletFailure.Find(s.end); failure != nil {
		return n, fmt.Errorf("%w: %q", errNoLog, failure)
	} else if s.follow && s.length > 0 && !bytes.HasSuffix(s.end, []byte("\n")) {
		// The last number may have lost its end.
		return n, errCut
	}
	return n, err
}

// readWholeLog reads a finished log, and its last lines once more, since a connection that breaks looks like the end of the log.
func (t *Tracker) readWholeLog(ctx context.Context, pod types.NamespacedName, options corev1.PodLogOptions, grammar metriclog.Grammar, into *observed.Accumulator, silence time.Duration) (empty bool, err error) {
	select {
	case t.readSlots <- struct{}{}:
	case <-ctx.Done():
		return false, ctx.Err()
	}
	release := sync.OnceFunc(func() { <-t.readSlots })
	defer release()
	idle := time.AfterFunc(idleRead, release)
	defer idle.Stop()

	group, ctx := errgroup.WithContext(ctx)
	whole, last, tail := newLogStream(ctx), newLogStream(ctx), options
	whole.onData, tail.TailLines = func() { idle.Reset(idleRead) }, new(int64(comparedLines))
	whole.limitSilence(silence)
	last.limitSilence(silence)
	group.Go(func() error {
		return whole.scan(t.logs, pod, &options, grammar, func(line []metriclog.Report) { into.Take(line, nil) })
	})
	group.Go(func() error { return last.scan(t.logs, pod, &tail, grammar, func([]metriclog.Report) {}) })
	if err := group.Wait(); err != nil {
		return false, err
	} else if !bytes.HasSuffix(whole.end, last.end) || last.length == 0 && whole.length > 0 {
		return false, fmt.Errorf("pod %s: two reads of the log ended differently, so one broke off", pod.Name)
	}
	return whole.length == 0, nil
}

// firstLineTime returns when the first line that the kubelet still has was printed, or zero if it has none.
func (t *Tracker) firstLineTime(ctx context.Context, pod types.NamespacedName, options corev1.PodLogOptions) (time.Time, error) {
	ctx, cancel := context.WithTimeout(ctx, requestPatience)
	defer cancel()
	options.Timestamps, options.LimitBytes = true, new(int64(keptEnd))
	body, err := t.logs(ctx, pod, &options)
	if err != nil {
		return time.Time{}, fmt.Errorf("pod %s: %w", pod.Name, err)
	}
	defer body.Close()
	start, err := io.ReadAll(body)
	stamp, _, _ := bytes.Cut(start, []byte(" "))
	first, _ := time.Parse(time.RFC3339Nano, string(stamp))
	return first, err
}
