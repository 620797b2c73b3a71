package node

import (
	"cmp"
	"encoding/json"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// report writes the status of a pod that is on the node.
func (p *podRun) report() {
	p.reporting.Lock()
	defer p.reporting.Unlock()
	p.writeStatus(p.currentStatus())
	p.changed()
}

func (p *podRun) currentStatus() corev1.PodStatus {
	p.mu.Lock()
	defer p.mu.Unlock()
	status := corev1.PodStatus{Phase: p.phase, HostIP: loopback, PodIP: loopback, StartTime: cmp.Or(p.status.StartTime, new(metav1.Now()))}
	initialized, ready := true, true
	for i, c := range p.containers {
		running, end := c.state.Running != nil, c.state.Terminated
		container := corev1.ContainerStatus{Name: c.spec.Name, Image: c.spec.Image, State: c.state, Ready: running, Started: &running}
		if i >= len(p.pod.Spec.InitContainers) {
			status.ContainerStatuses = append(status.ContainerStatuses, container)
			ready = ready && running
			continue
		}
		status.InitContainerStatuses = append(status.InitContainerStatuses, container)
		if isSidecar(c.spec) {
			initialized = initialized && c.state.Waiting == nil
		} else {
			initialized = initialized && end != nil && end.ExitCode == 0
		}
	}
	status.Conditions = []corev1.PodCondition{
		p.condition(corev1.PodInitialized, initialized),
		p.condition(corev1.ContainersReady, ready),
		p.condition(corev1.PodReady, ready),
	}
	return status
}

// condition keeps the time of a condition that has not changed.
func (p *podRun) condition(kind corev1.PodConditionType, holds bool) corev1.PodCondition {
	next := corev1.PodCondition{Type: kind, Status: conditionStatus(holds), LastTransitionTime: metav1.Now()}
	if i := slices.IndexFunc(p.status.Conditions, func(c corev1.PodCondition) bool { return c.Type == kind && c.Status == next.Status }); i >= 0 {
		next.LastTransitionTime = p.status.Conditions[i].LastTransitionTime
	}
	return next
}

// writeStatus merges conditions by their type, and so keeps the API server's PodScheduled and DisruptionTarget.
func (p *podRun) writeStatus(status corev1.PodStatus) {
	k := p.kubelet
	// This stands if the pod is gone.
	p.status = status
	k.persist(p.pod, func() error {
		patch, err := json.Marshal(map[string]any{"metadata": map[string]any{"uid": p.pod.UID}, "status": status})
		if err != nil {
			return err
		}
		stored := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: p.pod.Namespace, Name: p.pod.Name}}
		if err := k.client.Status().Patch(k.life, stored, client.RawPatch(types.StrategicMergePatchType, patch)); err != nil {
			return err
		}
		p.status = stored.Status
		return nil
	})
}

func conditionStatus(holds bool) corev1.ConditionStatus {
	if holds {
		return corev1.ConditionTrue
	}
	return corev1.ConditionFalse
}
