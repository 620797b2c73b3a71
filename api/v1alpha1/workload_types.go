package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// WorkloadTemplateSpec describes each trial as an object of any namespaced kind that embeds pod templates.
type WorkloadTemplateSpec struct {
	// apiVersion is the child's group and version, such as kubeflow.org/v1.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=317
	// +required
	APIVersion string `json:"apiVersion,omitempty"`

	// kind is the child's kind, such as PyTorchJob.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=63
	// +required
	Kind string `json:"kind,omitempty"`

	// resource is the kind's plural, such as pytorchjobs, through which children are created and authorized.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=63
	// +required
	Resource string `json:"resource,omitempty"`

	// metadata holds the labels and annotations of each child.
	// +optional
	Metadata metav1.ObjectMeta `json:"metadata,omitzero"`

	// spec is the child's spec. The trial's variables are put first in every
	// container and init container of the pod templates in it.
	// +kubebuilder:validation:Type=object
	// +kubebuilder:pruning:PreserveUnknownFields
	// +structType=atomic
	// +required
	Spec runtime.RawExtension `json:"spec"`

	// success says when a child has succeeded. PyTorchJob, TFJob, MPIJob,
	// XGBoostJob and JobSet have a default.
	// +optional
	Success *WorkloadOutcome `json:"success,omitempty"`

	// failure says when a child has failed, and is tested first. The same kinds have a default.
	// +optional
	Failure *WorkloadOutcome `json:"failure,omitempty"`

	// reporter picks the pod whose log holds the metrics. Those kinds and RayJob have a default.
	// +optional
	Reporter *WorkloadReporter `json:"reporter,omitempty"`
}

// WorkloadOutcome recognizes the end of a child, by a condition or by a field of its status.
type WorkloadOutcome struct {
	// condition is the type of a condition that is then True.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=316
	// +optional
	Condition string `json:"condition,omitempty"`

	// field is the path of a string in the status, such as status.jobStatus.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=256
	// +optional
	Field string `json:"field,omitempty"`

	// values are those that the field then has.
	// +listType=atomic
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=8
	// +kubebuilder:validation:items:MinLength=1
	// +kubebuilder:validation:items:MaxLength=64
	// +optional
	Values []string `json:"values,omitempty"`
}

// WorkloadReporter picks one of the pods that a child owns.
type WorkloadReporter struct {
	// matchLabels are labels that only the reporting pod has among them.
	// +kubebuilder:validation:MinProperties=1
	// +kubebuilder:validation:MaxProperties=8
	// +required
	MatchLabels map[string]string `json:"matchLabels,omitempty"`
}
