package commands

import (
	"strings"
	"testing"
)

func TestPreviewStopsWherePointsDependOnResults(t *testing.T) {
	const head = `apiVersion: trainer.kubeflow.org/v1alpha1
kind: OptimizationJob
metadata: {name: tune}
spec:
  objectives: [{metric: loss, goal: "100"}]
  suspend: true
  numTrials: 40
  parameters:
    - {name: x, searchSpace: {uniform: {min: "1", max: "9", type: Int}}}
    - {name: "y", searchSpace: {uniform: {min: "0", max: "1"}}}
  trainJobTemplate: {spec: {runtimeRef: {name: torch}}}
`
	const depends, unseeded = "Later points depend", "unless you set searchAlgorithm."
	for _, c := range []struct {
		spec, title      string
		learns, seedless bool
	}{
		{"parallelTrials: 0", "30 of up to 40 trials, by random", false, true},
		{"searchAlgorithm: {sobol: {seed: 1}}", "30 of up to 40 trials, by sobol", false, false},
		{"searchAlgorithm: {tpe: {seed: 1, startupTrials: 6}}", "6 of up to 40 trials, by tpe", true, false},
		{"searchAlgorithm: {bayesian: {startupTrials: 5}}", "5 of up to 40 trials, by bayesian", true, true},
		// If trials end together, the seventh point is drawn after an update.
		{"searchAlgorithm: {cmaes: {seed: 1, populationSize: 6}}\n  parallelTrials: 4", "6 of up to 40 trials, by cmaes", true, false},
		{"searchAlgorithm: {cmaes: {seed: 1, populationSize: 3}}\n  parallelTrials: 7", "7 of up to 40 trials, by cmaes", true, false},
		{"searchAlgorithm: {tpe: {seed: 1, startupTrials: 16}}", "16 of up to 40 trials, by tpe", true, false},
		{"searchAlgorithm: {pbt: {seed: 1, populationSize: 8}}", "8 of up to 40 trials, by pbt", true, false},
	} {
		code, out, errOut := invoke(t, "preview --count 30 -", head+"  "+c.spec)
		if code != 0 || !strings.HasPrefix(out, "# tune: "+c.title) || strings.Contains(out, depends) != c.learns || strings.Contains(out, unseeded) != c.seedless {
			t.Errorf("%s: want %q, got %d\n%s%s", c.spec, c.title, code, out, errOut)
		}
	}
}

func TestPreviewSaysWhatShareIsLegal(t *testing.T) {
	for rule, want := range map[string]string{
		"x < 2.25":   "About 25% of the search space is legal.",
		"x < 0.009":  "About 0.09",
		"x * 2 < -1": "No point",
		"x < ":       "spec.constraints[0].rule",
	} {
		if _, out, errOut := invoke(t, "preview -", unstarted+`  constraints: [{rule: "`+rule+`"}]`); !strings.Contains(out+errOut, want) {
			t.Errorf("%s: want %q, got\n%s%s", rule, want, out, errOut)
		}
	}
}

func TestPreviewExitCodes(t *testing.T) {
	for _, c := range []struct {
		args, stdin string
		code        int
		out, errOut string
	}{
		{"preview -k ../../../../kustomize/examples/pbt", "", 0, "kind: Job\n", ""},
		{"preview -n lab -f -", unstarted, 0, "namespace: lab\n", ""},
		{"preview -", unstarted + "---\n" + unstarted, 0, "\n---\n# tune", ""},
		{"preview -", strings.Replace(unstarted, `max: "9"`, `max: "-9"`, 1), 1, "", "<stdin>:7: error"},
		{"preview -", "{apiVersion: v1, kind: Secret, metadata: {name: a}}", 2, "", "holds no OptimizationJob"},
		{"preview missing.yaml", "", 2, "", "missing.yaml"},
		{"preview --count 0 -", unstarted, 2, "", "--count must be"},
		{"preview", "", 2, "", "name a file"},
	} {
		code, out, errOut := invoke(t, c.args, c.stdin)
		if code != c.code || !strings.Contains(out, c.out) || !strings.Contains(errOut, c.errOut) || c.out == "" && out != "" {
			t.Errorf("%s: want %d, %q and %q, got %d\n%s%s", c.args, c.code, c.out, c.errOut, code, out, errOut)
		}
	}
}
