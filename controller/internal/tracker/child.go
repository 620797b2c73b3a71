package tracker

import (
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/optjob/optjob/controller/observed"
	"github.com/optjob/optjob/controller/workload"
)

// watchLag is how far a watch may be behind a pass.
const watchLag = 2 * time.Second

// child is the latest known version of a trial's child.
type child struct {
	observed.Child
	uid     types.UID
	version string
	// existed stays true once the trial has had a child.
	existed, gone bool
	// changed is when it was last seen to end or to go, and podsListed says that its pods have been listed since.
	changed    time.Time
	podsListed bool
	// ended is the moment after which it was seen to have ended, if it has.
	ended moment

	pushes pushes
}

func (c child) isOver() bool { return c.gone || c.Terminating || c.Phase != observed.Active }

func (c child) isSuspended() bool { return c.uid != "" && !c.isOver() && c.StartTime.IsZero() }

// lookAtChild takes the child that a pass has found, or nil.
func (e *entry) lookAtChild(object client.Object) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	if object != nil {
		e.noteChild(object)
	}
	if gone := object == nil; gone != e.child.gone && (gone || object.GetUID() == e.child.uid) {
		e.bill.settlePodless(e)
		e.child.gone, e.child.changed, e.child.podsListed = gone, time.Now(), false
	}
	e.advance()
}

func (e *entry) noteChild(object client.Object) {
	before := e.child
	if !isNewer(object.GetResourceVersion(), before.version) {
		return
	}
	state := e.job.kind.Observe(object)
	replaced, suspended := object.GetUID() != before.uid, state.StartTime.IsZero() && state.Phase == observed.Active
	if replaced || suspended {
		e.bill.settlePodless(e)
	}
	if replaced {
		e.child, e.bill.sawPods = child{uid: object.GetUID(), existed: true}, slices.ContainsFunc(e.pods, func(p *pod) bool { return p.child == object.GetUID() && p.isKnown() })
	}
	c := &e.child
	if !c.pushes.areBehind() {
		c.pushes.behindSince = time.Now()
	}
	c.Child, c.version, c.pushes.latest = state, object.GetResourceVersion(), workload.Pushed(object)
	if replaced || state.Phase != before.Phase || state.Terminating != before.Terminating {
		c.changed, c.podsListed = time.Now(), false
	}
	if state.Phase != observed.Active && c.ended == 0 {
		e.now++
		c.ended = e.now
	}
	if suspended && (replaced || !before.isSuspended()) && e.attempt.child == c.uid {
		e.attempt.suspended = true
	}
}

// awaitsPods reports whether the child has ended or gone, and what has been seen of its pods does not show why yet.
func (e *entry) awaitsPods() bool {
	c, a := e.child, e.attempt
	switch {
	case !c.existed || !c.isOver() || c.podsListed:
		return false
	case c.gone || c.Phase == observed.Active:
		// Only the pod's own events tell an eviction of a bare Pod from a deletion.
		return e.isBarePod() && !a.interrupted && (a.pod == nil || a.pod.disruption == nil)
	case c.Phase == observed.Failed:
		return !a.interrupted && e.failure.Message == "" && (a.pod == nil || !a.hasEnded())
	default:
		return !a.hasEnded() || !a.broken && !a.pod.succeeded(a.container)
	}
}

// awaitsPush reports whether a pass has found a push that the child's events have yet to bring.
func (e *entry) awaitsPush() bool {
	return !e.child.gone && e.attempt.child == e.child.uid && e.child.pushes.areBehind()
}

// awaitsEvents reports whether the watches seem to be behind, and how much longer they may be before a list stands in for them.
func (e *entry) awaitsEvents() (awaits bool, patience time.Duration) {
	switch {
	case e.awaitsPush():
		return true, watchLag - time.Since(e.child.pushes.behindSince)
	case !e.awaitsPods():
		return false, 0
	case !e.bill.sawPods && e.attempt.pushed != nil:
		// It may have no pods in this cluster.
		return true, 0
	default:
		return true, watchLag - time.Since(e.child.changed)
	}
}

func (e *entry) isBarePod() bool { return e.reporter.Load().IsChild }
