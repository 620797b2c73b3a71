package v1alpha1

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// OptimizationPolicy limits each OptimizationJob in its namespace. Every policy
// there applies, and with none there is no limit. It is checked when a job is
// created or edited to start more trials, and stops nothing that runs. The
// quota component installs it.
//
// +genclient
// +kubebuilder:object:root=true
// +kubebuilder:metadata:annotations="argocd.argoproj.io/sync-wave=-2"
// +kubebuilder:metadata:annotations="argocd.argoproj.io/sync-options=Prune=false,Delete=false"
// +kubebuilder:metadata:annotations="helm.sh/resource-policy=keep"
// +kubebuilder:printcolumn:name="Max Trials",type=integer,JSONPath=`.spec.maxTrials`
// +kubebuilder:printcolumn:name="Max Parallel",type=integer,JSONPath=`.spec.maxParallelTrials`
// +kubebuilder:printcolumn:name="Max Resources",type=string,JSONPath=`.spec.maxResources`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
type OptimizationPolicy struct {
	metav1.TypeMeta `json:",inline"`

	// metadata is the standard object metadata.
	// +optional
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// spec holds the limits.
	// +required
	Spec OptimizationPolicySpec `json:"spec,omitzero"`
}

// OptimizationPolicyList is a list of OptimizationPolicies.
//
// +kubebuilder:object:root=true
type OptimizationPolicyList struct {
	metav1.TypeMeta `json:",inline"`

	// metadata is the standard list metadata.
	// +optional
	metav1.ListMeta `json:"metadata,omitempty"`

	// items are the policies.
	Items []OptimizationPolicy `json:"items"`
}

// OptimizationPolicySpec holds limits for one job. A field that is unset limits nothing.
//
// +kubebuilder:validation:MinProperties=1
type OptimizationPolicySpec struct {
	// maxTrials is the highest numTrials.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=1000
	// +optional
	MaxTrials int32 `json:"maxTrials,omitempty"`

	// maxParallelTrials is the highest parallelTrials.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=1000
	// +optional
	MaxParallelTrials int32 `json:"maxParallelTrials,omitempty"`

	// maxGPUHours is the highest maxGPUHours. While it is set, each job must have one.
	// +cel:rule=!self.matches($number) || double(self) > 0.0
	// +cel:message=maxGPUHours must be above 0; to allow no GPUs, set them to 0 in maxResources
	// +optional
	MaxGPUHours Double `json:"maxGPUHours,omitempty"`

	// maxResources is the most that one job may use at once: a pod's amount, times
	// the pods of a trial, times parallelTrials. The larger of request and limit
	// counts. What only a runtime sets is not seen. While this is set, kubectl scale
	// cannot raise parallelTrials; editing the job can.
	// +kubebuilder:validation:MaxProperties=16
	// +optional
	//
	// +cel:rule=self.all(name,
	// +      name.matches('^(cpu|memory|ephemeral-storage|hugepages-[0-9]+[KMG]i)$') ||
	// +      name.matches('^[a-z0-9]([-a-z0-9.]*[a-z0-9])?/[A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?$'))
	// +cel:message=a name is not a resource that a container can ask for; use a name such as cpu, memory or
	// +    nvidia.com/gpu, with no requests. or limits. before it
	//
	// +cel:rule=self.all(name, !name.matches('^(requests|limits)[.].*/|^count/'))
	// +cel:message=a name is spelled as in a ResourceQuota, and would limit nothing; use a name such as
	// +    nvidia.com/gpu, with no requests. or limits. before it
	//
	// +cel:rule=self.all(name, type(self[name]) == int ? self[name] >= 0 :
	// +      isQuantity(self[name]) && !self[name].startsWith('-'))
	// +cel:message=each amount must be a quantity of 0 or more; write it like 8, 500m or 64Gi
	MaxResources corev1.ResourceList `json:"maxResources,omitempty"`

	// allowedRuntimes are the runtimes that a trainJobTemplate may refer to. Other
	// templates have no runtime, and are not affected.
	// +listType=map
	// +listMapKey=kind
	// +listMapKey=name
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=32
	// +optional
	AllowedRuntimes []AllowedRuntime `json:"allowedRuntimes,omitempty"`

	// allowedImagePrefixes are the registries, paths or repositories that a
	// template's images must come from, compared as written and in whole parts:
	// example.com/ml allows example.com/ml/bert:2 and not example.com/mlops.
	// +listType=set
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=32
	// +kubebuilder:validation:items:MaxLength=255
	// +cel:itemRule=self.matches('^[A-Za-z0-9]([-A-Za-z0-9._:@/]*[A-Za-z0-9/])?$') && !self.contains('//')
	// +cel:messageExpression='"%s" is not the start of an image name; write a registry, path or
	// +    repository such as example.com/ml, with no scheme or wildcard'.format([self])
	// +optional
	AllowedImagePrefixes []string `json:"allowedImagePrefixes,omitempty"`
}

// AllowedRuntime names a runtime of Kubeflow Trainer.
type AllowedRuntime struct {
	// kind is ClusterTrainingRuntime or TrainingRuntime.
	// +kubebuilder:default=ClusterTrainingRuntime
	// +kubebuilder:validation:Enum=ClusterTrainingRuntime;TrainingRuntime
	// +optional
	Kind string `json:"kind,omitempty"`

	// name is the runtime's name.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=253
	// +cel:rule=self.matches('^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$')
	// +cel:messageExpression='no runtime can be called "%s"; give one whole name, in lowercase and with
	// +    no wildcard'.format([self])
	// +required
	Name string `json:"name,omitempty"`
}
