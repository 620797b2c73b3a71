package tracker

import (
	"cmp"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/workload"
)

const crashLoopBackOff = "CrashLoopBackOff"

// moment orders what an entry has seen, since the clocks of nodes cannot. Zero means never.
// Of two things that were seen at the same moment, either may have come first.
type moment int

func (m moment) before(other moment) bool { return m != 0 && m < other }

// pod is the latest version of a pod of the trial, and the order in which things happened to it.
type pod struct {
	// Pod is never changed, only replaced.
	*corev1.Pod
	child types.UID
	gone  bool

	// ended is when the pod, or its container with the reporter's name, was seen to have ended for good.
	// failed is the same for any of its containers that has ended badly.
	appeared, ended, failed moment
	disruption              *disruption

	// gpus are held until released, which is zero while they are.
	gpus     int64
	released time.Time
}

// newPod drops the template, inline script and all.
func newPod(object *corev1.Pod, child types.UID, gone bool) *pod {
	trim := func(containers []corev1.Container) (trimmed []corev1.Container) {
		for _, container := range containers {
			kept := corev1.Container{Name: container.Name, RestartPolicy: container.RestartPolicy}
			if i := slices.IndexFunc(container.Env, isTrialName); i >= 0 {
				kept.Env = []corev1.EnvVar{container.Env[i]}
			}
			trimmed = append(trimmed, kept)
		}
		return trimmed
	}
	return &pod{child: child, gone: gone, gpus: workload.PodGPUs(object.Spec), Pod: &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: object.Namespace, Name: object.Name, UID: object.UID, ResourceVersion: object.ResourceVersion,
			Labels: object.Labels, OwnerReferences: object.OwnerReferences, CreationTimestamp: object.CreationTimestamp,
			DeletionTimestamp: object.DeletionTimestamp, DeletionGracePeriodSeconds: object.DeletionGracePeriodSeconds,
		},
		Spec: corev1.PodSpec{
			NodeName: object.Spec.NodeName, RestartPolicy: object.Spec.RestartPolicy, TerminationGracePeriodSeconds: object.Spec.TerminationGracePeriodSeconds,
			InitContainers: trim(object.Spec.InitContainers), Containers: trim(object.Spec.Containers),
		},
		Status: object.Status,
	}}
}

func (p *pod) labels() labels.Set { return p.Labels }

// isKnown is false for a pod of which a record has given only the UID.
func (p *pod) isKnown() bool { return p.Name != "" }

// inOrderOfCreation takes a pod that has failed for the earlier of two that were created in the same second.
func inOrderOfCreation(a, b *pod) int {
	failed := func(p *pod) int {
		if p.failed == p.appeared || p.disruption != nil && p.disruption.seen == p.appeared {
			return 0
		}
		return 1
	}
	return cmp.Or(a.CreationTimestamp.Compare(b.CreationTimestamp.Time), cmp.Compare(a.appeared, b.appeared), failed(a)-failed(b), cmp.Compare(a.Name, b.Name))
}

// noteEnd stamps the ends and failures that are new since an earlier version.
func (p *pod) noteEnd(reporter string, before *corev1.Pod, now moment) {
	if statusOf(p.Pod, reporter).RestartCount != statusOf(before, reporter).RestartCount {
		p.ended, p.failed = 0, 0
	}
	// A sidecar has not had its last word before all else has ended.
	if isTerminal(p.Pod) || finalExit(p.Pod, reporter) != nil {
		p.ended = cmp.Or(p.ended, now)
	}
	for _, container := range p.Status.ContainerStatuses {
		if exit := finalExit(p.Pod, container.Name); exit != nil && exit.ExitCode != 0 {
			p.failed = cmp.Or(p.failed, now)
		}
	}
	if p.Status.Phase == corev1.PodFailed {
		p.failed = cmp.Or(p.failed, now)
	}
}

// isCrashLooping reports whether a container has crashed, and has not run for a minute since. An operator may give up on it at any time.
func isCrashLooping(pod *corev1.Pod, now time.Time) bool {
	return slices.ContainsFunc(pod.Status.ContainerStatuses, func(c corev1.ContainerStatus) bool {
		crash, started := c.LastTerminationState.Terminated, startOf(c)
		return crash != nil && crash.ExitCode != 0 && (started.IsZero() || now.Sub(started) < time.Minute)
	})
}

// startOf is when a container's present run began, or zero while it waits.
func startOf(status corev1.ContainerStatus) time.Time {
	if running := status.State.Running; running != nil {
		return running.StartedAt.Time
	} else if exit := status.State.Terminated; exit != nil {
		return exit.StartedAt.Time
	}
	return time.Time{}
}

// exitOf returns how the run of a container with the present restart count has ended, or nil.
func exitOf(status corev1.ContainerStatus) *corev1.ContainerStateTerminated {
	// The count goes up only with the next start.
	if waiting := status.State.Waiting; waiting != nil && waiting.Reason == crashLoopBackOff {
		return status.LastTerminationState.Terminated
	}
	return status.State.Terminated
}

func hasStarted(status corev1.ContainerStatus) bool {
	exit := exitOf(status)
	// The kubelet makes up an exit for the containers of a pod that it ends before they start.
	return status.State.Running != nil || exit != nil && exit.Reason != "ContainerStatusUnknown"
}

// succeeded reports whether the pod has come to a good end, as far as one container is concerned.
func (p *pod) succeeded(container string) bool {
	exit := finalExit(p.Pod, container)
	return p.Status.Phase == corev1.PodSucceeded || exit != nil && exit.ExitCode == 0
}

// runs reports whether a pod may still have a process, or get one.
func (p *pod) runs() bool { return !p.gone && !isTerminal(p.Pod) }

func isTerminal(pod *corev1.Pod) bool {
	return pod.Status.Phase == corev1.PodFailed || pod.Status.Phase == corev1.PodSucceeded
}

// isLive reports whether a pod runs or is yet to, and has not been told to stop.
func isLive(pod *corev1.Pod) bool { return pod.DeletionTimestamp == nil && !isTerminal(pod) }

func statuses(pod *corev1.Pod) []corev1.ContainerStatus {
	return slices.Concat(pod.Status.ContainerStatuses, pod.Status.InitContainerStatuses)
}

func statusOf(pod *corev1.Pod, container string) corev1.ContainerStatus {
	for _, status := range statuses(pod) {
		if status.Name == container {
			return status
		}
	}
	return corev1.ContainerStatus{}
}

// finalExit returns how an ordinary container has ended, unless it runs or will again.
func finalExit(pod *corev1.Pod, container string) *corev1.ContainerStateTerminated {
	exit := statusOf(pod, container).State.Terminated
	restarts := pod.Spec.RestartPolicy == corev1.RestartPolicyAlways || pod.Spec.RestartPolicy == corev1.RestartPolicyOnFailure && exit != nil && exit.ExitCode != 0
	if isSidecar(pod, container) || restarts && !isTerminal(pod) {
		return nil
	}
	return exit
}

// lastExit is when the last of some containers ended, or zero if none has.
func lastExit(containers []corev1.ContainerStatus) (last time.Time) {
	for _, container := range containers {
		if exit := container.State.Terminated; exit != nil && exit.FinishedAt.After(last) {
			last = exit.FinishedAt.Time
		}
	}
	return last
}

func isSidecar(pod *corev1.Pod, container string) bool {
	return slices.ContainsFunc(pod.Spec.InitContainers, func(c corev1.Container) bool {
		return c.Name == container && ptr.Deref(c.RestartPolicy, "") == corev1.ContainerRestartPolicyAlways
	})
}

// stillRunning names a live pod's ordinary containers that have not ended: the template's own, and the proxies beside them.
func stillRunning(pod *corev1.Pod) (own, proxies []string) {
	for _, container := range pod.Spec.Containers {
		switch {
		case !isLive(pod) || finalExit(pod, container.Name) != nil:
		// A tool may have written its proxy into the template.
		case slices.ContainsFunc(container.Env, isTrialName) && !strings.HasSuffix(container.Name, "-proxy"):
			own = append(own, container.Name)
		default:
			proxies = append(proxies, container.Name)
		}
	}
	return own, proxies
}

func isTrialName(variable corev1.EnvVar) bool { return variable.Name == api.EnvTrialName }

func condition(pod *corev1.Pod, name corev1.PodConditionType, status corev1.ConditionStatus) *corev1.PodCondition {
	if i := slices.IndexFunc(pod.Status.Conditions, func(c corev1.PodCondition) bool { return c.Type == name && c.Status == status }); i >= 0 {
		return &pod.Status.Conditions[i]
	}
	return nil
}

// placedTime is when a pod got its node, or zero if it has none.
func placedTime(pod *corev1.Pod) time.Time {
	if pod.Spec.NodeName == "" {
		return time.Time{}
	} else if c := condition(pod, corev1.PodScheduled, corev1.ConditionTrue); c != nil && !c.LastTransitionTime.IsZero() {
		return c.LastTransitionTime.Time
	}
	return pod.CreationTimestamp.Time
}

// deletionTime is when a pod that is being deleted was told to stop.
func deletionTime(pod *corev1.Pod) time.Time {
	return pod.DeletionTimestamp.Add(-time.Duration(ptr.Deref(pod.DeletionGracePeriodSeconds, 0)) * time.Second)
}
