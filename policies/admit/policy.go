package admit

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	metavalidation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/runtime/schema"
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

// matches reports whether some request on the resource or its subresources could match the policy.
func (p *policy) matches(resource schema.GroupVersionResource) bool {
	covers := func(list []string, name string) bool {
		return slices.ContainsFunc(list, func(entry string) bool {
			entry, _, _ = strings.Cut(entry, "/")
			return entry == "*" || entry == name
		})
	}
	return slices.ContainsFunc(p.Spec.MatchConstraints.ResourceRules, func(r admissionv1.NamedRuleWithOperations) bool {
		return covers(r.APIGroups, resource.Group) && covers(r.APIVersions, resource.Version) && covers(r.Resources, resource.Resource)
	})
}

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

// completeMatch applies the server's defaults, and refuses the mistakes that would quietly match nothing.
func completeMatch(path *field.Path, match *admissionv1.MatchResources) field.ErrorList {
	if match == nil {
		return nil
	}
	match.MatchPolicy = ptr.To(ptr.Deref(match.MatchPolicy, admissionv1.Equivalent))
	match.NamespaceSelector = ptr.To(ptr.Deref(match.NamespaceSelector, metav1.LabelSelector{}))
	match.ObjectSelector = ptr.To(ptr.Deref(match.ObjectSelector, metav1.LabelSelector{}))
	errs := slices.Concat(
		oneOf(path.Child("matchPolicy"), *match.MatchPolicy, admissionv1.Equivalent, admissionv1.Exact),
		metavalidation.ValidateLabelSelector(match.NamespaceSelector, metavalidation.LabelSelectorValidationOptions{}, path.Child("namespaceSelector")),
		metavalidation.ValidateLabelSelector(match.ObjectSelector, metavalidation.LabelSelectorValidationOptions{}, path.Child("objectSelector")),
	)
	check := func(path *field.Path, rules []admissionv1.NamedRuleWithOperations) {
		for i, r := range rules {
			if min(len(r.APIGroups), len(r.APIVersions), len(r.Resources), len(r.Operations)) == 0 {
				errs = append(errs, field.Required(path.Index(i), "a rule needs apiGroups, apiVersions, resources and operations"))
			}
			errs = append(errs, oneOf(path.Index(i).Child("scope"), ptr.Deref(r.Scope, admissionv1.AllScopes),
				admissionv1.AllScopes, admissionv1.ClusterScope, admissionv1.NamespacedScope)...)
			for j, operation := range r.Operations {
				errs = append(errs, oneOf(path.Index(i).Child("operations").Index(j), operation,
					admissionv1.OperationAll, admissionv1.Create, admissionv1.Update, admissionv1.Delete, admissionv1.Connect)...)
			}
		}
	}
	check(path.Child("resourceRules"), match.ResourceRules)
	check(path.Child("excludeResourceRules"), match.ExcludeResourceRules)
	return errs
}

func oneOf[T ~string](path *field.Path, value T, allowed ...T) field.ErrorList {
	if slices.Contains(allowed, value) {
		return nil
	}
	return field.ErrorList{field.NotSupported(path, value, allowed)}
}
