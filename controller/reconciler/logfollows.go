package reconciler

import (
	"context"
	"errors"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/optjob/optjob/controller/metriclog"
	"github.com/optjob/optjob/controller/observed"
	"github.com/optjob/optjob/controller/workload"
)

// Without a pruner, a log is followed only so that a rotation cannot take the result. That is not worth a
// stream for a very short trial, nor memory without a bound.
const (
	spareFollowDelay = 2 * time.Second
	maxSpareFollows  = 128
)

// LogFollows streams the logs of running trials.
type LogFollows struct {
	Source LogSource
	// Wake asks for a pass over the job that owns a child.
	Wake func(child client.Object)

	mutex sync.Mutex
	byJob map[client.ObjectKey]map[types.UID]*logFollow
	count int
}

type logFollow struct {
	stop context.CancelFunc

	mutex sync.Mutex
	// accumulator is that of the latest stream that had a value. While that is open, streaming is true.
	// ended is when it came to the end of a log that may have been rotated.
	accumulator *observed.Accumulator
	streaming   bool
	ended       time.Time
	// err is the first failure, and reported says whether a pass has taken it.
	err      error
	reported bool
}

// start follows a child's log, unless that is being done already or there is no room.
func (l *LogFollows) start(ctx context.Context, job client.ObjectKey, child client.Object, reporter workload.Reporter, wanted observed.Wanted) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	spare := len(wanted.Rungs) == 0
	if l.byJob[job][child.GetUID()] != nil || spare && l.count >= maxSpareFollows {
		return
	}
	if l.byJob == nil {
		l.byJob = map[client.ObjectKey]map[types.UID]*logFollow{}
	}
	if l.byJob[job] == nil {
		l.byJob[job] = map[types.UID]*logFollow{}
	}
	ctx, stop := context.WithCancel(context.WithoutCancel(ctx))
	follow := &logFollow{stop: stop, accumulator: observed.NewAccumulator(wanted)}
	l.byJob[job][child.GetUID()] = follow
	l.count++

	// There is no log before the pod starts, and a stream ends when the connection or the pod does.
	go func() {
		var wait time.Duration
		if spare {
			wait = spareFollowDelay
		}
		for ; ; wait = min(max(wait*3/2, minBackoff), maxBackoff) {
			select {
			case <-ctx.Done():
				return
			case <-time.After(wait):
				l.stream(ctx, follow, child, reporter, wanted)
			}
		}
	}()
}

// stream reads a log from its start, so it needs a new accumulator.
func (l *LogFollows) stream(ctx context.Context, follow *logFollow, child client.Object, reporter workload.Reporter, wanted observed.Wanted) {
	accumulator := observed.NewAccumulator(wanted)
	err := l.Source.Follow(ctx, child, reporter, wanted, func(line []metriclog.Report) {
		follow.mutex.Lock()
		defer follow.mutex.Unlock()
		if accumulator.Take(line, nil) {
			l.Wake(child)
		}
		if accumulator.Begun() {
			follow.accumulator, follow.streaming, follow.ended = accumulator, true, time.Time{}
		}
	})
	follow.mutex.Lock()
	defer follow.mutex.Unlock()
	if errors.Is(err, errLongLog) {
		if err = nil; follow.streaming {
			follow.ended = time.Now()
		}
	}
	follow.streaming = false
	if err != nil && follow.err == nil && ctx.Err() == nil && len(wanted.Rungs) > 0 {
		follow.err = err
		l.Wake(child)
	}
}

// of returns an idle follower for a child that has none.
func (l *LogFollows) of(job client.ObjectKey, child types.UID) *logFollow {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if follow := l.byJob[job][child]; follow != nil {
		return follow
	}
	return &logFollow{accumulator: observed.NewAccumulator(observed.Wanted{})}
}

// interim returns what has been read so far, and once the first error.
func (f *logFollow) interim() (progress observed.Progress, news error) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if !f.reported {
		news, f.reported = f.err, f.err != nil
	}
	return f.accumulator.Progress(), news
}

// upTo returns what was read, provided that the stream lasted until the container exited. Otherwise its last value may be an interim one.
func (f *logFollow) upTo(exit time.Time) (progress observed.Progress, streaming bool) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if exit.IsZero() || f.ended.Before(exit) {
		return progress, f.streaming && !exit.IsZero()
	}
	f.accumulator.Close()
	return f.accumulator.Progress(), false
}

// keep ends a job's followers, but for those of the given children.
func (l *LogFollows) keep(job client.ObjectKey, children map[types.UID]bool) {
	l.end(job, func(child types.UID) bool { return !children[child] })
}

func (l *LogFollows) drop(job client.ObjectKey, child types.UID) {
	l.end(job, func(other types.UID) bool { return other == child })
}

func (l *LogFollows) end(job client.ObjectKey, ends func(child types.UID) bool) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	for child, follow := range l.byJob[job] {
		if ends(child) {
			follow.stop()
			delete(l.byJob[job], child)
			l.count--
		}
	}
	if len(l.byJob[job]) == 0 {
		delete(l.byJob, job)
	}
}
