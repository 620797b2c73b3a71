package admit_test

import (
	"os"
	"testing"

	"github.com/optjob/optjob/hack/internal/admit"
)

func BenchmarkAdmit(b *testing.B) {
	chain := must(admit.New(must(admit.Embedded())...))
	request := admit.Request{Object: object(string(must(os.ReadFile("../../../policies/cases/bases/job.yaml"))))}
	if result := chain.Admit(b.Context(), request); result.Verdict != admit.Admitted {
		b.Fatalf("%+v", result)
	}
	for b.Loop() {
		chain.Admit(b.Context(), request)
	}
}

func BenchmarkMutant(b *testing.B) {
	all := must(admit.Embedded())
	mutants := must(must(admit.New(all...)).Mutants())
	request := admit.Request{Object: object(string(must(os.ReadFile("../../../policies/cases/bases/job.yaml"))))}
	for i := 0; b.Loop(); i++ {
		must(admit.New(must(mutants[i%len(mutants)].Apply(all))...)).Admit(b.Context(), request)
	}
}

func BenchmarkEmbedded(b *testing.B) {
	for b.Loop() {
		must(admit.Embedded())
	}
}
