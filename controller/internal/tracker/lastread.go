package tracker

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/optjob/optjob/controller/metriclog"
	"github.com/optjob/optjob/controller/observed"
)

// How long a log is asked for: one that would add nothing that decides, one that the next attempt waits for,
// and one that the kubelet says is gone or that would only add an output. Any other is as long as its pod exists.
const briefPatience, attemptPatience, longPatience = 2 * time.Second, 10 * time.Second, 10 * time.Minute

// followedToEnd reports whether a stream lasted until the container ended. Otherwise its last value may be an interim one.
func (e *entry) followedToEnd(a *attempt) bool {
	end := e.child.FinishTime
	if a.exit != nil {
		end = a.exit.FinishedAt.Time
	}
	return !a.streamEnd.IsZero() && !end.IsZero() && !a.streamEnd.Before(end)
}

// lastRead is one try at the whole log of a container that has ended.
type lastRead struct {
	options corev1.PodLogOptions
	// earlier is what it builds on. followed says that a stream has come to the log's end already.
	earlier  observed.Progress
	followed bool
	silence  time.Duration
	// unfinished says that the container may still print.
	unfinished bool
	// A first line after rotatable shows that the start of the log may be lost. It is zero if nothing can be lost.
	rotatable time.Time

	progress observed.Progress
	empty    bool
	err      error
}

// readToEnd tries once, and reports whether the reading is done.
func (e *entry) readToEnd(a *attempt, pod client.ObjectKey, grammar metriclog.Grammar) bool {
	read, needed := e.prepareLastRead(a)
	if !needed {
		e.update(func() { a.done = true })
		return true
	} else if read.err == nil {
		e.tracker.runLastRead(e.life, &read, pod, a.wanted, grammar)
	}
	e.update(func() { e.takeLastRead(a, read) })
	return a.done
}

func (e *entry) prepareLastRead(a *attempt) (_ lastRead, needed bool) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	read := lastRead{
		options: corev1.PodLogOptions{Container: a.container, Previous: statusOf(a.pod.Pod, a.container).RestartCount > a.restarts},
		earlier: a.beforeRead(), followed: e.followedToEnd(a), silence: min(max(e.patience(a, nil), attemptPatience), logSilence),
		unfinished: a.superseded && a.exit == nil && !isTerminal(a.pod.Pod), rotatable: a.startTime().Add(rotatableTime), err: a.whyNoLog(),
	}
	if read.followed {
		if a.long {
			// The kubelet serves only what came after the last rotation.
			a.followed.Close()
		}
		read.earlier = a.log()
	}
	if read.followed && a.unbroken || a.exit != nil && a.exit.FinishedAt.Time.Before(read.rotatable) {
		read.rotatable = time.Time{}
	}
	return read, a.needsLog()
}

func (t *Tracker) runLastRead(ctx context.Context, read *lastRead, pod client.ObjectKey, wanted observed.Wanted, grammar metriclog.Grammar) {
	accumulator := observed.NewAccumulator(wanted, read.earlier)
	if read.empty, read.err = t.readWholeLog(ctx, pod, read.options, grammar, accumulator, read.silence); read.err != nil {
		return
	}
	accumulator.Close()
	read.progress = accumulator.Progress()
	// An attempt that has found nothing left to do ends on the last value of the one before. It must be sure to have reported none.
	if objective := read.progress.Metrics[wanted.Names[0]]; objective.Last.Earlier && !objective.Interim && !read.rotatable.IsZero() {
		var first time.Time
		first, read.err = t.firstLineTime(ctx, pod, read.options)
		read.unfinished = read.unfinished || first.IsZero() || first.After(read.rotatable)
	}
	if read.unfinished {
		read.progress = read.progress.Unfinished()
	}
}

func (e *entry) takeLastRead(a *attempt, read lastRead) {
	a.noteError(nil)
	switch {
	case !a.needsLog():
		a.done = true
	case read.err == nil:
		a.logged, a.followed, a.done = read.progress, nil, true
		if read.empty && (!read.followed || !a.long) {
			a.lost = "its log is empty, as it also is just after a rotation; a result in /dev/termination-log needs no log"
		}
	case read.followed && (errors.Is(read.err, errNoLog) || a.pod.gone):
		a.followed.Close()
		a.done = true
	case a.pod.gone:
		a.giveUp("its pod is gone")
	case time.Since(a.overSince) >= e.patience(a, read.err):
		a.giveUp(read.err.Error())
	default:
		a.noteError(read.err)
	}
}

// errNeverLog says that asking again cannot help.
var errNeverLog = errors.New("set metrics.container")

// whyNoLog spares a request whose answer is known.
func (a *attempt) whyNoLog() error {
	switch named := func(c corev1.Container) bool { return c.Name == a.container }; {
	case a.pod.gone:
		return errNoLog
	case !slices.ContainsFunc(a.pod.Spec.Containers, named) && !slices.ContainsFunc(a.pod.Spec.InitContainers, named):
		return fmt.Errorf("pod %s has no container %s; %w", a.pod.Name, a.container, errNeverLog)
	default:
		return nil
	}
}

func (a *attempt) giveUp(why string) {
	a.logged, a.followed, a.lost, a.done = a.log().Unfinished(), nil, why, true
}

// patience is how long to go on asking for a log after an error.
func (e *entry) patience(a *attempt, err error) time.Duration {
	const forever = 1<<63 - 1
	switch {
	case errors.Is(err, errNeverLog):
		return 0
	case a.interrupted && errors.Is(err, errNoLog):
		return 0
	case a.interrupted || a.superseded || a.pod.failed != 0 || e.child.gone:
		return attemptPatience
	case !a.hasWithoutLog(a.wanted.Required) && !errors.Is(err, errNoLog):
		return forever
	case !a.hasWithoutLog(a.wanted.Required) || !a.hasWithoutLog(a.wanted.Outputs):
		return longPatience
	default:
		return briefPatience
	}
}

// isHopeless reports whether the next try would be the last.
func (e *entry) isHopeless(a *attempt) bool {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	return a.pod.gone || !a.needsLog() || time.Since(a.overSince) >= e.patience(a, a.err)
}
