package interruptions_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"testing"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// The exit codes of a program that a signal has ended.
const (
	killed     = 137
	terminated = 143
)

// pod is a pod for which the test is scheduler, kubelet and program. Nothing happens to it on the node unless the test says so.
type pod struct {
	t      *testing.T
	search *search
	// object is the pod as it was last written.
	object *corev1.Pod

	// main is the first ordinary container. All init containers are sidecars.
	main       *container
	containers []*container
	// reason and message say why the kubelet has failed the pod, whatever its containers did.
	reason, message string
	startTime       *metav1.Time
	conditions      map[corev1.PodConditionType]corev1.PodCondition
}

type container struct {
	*containerLog
	status  corev1.ContainerStatus
	sidecar bool
}

func anyPod(*corev1.Pod) bool { return true }

// nextPod waits for a pod that has no node yet.
func (s *search) nextPod() *pod {
	s.t.Helper()
	return s.nextPodWhere(anyPod)
}

func (s *search) nextPodWhere(wanted func(*corev1.Pod) bool) *pod {
	s.t.Helper()
	var found *corev1.Pod
	s.awaitUnlessEnded("a new pod", func() bool {
		found = s.findNewPod(wanted)
		return found != nil
	})
	s.taken[found.UID] = true

	p := &pod{t: s.t, search: s, object: found, conditions: map[corev1.PodConditionType]corev1.PodCondition{}}
	for i, spec := range slices.Concat(found.Spec.InitContainers, found.Spec.Containers) {
		p.containers = append(p.containers, &container{
			containerLog: newContainerLog(),
			status:       corev1.ContainerStatus{Name: spec.Name, Image: spec.Image},
			sidecar:      i < len(found.Spec.InitContainers),
		})
	}
	p.main = p.container(found.Spec.Containers[0].Name)
	return p
}

func (s *search) findNewPod(wanted func(*corev1.Pod) bool) *corev1.Pod {
	var pods corev1.PodList
	must(s.t, cluster.watched.List(s.t.Context(), &pods, client.InNamespace(s.namespace), client.UnsafeDisableDeepCopy))
	for _, candidate := range pods.Items {
		if !s.taken[candidate.UID] && candidate.DeletionTimestamp == nil && wanted(&candidate) {
			return candidate.DeepCopy()
		}
	}
	return nil
}

// startPod waits for a new pod, and runs it.
func (s *search) startPod() *pod {
	s.t.Helper()
	return s.nextPod().bind().start()
}

// startRank does the same for one pod of an Indexed Job.
func (s *search) startRank(rank int) *pod {
	s.t.Helper()
	return s.nextPodWhere(func(candidate *corev1.Pod) bool {
		return candidate.Labels[batchv1.JobCompletionIndexAnnotation] == strconv.Itoa(rank)
	}).bind().start()
}

func (p *pod) container(name string) *container {
	return p.containers[slices.IndexFunc(p.containers, func(c *container) bool { return c.status.Name == name })]
}

// variable returns a value from the main container's environment.
func (p *pod) variable(name string) string {
	for _, variable := range p.object.Spec.Containers[0].Env {
		if variable.Name == name {
			return variable.Value
		}
	}
	return ""
}

// bind gives the pod its node. The API server then adds PodScheduled, with the time.
func (p *pod) bind() *pod {
	p.t.Helper()
	binding := &corev1.Binding{
		ObjectMeta: metav1.ObjectMeta{Name: p.object.Name, UID: p.object.UID},
		Target:     corev1.ObjectReference{Kind: "Node", Name: nodeName},
	}
	must(p.t, cluster.SubResource("binding").Create(p.t.Context(), p.object, binding))
	return p
}

func (p *pod) start() *pod {
	p.t.Helper()
	p.startTime = new(metav1.Now())
	for _, c := range p.containers {
		p.run(c)
	}
	p.report()
	return p
}

func (p *pod) run(c *container) {
	c.status.State = corev1.ContainerState{Running: &corev1.ContainerStateRunning{StartedAt: metav1.Now()}}
	c.status.ContainerID = fmt.Sprintf("containerd://%s-%s-%d", p.object.UID, c.status.Name, c.status.RestartCount)
	c.status.Ready, c.status.Started = true, new(true)
	cluster.logs.logs.Store(p.logKey(c, false), c.containerLog)
}

func (p *pod) logKey(c *container, previous bool) logKey {
	return logKey{p.object.Namespace, p.object.Name, c.status.Name, previous}
}

// print adds lines to the main container's log.
func (p *pod) print(lines ...string) { p.main.print(lines...) }

// awaitDelivery waits until all that the main container has printed has been sent to the controller.
func (p *pod) awaitDelivery() {
	p.t.Helper()
	p.search.awaitUnlessEnded("the log of "+p.object.Name+" to be read", p.main.isDelivered)
}

// exit ends the main container.
func (p *pod) exit(code int32) {
	p.t.Helper()
	p.main.stop(code, time.Now())
	p.report()
}

// succeed ends the main container, which leaves a termination message.
func (p *pod) succeed(message string) {
	p.t.Helper()
	p.main.stop(0, time.Now()).Message = message
	p.report()
}

// stop ends a container and its log. The API server learns of that with the pod's next report.
func (c *container) stop(code int32, at time.Time) *corev1.ContainerStateTerminated {
	exit := &corev1.ContainerStateTerminated{
		ExitCode:    code,
		Reason:      "Completed",
		StartedAt:   c.status.State.Running.StartedAt,
		FinishedAt:  metav1.NewTime(at),
		ContainerID: c.status.ContainerID,
	}
	if code != 0 {
		exit.Reason = "Error"
	}
	c.status.State = corev1.ContainerState{Terminated: exit}
	c.status.Ready, c.status.Started = false, new(false)
	c.end()
	return exit
}

// restart runs a stopped container again, with a new log.
func (p *pod) restart(c *container) {
	p.t.Helper()
	cluster.logs.logs.Store(p.logKey(c, true), c.containerLog)
	c.containerLog = newContainerLog()
	c.status.LastTerminationState = c.status.State
	c.status.RestartCount++
	p.run(c)
	p.report()
}

// awaitSIGTERM waits until someone has deleted the pod, and returns the end of its grace period.
func (p *pod) awaitSIGTERM() time.Time {
	p.t.Helper()
	var current corev1.Pod
	p.search.await("pod "+p.object.Name+" to be deleted", func() bool {
		return p.search.get(p.object.Name, &current) && current.UID == p.object.UID && current.DeletionTimestamp != nil
	})
	return current.DeletionTimestamp.Time
}

// shutDown is the whole of a quick, graceful deletion.
func (p *pod) shutDown(code int32) {
	p.t.Helper()
	p.awaitSIGTERM()
	p.exit(code)
	p.remove()
}

// remove is the kubelet's last act for a deleted pod. The logs go at once, though a Job's finalizer may keep the object.
func (p *pod) remove() {
	p.t.Helper()
	for _, c := range p.containers {
		c.remove()
	}
	err := cluster.Delete(p.t.Context(), p.object, client.GracePeriodSeconds(0), client.Preconditions{UID: &p.object.UID})
	must(p.t, ignoreGone(err))
}

// report writes the pod's status. Like the kubelet, it keeps the conditions that others have set.
func (p *pod) report() {
	p.t.Helper()
	status := corev1.PodStatus{Phase: p.phase(), Reason: p.reason, Message: p.message, StartTime: p.startTime}
	ready := true
	for _, c := range p.containers {
		ready = ready && c.status.Ready
		if c.sidecar {
			status.InitContainerStatuses = append(status.InitContainerStatuses, c.status)
		} else {
			status.ContainerStatuses = append(status.ContainerStatuses, c.status)
		}
	}
	status.Conditions = []corev1.PodCondition{
		p.condition(corev1.PodReadyToStartContainers, status.Phase == corev1.PodRunning),
		p.condition(corev1.PodInitialized, true),
		p.condition(corev1.ContainersReady, ready),
		p.condition(corev1.PodReady, ready),
	}
	if disruption, found := p.conditions[corev1.DisruptionTarget]; found {
		status.Conditions = append(status.Conditions, disruption)
	}
	p.patchStatus(status)
}

// phase is not terminal while any container runs, and takes no account of how a sidecar ended.
func (p *pod) phase() corev1.PodPhase {
	failed := p.reason != ""
	for _, c := range p.containers {
		exit := c.status.State.Terminated
		if exit == nil {
			return corev1.PodRunning
		}
		failed = failed || !c.sidecar && exit.ExitCode != 0
	}
	if failed {
		return corev1.PodFailed
	}
	return corev1.PodSucceeded
}

// condition keeps the time of a condition that has not changed.
func (p *pod) condition(name corev1.PodConditionType, holds bool) corev1.PodCondition {
	status := corev1.ConditionFalse
	if holds {
		status = corev1.ConditionTrue
	}
	if p.conditions[name].Status != status {
		p.conditions[name] = corev1.PodCondition{Type: name, Status: status, LastTransitionTime: metav1.Now()}
	}
	return p.conditions[name]
}

func (p *pod) patchStatus(status corev1.PodStatus) {
	p.t.Helper()
	patch, err := json.Marshal(map[string]any{"metadata": map[string]any{"uid": p.object.UID}, "status": status})
	must(p.t, err)
	must(p.t, cluster.Status().Patch(p.t.Context(), p.object, client.RawPatch(types.StrategicMergePatchType, patch)))
}
