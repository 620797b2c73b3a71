package workload

import (
	"reflect"

	trainer "github.com/kubeflow/trainer/v2/pkg/apis/trainer/v1alpha1"
	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	api "github.com/optjob/optjob/api/v1alpha1"
)

// Trim drops what Observe does not read, so that a cache need not hold a copy
// of the template, inline script and all, for every trial.
func Trim(object any) (any, error) {
	if accessor, ok := object.(metav1.Object); ok {
		accessor.SetManagedFields(nil)
		stop := StopRequested(accessor)
		if accessor.SetAnnotations(nil); stop {
			accessor.SetAnnotations(map[string]string{api.AnnotationStop: "true"})
		}
	}
	switch child := object.(type) {
	case *batchv1.Job:
		child.Spec = batchv1.JobSpec{Suspend: child.Spec.Suspend}
	case *trainer.TrainJob:
		child.Spec = trainer.TrainJobSpec{Suspend: child.Spec.Suspend}
	case *unstructured.Unstructured:
		trimUntyped(child)
	}
	return object, nil
}

// StopRequested reports whether a user has asked for a child's trial to end.
func StopRequested(child metav1.Object) bool {
	return child.GetAnnotations()[api.AnnotationStop] == "true"
}

// Changed reports whether an update of a child may matter to its job. The kind may be another job's.
func Changed(kind Kind, old, child client.Object) bool {
	if StopRequested(old) != StopRequested(child) {
		return true
	} else if untyped, ok := child.(*unstructured.Unstructured); ok {
		return untypedChanged(old.(*unstructured.Unstructured), untyped)
	}
	before, after := kind.Observe(old), kind.Observe(child)
	return before.Phase != after.Phase || before.Terminating != after.Terminating || before.StartTime.IsZero() != after.StartTime.IsZero()
}

// trimUntyped keeps the whole status, since any job may ask about any part of it.
func trimUntyped(child *unstructured.Unstructured) {
	child.Object["spec"] = map[string]any{"suspend": suspended(child.Object)}
}

// untypedChanged holds for every job that uses the kind, whatever each calls success and failure.
func untypedChanged(old, child *unstructured.Unstructured) bool {
	return !reflect.DeepEqual(old.Object["status"], child.Object["status"]) || suspended(old.Object) != suspended(child.Object) ||
		!old.GetDeletionTimestamp().Equal(child.GetDeletionTimestamp())
}
