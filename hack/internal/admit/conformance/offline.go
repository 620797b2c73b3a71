package conformance

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/authentication/user"

	"github.com/optjob/optjob/hack/internal/admit"
)

// Offline runs cases through the API server's code, with no server. It is safe for concurrent use.
type Offline struct {
	chain *admit.Chain
	// storage has the CRDs and no policy: it decides what a case may assume to be stored.
	storage *admit.Chain
	crds    map[schema.GroupKind]*unstructured.Unstructured
	// policies holds the policy of each validation, by its ID.
	policies map[string]string
	objects  []*unstructured.Unstructured
}

// NewOffline takes what admit.New takes.
func NewOffline(objects ...*unstructured.Unstructured) (*Offline, error) {
	o := &Offline{crds: map[schema.GroupKind]*unstructured.Unstructured{}, policies: map[string]string{}, objects: objects}
	var crds []*unstructured.Unstructured
	for _, object := range objects {
		if kindOf(object) == crdKind {
			crds = append(crds, object)
			o.crds[schema.GroupKind{Group: specText(object, "group"), Kind: specText(object, "names", "kind")}] = object
		}
	}
	var err error
	if o.chain, err = admit.New(objects...); err != nil {
		return nil, err
	}
	if o.storage, err = admit.New(crds...); err != nil {
		return nil, err
	}
	for _, rule := range o.chain.Rules() {
		if rule.OfPolicy() {
			o.policies[rule.ID] = rule.Source
		}
	}
	return o, nil
}

// Chain returns the chain that answers the cases.
func (o *Offline) Chain() *admit.Chain { return o.chain }

// Run makes the case's request and judges the answer.
func (o *Offline) Run(ctx context.Context, c *Case) Outcome {
	request, err := o.Request(ctx, c)
	if err != nil {
		return c.notRun(err)
	}
	outcome := c.Judge(o.chain.Admit(ctx, request))
	if other := o.overshadowing(outcome); other != nil {
		outcome.Tripped = nil
		outcome.Failure = "a server reports one policy denial only, and may pick this one; make the case break one rule:" + list(other)
	}
	return outcome
}

// overshadowing returns a denial that a server could report instead of the expected one: it takes the first failed
// validation of whichever policy it happens to ask first.
func (o *Offline) overshadowing(outcome Outcome) []admit.Finding {
	if !outcome.Passed() {
		return nil
	}
	seen := map[string]bool{}
	for _, denial := range outcome.Result.Denials {
		if policy := o.policies[denial.Rule]; policy != "" && !seen[policy] {
			seen[policy] = true
			if !outcome.Case.Expect.matches(denial) {
				return []admit.Finding{denial}
			}
		}
	}
	return nil
}

// Request returns the case's request, with its old object and parameters as the server would have stored them.
func (o *Offline) Request(ctx context.Context, c *Case) (request admit.Request, err error) {
	if c.needsQuota() && o.crds[quotaKind] == nil {
		return request, errNoQuota
	}
	base, err := o.base(c)
	if err != nil {
		return request, err
	}
	request.Subresource = c.subresource
	if request.Old, request.Object, err = c.objects(base); err != nil {
		return request, err
	}
	namespace := cmp.Or(cmp.Or(request.Old, request.Object).GetNamespace(), metav1.NamespaceDefault)
	if request.Old != nil {
		if request.Old, err = o.store(ctx, request.Old); err != nil {
			return request, fmt.Errorf("old: %w", err)
		}
	}
	for i, parameter := range c.parameters {
		parameter = parameter.DeepCopy()
		if kindOf(parameter) == namespaceKind {
			parameter.SetName(namespace)
		} else if crd := o.crds[kindOf(parameter)]; (crd == nil || specText(crd, "scope") != "Cluster") && !namedByBinding(o.objects, parameter) {
			parameter.SetNamespace(namespace)
		}
		if parameter, err = o.store(ctx, parameter); err != nil {
			return request, fmt.Errorf("parameters[%d]: %w", i, err)
		}
		request.Context = append(request.Context, parameter)
	}
	if c.user != nil {
		request.User = &user.DefaultInfo{Name: c.user.Name, Groups: append(slices.Clone(c.user.Groups), user.AllAuthenticated)}
		request.Authorizer = grant(namespace, c.rights(o.resource(base.GroupVersionKind())))
	}
	return request, nil
}

func (o *Offline) base(c *Case) (*unstructured.Unstructured, error) {
	if !c.usesInstalledCRD() {
		// Nothing would look at the object, so a case that expects admission could not fail.
		if kind := c.base.GroupVersionKind(); !o.chain.Handles(kind) && kind.GroupKind() != crdKind {
			return nil, fmt.Errorf("no CRD defines %s, and no policy matches it", kind.GroupKind())
		}
		return c.base, nil
	}
	for _, crd := range o.crds {
		if crd.GetName() == c.base.GetName() {
			return crd, nil
		}
	}
	return nil, fmt.Errorf("the CRD %s is not installed", c.base.GetName())
}

func (o *Offline) resource(kind schema.GroupVersionKind) schema.GroupResource {
	if crd := o.crds[kind.GroupKind()]; crd != nil {
		return schema.GroupResource{Group: kind.Group, Resource: specText(crd, "names", "plural")}
	}
	plural, _ := meta.UnsafeGuessKindToResource(kind)
	return plural.GroupResource()
}

// store creates the object and then writes its status, as a client would have to.
func (o *Offline) store(ctx context.Context, object *unstructured.Unstructured) (*unstructured.Unstructured, error) {
	if o.crds[kindOf(object)] == nil {
		return object, nil
	}
	result := o.storage.Admit(ctx, admit.Request{Object: object})
	if result.Verdict == admit.Admitted {
		if next := withStatus(result.Object, object); next != nil {
			result = o.storage.Admit(ctx, admit.Request{Old: result.Object, Object: next, Subresource: statusSubresource})
		}
	}
	if result.Verdict != admit.Admitted {
		return nil, fmt.Errorf("its CRD would not let it be stored:%s%s", list(result.Errors), list(result.Denials))
	}
	return result.Object, nil
}

// withStatus returns created with the status of wanted, or nil if the create dropped no status.
func withStatus(created, wanted *unstructured.Unstructured) *unstructured.Unstructured {
	status := wanted.Object["status"]
	if status == nil || missing("status", status, created.Object["status"]) == "" {
		return nil
	}
	next := created.DeepCopy()
	next.Object["status"] = status
	return next
}

// namedByBinding reports whether a binding looks for its parameters in the namespace that this one names.
func namedByBinding(installed []*unstructured.Unstructured, parameter *unstructured.Unstructured) bool {
	return parameter.GetNamespace() != "" && slices.ContainsFunc(installed, func(object *unstructured.Unstructured) bool {
		return kindOf(object) == bindingKind && specText(object, "paramRef", "namespace") == parameter.GetNamespace()
	})
}

func specText(object *unstructured.Unstructured, path ...string) string {
	text, _, _ := unstructured.NestedString(object.Object, append([]string{"spec"}, path...)...)
	return text
}
