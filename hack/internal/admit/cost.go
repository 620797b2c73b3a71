package admit

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	schemacel "k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/admission"
	"k8s.io/apiserver/pkg/admission/plugin/cel"
	celconfig "k8s.io/apiserver/pkg/apis/cel"
	"k8s.io/apiserver/pkg/authorization/authorizer"
	"k8s.io/apiserver/pkg/cel/environment"
	"k8s.io/utils/ptr"
)

// Estimate is the worst case that the server works out for a CRD rule when it installs the CRD. Both parts
// count towards the limit for the whole CRD.
type Estimate struct {
	// Expression is the cost of one evaluation times the number of values that the rule can apply to.
	Expression uint64
	// Message is the cost of the message expression, which the server counts once.
	Message uint64
}

// EstimatedCosts returns the estimate of each CRD rule by its ID. The server makes none for policies.
func (c *Chain) EstimatedCosts() (map[string]Estimate, error) {
	estimates := map[string]Estimate{}
	for _, d := range c.crds {
		for _, v := range d.served {
			if err := v.estimate(d.Name, estimates); err != nil {
				return nil, fmt.Errorf("%s %s: %w", d.Name, v.Name, err)
			}
		}
	}
	return estimates, nil
}

func (v *version) estimate(crd string, estimates map[string]Estimate) error {
	props, err := internalSchema(v.CustomResourceDefinitionVersion)
	if err != nil {
		return err
	}
	base := environment.MustBaseEnvSet(environment.DefaultCompatibilityVersion())
	for n := range ruleNodes(props) {
		types, err := n.cel.TypeInfo()
		if err != nil {
			return err
		}
		compiled, err := schemacel.Compile(types.Schema, types.DeclType, celconfig.PerCallLimit, base, schemacel.NewExpressionsEnvLoader())
		if err != nil {
			return err
		}
		for i, rule := range compiled {
			estimates[n.rule(crd, v.Name, i).ID] = Estimate{
				Expression: rule.MaxCost * ptr.Deref(n.cel.MaxCardinality, rule.MaxCardinality),
				Message:    rule.MessageExpressionMaxCost,
			}
		}
	}
	return nil
}

// MeasuredCosts admits a request, and also returns the run-time cost of each policy validation that it
// reached, by ID. Each is measured alone, so it pays in full for the variables that it shares with others.
func (c *Chain) MeasuredCosts(ctx context.Context, req Request) (map[string]uint64, Result) {
	costs := map[string]uint64{}
	return costs, c.admit(ctx, req, costs)
}

func (r recorder) measure(ctx context.Context, resource schema.GroupVersionResource, attributes *admission.VersionedAttributes,
	params runtime.Object, namespace *corev1.Namespace, budget int64, authz authorizer.UnconditionalAuthorizer,
) {
	p := r.policy
	request := cel.CreateAdmissionRequest(attributes.Attributes, metav1.GroupVersionResource(resource), metav1.GroupVersionKind(attributes.VersionedKind))
	bindings := cel.OptionalVariableBindings{VersionedParams: params, Authorizer: authz}
	for i := range p.validations {
		alone := p.compiler.CompileCondition(p.validations[i:i+1], p.declarations(), environment.NewExpressions)
		id := validationID(p.Name, i)
		_, left, err := alone.ForInput(ctx, attributes, request, bindings, cel.CreateNamespaceObject(namespace), budget)
		if err != nil {
			r.fail(Finding{Message: err.Error(), Rule: id})
			continue
		}
		r.costs[id] = max(r.costs[id], uint64(budget-left))
	}
}
