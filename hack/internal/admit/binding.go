package admit

import (
	"slices"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"
)

func newBinding(data []byte) (*admissionv1.ValidatingAdmissionPolicyBinding, error) {
	b := &admissionv1.ValidatingAdmissionPolicyBinding{}
	if err := decodeStrictly(data, b); err != nil {
		return nil, err
	}
	spec := field.NewPath("spec")
	errs := completeMatch(spec.Child("matchResources"), b.Spec.MatchResources)
	if b.Spec.PolicyName == "" {
		errs = append(errs, field.Required(spec.Child("policyName"), ""))
	}
	actions, path := b.Spec.ValidationActions, spec.Child("validationActions")
	if len(actions) == 0 {
		errs = append(errs, field.Required(path, ""))
	}
	for i, action := range actions {
		errs = append(errs, oneOf(path.Index(i), action, admissionv1.Deny, admissionv1.Warn, admissionv1.Audit)...)
	}
	if slices.Contains(actions, admissionv1.Deny) && slices.Contains(actions, admissionv1.Warn) {
		errs = append(errs, field.Invalid(path, actions, "Deny and Warn exclude each other"))
	}
	if ref, path := b.Spec.ParamRef, spec.Child("paramRef"); ref != nil {
		if (ref.Name == "") == (ref.Selector == nil) {
			errs = append(errs, field.Required(path, "give either a name or a selector"))
		}
		errs = append(errs, oneOf(path.Child("parameterNotFoundAction"), ptr.Deref(ref.ParameterNotFoundAction, ""), admissionv1.AllowAction, admissionv1.DenyAction)...)
	}
	return b, errs.ToAggregate()
}
