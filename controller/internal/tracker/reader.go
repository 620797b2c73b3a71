package tracker

import (
	"context"
	"errors"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/optjob/optjob/controller/metriclog"
	"github.com/optjob/optjob/controller/observed"
)

// An attempt's log is followed while its container runs, and read once more when that has ended: a stream that breaks looks like one that ends.

const (
	// followDelay spares a very short trial the stream, if only its last values count.
	followDelay = 2 * time.Second
	// catchUpTime is how long a stream may take to bring what was printed before it was opened.
	catchUpTime = time.Second
	// drainSilence is how long the stream of a container that has ended may be silent.
	drainSilence = 2 * time.Second
	// rotatableBytes is the least text that fills the kubelet's 10 MiB, which also hold a header for each line.
	// rotatableTime is how long a container must have run for a report to have been lost in that way.
	rotatableBytes, rotatableTime = 256 << 10, time.Minute

	minBackoff, maxBackoff = 250 * time.Millisecond, 15 * time.Second
)

// reading is how far an attempt's log has been read.
type reading struct {
	// over is made when the reader starts. It is closed, at overSince, when the log will not grow any more.
	over      chan struct{}
	overSince time.Time
	done      bool
	// superseded says that the next attempt waits.
	superseded bool

	// stream is the latest that was opened, at opened, and long says that one was long enough for a rotation.
	stream *logStream
	opened time.Time
	long   bool
	// unbroken says that it is the only one, and was opened before a rotation could have come.
	unbroken bool
	// streamEnd is when the stream of followed ended after a whole line, and is zero if it has not.
	streamEnd time.Time
	// err is why the log cannot be read at present, which has been so since failingSince.
	err          error
	failingSince time.Time
}

func (r *reading) isBeingRead() bool { return r.over != nil && !r.done }

func (r *reading) isLogComplete() bool { return !r.overSince.IsZero() }

// steerReader starts the attempt's reader when there is a log, and tells it when that is complete.
func (e *entry) steerReader(superseded bool) {
	a := e.attempt
	if a.pod == nil || !a.pod.isKnown() {
		// The last reports of an interrupted attempt have been saved.
		if a.pod != nil && a.pod.gone && !a.recalledInterrupted && !a.done {
			a.giveUp("its pod is gone")
		}
		return
	}
	// Some reporters outlast their child.
	outlasts := e.child.Phase == observed.Succeeded && e.child.podsListed && !superseded && !e.reporter.Load().EndsLate
	if a.over == nil && (a.began || outlasts || a.pod.Status.Phase == corev1.PodSucceeded) {
		a.over = make(chan struct{})
		go e.read(a, client.ObjectKeyFromObject(a.pod))
	}
	a.superseded = superseded
	a.readMessage()
	if a.over == nil || a.isLogComplete() || a.exit == nil && !a.hasEnded() && !superseded && !outlasts {
		return
	}
	a.overSince = time.Now()
	close(a.over)
	if a.stream != nil && (a.exit != nil || a.hasEnded()) {
		a.stream.limitSilence(drainSilence)
	} else if a.stream != nil {
		a.stream.cut()
	}
}

func (e *entry) read(a *attempt, pod client.ObjectKey) {
	grammar, err := a.wanted.Grammar()
	if err != nil {
		e.update(func() { a.giveUp("metrics.patterns: " + err.Error()) })
		return
	}
	var wait time.Duration
	if !a.wanted.WholeLog() {
		wait = followDelay
	}
	for ; sleep(e.life, wait, a.over); wait = min(max(wait*2, time.Second), maxBackoff) {
		e.follow(a, pod, grammar)
	}
	for wait = minBackoff; e.life.Err() == nil && !e.readToEnd(a, pod, grammar); wait = min(wait*3/2, maxBackoff) {
		// A change of the pod may end the wait for its log.
		for slept := time.Duration(0); slept < wait && !e.isHopeless(a) && sleep(e.life, minBackoff, nil); slept += minBackoff {
		}
	}
}

// sleep reports whether it has waited the whole time.
func sleep(ctx context.Context, wait time.Duration, until <-chan struct{}) bool {
	select {
	case <-until:
		return false
	default:
	}
	select {
	case <-time.After(wait):
		return true
	case <-until:
	case <-ctx.Done():
	}
	return false
}

// follow reads one stream, which begins with the log's current file.
func (e *entry) follow(a *attempt, pod client.ObjectKey, grammar metriclog.Grammar) {
	stream := newLogStream(e.life)
	defer stream.cut()
	e.mutex.Lock()
	if a.isLogComplete() || a.hasPushed(a.wanted.Required) {
		e.mutex.Unlock()
		return
	}
	accumulator := observed.NewAccumulator(a.wanted, a.beforeRead())
	a.unbroken = a.opened.IsZero() && time.Since(a.startTime()) < rotatableTime
	a.stream, a.opened = stream, time.Now()
	e.mutex.Unlock()

	stream.onOpen = func() { e.update(func() { a.err, a.failingSince = nil, time.Time{} }) }
	stream.onLong = func() {
		e.update(func() { a.long = true })
		e.tracker.wake(e.job.key, bestInterval)
	}
	err := stream.scan(e.tracker.logs, pod, &corev1.PodLogOptions{Container: a.container, Follow: true}, grammar, func(line []metriclog.Report) {
		e.mutex.Lock()
		defer e.mutex.Unlock()
		e.take(accumulator, line, nil)
		// If the stream before this one ended with the container, this one may find only an empty file.
		if a.followed != accumulator && (a.followed == nil || accumulator.Has(a.wanted.Names[0])) {
			a.followed, a.streamEnd = accumulator, time.Time{}
		}
		if a.hasPushed(a.wanted.Required) {
			stream.cut()
		}
	})
	e.update(func() {
		if a.followed == nil && err == nil {
			a.followed = accumulator
		}
		if a.followed == accumulator && err == nil {
			a.streamEnd = time.Now()
		}
		if !errors.Is(err, errCut) {
			a.noteError(err)
		}
	})
}

func (r *reading) noteError(err error) {
	if r.err = err; err == nil {
		r.failingSince = time.Time{}
	} else if r.failingSince.IsZero() {
		r.failingSince = time.Now()
	}
}

// beforeRead returns the progress on which another read of the log builds, if the last stream did not come to the end.
func (a *attempt) beforeRead() observed.Progress {
	progress := a.log()
	progress.Gap = progress.Gap || !a.opened.IsZero()
	return progress
}
