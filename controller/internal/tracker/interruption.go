package tracker

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/optjob/optjob/controller/observed"
)

// verdict says whether an attempt was interrupted. It is worked out anew whenever there is news.
type verdict struct {
	interrupted bool
	// by is the disruption that did it. There is none if the record says so, or if the attempt has no pod.
	by *disruption
	// broken says that a pod has answered by exiting with 0, so that no operator will replace it.
	broken bool
	// counted says that the interruption is among the trial's.
	counted bool
	// suspended says that the deletion of its pods is expected: the child was suspended, or its record had gone back to Pending.
	suspended bool
	// recalledInterrupted says that the record has it as interrupted.
	recalledInterrupted bool
}

// isCountable reports whether the attempt's interruption is one that adds to the trial's, once nothing more can be learned.
func (e *entry) isCountable() bool {
	a := e.attempt
	switch {
	case a.by == nil || a.by.counted || a.counted || a.recalledInterrupted || a.by.by == queue:
		return false
	case a.by.by == deleter && e.isBarePod():
		return false
	default:
		return !a.suspended || !a.by.isDeletion()
	}
}

func (e *entry) count() {
	a := e.attempt
	a.counted, a.by.counted, e.cause = true, true, a.by.cause
}

// updateVerdict works out whether the attempt was interrupted, from the order in which things happened to its pods.
func (e *entry) updateVerdict() {
	a := e.attempt
	if a.child != e.child.uid && e.child.uid != "" {
		// Its child has been replaced, which is all that could come of an interruption.
		a.interrupted, a.broken = a.interrupted || a.pod != nil && !a.hasEnded(), false
		return
	}
	if a.pod != nil && a.pod.DeletionTimestamp != nil && deletionTime(a.pod.Pod).Before(e.child.StartTime) {
		// A child starts anew when it leaves its queue, which shows a suspension that came and went unseen.
		a.suspended = true
	}
	pods := slices.DeleteFunc(slices.Clone(e.pods), func(p *pod) bool { return !e.isOfAttempt(p) })
	var firstFailure moment
	for _, p := range pods {
		if firstFailure == 0 || p.failed.before(firstFailure) {
			firstFailure = p.failed
		}
	}
	a.by, a.broken = nil, false
	for _, p := range pods {
		if d := p.disruption; d != nil && e.interrupts(p, firstFailure) {
			if a.by == nil || d.seen < a.by.seen {
				a.by = d
			}
			a.broken = a.broken || p.Status.Phase == corev1.PodSucceeded && !a.suspended
		}
	}
	if a.by == nil && e.lacksPods(pods) {
		a.by = &disruption{by: unseen, cause: "its pods went away while the controller did not watch"}
	}
	a.interrupted = a.by != nil || a.recalledInterrupted || a.pod == nil && a.began && a.suspended

	// Until the child has ended, a deletion may turn out to follow from its suspension, its deadline or its own deletion.
	c := e.child
	settled := c.Phase != observed.Active && !c.Terminating && !c.gone && !c.PastDeadline || a.broken && !c.isOver() || e.isEvicted()
	if e.isCountable() && !e.isInDoubt() && (!a.by.isDeletion() || settled) {
		e.count()
	}
}

// isOfAttempt reports whether what has happened to a pod bears on the attempt.
func (e *entry) isOfAttempt(p *pod) bool {
	a, d := e.attempt, p.disruption
	switch {
	case p == a.pod:
		return true
	case p.child != a.child:
		return false
	case a.pod != nil && (e.mayReport(p.labels()) || !p.isKnown()):
		// It is an earlier or a later attempt's, unless a Job without indexes runs it beside the reporter.
		later := a.hasEnded() && !p.CreationTimestamp.Time.Before(lastExit(statuses(a.pod.Pod)))
		return inOrderOfCreation(a.pod, p) < 0 && !later
	case d != nil && d.seen.before(a.since):
		// A rank that answers an eviction with 0 is never replaced, however often the reporter has been restarted meanwhile.
		return d.by == cluster && p.Status.Phase == corev1.PodSucceeded && !p.ended.before(a.since)
	case a.pod != nil && p.gone && d.seen == a.pod.appeared:
		// One list has shown both that it is gone and that there is a new reporter.
		return false
	case a.pod != nil && p.failed == a.pod.appeared:
		// One list has shown both its failure and the reporter, so only their times tell which came first.
		return lastExit(statuses(p.Pod)).After(a.startTime())
	default:
		return !p.failed.before(a.since)
	}
}

// interrupts reports whether a pod's disruption has cut the attempt short.
func (e *entry) interrupts(p *pod, firstFailure moment) bool {
	a, d := e.attempt, p.disruption
	// Nothing is cut short once the reporter is done, or by the removal of a pod that is, such as an initializer's.
	tooLate := a.pod != nil && a.pod.ended.before(d.seen) || p.ended.before(d.seen)
	afterFailure := firstFailure.before(d.seen)
	switch {
	case d.by == kubelet:
		return !tooLate || p == a.pod || e.child.Phase == observed.Failed || a.pod == nil || a.pod.ended == 0
	case !d.isDeletion() && e.child.Phase == observed.Failed:
		// The eviction of another rank may fail a child even though the reporter is done.
		return !afterFailure
	case !d.isDeletion():
		return !tooLate
	}

	// Operators delete pods too.
	gaveUp := (afterFailure || d.inCrashLoop) && e.child.Phase != observed.Succeeded
	timedOut := e.reporter.Load().DeletesAtTimeout && e.child.Phase == observed.Failed
	cleanedUp := e.reporter.Load().CleansUp && e.child.ended.before(d.seen) && (p.DeletionTimestamp == nil || !deletionTime(p.Pod).Before(e.child.FinishTime))
	return !tooLate && !gaveUp && !timedOut && !cleanedUp && !d.byOwnJob && !e.isScaledDown(p)
}

func (e *entry) isScaledDown(p *pod) bool {
	scaled := e.reporter.Load().Scaled
	return scaled != nil && p != e.attempt.pod && p.disruption.isDeletion() && scaled.Matches(p.labels())
}

// lacksPods reports whether a child has ended while no watch saw it, and too few of its pods are left to show that it was not interrupted.
func (e *entry) lacksPods(pods []*pod) bool {
	c, reporter := e.child, e.reporter.Load()
	ended := c.Phase == observed.Succeeded || c.Phase == observed.Failed && e.failure.Message == ""
	if c.gone {
		ended = c.existed && reporter.IsChild
	}
	return e.missed && c.podsListed && ended && reporter.Selector != nil && len(pods) < reporter.Ranks
}

// isInDoubt reports whether the attempt may yet turn out not to have been interrupted.
func (e *entry) isInDoubt() bool {
	a := e.attempt
	return a.by != nil && a.by.inDoubt && !a.suspended
}

// isEvicted reports whether the child is a pod that the cluster may have removed, rather than a user.
func (e *entry) isEvicted() bool {
	a := e.attempt
	if !e.isBarePod() {
		return false
	} else if a.pod != nil && a.pod.disruption != nil && a.pod.disruption.by != unseen {
		return a.pod.disruption.by != deleter
	}
	return a.interrupted
}

// phaseBeforeRemoval is Active unless the child is a pod whose reporter was seen to end before that was disrupted.
func (e *entry) phaseBeforeRemoval() observed.Phase {
	switch a := e.attempt; {
	case !e.isBarePod() || a.interrupted || !a.hasEnded() || a.pod.disruption == nil:
		return observed.Active
	case a.pod.succeeded(a.container):
		return observed.Succeeded
	default:
		return observed.Failed
	}
}

// counts returns the trial's interruptions, and how many of the last have brought no new step.
func (e *entry) counts() (interruptions, stalls int32) {
	a, interruptions, stalls := e.attempt, e.interruptions, e.stalls
	if a.counted {
		interruptions, stalls = interruptions+1, stalls+1
	}
	if e.progress().Span.Beyond(a.earlier.Span) {
		stalls = 0
	}
	return interruptions, stalls
}
