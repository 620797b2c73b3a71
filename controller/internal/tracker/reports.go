package tracker

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/optjob/optjob/controller/metriclog"
	"github.com/optjob/optjob/controller/observed"
)

const (
	// The kubelet keeps the end of a container's termination message, and then shares out what a pod may have.
	maxMessageBytes, maxPodMessageBytes = 4 << 10, 12 << 10
	// bestInterval is how long a better value waits for a pass.
	bestInterval = 10 * time.Second
	// The exit codes of a program that a signal has ended.
	exitKilled, exitTerminated = 137, 143
)

// reports is what one attempt has reported, in its three ways. Each arrow leads to what builds on the thing before it.
//
//	earlier → logged → followed   the log: what ended reads have brought, and then the latest stream
//	          message             the termination message, which stands by itself
//	earlier → pushed              the pushes
type reports struct {
	wanted observed.Wanted
	// earlier is the progress of the attempts before it.
	earlier, logged           observed.Progress
	followed, message, pushed *observed.Accumulator
	// pushedEarlier says that earlier has gained an objective from a push since the log was opened.
	pushedEarlier bool
	// lost says why the end of the log cannot be had, and cutShort why the container has not seen the end of the training.
	lost, cutShort string

	reading
}

func newReports(wanted observed.Wanted, earlier observed.Progress) reports {
	return reports{wanted: wanted, earlier: earlier, logged: earlier}
}

// take adds a line or a push, and asks for a pass if that has something to judge or to save.
func (e *entry) take(into *observed.Accumulator, line []metriclog.Report, percent *int32) {
	best := into.Best()
	if into.Take(line, percent) || best == "" && into.Best() != "" {
		e.tracker.wake(e.job.key, 0)
	} else if into.Best() != best {
		e.tracker.wake(e.job.key, bestInterval)
	}
}

// progress puts the attempt's reports together. A push outranks the termination message, and that the log.
func (e *entry) progress() observed.Progress {
	a := e.attempt
	progress := a.log()
	if objective := progress.Metrics[a.wanted.Names[0]]; a.pushedEarlier && (objective.Empty() || objective.Last.Earlier) {
		progress = a.earlier
	}
	cutShort := cmp.Or(a.cutShort, e.whyStopped())
	if cutShort != "" {
		progress = progress.Unfinished()
	}
	progress.Lost = cmp.Or(progress.Lost, cutShort, a.lost)
	if a.message != nil && !a.interrupted && cutShort == "" {
		progress = a.message.Outrank(progress)
	}
	if a.pushed != nil {
		if e.child.Phase != observed.Active {
			a.pushed.Close()
		}
		progress = a.pushed.Outrank(progress)
	}
	if a.pod == nil && e.child.Phase == observed.Succeeded {
		progress.Lost = "its pod is gone"
	}
	return progress
}

func (r *reports) log() observed.Progress {
	if r.followed != nil {
		return r.followed.Progress()
	}
	return r.logged
}

func (r *reports) hasPushed(names []string) bool { return r.pushed != nil && r.pushed.Has(names...) }

// hasWithoutLog reports whether each of the names has a value that outranks the log's.
func (a *attempt) hasWithoutLog(names []string) bool {
	return !slices.ContainsFunc(names, func(name string) bool {
		return !a.hasPushed([]string{name}) && (a.message == nil || a.interrupted || !a.message.Has(name))
	})
}

// needsLog reports whether the log may add something. A program that pushes its results is taken to push all of them.
func (a *attempt) needsLog() bool {
	w := a.wanted
	if a.hasPushed(w.Required) && a.hasPushed(w.Outputs) {
		return false
	}
	return len(w.Rungs) > 0 || !a.hasWithoutLog(w.Names) || !a.hasWithoutLog(w.Outputs) || a.hasUnreadCurve()
}

// hasUnreadCurve reports whether a trial was too short to be followed, and its termination message shows that it has had steps.
func (a *attempt) hasUnreadCurve() bool {
	return a.opened.IsZero() && a.message != nil && a.message.NamesStep()
}

// readMessage takes the termination message of a container that has come to a good end.
func (a *attempt) readMessage() {
	if a.message != nil || a.exit == nil || a.exit.ExitCode != 0 && !isSidecar(a.pod.Pod, a.container) {
		return
	}
	a.message = observed.NewAccumulator(observed.Wanted{Names: a.wanted.Names, Outputs: a.wanted.Outputs, FixedUnits: a.wanted.FixedUnits}, observed.Progress{})
	// The log's reader tells of a pattern that does not compile, and reading a string cannot fail.
	if grammar, err := a.wanted.Grammar(); err == nil {
		message := wholeLines(a.exit.Message, len(a.pod.Spec.InitContainers)+len(a.pod.Spec.Containers))
		_ = grammar.Scan(strings.NewReader(message), func(line []metriclog.Report) { a.message.Take(line, nil) })
	}
	a.message.Close()
}

// wholeLines leaves out the ends of a termination message that the kubelet may have cut.
func wholeLines(message string, containers int) string {
	if len(message) < min(maxMessageBytes, maxPodMessageBytes/containers) {
		return message + "\n"
	} else if maxPodMessageBytes/containers < maxMessageBytes {
		// The last values may be gone, and an earlier one must not stand for them.
		return ""
	}
	_, rest, _ := strings.Cut(message, "\n")
	return rest + "\n"
}

// whyCutShort says why a reporting sidecar that has just been seen to end may have missed the last values.
// It has not if the kubelet stopped it, which that does after the training: with SIGTERM, and a grace period later with SIGKILL.
func whyCutShort(pod *corev1.Pod, container string, exit *corev1.ContainerStateTerminated) string {
	if !isSidecar(pod, container) {
		return ""
	}
	trained := lastExit(pod.Status.ContainerStatuses)
	grace := time.Duration(ptr.Deref(pod.Spec.TerminationGracePeriodSeconds, corev1.DefaultTerminationGracePeriodSeconds)) * time.Second
	tooSoon := exit.FinishedAt.Time.Before(trained) ||
		slices.ContainsFunc(pod.Status.ContainerStatuses, func(c corev1.ContainerStatus) bool { return c.State.Terminated == nil })
	killedAtLast := exit.ExitCode == exitKilled && exit.Reason != oomKilled && exit.FinishedAt.Sub(trained) >= grace/2
	if !tooSoon && (exit.ExitCode == 0 || exit.ExitCode == exitTerminated || killedAtLast) {
		return ""
	}
	return fmt.Sprintf("container %s ended before it had seen the end of the training (%s, exit code %d)", container, exit.Reason, exit.ExitCode)
}

// whyStopped says why the reporter of a child that has succeeded has not come to its own end.
func (e *entry) whyStopped() string {
	a := e.attempt
	if e.child.Phase != observed.Succeeded || a.pod == nil || a.interrupted || isSidecar(a.pod.Pod, a.container) {
		return ""
	}
	switch d := a.pod.disruption; {
	case d != nil && d.byOwnJob:
		return fmt.Sprintf("its Job stopped pod %s before container %s had ended; choose another with metrics.rank", a.pod.Name, a.container)
	case a.exit != nil && a.exit.ExitCode != 0 && (d == nil || a.pod.ended.before(d.seen)):
		return fmt.Sprintf("container %s of pod %s exited with code %d", a.container, a.pod.Name, a.exit.ExitCode)
	default:
		return ""
	}
}
