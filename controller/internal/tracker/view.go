package tracker

import (
	"cmp"
	"slices"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/optjob/optjob/controller/observed"
)

// view returns what a pass is to know, given the child that it has found. It also says how soon the entry needs another pass.
func (e *entry) view(child client.Object, now time.Time) (_ observed.Trial, _ wait, again time.Duration) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	a := e.attempt
	trial := observed.Trial{
		Progress: e.progress(), JudgedRungs: e.judgedRungs, Fleeting: a.long || a.pushed != nil,
		Attempt: a.id(), Ended: a.hasEnded() || a.isLogComplete(),
		Interrupted: a.interrupted, Cause: e.cause, Broken: a.broken && !e.isInDoubt(), Evicted: e.isEvicted(), PhaseBeforeRemoval: e.phaseBeforeRemoval(),
		Unread: e.isUnread(), Draining: e.isDraining(), Failure: e.failure.Failure, Outlived: e.outlived(),
		CatchingUp: a.wanted.WholeLog() && a.isBeingRead() && (a.opened.IsZero() || time.Since(a.opened) < catchUpTime) && a.err == nil && a.pushed == nil,
	}
	trial.Interruptions, trial.Stalls = e.counts()
	trial.GPUSeconds, trial.GPUs = e.gpuSeconds(now)
	if a.pod != nil {
		trial.PlacedTime = placedTime(a.pod.Pod)
	}
	if err := cmp.Or(e.podError, a.err); err != nil && trial.Unread {
		trial.LogError, trial.Overdue = err.Error(), time.Since(cmp.Or(a.overSince, e.child.changed)) > longPatience
	}
	if e.awaitsLateReporter() {
		trial.Overdue, again = time.Since(e.child.changed) > longPatience, troubleInterval
	}
	if child != nil && child.GetUID() != e.child.uid {
		// The pass has a child that has since been replaced.
		trial.Unread, again = true, minBackoff
	}

	switch awaits, patience := e.awaitsEvents(); {
	case e.podError != nil || trial.LogError != "":
		again = troubleInterval
	case awaits:
		again = max(patience, time.Millisecond)
	}
	e.shown = e.signs()
	return trial, e.wait(child), again
}

// isUnread reports whether something is on its way that decides what becomes of the trial.
func (e *entry) isUnread() bool {
	a, c := e.attempt, e.child
	switch {
	case a.isLogComplete() && a.isBeingRead(), e.awaitsPods(), e.awaitsPush():
		return true
	case !c.isOver() && e.outlived() == nil:
		return false
	default:
		return !e.inStep() || e.failure.reading || e.awaitsLateReporter() || e.isInDoubt() && !c.gone
	}
}

// awaitsLateReporter reports whether the child has succeeded, and its reporter goes on.
func (e *entry) awaitsLateReporter() bool {
	c, a := e.child, e.attempt
	return c.Phase == observed.Succeeded && !c.Terminating && !c.gone && a.isBeingRead() && !a.isLogComplete()
}

// isDraining does not wait for a pod that nothing deletes, or that does not go.
func (e *entry) isDraining() bool {
	return e.child.gone && (!e.inStep() || e.attempt.isLogComplete() && e.attempt.isBeingRead() || slices.ContainsFunc(e.pods, func(p *pod) bool {
		due := e.child.changed
		if p.DeletionTimestamp != nil {
			due = p.DeletionTimestamp.Time
		}
		return p.runs() && p.Spec.NodeName != "" && time.Since(due) < observed.Grace
	}))
}

func (e *entry) outlived() *observed.Outlived {
	a := e.attempt
	if a.pod == nil || a.pod.gone || a.child != e.child.uid || len(a.pod.Spec.Containers) == 0 || e.reporter.Load().GoesOn {
		return nil
	}
	own, proxies := stillRunning(a.pod.Pod)
	ended := a.container
	if isSidecar(a.pod.Pod, a.container) && len(own) == 0 {
		// A proxy keeps a reporting sidecar from being told to finish, so there is no result to take.
		ended, own, proxies = a.pod.Spec.Containers[0].Name, proxies, nil
	}
	exit := finalExit(a.pod.Pod, ended)
	if exit == nil || len(own)+len(proxies) == 0 {
		return nil
	}
	outlived := &observed.Outlived{Pod: a.pod.Name, Container: ended, ExitCode: exit.ExitCode, ExitTime: exit.FinishedAt.Time, Sidecars: own, Proxies: proxies}
	outlived.Busy = slices.ContainsFunc(e.pods, func(p *pod) bool {
		own, _ := stillRunning(p.Pod)
		return !p.gone && p.child == a.child && len(own) > 0
	})
	return outlived
}

// signs are what calls for a pass when it changes.
type signs struct {
	interrupted, broken, counted, outlived bool
	// resumedBy is the attempt that has followed an earlier one.
	resumedBy string
	trouble   string
	gpus      int64
	// waiting says that the last pass could not go on, or could not save an interrupted attempt's last reports.
	waiting bool
}

func (e *entry) signs() signs {
	a := e.attempt
	s := signs{
		interrupted: a.interrupted, broken: a.broken && !e.isInDoubt(), counted: a.counted, outlived: e.outlived() != nil,
		waiting: e.isUnread() || e.isDraining() || a.interrupted && a.isBeingRead(),
	}
	if a.earlier.Resumed {
		s.resumedBy = a.id()
	}
	_, s.gpus = e.gpuSeconds(time.Now())
	if a.err != nil {
		s.trouble = "log"
	}
	for _, p := range e.pods {
		if trouble, _ := podTrouble(p.Pod); !p.gone && trouble.Reason != "" {
			s.trouble = trouble.Reason + trouble.Cause
		}
	}
	return s
}

// isNewsAfter leaves out that a wait has begun and that GPUs have been freed, for which a pass could do nothing.
func (s signs) isNewsAfter(shown signs) bool {
	s.waiting, s.gpus = s.waiting && shown.waiting, max(s.gpus, shown.gpus)
	return s != shown
}
