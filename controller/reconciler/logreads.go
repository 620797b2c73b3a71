package reconciler

import (
	"context"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/optjob/optjob/controller/observed"
	"github.com/optjob/optjob/controller/workload"
)

const (
	// logPatience is how long a pass waits for logs. Slower reads go on behind it, so that they hold no worker.
	logPatience = 250 * time.Millisecond
	// logGrace is how long a log may stay unreadable before its trial counts as having reported nothing.
	logGrace = 10 * time.Minute
)

// LogReads reads each child's log once, in the background, and keeps the result until it is recorded.
type LogReads struct {
	Source LogSource
	Clock  clock.PassiveClock

	mutex   sync.Mutex
	byChild map[types.UID]*logRead
}

// logRead is one attempt. The fields below done belong to its goroutine until done is closed.
type logRead struct {
	// since is when the first attempt for this child began.
	since    time.Time
	awaited  bool
	reported bool

	done     chan struct{}
	progress observed.Progress
	err      error
	retryAt  time.Time
}

type logResult struct {
	progress observed.Progress
	// final is false while there is hope of a better result, after retryAfter.
	final      bool
	retryAfter time.Duration
	// news is the first error for this child.
	news error
}

// start returns the current attempt for a child, beginning one if none was made or a failed one is due again.
func (l *LogReads) start(ctx context.Context, child client.Object, reporter workload.Reporter, wanted observed.Wanted) *logRead {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	read := &logRead{since: l.Clock.Now(), done: make(chan struct{})}
	if last := l.byChild[child.GetUID()]; last != nil {
		if !last.finished() || last.err == nil || l.Clock.Now().Before(last.retryAt) || l.hopeless(last) {
			return last
		}
		read.since, read.reported = last.since, last.reported
	}
	if l.byChild == nil {
		l.byChild = map[types.UID]*logRead{}
	}
	l.byChild[child.GetUID()] = read

	go func() {
		defer close(read.done)
		read.progress, read.err = l.Source.Read(context.WithoutCancel(ctx), child, reporter, wanted)
		read.retryAt = l.Clock.Now().Add(l.backoff(read))
	}()
	return read
}

// await waits for an attempt until ctx is done, but only the first time that it is asked.
func (l *LogReads) await(ctx context.Context, read *logRead) logResult {
	if !read.awaited {
		read.awaited = true
		select {
		case <-read.done:
		case <-ctx.Done():
		}
	}
	switch {
	case !read.finished():
		return logResult{retryAfter: l.backoff(read)}
	case read.err == nil || l.hopeless(read):
		return logResult{progress: read.progress, final: true}
	}
	result := logResult{retryAfter: max(retrySoon, read.retryAt.Sub(l.Clock.Now()))}
	if !read.reported {
		read.reported, result.news = true, read.err
	}
	return result
}

// backoff grows with the time spent on the child so far.
func (l *LogReads) backoff(read *logRead) time.Duration {
	return min(max(l.Clock.Since(read.since)/2, logPatience), maxBackoff)
}

func (l *LogReads) hopeless(failed *logRead) bool {
	return failed.retryAt.Sub(failed.since) > logGrace
}

func (l *LogReads) forget(child types.UID) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	delete(l.byChild, child)
}

func (r *logRead) finished() bool {
	select {
	case <-r.done:
		return true
	default:
		return false
	}
}
