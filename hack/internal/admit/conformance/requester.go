package conformance

import (
	"context"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/authorization/authorizer"
)

// requester is the user who makes a case's request.
type requester struct {
	Name   string   `json:"name"`
	Groups []string `json:"groups"`
	May    []right  `json:"may"`
}

// right is a permission in the case's namespace.
type right struct{ verb, group, resource, subresource string }

var rightSyntax = regexp.MustCompile(`^([a-z]+) ([a-z0-9-]+)(?:\.([a-z0-9.-]+))?(?:/([a-z]+))?$`)

func (r *right) UnmarshalJSON(data []byte) error {
	var text string
	if err := json.Unmarshal(data, &text); err != nil {
		return err
	}
	parts := rightSyntax.FindStringSubmatch(text)
	if parts == nil {
		return fmt.Errorf("user.may: write %q as VERB RESOURCE[.GROUP][/SUBRESOURCE], such as \"create jobs.batch\"", text)
	}
	*r = right{verb: parts[1], resource: parts[2], group: parts[3], subresource: parts[4]}
	return nil
}

// rights returns what the user may do, which includes the request itself on the given resource.
func (c *Case) rights(resource schema.GroupResource) []right {
	own := right{verb: "create", group: resource.Group, resource: resource.Resource, subresource: c.subresource}
	if c.deletes {
		own.verb = "delete"
	} else if c.old != nil {
		own.verb = "update"
	}
	return append(slices.Clone(c.user.May), own)
}

// grant allows what a Role with these rights would.
func grant(namespace string, rights []right) authorizer.AuthorizerFunc {
	return func(_ context.Context, a authorizer.Attributes) (authorizer.Decision, string, error) {
		if a.GetNamespace() == namespace && slices.Contains(rights, right{a.GetVerb(), a.GetAPIGroup(), a.GetResource(), a.GetSubresource()}) {
			return authorizer.DecisionAllow, "", nil
		}
		return authorizer.DecisionNoOpinion, "", nil
	}
}
