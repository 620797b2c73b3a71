package commands

import (
	"strings"
	"testing"
)

func TestCheckExitCodes(t *testing.T) {
	const good = `apiVersion: trainer.kubeflow.org/v1alpha1
kind: OptimizationJob
metadata: {name: tune}
spec:
  objectives: [{metric: loss}]
  parameters: [{name: x, searchSpace: {uniform: {min: "0", max: "1"}}}]
  trainJobTemplate: {spec: {runtimeRef: {name: torch}}}
`
	const warned, refused = good + "  numTrials: 2\n  numTrials: 2\n", good + "  numTrials: 0\n"
	for _, c := range []struct {
		args, stdin string
		code        int
		out, errOut string
	}{
		{"check -", good, 0, "1 admitted", ""},
		{"check --strict -f -", good, 0, "1 admitted", ""},
		{"check -", warned, 0, "<stdin>:9: warning", ""},
		{"check --strict -", warned, 1, "<stdin>:9: warning", ""},
		{"check -", "", 0, "nothing to check", ""},
		{"check --strict -", "", 1, "nothing to check", ""},
		{"check -o json -", refused, 1, `"verdict": "refused"`, ""},
		{"check -", refused + "---\n[", 2, "<stdin>:8: error", "could not be checked"},
		{"check missing.yaml", "", 2, "missing.yaml: error", "could not be checked"},
		{"check -k missing", "", 2, "not a directory", "could not be checked"},
		{"check --policies missing -", good, 2, "", "missing"},
		{"check --old missing.yaml -", good, 2, "", "missing.yaml"},
		{"check --old - -", good, 2, "", "not both"},
		{"check -n Team -", good, 2, "", "cannot be a namespace"},
		{"check -o yaml -", good, 2, "", "github, json, junit, text"},
		{"check --nope", "", 2, "", "kubectl optjob check --help"},
		{"check", "", 2, "", "name a file"},
		{"chek", "", 2, "", "unknown command"},
	} {
		code, out, errOut := invoke(t, c.args, c.stdin)
		if code != c.code || !strings.Contains(out, c.out) || !strings.Contains(errOut, c.errOut) || code < 2 && errOut != "" {
			t.Errorf("%s: want %d, %q and %q, got %d\n%s%s", c.args, c.code, c.out, c.errOut, code, out, errOut)
		}
	}
}
