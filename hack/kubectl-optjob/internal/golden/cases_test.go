package golden_test

import (
	"fmt"
	"slices"
	"strings"

	"github.com/google/go-cmp/cmp"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/optjob/optjob/hack/internal/admit"
	"github.com/optjob/optjob/hack/internal/admit/conformance"
)

var _ = Describe("Case", func() {
	for _, c := range cases {
		It(c.String(), func() {
			predicted, actual := runOffline(c), cluster.Run(ctx, c)
			if problem(predicted)+problem(actual) != "" {
				Fail(fmt.Sprintf("offline: %s\nserver: %s", orPassed(predicted), orPassed(actual)))
			}
			expectAgreement(predicted.Result, actual.Result)
		})
	}
})

var _ = It("has a case for every rule and validation", func() {
	var outcomes []conformance.Outcome
	for _, c := range cases {
		outcomes = append(outcomes, runOffline(c))
	}
	Expect(chain.Rules()).NotTo(BeEmpty())
	var report strings.Builder
	for _, rule := range conformance.Untripped(chain.Rules(), outcomes) {
		fmt.Fprintf(&report, "\n%s\n  %.120s", rule.ID, strings.Join(strings.Fields(rule.Expression), " "))
	}
	if report.Len() > 0 {
		Fail("no passing case expects the message of:" + report.String())
	}
})

var offlineOutcomes = map[*conformance.Case]conformance.Outcome{}

// runOffline runs each case once, for whichever spec asks first.
func runOffline(c *conformance.Case) conformance.Outcome {
	if _, done := offlineOutcomes[c]; !done {
		offlineOutcomes[c] = offline.Run(ctx, c)
	}
	return offlineOutcomes[c]
}

func orPassed(outcome conformance.Outcome) string {
	if outcome.Passed() {
		return "passed"
	}
	return problem(outcome)
}

// expectAgreement compares all that was said, and not only what the case asks about.
func expectAgreement(predicted, actual admit.Result) {
	GinkgoHelper()
	Expect(actual.Verdict).To(Equal(predicted.Verdict))
	// A server names only one of the policies' denials, and they come only once the object is whole.
	onlyOne := predicted.Verdict == admit.Denied && predicted.Object != nil
	expectSameFindings(predicted.Denials, actual.Denials, onlyOne)
	expectSameFindings(predicted.Warnings, actual.Warnings, false)
	// A built-in kind gets some values from the cluster alone; and the server answers a scale with the Scale.
	if predicted.Verdict == admit.Admitted && actual.Object != nil && strings.HasPrefix(actual.Object.GetKind(), "Optimization") {
		Expect(cmp.Diff(content(predicted.Object), content(actual.Object))).To(BeEmpty(), "the stored object, -offline +server")
	}
}

func expectSameFindings(predicted, actual []admit.Finding, onlyOne bool) {
	GinkgoHelper()
	for _, a := range actual {
		if !slices.ContainsFunc(predicted, func(p admit.Finding) bool { return same(p, a) }) {
			Fail(fmt.Sprintf("only the server says %+v\noffline: %+v", a, predicted))
		}
	}
	for _, p := range predicted {
		if !onlyOne && !slices.ContainsFunc(actual, func(a admit.Finding) bool { return same(p, a) }) {
			Fail(fmt.Sprintf("only the offline chain says %+v\nserver: %+v", p, actual))
		}
	}
}

// same compares our words, but of the server's own, which change between versions, only the field.
func same(predicted, actual admit.Finding) bool {
	if predicted.Rule == "" {
		return predicted.Field == actual.Field
	}
	return actual.Message == predicted.Message ||
		actual.Field == predicted.Field && strings.HasSuffix(actual.Message, ": "+predicted.Message)
}

// content leaves out the metadata that differs from one write to the next.
func content(object *unstructured.Unstructured) map[string]any {
	return map[string]any{
		"labels": object.GetLabels(), "annotations": object.GetAnnotations(), "generation": object.GetGeneration(),
		"spec": object.Object["spec"], "status": object.Object["status"],
	}
}
