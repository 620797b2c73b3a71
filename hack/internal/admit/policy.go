package admit

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/apiserver/pkg/admission/plugin/cel"
	"k8s.io/apiserver/pkg/admission/plugin/policy/validating"
	"k8s.io/apiserver/pkg/admission/plugin/webhook/matchconditions"
	"k8s.io/apiserver/pkg/cel/environment"
	"k8s.io/utils/ptr"
)

// policy is an installed ValidatingAdmissionPolicy. Its failure policy is always Fail, so that no error
// goes unseen.
type policy struct {
	*admissionv1.ValidatingAdmissionPolicy
	// failsOpen is true if the policy was written with the failure policy Ignore.
	failsOpen   bool
	compiler    *cel.CompositedCompiler
	validations []cel.ExpressionAccessor
	// These say whether it reads more of the Namespace than its name, more of the object than its metadata, and its status.
	readsNamespace, readsBody, readsStatus bool

	matcher                       matchconditions.Matcher
	checks, annotations, messages cel.ConditionEvaluator
}

func newPolicy(data []byte) (*policy, error) {
	p := &policy{ValidatingAdmissionPolicy: &admissionv1.ValidatingAdmissionPolicy{}}
	if err := decodeStrictly(data, p.ValidatingAdmissionPolicy); err != nil {
		return nil, err
	}
	spec := field.NewPath("spec")
	failure := ptr.Deref(p.Spec.FailurePolicy, admissionv1.Fail)
	errs := oneOf(spec.Child("failurePolicy"), failure, admissionv1.Fail, admissionv1.Ignore)
	p.failsOpen, p.Spec.FailurePolicy = failure == admissionv1.Ignore, ptr.To(admissionv1.Fail)

	if p.Spec.MatchConstraints == nil || len(p.Spec.MatchConstraints.ResourceRules) == 0 {
		errs = append(errs, field.Required(spec.Child("matchConstraints", "resourceRules"), ""))
	}
	errs = append(errs, completeMatch(spec.Child("matchConstraints"), p.Spec.MatchConstraints)...)
	if len(p.Spec.Validations)+len(p.Spec.AuditAnnotations) == 0 {
		errs = append(errs, field.Required(spec.Child("validations"), "a policy needs a validation or an audit annotation"))
	}
	for i, v := range p.Spec.Validations {
		if strings.Contains(strings.TrimSpace(v.Message), "\n") {
			errs = append(errs, field.Invalid(spec.Child("validations").Index(i).Child("message"), v.Message, "must be one line"))
		}
	}
	p.readsNamespace, p.readsBody, p.readsStatus = p.reads(namespaceUse), p.reads(objectUse), p.reads(statusUse)
	return p, errors.Join(errs.ToAggregate(), p.compile())
}

func (p *policy) declarations() cel.OptionalVariableDeclarations {
	return cel.OptionalVariableDeclarations{HasParams: p.Spec.ParamKind != nil, HasAuthorizer: true}
}

func (p *policy) compile() (err error) {
	if p.compiler, err = cel.NewCompositedCompiler(environment.MustBaseEnvSet(environment.DefaultCompatibilityVersion())); err != nil {
		return err
	}
	var errs []error
	compile := func(list string, expressions []cel.ExpressionAccessor, declarations cel.OptionalVariableDeclarations) cel.ConditionEvaluator {
		evaluator := p.compiler.CompileCondition(expressions, declarations, environment.NewExpressions)
		for _, err := range evaluator.CompilationErrors() {
			errs = append(errs, fmt.Errorf("spec.%s: %w", list, err))
		}
		return evaluator
	}

	// Match conditions come first because they may not use variables.
	if len(p.Spec.MatchConditions) > 0 {
		var conditions []cel.ExpressionAccessor
		for _, c := range p.Spec.MatchConditions {
			conditions = append(conditions, (*matchconditions.MatchCondition)(&c))
		}
		p.matcher = matchconditions.NewMatcher(compile("matchConditions", conditions, p.declarations()), p.Spec.FailurePolicy, "policy", "validate", p.Name)
	}
	for _, v := range p.Spec.Variables {
		variable := &validating.Variable{Name: v.Name, Expression: v.Expression}
		if err := p.compiler.CompileAndStoreVariable(variable, p.declarations(), environment.NewExpressions).Error; err != nil {
			errs = append(errs, fmt.Errorf("spec.variables[%s]: %w", v.Name, err))
		}
	}
	messages := make([]cel.ExpressionAccessor, len(p.Spec.Validations))
	for i, v := range p.Spec.Validations {
		p.validations = append(p.validations, &validating.ValidationCondition{Expression: v.Expression, Message: v.Message, Reason: v.Reason})
		if v.MessageExpression != "" {
			messages[i] = &validating.MessageExpressionCondition{MessageExpression: v.MessageExpression}
		}
	}
	var annotations []cel.ExpressionAccessor
	for _, a := range p.Spec.AuditAnnotations {
		annotations = append(annotations, &validating.AuditAnnotationCondition{Key: a.Key, ValueExpression: a.ValueExpression})
	}
	p.checks = compile("validations", p.validations, p.declarations())
	p.annotations = compile("auditAnnotations", annotations, p.declarations())
	p.messages = compile("validations: messageExpression", messages, cel.OptionalVariableDeclarations{HasParams: p.Spec.ParamKind != nil})
	return errors.Join(errs...)
}

func oneOf[T ~string](path *field.Path, value T, allowed ...T) field.ErrorList {
	if slices.Contains(allowed, value) {
		return nil
	}
	return field.ErrorList{field.NotSupported(path, value, allowed)}
}
