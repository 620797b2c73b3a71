package workload

import (
	"path"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"
)

// podGPUs counts as the scheduler does: a pod holds the most that it needs at any one time.
func podGPUs(pod corev1.PodSpec) int64 {
	var running, peak int64
	for _, container := range pod.InitContainers {
		peak = max(peak, running+gpus(container.Resources))
		if ptr.Deref(container.RestartPolicy, "") == corev1.ContainerRestartPolicyAlways {
			running += gpus(container.Resources)
		}
	}
	for _, container := range pod.Containers {
		running += gpus(container.Resources)
	}
	return max(peak, running)
}

// gpus counts the resources named <vendor>/gpu. An extended resource's request, if set, equals its limit.
func gpus(resources corev1.ResourceRequirements) int64 {
	var count int64
	for name, quantity := range resources.Limits {
		if path.Base(string(name)) == "gpu" {
			count += quantity.Value()
		}
	}
	return count
}
