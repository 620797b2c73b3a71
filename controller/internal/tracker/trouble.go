package tracker

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"sigs.k8s.io/controller-runtime/pkg/client"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/observed"
)

const (
	// troubleInterval is how often to look at a child whose trouble would come with no event.
	troubleInterval = 5 * time.Second
	// settling is how long after a trial's newest pod others may still be refused.
	settling = time.Minute
	// podlessGrace is how long an operator may take to make a pod.
	podlessGrace = 2 * time.Minute
)

// crashes is the cause of a trouble whose advice ends with the container's failure.
const crashes = "crashes"

// wait is what shows whether something holds a trial up. It is a copy, so that asking the cluster needs no lock.
type wait struct {
	// child is nil if it is not meant to be running.
	child   client.Object
	started time.Time
	pods    []*corev1.Pod
	// hasRun says that the child has had a pod, or has pushed.
	hasRun  bool
	failure string
	// lateReporter names a pod that goes on although its child has succeeded.
	lateReporter string
	// unfollowed is why a pruner cannot follow the log, which has been so since unfollowedSince.
	unfollowed      error
	unfollowedSince time.Time
}

func (e *entry) wait(child client.Object) wait {
	a := e.attempt
	if e.awaitsLateReporter() && time.Since(e.child.changed) >= observed.Grace {
		return wait{lateReporter: a.pod.Name}
	} else if e.child.isOver() || e.awaitsFirstList() {
		return wait{}
	}
	w := wait{child: child, started: e.child.StartTime, hasRun: e.bill.sawPods || a.pushed != nil, failure: e.failure.Message}
	for _, p := range e.pods {
		if p.child == e.child.uid && !p.gone && p.Status.Phase != corev1.PodSucceeded {
			w.pods = append(w.pods, p.Pod)
		}
	}
	if len(a.wanted.Rungs) > 0 && !a.isLogComplete() && a.pushed == nil {
		w.unfollowed, w.unfollowedSince = a.err, a.failingSince
	}
	return w
}

// troubleOf says what holds a trial up. It also reports whether trouble may come or go with no event.
func (t *Tracker) troubleOf(ctx context.Context, job *api.OptimizationJob, w wait, now time.Time) (_ observed.Trouble, lookAgain bool) {
	if w.lateReporter != "" {
		return observed.Trouble{Reason: api.ReasonChildNotEnding, Cause: "still runs", Advice: fmt.Sprintf(
			"its child has succeeded, and pod %s, which reports, still runs; wait for it, or delete it to run the trial again", w.lateReporter)}, true
	} else if w.child == nil {
		return observed.Trouble{}, false
	}
	for _, pod := range w.pods {
		if trouble, since := podTrouble(pod); trouble.Reason != "" && now.Sub(since) >= observed.Grace {
			if trouble.Cause == crashes {
				trouble.Advice += w.failure
			}
			return trouble, true
		} else if trouble.Reason != "" {
			lookAgain = true
		}
	}
	if w.started.IsZero() {
		return t.queueTrouble(ctx, job, w), true
	} else if w.unfollowed != nil && now.Sub(w.unfollowedSince) >= observed.Grace {
		return observed.Trouble{Reason: api.ReasonLogUnreadable, Advice: "its log cannot be followed, so the pruner cannot stop it yet: " + w.unfollowed.Error()}, true
	}

	newest, creating := w.child.GetCreationTimestamp().Time, []string{}
	for _, pod := range w.pods {
		if created := pod.CreationTimestamp.Time; created.After(newest) {
			newest = created
		}
		if isLive(pod) && pod.Status.Phase == corev1.PodPending && condition(pod, corev1.PodReadyToStartContainers, corev1.ConditionTrue) == nil {
			creating = append(creating, pod.Name)
		}
	}
	health := meta.FindStatusCondition(job.Status.Conditions, api.ConditionTrialsHealthy)
	refused := health != nil && health.Reason == api.ReasonPodsRefused
	switch age := now.Sub(newest); {
	case age < observed.Grace:
		return observed.Trouble{}, true
	case age > settling && slices.ContainsFunc(w.pods, isLive) && len(creating) == 0 && !refused:
		return observed.Trouble{}, lookAgain || w.unfollowed != nil
	}
	trouble := eventTrouble(t.warningsAbout(ctx, w.child), creating, newest, w.hasRun)
	if trouble.Reason == "" && !w.hasRun && now.Sub(w.started) > podlessGrace {
		trouble = observed.Trouble{Reason: api.ReasonPodsRefused, Cause: "has no pod",
			Advice: "it has no pod, and no Event says why; see whether the operator of its kind runs, and whether the controller may get the owners of its pods"}
	}
	return trouble, true
}

// eventTrouble returns the latest warning that a pod is refused, or that one of those that are being created cannot start.
func eventTrouble(warnings []corev1.Event, creating []string, newestPod time.Time, hasRun bool) observed.Trouble {
	for _, event := range slices.Backward(warnings) {
		_, cause, _ := strings.Cut(event.Message, `" is `)
		switch {
		case event.InvolvedObject.Kind == "Pod":
			if slices.Contains(creating, event.InvolvedObject.Name) && strings.HasPrefix(event.Reason, "Failed") && event.Reason != "FailedScheduling" {
				return observed.Trouble{Reason: api.ReasonContainerNotStarting, Cause: event.Reason,
					Advice: fmt.Sprintf("pod %s cannot start; supply what it lacks: %s: %s", event.InvolvedObject.Name, event.Reason, event.Message)}
			}
		case strings.Contains(event.Reason, "Creat") && (eventTime(event).After(newestPod) || !hasRun):
			return observed.Trouble{Reason: api.ReasonPodsRefused, Cause: cause[:min(len(cause), 20)],
				Advice: "its pods are refused; remove the cause, or mend the template: " + event.Message}
		}
	}
	return observed.Trouble{}
}

// eventTime is when an Event last happened, whichever API wrote it.
func eventTime(event corev1.Event) time.Time {
	times := []time.Time{event.LastTimestamp.Time, event.EventTime.Time, event.CreationTimestamp.Time}
	if event.Series != nil {
		times = append(times, event.Series.LastObservedTime.Time)
	}
	return slices.MaxFunc(times, time.Time.Compare)
}

// podTrouble is what a pod's own status shows, and since when.
func podTrouble(pod *corev1.Pod) (_ observed.Trouble, since time.Time) {
	if isTerminal(pod) {
		return observed.Trouble{}, since
	} else if pod.DeletionTimestamp != nil {
		return observed.Trouble{Reason: api.ReasonChildNotEnding, Cause: "does not go away", Advice: fmt.Sprintf(
			"pod %s was deleted and does not go away, so nothing replaces it; if node %s is dead, delete that", pod.Name, pod.Spec.NodeName)}, pod.DeletionTimestamp.Time
	}
	if c := condition(pod, corev1.PodScheduled, corev1.ConditionFalse); c != nil && c.Reason == corev1.PodReasonSchedulingGated {
		return observed.Trouble{Reason: api.ReasonQueued, Advice: fmt.Sprintf("pod %s waits at a scheduling gate; look at the queue that holds it", pod.Name)}, pod.CreationTimestamp.Time
	} else if c != nil {
		return observed.Trouble{Reason: api.ReasonUnschedulable,
			Advice: fmt.Sprintf("no node fits pod %s; add one, or ask for less in the template: %s", pod.Name, c.Message)}, pod.CreationTimestamp.Time
	}
	for _, container := range slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses) {
		trouble, waiting := observed.Trouble{Reason: api.ReasonContainerNotStarting}, container.State.Waiting
		switch exit := container.State.Terminated; {
		// Between two waits, a container that keeps crashing is seen to have just ended.
		case waiting != nil && waiting.Reason == crashLoopBackOff, exit != nil && exit.ExitCode != 0 && container.RestartCount > 0:
			trouble.Cause = crashes
			trouble.Advice = fmt.Sprintf("container %s of pod %s is restarted until a backoffLimit is reached, and crashes: ", container.Name, pod.Name)
		case waiting == nil || waiting.Reason == "" || waiting.Reason == "ContainerCreating" || waiting.Reason == "PodInitializing":
			continue
		case strings.Contains(waiting.Reason, "Image"):
			trouble.Cause = "cannot get the image " + container.Image
			trouble.Advice = fmt.Sprintf("pod %s %s; push it, or name another in the template: %s: %s", pod.Name, trouble.Cause, waiting.Reason, waiting.Message)
		default:
			trouble.Cause = waiting.Reason + ": " + waiting.Message[:min(len(waiting.Message), 60)]
			trouble.Advice = fmt.Sprintf("container %s of pod %s cannot start; supply what it lacks: %s: %s", container.Name, pod.Name, waiting.Reason, waiting.Message)
		}
		return trouble, since
	}
	return observed.Trouble{}, since
}
