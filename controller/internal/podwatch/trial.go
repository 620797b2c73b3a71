package podwatch

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/optjob/optjob/controller/observed"
)

// Pods is what the pods of one trial have shown.
type Pods struct {
	// All leaves out those that have succeeded or are gone. The caller must not change them.
	All []*corev1.Pod
	// Since is when the trial was first looked at.
	Since time.Time
	// Placed is when the first pod of the latest run got a node, and Restarted says that there was a run before it.
	Placed    time.Time
	Restarted bool
	// Failure is the first of the latest attempt. Its message is not final while Reading is true.
	Failure observed.Failure
	Reading bool
}

type trial struct {
	Child
	Pods
	job types.NamespacedName
	// run holds the pods of the latest run, and failedAt is the time of Failure.
	run      []types.UID
	failedAt time.Time
}

// own leaves out the pods of an earlier child of the same name.
func (t *trial) own(pods []*corev1.Pod) []*corev1.Pod {
	return slices.DeleteFunc(slices.Clone(pods), func(pod *corev1.Pod) bool { return t.UID == "" || pod.CreationTimestamp.Time.Before(t.Created) })
}

// note remembers what may soon be gone with the pods, and reports whether the trial has started again.
func (w *Watches) note(ctx context.Context, t *trial, pods []*corev1.Pod) (restarted bool) {
	running := slices.DeleteFunc(slices.Clone(pods), func(pod *corev1.Pod) bool { return !IsLive(pod) || !trains(pod) || pod.Spec.NodeName == "" })
	if len(running) > 0 && !slices.ContainsFunc(running, func(pod *corev1.Pod) bool { return slices.Contains(t.run, pod.UID) }) {
		restarted = len(t.run) > 0
		t.Placed, t.Restarted, t.run = scheduled(slices.MinFunc(running, func(a, b *corev1.Pod) int { return scheduled(a).Compare(scheduled(b)) })), restarted, nil
	}
	for _, pod := range running {
		if !slices.Contains(t.run, pod.UID) {
			t.run = append(t.run, pod.UID)
		}
	}

	for _, pod := range pods {
		found := failureOf(pod)
		// When one rank fails, the others follow.
		if found == nil || !t.failedAt.IsZero() && !found.ended.Before(t.failedAt) && (found.began.Before(t.failedAt) || !found.ended.After(t.failedAt)) {
			continue
		}
		t.Failure, t.failedAt, t.Reading = found.Failure, found.ended, found.container != ""
		if t.Reading {
			go func() {
				words := w.Source.LastWords(context.WithoutCancel(ctx), pod, found.container, found.previous)
				w.mutex.Lock()
				defer w.mutex.Unlock()
				if t.failedAt.Equal(found.ended) {
					t.Failure.Message, t.Reading = cmp.Or(words, t.Failure.Message), false
					w.Wake(t.job)
				}
			}()
		}
	}
	return restarted
}

// IsLive reports whether a pod runs or is yet to.
func IsLive(pod *corev1.Pod) bool {
	return pod.DeletionTimestamp == nil && pod.Status.Phase != corev1.PodFailed && pod.Status.Phase != corev1.PodSucceeded
}

// AwaitsNode reports whether a trial's program has a pod without a node, and none with one.
func (p Pods) AwaitsNode() bool {
	some := func(placed bool) bool {
		return slices.ContainsFunc(p.All, func(pod *corev1.Pod) bool { return IsLive(pod) && trains(pod) && (pod.Spec.NodeName != "") == placed })
	}
	return some(false) && !some(true)
}

// trains tells the pods that run the template from those of a TrainJob's initializers.
func trains(pod *corev1.Pod) bool { return slices.ContainsFunc(pod.Spec.Containers, isOwn) }

// isOwn tells the template's containers from injected ones, and from a proxy that a tool has written into the template.
func isOwn(container corev1.Container) bool {
	return slices.ContainsFunc(container.Env, isTrialName) && !strings.HasSuffix(container.Name, "-proxy")
}

func condition(pod *corev1.Pod, name corev1.PodConditionType, status corev1.ConditionStatus) *corev1.PodCondition {
	if i := slices.IndexFunc(pod.Status.Conditions, func(c corev1.PodCondition) bool { return c.Type == name && c.Status == status }); i >= 0 {
		return &pod.Status.Conditions[i]
	}
	return nil
}

func scheduled(pod *corev1.Pod) time.Time {
	if c := condition(pod, corev1.PodScheduled, corev1.ConditionTrue); c != nil && !c.LastTransitionTime.IsZero() {
		return c.LastTransitionTime.Time
	}
	return pod.CreationTimestamp.Time
}

// signs are what calls for a pass when it changes.
type signs struct {
	trouble  string
	outlived bool
}

func signsOf(pod *corev1.Pod) signs {
	trouble, _ := podTrouble(pod)
	return signs{trouble.Reason + trouble.Cause, IsOutlived(pod)}
}

// IsOutlived reports whether a container of the template has ended for good in a pod that goes on.
func IsOutlived(pod *corev1.Pod) bool {
	return len(pod.Spec.Containers) > 1 && slices.ContainsFunc(pod.Spec.Containers, func(c corev1.Container) bool { return isOwn(c) && Exit(pod, c.Name) != nil })
}

// Exit returns how a container of a live pod has ended, unless it runs or will again.
func Exit(pod *corev1.Pod, container string) *corev1.ContainerStateTerminated {
	for _, status := range pod.Status.ContainerStatuses {
		if exit := status.State.Terminated; IsLive(pod) && status.Name == container && exit != nil &&
			(pod.Spec.RestartPolicy == corev1.RestartPolicyNever || pod.Spec.RestartPolicy == corev1.RestartPolicyOnFailure && exit.ExitCode == 0) {
			return exit
		}
	}
	return nil
}

// StillRunning names a pod's containers that have not ended: the template's own, and the others.
func StillRunning(pod *corev1.Pod) (own, others []string) {
	for _, container := range pod.Spec.Containers {
		if !IsLive(pod) || Exit(pod, container.Name) != nil {
			continue
		} else if isOwn(container) {
			own = append(own, container.Name)
		} else {
			others = append(others, container.Name)
		}
	}
	return own, others
}
