package reconciler

import (
	"context"
	"errors"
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
	// logGrace is how long to wait for a log that the kubelet says is gone, or that would only add an output.
	// Any other is waited for as long as its pod exists.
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
	since time.Time
	// optional says that the objectives are known already, and failure is why the attempt before this one failed.
	optional, awaited bool
	failure           string
	stop              context.CancelFunc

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
	// failure is the last error, and overdue says that errors have outlasted logGrace.
	failure string
	overdue bool
}

// start returns the current attempt for a child, beginning one if none was made or a failed one is due again.
func (l *LogReads) start(ctx context.Context, child client.Object, reporter workload.Reporter, wanted observed.Wanted, optional bool) *logRead {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	read := &logRead{since: l.Clock.Now(), optional: optional, done: make(chan struct{})}
	if last := l.byChild[child.GetUID()]; last != nil {
		if !last.finished() || last.err == nil || l.Clock.Now().Before(last.retryAt) || l.hopeless(last) {
			return last
		}
		read.since, read.failure = last.since, last.err.Error()
	}
	if l.byChild == nil {
		l.byChild = map[types.UID]*logRead{}
	}
	l.byChild[child.GetUID()] = read

	ctx, read.stop = context.WithCancel(context.WithoutCancel(ctx))
	go func() {
		defer close(read.done)
		defer read.stop()
		read.progress, read.err = l.Source.Read(ctx, child, reporter, wanted)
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
	result := logResult{retryAfter: l.backoff(read), failure: read.failure, overdue: l.Clock.Since(read.since) > logGrace}
	switch {
	case !read.finished():
	case read.err == nil:
		return logResult{progress: read.progress, final: true}
	case l.hopeless(read):
		return logResult{progress: observed.Progress{Lost: read.err.Error()}, final: true}
	default:
		result.retryAfter, result.failure = max(retrySoon, read.retryAt.Sub(l.Clock.Now())), read.err.Error()
	}
	return result
}

// backoff grows with the time spent on the child so far.
func (l *LogReads) backoff(read *logRead) time.Duration {
	return min(max(l.Clock.Since(read.since)/2, logPatience), maxBackoff)
}

func (l *LogReads) hopeless(failed *logRead) bool {
	return (failed.optional || errors.Is(failed.err, errNoLog)) && failed.retryAt.Sub(failed.since) > logGrace
}

func (l *LogReads) forget(child types.UID) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if read := l.byChild[child]; read != nil {
		read.stop()
		delete(l.byChild, child)
	}
}

func (r *logRead) finished() bool {
	select {
	case <-r.done:
		return true
	default:
		return false
	}
}
