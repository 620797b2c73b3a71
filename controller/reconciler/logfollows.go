package reconciler

import (
	"context"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/optjob/optjob/controller/metriclog"
	"github.com/optjob/optjob/controller/observed"
	"github.com/optjob/optjob/controller/workload"
)

// LogFollows streams the logs of running trials that a pruner watches.
type LogFollows struct {
	Source LogSource
	// Wake asks for a pass over the job that owns a child.
	Wake func(child client.Object)

	mutex   sync.Mutex
	byChild map[types.UID]*logFollow
}

type logFollow struct {
	stop context.CancelFunc

	mutex sync.Mutex
	tally *observed.Tally
	// err is the first failure, and reported says whether a pass has taken it.
	err      error
	reported bool
}

// start follows a child's log, unless that is being done already, until forget is called.
func (l *LogFollows) start(ctx context.Context, child client.Object, reporter workload.Reporter, wanted observed.Wanted) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.byChild[child.GetUID()] != nil {
		return
	}
	if l.byChild == nil {
		l.byChild = map[types.UID]*logFollow{}
	}
	ctx, stop := context.WithCancel(context.WithoutCancel(ctx))
	follow := &logFollow{stop: stop, tally: observed.NewTally(wanted)}
	l.byChild[child.GetUID()] = follow

	// There is no log before the pod starts, and a stream ends when the connection or the pod does.
	go func() {
		for wait := minBackoff; ctx.Err() == nil; wait = min(wait*3/2, maxBackoff) {
			l.stream(ctx, follow, child, reporter, wanted)
			select {
			case <-ctx.Done():
			case <-time.After(wait):
			}
		}
	}()
}

// stream reads a log from its start, so it needs a new tally.
func (l *LogFollows) stream(ctx context.Context, follow *logFollow, child client.Object, reporter workload.Reporter, wanted observed.Wanted) {
	tally := observed.NewTally(wanted)
	err := l.Source.Follow(ctx, child, reporter, wanted, func(line []metriclog.Report) {
		follow.mutex.Lock()
		defer follow.mutex.Unlock()
		follow.tally = tally
		if tally.Take(line, nil) {
			l.Wake(child)
		}
	})
	follow.mutex.Lock()
	defer follow.mutex.Unlock()
	if err != nil && follow.err == nil && ctx.Err() == nil {
		follow.err = err
		l.Wake(child)
	}
}

// seen returns what has been read of a child's log, and once the first error.
func (l *LogFollows) seen(child types.UID) (progress observed.Progress, news error) {
	l.mutex.Lock()
	follow := l.byChild[child]
	l.mutex.Unlock()
	if follow == nil {
		return progress, nil
	}
	follow.mutex.Lock()
	defer follow.mutex.Unlock()
	if !follow.reported {
		news, follow.reported = follow.err, follow.err != nil
	}
	return follow.tally.Progress(), news
}

func (l *LogFollows) forget(child types.UID) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if follow := l.byChild[child]; follow != nil {
		follow.stop()
		delete(l.byChild, child)
	}
}
