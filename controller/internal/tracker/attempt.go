package tracker

import (
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"

	"github.com/optjob/optjob/controller/observed"
)

// attempt is one run of the reporting container. It has no pod while that is yet to come, or if the child's pods cannot be seen.
type attempt struct {
	child     types.UID
	pod       *pod
	container string
	restarts  int32
	// since is the first moment whose disruptions concern it.
	since moment
	// began says that its program has run, and exit is how that has ended.
	began bool
	exit  *corev1.ContainerStateTerminated

	verdict
	reports
}

func (e *entry) newAttempt(earlier observed.Progress) *attempt {
	return &attempt{container: e.reporter.Load().Container, reports: newReports(e.job.wanted, earlier)}
}

// id is empty until it has a pod.
func (a *attempt) id() string {
	if a.pod == nil {
		return ""
	}
	return fmt.Sprintf("%s/%d", a.pod.UID, a.restarts)
}

// hasEnded reports whether the container has ended and will not be restarted.
func (a *attempt) hasEnded() bool { return a.pod != nil && (a.pod.ended != 0 || a.pod.gone) }

// startTime is when the attempt's container started or, failing that, when its pod was created.
func (a *attempt) startTime() time.Time {
	started := startOf(statusOf(a.pod.Pod, a.container))
	if a.exit != nil {
		started = a.exit.StartedAt.Time
	}
	if started.IsZero() {
		return a.pod.CreationTimestamp.Time
	}
	return started
}

// advance draws the consequences of whatever has changed. Attempts are taken in order, and each is read to its end
// before the next begins, since that goes on from its reports.
func (e *entry) advance() {
	if e.awaitsFirstList() {
		return
	}
	for {
		e.followContainer()
		e.updateVerdict()
		next, due := e.nextAttempt()
		e.steerReader(due)
		if !due || e.attempt.isBeingRead() {
			break
		}
		e.begin(next)
	}
	e.dropSpentPods()
}

// mayReport reports whether a pod of the trial with these labels would be a reporter.
func (e *entry) mayReport(pod labels.Set) bool {
	selector := e.reporter.Load().Selector
	return selector != nil && selector.Matches(pod)
}

// nextReporter returns the first reporting pod of the present child after the attempt's own, or nil.
func (e *entry) nextReporter() *pod {
	for _, p := range e.pods[slices.Index(e.pods, e.attempt.pod)+1:] {
		if p.child == e.child.uid && e.mayReport(p.labels()) {
			return p
		}
	}
	return nil
}

// followContainer keeps the attempt up to date with its container.
func (e *entry) followContainer() {
	a := e.attempt
	if a.pod == nil && a.child == e.child.uid && !a.interrupted {
		e.givePod(e.nextReporter())
	}
	if a.pod == nil {
		return
	}
	status := statusOf(a.pod.Pod, a.container)
	exit := exitOf(status)
	if status.RestartCount > a.restarts {
		exit = status.LastTerminationState.Terminated
	}
	if a.exit == nil && exit != nil {
		a.exit, a.cutShort = exit, whyCutShort(a.pod.Pod, a.container, exit)
	}
	// If another pod is disrupted before the container starts, that start begins the next attempt.
	preceded := a.interrupted && !a.recalledInterrupted && a.pod.disruption == nil
	vanished := a.pod.gone && !a.pod.isKnown()
	a.began = a.began || hasStarted(status) && !preceded || vanished
}

// givePod makes the attempt the present run of a pod's container, if there is a pod.
func (e *entry) givePod(p *pod) {
	a := e.attempt
	if a.pod = p; p == nil {
		return
	}
	// A suspension from before the pod does not concern it.
	a.restarts, a.suspended = statusOf(p.Pod, a.container).RestartCount, e.child.isSuspended() || a.suspended && p.disruption != nil
	if a.restarts > 0 && !a.earlier.Resumed {
		a.earlier, a.logged = a.earlier.Resume(), a.earlier.Resume()
	}
}

// nextAttempt reports whether another attempt is due, and returns its pod if it has one yet.
func (e *entry) nextAttempt() (next *pod, due bool) {
	a, next := e.attempt, e.nextReporter()
	nextRuns := next != nil && hasStarted(statusOf(next.Pod, a.container))
	switch {
	case !e.child.gone && a.child != e.child.uid:
		// There is a new child. The pod of the old one may report for as long as it takes to go.
		stillReports := a.pod != nil && a.began && !a.hasEnded() && a.pushed == nil
		return next, !stillReports || nextRuns || e.child.isOver() || len(e.child.pushes.latest.Reports) > 0
	case a.pod == nil:
		// The attempt was interrupted before it had a pod, or a child whose pods cannot be seen has left its queue.
		return next, next != nil || a.suspended && !e.child.isSuspended() && !e.child.isOver()
	case next != nil && a.hasEnded():
		return next, !a.ranBeside(next)
	case next != nil:
		// A pod on a dead node may never be seen to end.
		return next, a.pod.disruption != nil && nextRuns
	default:
		// The container has been restarted, or has started only after the attempt was interrupted.
		status := statusOf(a.pod.Pod, a.container)
		return a.pod, hasStarted(status) && (status.RestartCount > a.restarts || !a.began)
	}
}

// ranBeside reports whether the attempt has succeeded while another pod was there, which then does not replace it.
// A Job without indexes may run several pods at once, and the first reports.
func (a *attempt) ranBeside(other *pod) bool {
	cameAfter := a.pod.ended.before(other.appeared) || !other.CreationTimestamp.Time.Before(lastExit(a.pod.Status.ContainerStatuses))
	return a.pod.succeeded(a.container) && a.pod.disruption == nil && !cameAfter
}

// begin closes the attempt, and starts the next.
func (e *entry) begin(next *pod) {
	last := e.attempt
	newChild := last.child != e.child.uid
	if !newChild && e.isCountable() {
		// The operator has replaced a deleted pod by itself.
		e.count()
	}
	e.interruptions, e.stalls = e.counts()
	if (last.interrupted || newChild) && (next == nil || e.failure.pod != next.Name) {
		e.failure = failure{}
	}
	if newChild && last.child != "" && !e.child.podsListed {
		// The watch has been there for all of the new child's pods.
		e.missed = false
	}

	progress := e.progress()
	if last.began {
		progress = progress.Resume()
	}
	a := e.newAttempt(progress)
	a.child, a.suspended, e.attempt = e.child.uid, e.child.isSuspended(), a
	e.givePod(next)
	if !newChild && next != nil && next != last.pod {
		a.since = next.appeared
	} else if !newChild {
		a.since = e.now + 1
	}
	e.retakePush(newChild)
}

// dropSpentPods forgets the pods that are gone and can no longer bear on the attempt.
func (e *entry) dropSpentPods() {
	a := e.attempt
	e.pods = slices.DeleteFunc(e.pods, func(p *pod) bool {
		if !p.gone || p == a.pod {
			return false
		}
		ofNextAttempt := p.child == e.child.uid && e.mayReport(p.labels()) && (a.pod == nil || inOrderOfCreation(a.pod, p) < 0)
		ofOtherChild := p.child != a.child && p.child != e.child.uid
		spent := !ofNextAttempt && (ofOtherChild || p.disruption.seen.before(a.since) || e.isScaledDown(p))
		if spent {
			e.bill.settle(p)
		}
		return spent
	})
}
