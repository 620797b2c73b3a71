package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// +optjob:cel:variable:name=endsByCondition,expression=`(self.apiVersion.startsWith('kubeflow.org/') && self.kind in ['PyTorchJob', 'TFJob', 'XGBoostJob', 'MPIJob'] || self.apiVersion.startsWith('jobset.x-k8s.io/') && self.kind == 'JobSet')`
// +optjob:cel:variable:name=isRayJob,expression=`(self.apiVersion.startsWith('ray.io/') && self.kind == 'RayJob')`
// +optjob:cel:variable:name=hasOwnTemplate,expression=`(self.apiVersion.startsWith('batch/') && (self.kind == 'Job' || self.resource == 'jobs') || self.apiVersion.startsWith('trainer.kubeflow.org/') && (self.kind in ['TrainJob', 'OptimizationJob'] || self.resource in ['trainjobs', 'optimizationjobs']))`

// WorkloadTemplateSpec describes each trial as an object of any namespaced kind that embeds pod templates.
//
// +kubebuilder:validation:XValidation:rule=`!$hasOwnTemplate`,fieldPath=".kind",message="a Job or a TrainJob has a template of its own, and an OptimizationJob cannot be a trial; use jobTemplate or trainJobTemplate"
// +kubebuilder:validation:XValidation:rule=`!$endsByCondition && !$isRayJob || self.resource == self.kind.lowerAscii() + 's'`,fieldPath=".resource",messageExpression=`'this is not the plural of %s; set resource to %ss'.format([self.kind, self.kind.lowerAscii()])`
// +kubebuilder:validation:XValidation:rule=`$endsByCondition || $isRayJob || !(self.apiVersion.find('^[^/]*') + '/' + self.resource in ['kubeflow.org/pytorchjobs', 'kubeflow.org/tfjobs', 'kubeflow.org/xgboostjobs', 'kubeflow.org/mpijobs', 'jobset.x-k8s.io/jobsets', 'ray.io/rayjobs'])`,fieldPath=".kind",message="this resource holds another kind; spell it PyTorchJob, TFJob, XGBoostJob, MPIJob, JobSet or RayJob"
// +kubebuilder:validation:XValidation:rule=`!$isRayJob || has(self.success) && has(self.failure)`,message="a RayJob has no default for its end; set success to {field: status.jobStatus, values: [SUCCEEDED]} and failure to {field: status.jobDeploymentStatus, values: [Failed]}"
// +kubebuilder:validation:XValidation:rule=`$endsByCondition || $isRayJob || $hasOwnTemplate || has(self.success) && has(self.failure)`,message="this kind has no default for its end; set success and failure, such as {condition: Succeeded} and {condition: Failed}"
// +kubebuilder:validation:XValidation:rule=`$endsByCondition || $isRayJob || $hasOwnTemplate || has(self.reporter)`,fieldPath=".reporter",message="this kind has no default for the pod that reports; set reporter.matchLabels to labels of that pod"
// +kubebuilder:validation:XValidation:rule=`!has(self.success) || !has(self.failure) || !(has(self.success.condition) && has(self.failure.condition) && self.success.condition == self.failure.condition || has(self.success.field) && has(self.failure.field) && self.success.field == self.failure.field && has(self.success.values) && has(self.failure.values) && self.success.values.exists(v, v in self.failure.values))`,fieldPath=".success",message="failure is tested first, and would match this too; give success and failure different conditions or values"
// +kubebuilder:validation:XValidation:rule=`!$endsByCondition || has(self.success) == has(self.failure) || self.?success.condition.orValue("") != 'Failed' && self.?failure.condition.orValue("") != (self.kind == 'JobSet' ? 'Completed' : 'Succeeded')`,message="this condition is the kind's default for the opposite end; set both success and failure, or neither"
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
