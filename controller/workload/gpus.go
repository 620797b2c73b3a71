package workload

import (
	"path"

	corev1 "k8s.io/api/core/v1"
	resourcehelper "k8s.io/component-helpers/resource"
)

// podGPUs counts as the scheduler does. An extended resource's request, if set, equals its limit.
func podGPUs(pod corev1.PodSpec) int64 {
	return gpus(resourcehelper.PodLimits(&corev1.Pod{Spec: pod}, resourcehelper.PodResourcesOptions{}))
}

// gpus counts the resources named <vendor>/gpu.
func gpus(limits corev1.ResourceList) int64 {
	var count int64
	for name, quantity := range limits {
		if path.Base(string(name)) == "gpu" {
			count += quantity.Value()
		}
	}
	return count
}
