package golden_test

import (
	"flag"
	"slices"
	"testing"

	"github.com/optjob/optjob/policies/admit"
	"github.com/optjob/optjob/policies/admit/conformance"
	"github.com/optjob/optjob/test/golden"
)

var mutate = flag.Bool("mutate", false, "run TestMutants")

// TestMutants replaces each rule with `true` in turn, and requires a case that passed to fail.
func TestMutants(t *testing.T) {
	if !*mutate {
		t.Skip("make mutate runs this")
	}
	objects, err := admit.EmbeddedWithQuota()
	if err != nil {
		t.Fatal(err)
	}
	original, err := conformance.NewOffline(objects...)
	if err != nil {
		t.Fatal(err)
	}
	all, err := conformance.Load(golden.Cases())
	if err != nil {
		t.Fatal(err)
	}
	tripping := map[string][]*conformance.Case{}
	for _, c := range all {
		outcome := original.Run(t.Context(), c)
		if !outcome.Passed() {
			t.Fatalf("%s fails with no rule changed: %s", c, problem(outcome))
		}
		for _, id := range outcome.Tripped {
			tripping[id] = append(tripping[id], c)
		}
	}

	for _, rule := range original.Chain().Rules() {
		t.Run(rule.ID, func(t *testing.T) {
			t.Parallel()
			changed, err := admit.Neutralize(objects, rule.ID)
			if err != nil {
				t.Fatal(err)
			}
			mutant, err := admit.New(changed...)
			if err != nil {
				t.Fatal(err)
			}
			for _, c := range slices.Concat(tripping[rule.ID], all) {
				request, err := original.Request(t.Context(), c)
				if err != nil {
					t.Fatal(err)
				}
				if !c.Judge(mutant.Admit(t.Context(), request)).Passed() {
					t.Logf("caught by %s", c)
					return
				}
			}
			t.Errorf("every case passes without this rule; add one that it alone refuses:\n%s", rule.Expression)
		})
	}
}
