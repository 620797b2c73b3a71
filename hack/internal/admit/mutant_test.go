package admit_test

import (
	"slices"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/optjob/optjob/hack/internal/admit"
)

func TestARuleBecomesTrue(t *testing.T) {
	all := bound(onWidgets+`validations: [{expression: "false"}, {expression: "1 > 2"}]`, deny)
	chain := must(admit.New(all...))
	rules := chain.Rules()
	same(t, len(rules), 12)
	for i, mutant := range must(chain.Mutants())[:len(rules)] {
		mutated := must(admit.New(must(mutant.Apply(all))...)).Rules()
		same(t, []string{mutated[i].ID, mutated[i].Expression}, []string{rules[i].ID, "true"})
		if mutated[i] = rules[i]; !slices.Equal(mutated, rules) {
			t.Errorf("%s changes another rule", mutant.Rule.ID)
		}
	}
}

func TestEachConditionBecomesAConstant(t *testing.T) {
	all := bound(onWidgets+`validations: [{expression: "variables.v"}], matchConditions: [{name: m, expression: "1 < 2 || 2 < 3"}],
		variables: [{name: v, expression: "(1 < 2 ? [1] : [2]).all(x, x > 0 && x < 5 && [x].exists(y, y == 1))"}]`, deny)
	var got []string
	for _, mutant := range must(must(admit.New(all...)).Mutants()) {
		if mutant.Rule.OfPolicy() && mutant.Condition != "" {
			changed := must(mutant.Apply(all))
			policy := changed[slices.IndexFunc(changed, func(o *unstructured.Unstructured) bool { return o.GetKind() == "ValidatingAdmissionPolicy" })]
			list, _, _ := unstructured.NestedSlice(policy.Object, "spec", mutant.Rule.List)
			got = append(got, list[0].(map[string]any)["expression"].(string))
		}
	}
	same(t, got, []string{
		"false || 2 < 3",
		"1 < 2 || false",
		"((1 < 2) ? [1] : [2]).all(x, true)",
		"(true ? [1] : [2]).all(x, x > 0 && x < 5 && [x].exists(y, y == 1))",
		"(false ? [1] : [2]).all(x, x > 0 && x < 5 && [x].exists(y, y == 1))",
		"((1 < 2) ? [1] : [2]).all(x, x > 0 && x < 5 && true)",
		"((1 < 2) ? [1] : [2]).all(x, true && x < 5 && [x].exists(y, y == 1))",
		"((1 < 2) ? [1] : [2]).all(x, x > 0 && true && [x].exists(y, y == 1))",
		"((1 < 2) ? [1] : [2]).all(x, x > 0 && x < 5 && [x].exists(y, false))",
	})
}
