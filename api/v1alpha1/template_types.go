package v1alpha1

import (
	trainer "github.com/kubeflow/trainer/v2/pkg/apis/trainer/v1alpha1"
	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// TrainJobTemplateSpec describes the TrainJob of each trial.
//
// +cel:rule=self.spec.?trainer.numNodes.orValue(1) > 0
// +cel:fieldPath=.spec.trainer.numNodes
// +cel:message=a trial without nodes reports nothing; set numNodes to 1 or more
type TrainJobTemplateSpec struct {
	// metadata holds the labels and annotations of each TrainJob.
	// +cel:rule=!has(self.name) && !has(self.__namespace__) && !has(self.finalizers)
	// +cel:message=only labels and annotations reach a trial; remove name, namespace and finalizers
	// +optional
	metav1.ObjectMeta `json:"metadata,omitzero"`

	// spec is a TrainJob's spec; see kubectl explain trainjob.spec. The trial's
	// variables are put first in trainer.env.
	// +required
	Spec trainer.TrainJobSpec `json:"spec,omitzero"`
}

// JobTemplateSpec describes the Job of each trial.
//
// +cel:rule=self.spec.?ttlSecondsAfterFinished.orValue(60) >= 60
// +cel:fieldPath=.spec.ttlSecondsAfterFinished
// +cel:message=the pod would be gone before its log is read; set ttlSecondsAfterFinished to 60 or more, or
// +    use retainTrials instead
//
// +cel:rule=!has(self.spec.selector)
// +cel:fieldPath=.spec.selector
// +cel:message=all trials would select the same pods; remove selector and manualSelector
//
// +cel:rule=self.spec.?parallelism.orValue(1) > 0 && self.spec.?completions.orValue(1) > 0
// +cel:fieldPath=.spec
// +cel:message=a trial without pods reports nothing; set parallelism and completions to 1 or more, or leave
// +    them out
//
// +cel:rule=self.spec.?activeDeadlineSeconds.orValue(1) > 0
// +cel:fieldPath=.spec.activeDeadlineSeconds
// +cel:message=every trial would fail at once; set activeDeadlineSeconds to 1 or more, or leave it out
type JobTemplateSpec struct {
	// metadata holds the labels and annotations of each Job.
	// +cel:rule=!has(self.name) && !has(self.__namespace__) && !has(self.finalizers)
	// +cel:message=only labels and annotations reach a trial; remove name, namespace and finalizers
	// +optional
	metav1.ObjectMeta `json:"metadata,omitzero"`

	// spec is a Job's spec; see kubectl explain job.spec. The trial's variables
	// are put first in every container and init container. Unless they are set,
	// restartPolicy is Never, backoffLimit is 0, and podFailurePolicy replaces an
	// evicted pod without counting a failure.
	// +required
	Spec batchv1.JobSpec `json:"spec,omitzero"`
}
