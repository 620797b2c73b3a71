// Package v1alpha1 is the OptimizationJob API: a superset of the kind of the
// same name in Kubeflow Trainer 2.4.
//
// CRD rules have no variables, so the markers here may say $name for an
// expression that an optjob:cel:variable marker defines. The CRD generator
// writes the expression out.
//
// +kubebuilder:object:generate=true
// +groupName=trainer.kubeflow.org
package v1alpha1
