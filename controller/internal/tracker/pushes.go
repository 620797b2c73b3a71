package tracker

import (
	"reflect"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/optjob/optjob/controller/observed"
	"github.com/optjob/optjob/controller/workload"
)

// pushes follows the metrics in a child's status, where each push replaces the one before.
type pushes struct {
	// latest is that of the child's latest known version, and taken the last that an attempt has got, from version.
	latest, taken observed.Push
	version       string
	behindSince   time.Time
}

// areBehind reports whether the child's events have yet to bring a push.
func (p pushes) areBehind() bool { return !reflect.DeepEqual(p.latest, p.taken) }

// notePush takes the push of an event, which may be older than the version that a pass has read.
func (e *entry) notePush(object client.Object) {
	if object.GetUID() == e.child.uid {
		e.takePush(workload.Pushed(object), object.GetResourceVersion())
	}
}

func (e *entry) takePush(push observed.Push, version string) {
	p := &e.child.pushes
	if e.attempt.child != e.child.uid || !isNewer(version, p.version) {
		return
	}
	isNew := !reflect.DeepEqual(push, p.taken)
	p.taken, p.version = push, version
	if isNew && e.attempt.earlier.Resumed && !push.Time.IsZero() && push.Time.Before(e.attemptTime()) {
		e.addEarlierPush(push)
	} else if isNew {
		e.addPush(push)
	}
}

// addEarlierPush takes an earlier attempt's last push, which stays in the child until the next.
func (e *entry) addEarlierPush(push observed.Push) {
	if a := e.attempt; a.pushed == nil && len(push.Reports) > 0 {
		accumulator := newPushAccumulator(a.wanted, a.earlier)
		accumulator.Take(push.Reports, push.Percent)
		a.earlier, a.pushedEarlier = accumulator.Progress().Resume(), a.pushedEarlier || accumulator.Has(a.wanted.Names[0])
	}
}

func newPushAccumulator(wanted observed.Wanted, earlier observed.Progress) *observed.Accumulator {
	accumulator := observed.NewAccumulator(wanted, earlier)
	accumulator.HasLatest = true
	return accumulator
}

// retakePush gives a new attempt the push that it has made while the one before it was still being read.
func (e *entry) retakePush(newChild bool) {
	if newChild {
		e.takePush(e.child.pushes.latest, e.child.version)
	} else if push := e.child.pushes.taken; push.Time.After(e.attemptTime()) {
		e.addPush(push)
	}
}

// attemptTime is the earliest time at which the attempt can have pushed.
func (e *entry) attemptTime() time.Time {
	switch a := e.attempt; {
	case a.pod == nil:
		return e.child.StartTime
	case a.restarts > 0:
		return a.startTime()
	default:
		return a.pod.CreationTimestamp.Time
	}
}

func (e *entry) addPush(push observed.Push) {
	a := e.attempt
	if len(push.Reports) == 0 {
		return
	}
	if a.pushed == nil {
		a.pushed = newPushAccumulator(a.wanted, a.earlier)
	}
	a.began = true
	e.take(a.pushed, push.Reports, push.Percent)
}
