package node

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// schedule binds the pod to the node once its claims exist. It returns false if the pod is deleted first.
func (p *podRun) schedule() bool {
	var said string
	for {
		err := p.findClaims()
		if err == nil {
			err = p.bind()
		}
		if err == nil || p.wanted.Err() != nil {
			return err == nil
		}
		if message := fmt.Sprintf("0/1 nodes are available: %v.", err); message != said {
			said = message
			condition := p.condition(corev1.PodScheduled, false)
			condition.Reason, condition.Message = corev1.PodReasonUnschedulable, message
			p.writeStatus(corev1.PodStatus{Conditions: []corev1.PodCondition{condition}})
			p.kubelet.events.Event(p.pod, corev1.EventTypeWarning, "FailedScheduling", message)
		}
		if !pause(p.wanted, retryPeriod) {
			return false
		}
	}
}

// bind has the API server set spec.nodeName and the PodScheduled condition, as it does for the real scheduler.
func (p *podRun) bind() error {
	k := p.kubelet
	binding := &corev1.Binding{
		ObjectMeta: metav1.ObjectMeta{Namespace: p.pod.Namespace, Name: p.pod.Name, UID: p.pod.UID},
		Target:     corev1.ObjectReference{Kind: "Node", Name: nodeName},
	}
	var refusal error
	k.persist(p.pod, func() error {
		refusal = k.client.SubResource("binding").Create(k.life, p.pod.DeepCopy(), binding)
		if refusal == nil || apierrors.IsForbidden(refusal) {
			return nil
		}
		// The pod may have been deleted, or have been bound by a request whose answer was lost.
		stored := &corev1.Pod{}
		err := k.server.Get(k.life, client.ObjectKeyFromObject(p.pod), stored)
		switch {
		case stored.Spec.NodeName == nodeName:
			refusal = nil
		case apierrors.IsNotFound(err) || stored.DeletionTimestamp != nil:
			p.terminate(0)
		}
		return err
	})
	return refusal
}
