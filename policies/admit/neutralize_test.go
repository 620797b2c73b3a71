package admit_test

import (
	"testing"

	"github.com/optjob/optjob/policies/admit"
)

func TestNeutralize(t *testing.T) {
	all := bound(onWidgets+`validations: [{expression: "false"}, {expression: "1 > 2"}]`, deny)
	rules := must(admit.New(all...)).Rules()
	same(t, len(rules), 12)
	for i, rule := range rules {
		mutated := must(admit.New(must(admit.Neutralize(all, rule.ID))...)).Rules()
		same(t, []string{mutated[i].ID, mutated[i].Expression}, []string{rule.ID, "true"})
		mutated[i] = rule
		same(t, mutated, rules)
	}
	chain := must(admit.New(must(admit.Neutralize(must(admit.Neutralize(all, widgetRule+"spec#0")), "p#0"))...))
	outcome{denials: one("", "1 > 2", "p#1")}.check(t, chain.Admit(t.Context(), admit.Request{Object: widget("spec: {size: 11}")}))
	if _, err := admit.Neutralize(all, "p#2"); err == nil {
		t.Error("a rule that does not exist was neutralized")
	}
}
