package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// WorkloadTemplateSpec describes each trial as an object of any namespaced kind that embeds pod templates,
// or as an Argo Workflow or a Tekton PipelineRun.
//
// +cel:rule=!(self.apiVersion.find('^.*/') + self.kind in
// +      ['batch/Job', 'trainer.kubeflow.org/TrainJob', 'trainer.kubeflow.org/OptimizationJob']) &&
// +    !(self.apiVersion.find('^.*/') + self.resource in
// +      ['batch/jobs', 'trainer.kubeflow.org/trainjobs', 'trainer.kubeflow.org/optimizationjobs'])
// +cel:fieldPath=.kind
// +cel:message=a Job or a TrainJob has a template of its own, and an OptimizationJob cannot be a trial; use
// +    jobTemplate or trainJobTemplate
//
// +cel:rule=!(self.apiVersion.find('^.*/') + self.kind in $knownKinds) ||
// +    self.resource == self.kind.lowerAscii() + 's'
// +cel:fieldPath=.resource
// +cel:messageExpression='this is not the plural of %s; set resource to %ss'
// +    .format([self.kind, self.kind.lowerAscii()])
//
// +cel:rule=self.apiVersion.find('^.*/') + self.kind in $knownKinds ||
// +    !(self.apiVersion.find('^.*/') + self.resource in $kindOfResource)
// +cel:fieldPath=.kind
// +cel:messageExpression='this resource holds another kind; spell it %s'
// +    .format([$kindOfResource[self.apiVersion.find('^.*/') + self.resource]])
//
// +cel:rule=self.apiVersion.find('^.*/') + self.kind in $knownKinds ||
// +    self.apiVersion.find('^.*/') + self.kind in $pipelineKinds ||
// +    has(self.success) && has(self.failure)
// +cel:message=this kind has no default for its end; set success and failure, such as {condition:
// +    Succeeded} and {condition: Failed}
//
// +cel:rule=self.apiVersion.find('^.*/') + self.kind in $knownKinds || has(self.reporter)
// +cel:fieldPath=.reporter
// +cel:message=this kind has no default for the pod that reports; set reporter.matchLabels to labels of
// +    that pod
//
// +cel:rule=!self.?success.condition.hasValue() || [self.?success.condition] != [self.?failure.condition]
// +cel:fieldPath=.success
// +cel:message=failure is tested first, and would match this too; give success and failure different
// +    conditions
//
// +cel:rule=!self.?success.values.hasValue() || !self.?failure.values.hasValue() ||
// +    [self.?success.field] != [self.?failure.field] ||
// +    !self.success.values.exists(value, value in self.failure.values)
// +cel:fieldPath=.success
// +cel:message=failure is tested first, and would match this too; give success and failure different values
//
// +cel:rule=has(self.success) == has(self.failure) ||
// +    !(self.apiVersion.find('^.*/') + self.kind in $successConditions) ||
// +    self.?success.condition.orValue("") != 'Failed' &&
// +    self.?failure.condition.orValue("") != $successConditions[self.apiVersion.find('^.*/') + self.kind]
// +cel:message=this condition is the kind's default for the opposite end; set both success and failure, or
// +    neither
//
// +cel:rule=self.kind == oldSelf.kind && self.apiVersion.find('^.*/') == oldSelf.apiVersion.find('^.*/')
// +cel:fieldPath=.kind
// +cel:message=the kind of a template is immutable; create a new job to change it
type WorkloadTemplateSpec struct {
	// apiVersion is the child's group and version, such as kubeflow.org/v1.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=317
	// +cel:rule=self.matches(
	// +    r'^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/[a-z]([-a-z0-9]*[a-z0-9])?|v1)$')
	// +cel:message=write a group and a version in lowercase, such as kubeflow.org/v1
	// +required
	APIVersion string `json:"apiVersion,omitempty"`

	// kind is the child's kind, such as PyTorchJob.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=63
	// +cel:rule=self.matches('^[A-Za-z]([-A-Za-z0-9]*[A-Za-z0-9])?$')
	// +cel:message=no kind can have this name; write it as in a manifest, such as PyTorchJob
	// +required
	Kind string `json:"kind,omitempty"`

	// resource is the kind's plural, such as pytorchjobs, through which children are created and authorized.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=63
	// +cel:rule=self.matches('^[a-z]([-a-z0-9]*[a-z0-9])?$')
	// +cel:message=write the plural in lowercase and without its group, such as pytorchjobs
	// +required
	Resource string `json:"resource,omitempty"`

	// metadata holds the labels and annotations of each child.
	// +cel:rule=!has(self.name) && !has(self.__namespace__) && !has(self.finalizers)
	// +cel:message=only labels and annotations reach a trial; remove name, namespace and finalizers
	// +optional
	Metadata metav1.ObjectMeta `json:"metadata,omitzero"`

	// spec is the child's spec. The trial's variables are put first in every
	// container and init container of the pod templates or steps in it. Its operator
	// judges it when the first trial is created.
	// +kubebuilder:validation:Type=object
	// +kubebuilder:pruning:PreserveUnknownFields
	// +structType=atomic
	// +required
	Spec runtime.RawExtension `json:"spec"`

	// success says when a child has succeeded. The kinds that optjob knows, such as
	// PyTorchJob, JobSet, RayJob and Pod, have a default.
	// +optional
	Success *WorkloadOutcome `json:"success,omitempty"`

	// failure says when a child has failed, and is tested first. The same kinds have a default.
	// +optional
	Failure *WorkloadOutcome `json:"failure,omitempty"`

	// reporter picks the pod whose log holds the metrics. The same kinds have a default, apart from Workflow and PipelineRun.
	// +optional
	Reporter *WorkloadReporter `json:"reporter,omitempty"`
}

// WorkloadOutcome recognizes the end of a child, by a condition or by a field of its status.
//
// +cel:rule=has(self.condition) != has(self.field) && has(self.field) == has(self.values)
// +cel:message=set either condition, or field and values
type WorkloadOutcome struct {
	// condition is the type of a condition that is then True.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=316
	// +cel:rule=self.matches(r'^\w([-\w./]*\w)?$')
	// +cel:message=write only the type of a condition, such as Succeeded
	// +optional
	Condition string `json:"condition,omitempty"`

	// field is the path of a string in the status, such as status.jobStatus.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=256
	// +cel:rule=self.matches(r'^status(\.[-\w]+)+$')
	// +cel:message=write the names of fields under status with dots between them, such as status.jobStatus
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
	//
	// +cel:rule=self.all(key, size(key) <= 317)
	// +cel:message=a label key has at most 317 characters; use a label that the pod has
	MatchLabels map[string]string `json:"matchLabels,omitempty"`
}
