package v1alpha1

import (
	trainer "github.com/kubeflow/trainer/v2/pkg/apis/trainer/v1alpha1"
	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// +optjob:cel:variable:name=onlyLabelsAndAnnotations,expression=`(!has(self.name) && !has(self.__namespace__) && !has(self.finalizers))`
// +optjob:cel:variable:name=subdomain,expression=`r'^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$'`
// +optjob:cel:variable:name=indexed,expression=`(self.spec.?completionMode.orValue('') == 'Indexed')`

// TrainJobTemplateSpec describes the TrainJob of each trial.
//
// +kubebuilder:validation:XValidation:rule=`self.spec.?trainer.numNodes.orValue(1) > 0`,fieldPath=".spec.trainer.numNodes",message="a trial without nodes reports nothing; set numNodes to 1 or more"
// +kubebuilder:validation:XValidation:rule=`self.spec.runtimeRef.apiGroup == 'trainer.kubeflow.org' && self.spec.runtimeRef.kind in ['ClusterTrainingRuntime', 'TrainingRuntime']`,fieldPath=".spec.runtimeRef",message="Trainer knows no such kind of runtime; set kind to ClusterTrainingRuntime or TrainingRuntime, and leave apiGroup out"
// +kubebuilder:validation:XValidation:rule=`self.spec.runtimeRef.name.matches($subdomain)`,fieldPath=".spec.runtimeRef.name",message="no runtime can have this name; use lowercase letters, digits, '-' and '.', as kubectl get clustertrainingruntimes shows them"
// +kubebuilder:validation:XValidation:rule=`!has(self.spec.runtimePatches) || self.spec.runtimePatches.all(p, p.manager.matches(r'^[^/]+/[-\w/.~%!$&\x27()*+,;=:]+$') && p.manager.find('^[^/]*').matches($subdomain))`,fieldPath=".spec.runtimePatches",message="each manager must be a path under a domain; write it like example.com/team"
// +kubebuilder:validation:XValidation:rule=`!has(self.spec.trainer) || !has(self.spec.trainer.resourceClaimsPerNode) || self.spec.trainer.resourceClaimsPerNode.all(c, c.name.matches('^[a-z0-9]([-a-z0-9]*[a-z0-9])?$'))`,fieldPath=".spec.trainer.resourceClaimsPerNode",message="a claim's name is not valid; use lowercase letters, digits and '-', with a letter or digit at each end"
type TrainJobTemplateSpec struct {
	// metadata holds the labels and annotations of each TrainJob.
	// +kubebuilder:validation:XValidation:rule=`$onlyLabelsAndAnnotations`,message="only labels and annotations reach a trial; remove name, namespace and finalizers"
	// +optional
	metav1.ObjectMeta `json:"metadata,omitzero"`

	// spec is a TrainJob's spec; see kubectl explain trainjob.spec. The trial's
	// variables are put first in trainer.env.
	// +required
	Spec trainer.TrainJobSpec `json:"spec,omitzero"`
}

// JobTemplateSpec describes the Job of each trial.
//
// +kubebuilder:validation:XValidation:rule=`has(self.spec.template.spec) && size(self.spec.template.spec.containers) > 0`,fieldPath=".spec.template",message="a trial needs something to run; add a container under template.spec.containers"
// +kubebuilder:validation:XValidation:rule=`self.spec.template.?spec.restartPolicy.orValue('Never') in ['Never', 'OnFailure']`,fieldPath=".spec.template.spec.restartPolicy",message="a Job's restartPolicy must be Never or OnFailure; leave it out to get Never"
// +kubebuilder:validation:XValidation:rule=`self.spec.?ttlSecondsAfterFinished.orValue(60) >= 60`,fieldPath=".spec.ttlSecondsAfterFinished",message="the pod would be gone before its log is read; set ttlSecondsAfterFinished to 60 or more, or use retainTrials instead"
// +kubebuilder:validation:XValidation:rule=`!has(self.spec.selector) && !self.spec.?manualSelector.orValue(false)`,fieldPath=".spec.selector",message="all trials would select the same pods; remove selector and manualSelector"
// +kubebuilder:validation:XValidation:rule=`self.spec.?parallelism.orValue(1) > 0 && self.spec.?completions.orValue(1) > 0`,fieldPath=".spec",message="a trial without pods reports nothing; set parallelism and completions to 1 or more, or leave them out"
// +kubebuilder:validation:XValidation:rule=`self.spec.?backoffLimit.orValue(0) >= 0 && self.spec.?backoffLimitPerIndex.orValue(0) >= 0 && self.spec.?maxFailedIndexes.orValue(0) >= 0`,fieldPath=".spec",message="backoffLimit, backoffLimitPerIndex and maxFailedIndexes cannot be negative; use 0 or more"
// +kubebuilder:validation:XValidation:rule=`self.spec.?activeDeadlineSeconds.orValue(1) > 0`,fieldPath=".spec.activeDeadlineSeconds",message="every trial would fail at once; set activeDeadlineSeconds to 1 or more, or leave it out"
// +kubebuilder:validation:XValidation:rule=`self.spec.?completionMode.orValue('Indexed') in ['Indexed', 'NonIndexed']`,fieldPath=".spec.completionMode",message="set completionMode to Indexed or NonIndexed"
// +kubebuilder:validation:XValidation:rule=`!$indexed || !has(self.spec.parallelism) || has(self.spec.completions) && self.spec.parallelism <= 100000`,fieldPath=".spec.parallelism",message="an Indexed Job with parallelism needs completions too, and runs at most 100000 pods at once; set both to the number of pods"
// +kubebuilder:validation:XValidation:rule=`$indexed || !has(self.spec.backoffLimitPerIndex) && !has(self.spec.successPolicy)`,fieldPath=".spec.completionMode",message="backoffLimitPerIndex and successPolicy need indexes; set completionMode to Indexed, or remove them"
// +kubebuilder:validation:XValidation:rule=`!has(self.spec.maxFailedIndexes) || has(self.spec.backoffLimitPerIndex) && self.spec.maxFailedIndexes <= self.spec.?completions.orValue(1)`,fieldPath=".spec.maxFailedIndexes",message="maxFailedIndexes needs backoffLimitPerIndex, and cannot exceed completions; correct it, or leave it out"
// +kubebuilder:validation:XValidation:rule=`!has(self.spec.backoffLimitPerIndex) || self.spec.?completions.orValue(1) <= 100000 || self.spec.?maxFailedIndexes.orValue(10001) <= 10000 && self.spec.?parallelism.orValue(1) <= 10000`,fieldPath=".spec.completions",message="with backoffLimitPerIndex and over 100000 completions, set maxFailedIndexes and parallelism to 10000 or less"
// +kubebuilder:validation:XValidation:rule=`!has(self.spec.podFailurePolicy) || self.spec.template.?spec.restartPolicy.orValue('Never') != 'OnFailure' && size(self.spec.podFailurePolicy.rules) <= 20`,fieldPath=".spec.podFailurePolicy",message="podFailurePolicy needs restartPolicy Never, and has at most 20 rules; remove restartPolicy or the policy"
// +kubebuilder:validation:XValidation:rule=`!has(self.spec.successPolicy) || size(self.spec.successPolicy.rules) > 0 && size(self.spec.successPolicy.rules) <= 20`,fieldPath=".spec.successPolicy.rules",message="give successPolicy 1 to 20 rules, or leave it out"
// +kubebuilder:validation:XValidation:rule=`self.spec.?podReplacementPolicy.orValue('Failed') == 'Failed' || self.spec.podReplacementPolicy == 'TerminatingOrFailed' && !has(self.spec.podFailurePolicy)`,fieldPath=".spec.podReplacementPolicy",message="set podReplacementPolicy to Failed, or to TerminatingOrFailed without a podFailurePolicy"
type JobTemplateSpec struct {
	// metadata holds the labels and annotations of each Job.
	// +kubebuilder:validation:XValidation:rule=`$onlyLabelsAndAnnotations`,message="only labels and annotations reach a trial; remove name, namespace and finalizers"
	// +optional
	metav1.ObjectMeta `json:"metadata,omitzero"`

	// spec is a Job's spec; see kubectl explain job.spec. The trial's variables
	// are put first in every container and init container. Unless they are set,
	// restartPolicy is Never, backoffLimit is 0, and podFailurePolicy replaces an
	// evicted pod without counting a failure.
	// +required
	Spec batchv1.JobSpec `json:"spec,omitzero"`
}
