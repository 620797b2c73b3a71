package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// $podsFields, $kindOfResource and $successConditions are maps that the generator makes from api/kinds.yaml.
// +optjob:cel:variable:name=group,expression=`self.apiVersion.find('^.*/')`
// +optjob:cel:variable:name=isKnown,expression=`($group + self.kind in $podsFields)`
// +optjob:cel:variable:name=hasOwnTemplate,expression=`(self.apiVersion.startsWith('batch/') && (self.kind == 'Job' || self.resource == 'jobs') || self.apiVersion.startsWith('trainer.kubeflow.org/') && (self.kind in ['TrainJob', 'OptimizationJob'] || self.resource in ['trainjobs', 'optimizationjobs']))`

// WorkloadTemplateSpec describes each trial as an object of any namespaced kind that embeds pod templates.
//
// +kubebuilder:validation:XValidation:rule=`!$hasOwnTemplate`,fieldPath=".kind",message="a Job or a TrainJob has a template of its own, and an OptimizationJob cannot be a trial; use jobTemplate or trainJobTemplate"
// +kubebuilder:validation:XValidation:rule=`!$isKnown || self.resource == self.kind.lowerAscii() + 's'`,fieldPath=".resource",messageExpression=`'this is not the plural of %s; set resource to %ss'.format([self.kind, self.kind.lowerAscii()])`
// +kubebuilder:validation:XValidation:rule=`$isKnown || !($group + self.resource in $kindOfResource)`,fieldPath=".kind",messageExpression=`'this resource holds another kind; spell it %s'.format([$kindOfResource[$group + self.resource]])`
// +kubebuilder:validation:XValidation:rule=`$isKnown || $hasOwnTemplate || has(self.success) && has(self.failure)`,message="this kind has no default for its end; set success and failure, such as {condition: Succeeded} and {condition: Failed}"
// +kubebuilder:validation:XValidation:rule=`$isKnown || $hasOwnTemplate || has(self.reporter)`,fieldPath=".reporter",message="this kind has no default for the pod that reports; set reporter.matchLabels to labels of that pod"
// +kubebuilder:validation:XValidation:rule=`!has(self.success) || !has(self.failure) || !(has(self.success.condition) && has(self.failure.condition) && self.success.condition == self.failure.condition || has(self.success.field) && has(self.failure.field) && self.success.field == self.failure.field && has(self.success.values) && has(self.failure.values) && self.success.values.exists(v, v in self.failure.values))`,fieldPath=".success",message="failure is tested first, and would match this too; give success and failure different conditions or values"
// +kubebuilder:validation:XValidation:rule=`has(self.success) == has(self.failure) || !($group + self.kind in $successConditions) || self.?success.condition.orValue("") != 'Failed' && self.?failure.condition.orValue("") != $successConditions[$group + self.kind]`,message="this condition is the kind's default for the opposite end; set both success and failure, or neither"
type WorkloadTemplateSpec struct {
	// apiVersion is the child's group and version, such as kubeflow.org/v1.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=317
	// +kubebuilder:validation:XValidation:rule=`self.matches(r'^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/[a-z]([-a-z0-9]*[a-z0-9])?|v1)$')`,message="write a group and a version in lowercase, such as kubeflow.org/v1"
	// +required
	APIVersion string `json:"apiVersion,omitempty"`

	// kind is the child's kind, such as PyTorchJob.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=63
	// +kubebuilder:validation:XValidation:rule=`self.matches('^[A-Za-z]([-A-Za-z0-9]*[A-Za-z0-9])?$')`,message="no kind can have this name; write it as in a manifest, such as PyTorchJob"
	// +required
	Kind string `json:"kind,omitempty"`

	// resource is the kind's plural, such as pytorchjobs, through which children are created and authorized.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=63
	// +kubebuilder:validation:XValidation:rule=`self.matches('^[a-z]([-a-z0-9]*[a-z0-9])?$')`,message="write the plural in lowercase and without its group, such as pytorchjobs"
	// +required
	Resource string `json:"resource,omitempty"`

	// metadata holds the labels and annotations of each child.
	// +kubebuilder:validation:XValidation:rule=`$onlyLabelsAndAnnotations`,message="only labels and annotations reach a trial; remove name, namespace and finalizers"
	// +optional
	Metadata metav1.ObjectMeta `json:"metadata,omitzero"`

	// spec is the child's spec. The trial's variables are put first in every
	// container and init container of the pod templates in it. Where a known kind
	// has its pods, their fields must have the types that Kubernetes gives them.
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

	// reporter picks the pod whose log holds the metrics. The same kinds have a default.
	// +optional
	Reporter *WorkloadReporter `json:"reporter,omitempty"`
}

// WorkloadOutcome recognizes the end of a child, by a condition or by a field of its status.
//
// +kubebuilder:validation:XValidation:rule=`has(self.condition) != has(self.field) && has(self.field) == has(self.values)`,message="set either condition, or field and values"
type WorkloadOutcome struct {
	// condition is the type of a condition that is then True.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=316
	// +kubebuilder:validation:XValidation:rule=`self.matches(r'^\w([-\w./]*\w)?$')`,message="write only the type of a condition, such as Succeeded"
	// +optional
	Condition string `json:"condition,omitempty"`

	// field is the path of a string in the status, such as status.jobStatus.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=256
	// +kubebuilder:validation:XValidation:rule=`self.matches(r'^status(\.[-\w]+)+$')`,message="write the names of fields under status with dots between them, such as status.jobStatus"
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
