package golden_test

import (
	"cmp"
	"flag"
	"testing"

	"github.com/optjob/optjob/hack/internal/admit"
	"github.com/optjob/optjob/hack/internal/admit/conformance"
)

var mutate = flag.Bool("mutate", false, "run TestMutants")

// TestMutants replaces each rule, and each condition in any expression, with a constant in turn, and requires a case that passed to fail.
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
	all, err := conformance.Load(conformance.BuiltIn())
	if err != nil {
		t.Fatal(err)
	}
	outcomes := original.RunSuite(t.Context(), all, all)
	for _, outcome := range outcomes {
		if !outcome.Passed() {
			t.Fatalf("%s fails with no rule changed: %s", outcome.Case, problem(outcome))
		}
	}
	mutants, err := original.Chain().Mutants()
	if err != nil {
		t.Fatal(err)
	}
	survivors, err := original.Survivors(t.Context(), mutants, outcomes)
	if err != nil {
		t.Fatal(err)
	}
	t.Logf("%d mutants", len(mutants))
	for _, mutant := range survivors {
		t.Errorf("%s: every case passes with %t in place of %s", mutant.Rule.ID, mutant.Value, cmp.Or(mutant.Condition, "the rule"))
	}
}
