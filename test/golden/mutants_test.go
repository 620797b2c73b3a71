package golden_test

import (
	"flag"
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
	outcomes := original.RunSuite(t.Context(), all, all)
	for _, outcome := range outcomes {
		if !outcome.Passed() {
			t.Fatalf("%s fails with no rule changed: %s", outcome.Case, problem(outcome))
		}
	}
	survivors, err := original.Survivors(t.Context(), original.Chain().Rules(), outcomes)
	if err != nil {
		t.Fatal(err)
	}
	for _, rule := range survivors {
		t.Errorf("every case passes without %s; add one that it alone refuses:\n%s", rule.ID, rule.Expression)
	}
}
