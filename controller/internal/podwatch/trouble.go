package podwatch

import (
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/observed"
)

const (
	// Grace is how long a wait is taken for the usual one, of which nobody needs to hear.
	Grace = 10 * time.Second
	// settling is how long after a trial's newest pod others may still be refused.
	settling = time.Minute
)

// Trouble says what holds the pods up. It asks for the Warning Events about the trial only if they may add something.
// They do while refused says that some pod was. It also reports whether the pods have settled, so that only a change of one could bring trouble.
func (p Pods) Trouble(started, now time.Time, refused bool, warnings func() []corev1.Event) (_ observed.Trouble, settled bool) {
	newest, creating := started, []string{}
	for _, pod := range p.All {
		trouble, since := podTrouble(pod)
		if trouble.Reason != "" && now.Sub(since) >= Grace {
			if strings.HasSuffix(trouble.Advice, "crashes: ") {
				trouble.Advice += p.Failure.Message
			}
			return trouble, false
		}
		if created := pod.CreationTimestamp.Time; created.After(newest) {
			newest = created
		}
		if IsLive(pod) && pod.Status.Phase == corev1.PodPending && condition(pod, corev1.PodReadyToStartContainers, corev1.ConditionTrue) == nil {
			creating = append(creating, pod.Name)
		}
	}
	if live := slices.ContainsFunc(p.All, IsLive); now.Sub(newest) < Grace || live && len(creating) == 0 && now.Sub(newest) > settling && !refused {
		return observed.Trouble{}, now.Sub(newest) > settling
	}

	for _, event := range slices.Backward(warnings()) {
		_, cause, _ := strings.Cut(event.Message, `" is `)
		switch {
		case event.InvolvedObject.Kind == "Pod":
			if slices.Contains(creating, event.InvolvedObject.Name) && strings.HasPrefix(event.Reason, "Failed") && event.Reason != "FailedScheduling" {
				return observed.Trouble{Reason: api.ReasonContainerNotStarting, Cause: event.Reason,
					Advice: fmt.Sprintf("pod %s cannot start; supply what it lacks: %s: %s", event.InvolvedObject.Name, event.Reason, event.Message)}, false
			}
		case strings.Contains(event.Reason, "Creat") && (EventTime(event).After(newest) || len(p.All) == 0 && p.Placed.IsZero()):
			return observed.Trouble{Reason: api.ReasonPodsRefused, Cause: cause[:min(len(cause), 20)],
				Advice: "its pods are refused; remove the cause, or create the job anew with another template: " + event.Message}, false
		}
	}
	return observed.Trouble{}, false
}

// EventTime is when an Event last happened, whichever API wrote it.
func EventTime(event corev1.Event) time.Time {
	times := []time.Time{event.LastTimestamp.Time, event.EventTime.Time, event.CreationTimestamp.Time}
	if event.Series != nil {
		times = append(times, event.Series.LastObservedTime.Time)
	}
	return slices.MaxFunc(times, time.Time.Compare)
}

// podTrouble is what a pod's own status shows, and since when.
func podTrouble(pod *corev1.Pod) (_ observed.Trouble, since time.Time) {
	if !IsLive(pod) {
		return observed.Trouble{}, since
	}
	if c := condition(pod, corev1.PodScheduled, corev1.ConditionFalse); c != nil && c.Reason == corev1.PodReasonSchedulingGated {
		return observed.Trouble{Reason: api.ReasonQueued, Advice: fmt.Sprintf("pod %s waits at a scheduling gate; look at the queue that holds it", pod.Name)}, pod.CreationTimestamp.Time
	} else if c != nil {
		return observed.Trouble{Reason: api.ReasonUnschedulable,
			Advice: fmt.Sprintf("no node fits pod %s; add one, or create the job anew to ask for less: %s", pod.Name, c.Message)}, pod.CreationTimestamp.Time
	}
	for _, container := range slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses) {
		trouble, waiting := observed.Trouble{Reason: api.ReasonContainerNotStarting}, container.State.Waiting
		switch exit := container.State.Terminated; {
		// Between two waits, a container that keeps crashing is seen to have just ended.
		case waiting != nil && waiting.Reason == "CrashLoopBackOff", exit != nil && exit.ExitCode != 0 && container.RestartCount > 0:
			trouble.Cause = "crashes"
			trouble.Advice = fmt.Sprintf("container %s of pod %s is restarted until a backoffLimit is reached, and crashes: ", container.Name, pod.Name)
		case waiting == nil || waiting.Reason == "" || waiting.Reason == "ContainerCreating" || waiting.Reason == "PodInitializing":
			continue
		case strings.Contains(waiting.Reason, "Image"):
			trouble.Cause = "cannot get the image " + container.Image
			trouble.Advice = fmt.Sprintf("pod %s %s; push it, or create the job anew with another: %s: %s", pod.Name, trouble.Cause, waiting.Reason, waiting.Message)
		default:
			trouble.Cause = waiting.Reason + ": " + waiting.Message[:min(len(waiting.Message), 60)]
			trouble.Advice = fmt.Sprintf("container %s of pod %s cannot start; supply what it lacks: %s: %s", container.Name, pod.Name, waiting.Reason, waiting.Message)
		}
		return trouble, since
	}
	return observed.Trouble{}, since
}
