package conformance_test

import (
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/optjob/optjob/hack/internal/admit"
	"github.com/optjob/optjob/hack/internal/admit/conformance"
	"github.com/optjob/optjob/hack/internal/admit/manifest"
)

func TestJudge(t *testing.T) {
	const deny = "{verdict: deny, field: spec.a, message: too big}"
	right := admit.Finding{Field: "spec.a", Message: "a is too big", Rule: "right"}
	denied := func(findings ...admit.Finding) admit.Result {
		return admit.Result{Verdict: admit.Denied, Denials: findings}
	}
	warned := admit.Result{Verdict: admit.Admitted, Warnings: []admit.Finding{right}}
	stored := admit.Result{Verdict: admit.Admitted, Object: &unstructured.Unstructured{Object: map[string]any{
		"n": int64(1), "list": []any{map[string]any{"a": "x", "b": "z"}},
	}}}
	for _, test := range []struct {
		name, expect string
		result       admit.Result
		failure      string
		tripped      []string
	}{
		{"only the expected denial trips its rule", deny, denied(admit.Finding{Message: "else", Rule: "other"}, right), "", []string{"right"}},
		{"a policy's path is in its message", deny, denied(admit.Finding{Message: "spec.a: too big"}), "", nil},
		{"a longer path is another", deny, denied(admit.Finding{Field: "spec.a.b", Message: "spec.a.b: too big"}), "got deny", nil},
		{"the field and the message are in two findings", deny,
			denied(admit.Finding{Field: "spec.a", Message: "else"}, admit.Finding{Field: "spec.b", Message: "too big"}), "got deny", nil},
		{"an error is beside the denial", deny,
			admit.Result{Verdict: admit.Errored, Denials: []admit.Finding{right}, Errors: []admit.Finding{right}}, "got an error", nil},
		{"a warning is no denial", deny, warned, "got warn", nil},
		{"a denial is no warning", "{verdict: warn, message: too big}", denied(right), "got deny", nil},
		{"a warning trips its rule", "{verdict: warn, message: too big}", warned, "", []string{"right"}},
		{"admit allows no warning", "{verdict: admit}", warned, "got warn", nil},
		{"a subset", "{verdict: admit, object: {'n': 1.0, list: [{a: x}], absent: null}}", stored, "", nil},
		{"another value", "{verdict: admit, object: {list: [{a: w}]}}", stored, `object.list[0].a: want "w", got "x"`, nil},
		{"another type", "{verdict: admit, object: {'n': '1'}}", stored, `object.n: want "1", got 1`, nil},
		{"a shorter list", "{verdict: admit, object: {list: []}}", stored, "object.list: want []", nil},
		{"a field that should be absent", "{verdict: admit, object: {'n': null}}", stored, "object.n: want null", nil},
		{"no object", "{verdict: admit, object: {}}", admit.Result{Verdict: admit.Admitted}, "got none", nil},
	} {
		got := load(t, "expect: "+test.expect).Judge(test.result)
		if got.Passed() != (test.failure == "") || !strings.Contains(got.Failure, test.failure) || !slices.Equal(got.Tripped, test.tripped) {
			t.Errorf("%s: got %q and %v, want %q and %v", test.name, got.Failure, got.Tripped, test.failure, test.tripped)
		}
	}
}

func TestOfflineFailsADenialThatAServerMightNotReport(t *testing.T) {
	documents, errs := manifest.Parse("policy.yaml", []byte(`
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: both}
spec:
  matchConstraints: {resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [configmaps]}]}
  validations: [{expression: "false", message: first}, {expression: "false", message: second}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: both}
spec: {policyName: both, validationActions: [Deny]}
`))
	if errs != nil {
		t.Fatal(errs.Err())
	}
	offline, err := conformance.NewOffline(documents[0].Object(), documents[1].Object())
	if err != nil {
		t.Fatal(err)
	}
	first := offline.Run(t.Context(), load(t, "expect: {verdict: deny, message: first}"))
	second := offline.Run(t.Context(), load(t, "expect: {verdict: deny, message: second}"))
	if !first.Passed() || !strings.Contains(second.Failure, "one policy denial only") {
		t.Errorf("got %q and %q", first.Failure, second.Failure)
	}
	untripped := conformance.Untripped(offline.Chain().Rules(), []conformance.Outcome{first, second})
	if len(untripped) != 1 || untripped[0].Message != "second" {
		t.Errorf("untripped: got %v, want the second validation", untripped)
	}
}
