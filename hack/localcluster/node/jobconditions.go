package node

import (
	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// finished relies on Complete and Failed being set only when they are true.
func finished(status *batchv1.JobStatus) bool {
	return condition(status, batchv1.JobComplete) != nil || condition(status, batchv1.JobFailed) != nil
}

func condition(status *batchv1.JobStatus, kind batchv1.JobConditionType) *batchv1.JobCondition {
	for i := range status.Conditions {
		if status.Conditions[i].Type == kind {
			return &status.Conditions[i]
		}
	}
	return nil
}

func setCondition(status *batchv1.JobStatus, kind batchv1.JobConditionType, holds bool, reason, message string) {
	now := metav1.Now()
	next := batchv1.JobCondition{
		Type: kind, Status: conditionStatus(holds), Reason: reason, Message: message, LastProbeTime: now, LastTransitionTime: now,
	}
	if current := condition(status, kind); current == nil {
		status.Conditions = append(status.Conditions, next)
	} else if current.Status != next.Status {
		*current = next
	}
}
