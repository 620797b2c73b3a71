package workload

import (
	"errors"

	trainer "github.com/kubeflow/trainer/v2/pkg/apis/trainer/v1alpha1"
	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	jobset "sigs.k8s.io/jobset/api/jobset/v1alpha2"
)

// AddToScheme registers the kinds of children, and a TrainJob's JobSet. It leaves out the rest of
// Trainer's API, which has an OptimizationJob of its own.
func AddToScheme(scheme *runtime.Scheme) error {
	scheme.AddKnownTypes(trainer.GroupVersion, &trainer.TrainJob{}, &trainer.TrainJobList{})
	metav1.AddToGroupVersion(scheme, trainer.GroupVersion)
	return errors.Join(batchv1.AddToScheme(scheme), jobset.AddToScheme(scheme))
}
