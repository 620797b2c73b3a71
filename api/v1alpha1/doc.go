// Package v1alpha1 is the OptimizationJob API: a superset of the kind of the
// same name in Kubeflow Trainer 2.4.
//
// A rule of the CRD is written as a marker cel:rule, or cel:itemRule for the
// items of a list. Its cel:fieldPath and its cel:message or cel:messageExpression
// follow, and cel:why is a comment. A line with only a plus before it goes on
// from the last, after one space. $number and the tables of kinds are constants
// from shared.yaml and kinds.yaml.
//
// A Double that is no number is refused by its own rule. The generator has every
// other rule that calls double on it skip such a value.
//
// Optional fields are compared inside lists, as in [self.?a] == [oldSelf.?a],
// because the server cannot estimate the cost of comparing them directly.
//
// +kubebuilder:object:generate=true
// +groupName=trainer.kubeflow.org
package v1alpha1
