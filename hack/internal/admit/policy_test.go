package admit_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/authentication/user"
	"k8s.io/apiserver/pkg/authorization/authorizer"

	"github.com/optjob/optjob/hack/internal/admit"
)

func on(group, resource string) string {
	return fmt.Sprintf(`matchConstraints: {resourceRules: [{apiGroups: [%q], apiVersions: [v1], resources: [%q], operations: ["*"]}]}, `, group, resource)
}

func TestPolicies(t *testing.T) {
	type request = admit.Request
	const (
		never   = `validations: [{expression: "false", message: never}]`
		broken  = `validations: [{expression: "object.spec.nothing == 1"}]`
		limited = onWidgets + `paramKind: {apiVersion: example.com/v1, kind: Limit}, validations: [{expression: "object.spec.size <= params.max", messageExpression: "'over ' + params.metadata.name"}]`
		mapped  = onWidgets + `paramKind: {apiVersion: v1, kind: ConfigMap}, validations: [{expression: "false", messageExpression: "'' + params.metadata.name"}]`
		mayRun  = onWidgets + `validations: [{expression: "authorizer.group('batch').resource('jobs').check('create').allowed()", messageExpression: request.userInfo.username}]`
		byTier  = deny + `, matchResources: {namespaceSelector: {matchLabels: {tier: gpu, kubernetes.io/metadata.name: default}}}`
		byLabel = deny + `, matchResources: {objectSelector: {matchLabels: {a: b}}}`
		needsL  = deny + `, paramRef: {name: l, parameterNotFoundAction: Deny}`
	)
	create, refused := request{Object: widget("spec: {size: 4}")}, outcome{denials: one("", "never", "p#0")}
	with := func(context ...string) request {
		r := create
		for _, text := range context {
			r.Context = append(r.Context, object(text))
		}
		return r
	}
	nobody := authorizer.AuthorizerFunc(func(context.Context, authorizer.Attributes) (authorizer.Decision, string, error) {
		return authorizer.DecisionNoOpinion, "", nil
	})
	var spentOnMessages findings
	for i := range 7 {
		spentOnMessages = append(spentOnMessages, admit.Finding{Message: "failed messageExpression", Rule: fmt.Sprint("p#", i)})
	}
	many := "[" + strings.Repeat("0,", 99) + "0]"
	for name, c := range map[string]struct {
		policy, binding string
		request         request
		want            outcome
	}{
		"every failure, with its field": {
			onWidgets + `validations: [{expression: "false", message: "spec.parts[a: b].x: bad: very"}, {expression: "true"}, {expression: "false", message: "note: bad"}]`, deny, create,
			outcome{denials: append(one("spec.parts[a: b].x", "spec.parts[a: b].x: bad: very", "p#0"), one("", "note: bad", "p#2")...)},
		},
		"warn and audit":      {onWidgets + never, "validationActions: [Warn, Audit]", create, outcome{warnings: refused.denials, audits: refused.denials}},
		"sees defaults":       {onWidgets + `validations: [{expression: "object.spec.color == 'red' && oldObject.spec.size == 1"}]`, deny, request{Old: widget(""), Object: widget("")}, outcome{}},
		"comes after the CRD": {onWidgets + never, deny, request{Object: widget("spec: {size: 11}")}, outcome{denials: one("spec.size", "too much", widgetRule+"spec#0")}},

		"error":              {onWidgets + broken, deny, create, outcome{errors: one("", "no such key: nothing", "p#0")}},
		"error in a warning": {onWidgets + "failurePolicy: Ignore, " + broken, "validationActions: [Warn]", create, outcome{errors: one("", "no such key", "p#0")}},
		"failing variable": {
			onWidgets + `variables: [{name: v, expression: object.nothing}], validations: [{expression: variables.v == 1}]`, deny, create,
			outcome{errors: one("", "no such key", "p#0")},
		},
		"failing condition":  {onWidgets + `failurePolicy: Ignore, matchConditions: [{name: c, expression: object.nothing == 1}], ` + never, deny, create, outcome{errors: one("", "no such key", "")}},
		"failing annotation": {onWidgets + `auditAnnotations: [{key: k, valueExpression: string(object.nothing)}]`, deny, create, outcome{errors: one("", "no such key", "")}},
		"false condition":    {onWidgets + `matchConditions: [{name: c, expression: "false"}], ` + never, deny, create, outcome{}},
		"spent budget": {
			onWidgets + `validations: [{expression: "` + many + `.all(i, !object.spec.texts[0].contains(object.spec.texts[0] + 'b'))"}]`, deny,
			request{Object: widget("spec: {texts: [" + strings.Repeat("a", 4000) + "]}")}, outcome{errors: one("", "cost limit exceeded", "p#0")},
		},
		"budget spent on messages": {
			onWidgets + `variables: [{name: t, expression: "object.spec.texts[0]"}], validations: [` +
				strings.Repeat(`{expression: "variables.t.contains(variables.t)", messageExpression: "variables.t.contains(variables.t) ? 'a' : 'b'"}, `, 7) + `]`, deny,
			request{Object: widget("spec: {texts: [" + strings.Repeat("a", 9000) + "]}")}, outcome{errors: spentOnMessages},
		},

		"namespace selected":     {onWidgets + never, byTier, with("{apiVersion: v1, kind: Namespace, metadata: {name: default, labels: {tier: gpu}}}"), refused},
		"namespace not selected": {onWidgets + never, byTier, create, outcome{}},
		"object selected":        {onWidgets + never, byLabel, request{Object: widget("metadata: {name: w, labels: {a: b}}")}, refused},
		"object not selected":    {onWidgets + never, byLabel, create, outcome{}},
		"equivalent version": {
			onWidgets + `validations: [{expression: "false", messageExpression: "'' + object.apiVersion"}]`, deny,
			request{Object: widget("apiVersion: example.com/v2")}, outcome{denials: one("", "example.com/v1", "p#0")},
		},
		"exact version": {strings.Replace(onWidgets, "{", "{matchPolicy: Exact, ", 1) + never, deny, request{Object: widget("apiVersion: example.com/v2")}, outcome{}},

		"defaulted parameter":           {limited, needsL, with("{apiVersion: example.com/v1, kind: Limit, metadata: {name: l}}"), outcome{denials: one("", "over l", "p#0")}},
		"missing parameter":             {limited, needsL, create, outcome{denials: findings{{Message: "no params found", Policy: "p"}}}},
		"missing parameter, fails open": {"failurePolicy: Ignore, " + limited, needsL, create, outcome{}},
		"missing parameter, allowed":    {limited, deny + ", paramRef: {name: l, parameterNotFoundAction: Allow}", create, outcome{}},
		"missing parameter kind":        {"failurePolicy: Ignore, " + strings.Replace(limited, "Limit", "Lost", 1), needsL, create, outcome{errors: one("", "parameter kind Lost", "")}},
		"parameters by selector and namespace": {
			mapped, deny + ", paramRef: {selector: {matchLabels: {a: b}}, parameterNotFoundAction: Deny}",
			with("{apiVersion: v1, kind: ConfigMap, metadata: {name: second, labels: {a: b}}}",
				"{apiVersion: v1, kind: ConfigMap, metadata: {name: first, labels: {a: b}}}",
				"{apiVersion: v1, kind: ConfigMap, metadata: {name: unlabelled}}",
				"{apiVersion: v1, kind: ConfigMap, metadata: {name: elsewhere, namespace: x, labels: {a: b}}}"),
			outcome{denials: append(one("", "first", "p#0"), one("", "second", "p#0")...)},
		},

		"administrator": {mayRun, deny, create, outcome{}},
		"user":          {mayRun, deny, request{Object: widget(""), User: &user.DefaultInfo{Name: "dana"}, Authorizer: nobody}, outcome{denials: one("", "dana", "p#0")}},

		"scale skips the main resource": {onWidgets + never, deny, request{Subresource: "scale", Old: widget(""), Object: scale(2)}, outcome{}},
		"scale shows a Scale": {
			on("example.com", "widgets/scale") + `validations: [{expression: "false", messageExpression: "'%s %d %s'.format([object.kind, oldObject.spec.replicas, has(object.spec.replicas)])"}]`, deny,
			request{Subresource: "scale", Old: widget(""), Object: scale(0)}, outcome{denials: one("", "Scale 1 false", "p#0")},
		},
		"delete of a built-in kind": {
			on("apiextensions.k8s.io", "customresourcedefinitions") + `validations: [{expression: "object != null || namespaceObject != null", messageExpression: "request.operation + oldObject.spec.scope"}]`, deny,
			request{Old: object(limits)}, outcome{denials: one("", "DELETECluster", "p#0")},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c.want.check(t, must(admit.New(bound(c.policy, c.binding)...)).Admit(t.Context(), c.request))
		})
	}
}

func TestNewRefusesWhatTheServerWould(t *testing.T) {
	const fine = `validations: [{expression: "true"}]`
	crd := func(old, replacement string) objects {
		return objects{object(strings.Replace(widgets, old, replacement, 1))}
	}
	for want, all := range map[string]objects{
		"undefined field 'sise'":           crd("self.size <= 10", "self.sise <= 10"),
		"exceeds budget":                   crd("maxItems: 20\n", "maxItems: 20000\n"),
		`unknown field "spec.scopes"`:      crd("scope:", "scopes:"),
		"Syntax error":                     bound(onWidgets+`validations: [{expression: "1 +"}]`, deny),
		"spec.variables[v]":                bound(onWidgets+`variables: [{name: v, expression: params}], `+fine, deny),
		"spec.matchConstraints":            bound(fine, deny),
		`Unsupported value: "create"`:      bound(strings.Replace(onWidgets, `"*"`, "create", 1)+fine, deny),
		"exclude each other":               bound(onWidgets+fine, "validationActions: [Deny, Warn]"),
		"paramRef.parameterNotFoundAction": bound(onWidgets+fine, deny+", paramRef: {name: l}"),
	} {
		if _, err := admit.New(all...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestHandles(t *testing.T) {
	chain := must(admit.New(bound(on("apps", "deployments/scale")+`validations: [{expression: "true"}]`, deny)...))
	for gvk, want := range map[schema.GroupVersionKind]bool{
		{Group: "example.com", Version: "v9", Kind: "Widget"}: true,
		{Group: "apps", Version: "v1", Kind: "Deployment"}:    true,
		{Group: "apps", Version: "v1", Kind: "DaemonSet"}:     false,
	} {
		same(t, chain.Handles(gvk), want)
	}
}

func TestMeasuredCosts(t *testing.T) {
	chain := must(admit.New(bound(onWidgets+`validations: [{expression: "true"}, {expression: "object.spec.parts.all(p, p > 0)"}]`, deny)...))
	measure := func(o *unstructured.Unstructured) map[string]uint64 {
		costs, result := chain.MeasuredCosts(t.Context(), admit.Request{Object: o})
		outcome{}.check(t, result)
		return costs
	}
	short, long := measure(widget("spec: {parts: [1]}")), measure(widget("spec: {parts: [1, 2, 3]}"))
	if len(short) != 2 || long["p#0"] != 0 || long["p#1"] <= short["p#1"] {
		t.Errorf("costs are %v for one part and %v for three", short, long)
	}
}
