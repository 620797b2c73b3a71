// Package admit gives the API server's verdict on a request without a cluster. It runs the server's own
// code for custom resources and validating admission policies.
//
// It departs from the server in three ways. An expression that cannot be evaluated makes the verdict
// Errored, whatever the failure policy. Every failed validation of a policy is reported, where the server
// stops at the first. And an object of a built-in kind gets its defaults and meets the policies, but not
// Kubernetes' own validation and admission plugins, which are in no library.
package admit

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apiserver/pkg/authentication/user"
	"k8s.io/apiserver/pkg/authorization/authorizer"
)

// Request is a write. Admit changes none of its objects.
type Request struct {
	// Object is what the client sends: nil for a delete, and an autoscaling/v1 Scale for "scale".
	Object *unstructured.Unstructured
	// Old is the stored object, and nil for a create. It is defaulted and pruned, but not validated.
	Old *unstructured.Unstructured
	// Subresource is "", "status" or "scale".
	Subresource string
	// User sends the request. Nil is a cluster administrator.
	User user.Info
	// Authorizer answers the checks that policies make. Nil allows everything.
	Authorizer authorizer.Authorizer
	// Context holds parameters and Namespaces that exist for this request only. A parameter that names no
	// namespace is in the request's.
	Context []*unstructured.Unstructured
}

// Verdict is the outcome of a request.
type Verdict string

const (
	// Admitted means that the server would carry out the request, perhaps with warnings.
	Admitted Verdict = "Admitted"
	// Denied means that the server would refuse it.
	Denied Verdict = "Denied"
	// Errored means that a rule or policy could not be evaluated, or that the request makes no sense.
	Errored Verdict = "Errored"
)

// Finding is one thing that the server has to say.
type Finding struct {
	// Field is the offender's path, if known. A policy gives one by starting its message with the path and
	// a colon, and the message keeps that start.
	Field   string
	Message string
	// Rule is the ID of the rule or validation that gave the finding, if one did.
	Rule string
	// Policy is the name of the policy that gave it, if one did.
	Policy string
}

// Result is the server's answer.
type Result struct {
	Verdict                   Verdict
	Denials, Warnings, Errors []Finding
	// Audits are the failed validations that would go to the audit log.
	Audits []Finding
	// AuditAnnotations holds what the policies' auditAnnotations would put there, by POLICY/KEY.
	AuditAnnotations map[string]string
	// Doubts say why a cluster may answer otherwise: a policy needs something that the chain was not given or cannot do.
	Doubts []Finding
	// Evaluated names the policies that judged the request. Bypassed names those whose resource rules cover it,
	// and that a selector, a match condition, or the lack of a binding or parameter kept out.
	Evaluated, Bypassed []string
	// Object is the object as it would be stored, in the request's version. For "scale" it is the parent.
	// It is nil for a delete, and when the request does not get as far as the policies.
	Object *unstructured.Unstructured

	// consulted says that an expression of some policy ran, if only a match condition.
	consulted bool
}

// rulesSkipped is the server's notice that it ran no CRD rules, because the schema had already refused the object.
const rulesSkipped = "some validation rules were not checked"

// Faults returns the errors and then the denials, less the server's notice that it skipped rules, which is no
// mistake of its own.
func (r *Result) Faults() []Finding {
	return slices.DeleteFunc(slices.Concat(r.Errors, r.Denials), func(f Finding) bool {
		return len(r.Denials) > 1 && f.Field == "" && strings.Contains(f.Message, rulesSkipped)
	})
}

func (r *Result) deny(field, message string) {
	r.Denials = append(r.Denials, Finding{Field: field, Message: message})
}

func (r *Result) fail(err error) {
	r.Errors = append(r.Errors, Finding{Message: err.Error()})
}

func (r *Result) verdict() Verdict {
	switch {
	case len(r.Errors) > 0:
		return Errored
	case len(r.Denials) > 0:
		return Denied
	}
	return Admitted
}

// Admit returns what the server would answer. It is safe for concurrent use.
func (c *Chain) Admit(ctx context.Context, req Request) Result {
	return c.admit(ctx, req, nil)
}

// admit also records what each validation of a policy costs, unless costs is nil.
func (c *Chain) admit(ctx context.Context, req Request, costs map[string]uint64) Result {
	var result Result
	if err := req.check(); err != nil {
		result.fail(err)
	} else if w := c.prepare(ctx, req, &result); result.verdict() == Admitted {
		result.Object = w.object
		c.dispatch(ctx, req, w, &result, costs)
	} else if w.object != nil && len(c.outsiders) > 0 {
		// A mutation comes before validation, and may mend the object.
		if q, err := c.query(req, w); err == nil {
			q.doubtOutsiders(&result)
		}
	}
	result.Verdict = result.verdict()
	return result
}

func (r Request) check() error {
	switch {
	case r.Object == nil && r.Old == nil:
		return errors.New("the request has no object")
	case !slices.Contains([]string{"", statusSubresource, scaleSubresource}, r.Subresource):
		return fmt.Errorf("unknown subresource %q; use status or scale", r.Subresource)
	case r.Subresource != "" && (r.Object == nil || r.Old == nil):
		return fmt.Errorf("%s can only be updated, which takes an object and an old object", r.Subresource)
	case r.Subresource == scaleSubresource && r.Object.GroupVersionKind() != scaleKind:
		return fmt.Errorf("scale takes an autoscaling/v1 Scale, not a %s", r.Object.GetKind())
	case r.Subresource != scaleSubresource && r.Object != nil && r.Old != nil &&
		r.Object.GroupVersionKind().GroupKind() != r.Old.GroupVersionKind().GroupKind():
		return fmt.Errorf("a %s cannot replace a %s", r.Object.GroupVersionKind().GroupKind(), r.Old.GroupVersionKind().GroupKind())
	}
	return nil
}
