package interruptions_test

import (
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// evictionReason is the reason of the DisruptionTarget condition that the Eviction API sets.
const evictionReason = "EvictionByEvictionAPI"

// evict does what kubectl drain does.
func (p *pod) evict() {
	p.t.Helper()
	eviction := &policyv1.Eviction{ObjectMeta: metav1.ObjectMeta{Namespace: p.object.Namespace, Name: p.object.Name}}
	must(p.t, cluster.SubResource("eviction").Create(p.t.Context(), p.object, eviction))
}

// preempt does what the scheduler does.
func (p *pod) preempt() {
	p.t.Helper()
	p.disrupt(corev1.PodReasonPreemptionByScheduler, "default-scheduler: preempting to accommodate a higher priority pod")
	p.delete()
}

// delete does what kubectl delete does, which sets no condition.
func (p *pod) delete() {
	p.t.Helper()
	must(p.t, cluster.Delete(p.t.Context(), p.object, client.Preconditions{UID: &p.object.UID}))
}

// loseNode does what the taint manager does once a node has stopped answering. No kubelet is there to finish the deletion.
func (p *pod) loseNode() {
	p.t.Helper()
	p.main.refuse(true)
	p.main.breakStreams()
	p.disrupt("DeletionByTaintManager", "Taint manager: deleting due to NoExecute taint")
	p.delete()
}

// collect does what the pod garbage collector does once the node is removed. The containers still seem to run.
func (p *pod) collect() {
	p.t.Helper()
	p.patchStatus(corev1.PodStatus{
		Phase:      corev1.PodFailed,
		Conditions: []corev1.PodCondition{disruptionTarget("DeletionByPodGC", "PodGC: node no longer exists")},
	})
	p.remove()
}

// evictUnderPressure does what the kubelet does when its node is short of memory. It deletes nothing.
func (p *pod) evictUnderPressure(code int32) {
	p.t.Helper()
	const message = "The node was low on resource: memory. Threshold quantity: 100Mi, available: 81Mi. "
	p.conditions[corev1.DisruptionTarget] = disruptionTarget(corev1.PodReasonTerminationByKubelet, message)
	p.failByKubelet("Evicted", message, code)
}

// failByKubelet stops the program, and fails the pod whatever its exit code.
func (p *pod) failByKubelet(reason, message string, code int32) {
	p.t.Helper()
	p.reason, p.message = reason, message
	p.exit(code)
}

func (p *pod) disrupt(reason, message string) {
	p.t.Helper()
	p.patchStatus(corev1.PodStatus{Conditions: []corev1.PodCondition{disruptionTarget(reason, message)}})
}

func disruptionTarget(reason, message string) corev1.PodCondition {
	return corev1.PodCondition{
		Type:               corev1.DisruptionTarget,
		Status:             corev1.ConditionTrue,
		Reason:             reason,
		Message:            message,
		LastTransitionTime: metav1.Now(),
	}
}

// ignoreGone drops the errors of deleting an object that is gone, or whose name another has taken.
func ignoreGone(err error) error {
	if apierrors.IsConflict(err) {
		return nil
	}
	return client.IgnoreNotFound(err)
}
