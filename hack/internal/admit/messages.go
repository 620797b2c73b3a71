package admit

import (
	"context"
	"slices"

	"github.com/google/cel-go/common/types"
	admissionv1 "k8s.io/api/admission/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apiserver/pkg/admission"
	"k8s.io/apiserver/pkg/admission/plugin/cel"
	"k8s.io/apiserver/pkg/admission/plugin/policy/validating"
)

// validator returns the server's validator for one request, with one shortcut.
//
// The server evaluates every message expression, and its variables afresh, even when no validation fails.
// That can double the work, and it matters only if the messages spend what is left of the budget. So they
// are skipped when every validation passes on less than a hundredth of it.
func (p *policy) validator() validating.Validator {
	checks := &watchedChecks{ConditionEvaluator: p.checks}
	return validating.NewValidator(checks, p.matcher, p.annotations, neededMessages{p.messages, checks}, p.Spec.FailurePolicy, nil)
}

type watchedChecks struct {
	cel.ConditionEvaluator
	passedCheaply bool
}

func (w *watchedChecks) ForInput(ctx context.Context, attributes *admission.VersionedAttributes, request *admissionv1.AdmissionRequest,
	bindings cel.OptionalVariableBindings, namespace *corev1.Namespace, budget int64,
) ([]cel.EvaluationResult, int64, error) {
	results, left, err := w.ConditionEvaluator.ForInput(ctx, attributes, request, bindings, namespace, budget)
	w.passedCheaply = budget-left < budget/100 && !slices.ContainsFunc(results, func(r cel.EvaluationResult) bool { return r.EvalResult != types.True })
	return results, left, err
}

type neededMessages struct {
	cel.ConditionEvaluator
	checks *watchedChecks
}

func (n neededMessages) ForInput(ctx context.Context, attributes *admission.VersionedAttributes, request *admissionv1.AdmissionRequest,
	bindings cel.OptionalVariableBindings, namespace *corev1.Namespace, budget int64,
) ([]cel.EvaluationResult, int64, error) {
	if n.checks.passedCheaply {
		return nil, budget, nil
	}
	return n.ConditionEvaluator.ForInput(ctx, attributes, request, bindings, namespace, budget)
}
