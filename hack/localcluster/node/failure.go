package node

import (
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"
)

// failureAction returns the action of the first rule that a failed pod meets.
func failureAction(policy *batchv1.PodFailurePolicy, pod *corev1.PodStatus) batchv1.PodFailurePolicyAction {
	for _, rule := range ptr.Deref(policy, batchv1.PodFailurePolicy{}).Rules {
		if exitedWith(rule.OnExitCodes, pod) || hasCondition(rule.OnPodConditions, pod) {
			return rule.Action
		}
	}
	return batchv1.PodFailurePolicyActionCount
}

func exitedWith(codes *batchv1.PodFailurePolicyOnExitCodesRequirement, pod *corev1.PodStatus) bool {
	return codes != nil && slices.ContainsFunc(slices.Concat(pod.InitContainerStatuses, pod.ContainerStatuses), func(c corev1.ContainerStatus) bool {
		end := c.State.Terminated
		return end != nil && end.ExitCode != 0 && ptr.Deref(codes.ContainerName, c.Name) == c.Name &&
			slices.Contains(codes.Values, end.ExitCode) == (codes.Operator == batchv1.PodFailurePolicyOnExitCodesOpIn)
	})
}

func hasCondition(patterns []batchv1.PodFailurePolicyOnPodConditionsPattern, pod *corev1.PodStatus) bool {
	return slices.ContainsFunc(pod.Conditions, func(c corev1.PodCondition) bool {
		return slices.Contains(patterns, batchv1.PodFailurePolicyOnPodConditionsPattern{Type: c.Type, Status: c.Status})
	})
}
