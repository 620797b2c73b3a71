package workload

import (
	"regexp"

	corev1 "k8s.io/api/core/v1"
	resourcehelper "k8s.io/component-helpers/resource"
)

var accelerator = regexp.MustCompile(acceleratorPattern)

// PodGPUs counts as the scheduler does. An extended resource's request, if set, equals its limit.
func PodGPUs(pod corev1.PodSpec) int64 {
	return gpus(resourcehelper.PodLimits(&corev1.Pod{Spec: pod}, resourcehelper.PodResourcesOptions{}))
}

func gpus(limits corev1.ResourceList) int64 {
	var count int64
	for name, quantity := range limits {
		if accelerator.MatchString(string(name)) {
			count += quantity.Value()
		}
	}
	return count
}
