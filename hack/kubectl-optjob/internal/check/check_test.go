package check_test

import (
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/optjob/optjob/hack/kubectl-optjob/internal/check"
)

const job = `apiVersion: trainer.kubeflow.org/v1alpha1
kind: OptimizationJob
metadata:
  name: tune
spec:
  objectives: [{metric: loss, direction: Minimize}]
  parameters:
    - name: optimizer
      searchSpace: {categorical: {choices: [adam, sgd]}}
    - name: momentum
      searchSpace:
        uniform:
          min: "0.5"
          max: "0.9"
      when: {parameter: optimizer, values: [sgd], otherwise: "0"}
  numTrials: 4
  jobTemplate:
    spec:
      template:
        spec:
          containers:
            - name: train
              image: trainer:1
              args:
                - train.py
                - --momentum=$(KUBEFLOW_TRAINER_OPT_momentum)
`

const policy = `apiVersion: trainer.kubeflow.org/v1alpha1
kind: OptimizationPolicy
metadata: {name: limits, namespace: team}
spec: {maxTrials: 3}
`

func edited(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(job) }

// startingPoint takes the place of the job's "  numTrials".
func startingPoint(name, value string) string {
	return fmt.Sprintf(`  startingPoints:
    - parameters:
        - {name: optimizer, value: sgd}
        - name: %s
          value: %q
  numTrials`, name, value)
}

type files map[string]string

func run(t *testing.T, input files, options check.Options) *check.Report {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, text := range input {
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o755), os.WriteFile(name, []byte(text), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	report, err := check.Run(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func format(t *testing.T, name string, report *check.Report) string {
	t.Helper()
	var out strings.Builder
	if err := check.Formats[name](&out, report); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestLinesAndHints(t *testing.T) {
	for _, c := range []struct {
		from, to string
		line     int
		hint     string
	}{
		{`"0.5"`, "0.50", 13, `quote this number: "0.50"`},
		{`"0.5"`, "1e-5", 13, `quote this number: "1e-5"`},
		{"- train.py", "- 010", 25, `quote this number: "010"`},
		{"[adam, sgd]", "[no, sgd]", 9, `quote this word, which is read as the boolean false: "no"`},
		{"  name: tune", "  name: tune\n  labels:\n    a.b/c: 1.10", 6, `quote this number: "1.10"`},
		{"trainer:1", "trainer:1\n              livenessProbe: {tcpSocket: {port: 0.5}}", 24, `quote this number: "0.5"`},
		{"numTrials: 4", `numTrials: "4"`, 16, "remove the quotes: 4"},
		{"numTrials", "numTrails", 16, "did you mean numTrials?"},
		{"numTrials", "num_trials", 16, "did you mean numTrials?"},
		{"numTrials", "flavour", 16, ""},
		{"  name: tune", "  name: tune\n  lables: {}", 5, "did you mean labels?"},
		{"  numTrials", "      numTrials", 16, "did you mean spec.numTrials? Indent it less"},
		{"  numTrials", "numTrials: 4\nx:\n  z", 16, "did you mean spec.numTrials?"},
		{"Minimize", "maximise", 6, "did you mean Maximize?"},
		{"Minimize", "min", 6, "did you mean Minimize?"},
		{"parameter: optimizer", "parameter: optimiser", 15, "did you mean optimizer?"},
		{"  numTrials", "  searchAlgorithm:\n    hyperband:\n      resourceParameter: momentun\n  numTrials", 18, "did you mean momentum?"},
		{"  numTrials", "  searchAlgorithm: {hyperband: {resourceParameter: optimizer}}\n  numTrials", 8, ""},
		{"  numTrials", startingPoint("momentun", "0.6"), 19, "did you mean momentum?"},
		{"  numTrials", startingPoint("dropout", "0.6"), 19, ""},
		{"  numTrials", startingPoint("momentum", "0.1"), 16, ""},
		{"OPT_momentum", "OPT_MOMENTUM", 26, "did you mean KUBEFLOW_TRAINER_OPT_momentum?"},
		{"OPT_momentum", "OPT_dropout", 26, ""},
		{"  numTrials", "  searchAlgorithm: {grid: {}}\n  numTrials", 10, ""},
		{"          max: \"0.9\"\n", "", 12, ""},
		{"kind: OptimizationJob", "kind: optimizationjob", 2, "did you mean kind: OptimizationJob?"},
		{"kind: OptimizationJob", "kind: OptimisationJob", 2, "did you mean kind: OptimizationJob?"},
		{"kind: OptimizationJob", "Kind: OptimizationJob", 1, "did you mean kind: OptimizationJob?"},
		{"kind: OptimizationJob", "kind: ＯｐｔｉｍｉｚａｔｉｏｎJob", 2, "did you mean kind: OptimizationJob?"},
		{"name: tune", "name: 1st", 4, ""},
		{"v1alpha1", "v1", 1, "did you mean apiVersion: trainer.kubeflow.org/v1alpha1?"},
		{"trainer.kubeflow.org", "kubeflow.org", 1, "did you mean apiVersion: trainer.kubeflow.org/v1alpha1?"},
		{"apiVersion", "apiversion", 1, "did you mean apiVersion: trainer.kubeflow.org/v1alpha1?"},
	} {
		t.Run(c.to, func(t *testing.T) {
			report := run(t, files{"job.yaml": edited(c.from, c.to)}, check.Options{Paths: []string{"."}})
			if report.Summary.Refused == 1 {
				for _, finding := range report.Results[0].Findings {
					if finding.File == "job.yaml" && finding.Line == c.line && finding.Hint == c.hint {
						return
					}
				}
			}
			t.Errorf("want a refusal on line %d with hint %q, got\n%s", c.line, c.hint, format(t, "text", report))
		})
	}
}

func TestRuns(t *testing.T) {
	in := []string{"in"}
	const configMap = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}\n"
	const namespace = "apiVersion: v1\nkind: Namespace\nmetadata: {name: team, labels: {guarded: 'true'}}\n"
	platform := func(input files) files {
		input["platform/kustomization.yaml"] = "resources: [policy.yaml]"
		input["platform/policy.yaml"] = `
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: data}
spec:
  matchConstraints:
    namespaceSelector: {matchLabels: {guarded: "true"}}
    resourceRules: [{apiGroups: [""], apiVersions: [v1], resources: [configmaps], operations: [CREATE]}]
  validations: [{expression: has(object.data), message: "data: is required here"}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: data}
spec: {policyName: data, validationActions: [Deny]}
`
		return input
	}
	for name, c := range map[string]struct {
		input   files
		options check.Options
		summary string
		text    string
	}{
		"other kinds and other files are skipped": {
			files{"in/a/job.yml": job + "---\n" + configMap, "in/values.yaml": "a: 1", "in/patch.json": "[]"},
			check.Options{Paths: in}, "1 admitted, 0 refused, 3 skipped", ""},
		"a named file must be an object": {
			files{"values.yaml": "a: 1"}, check.Options{Paths: []string{"values.yaml"}},
			"0 admitted, 0 refused, 1 could not be checked", "values.yaml:1: error: not a Kubernetes object"},
		"nothing to check": {
			files{"in/a.yaml": configMap}, check.Options{Paths: in}, "0 admitted, 0 refused, 1 skipped, 1 warning", "nothing to check"},
		"a broken file hides nothing": {
			files{"in/a.yaml": "a: b: c", "in/b.yaml": edited("Minimize", "Up")}, check.Options{Paths: in},
			"0 admitted, 1 refused, 1 could not be checked", "in/b.yaml:6: error: OptimizationJob tune: spec.objectives[0].direction: "},
		"the last of two keys counts": {
			files{"in/a.yaml": edited("numTrials: 4", "numTrials: 0\n  numTrials: 4")}, check.Options{Paths: in},
			"1 admitted, 0 refused, 1 warning", "in/a.yaml:17: warning"},
		"a legal update": {
			files{"in/a.yaml": edited("numTrials: 4", "numTrials: 8"), "old.yaml": job},
			check.Options{Paths: in, Old: []string{"old.yaml"}}, "1 admitted, 0 refused", ""},
		"an update of an immutable field": {
			files{"in/a.yaml": edited("0.9", "0.8"), "old/a.yaml": edited("name: tune", "name: tune\n  namespace: team")},
			check.Options{Paths: in, Old: []string{"old"}, Namespace: "team"}, "0 admitted, 1 refused", "can only widen"},
		"an old object in another namespace": {
			files{"in/a.yaml": edited("0.9", "0.8"), "old.yaml": edited("name: tune", "name: tune\n  namespace: team")},
			check.Options{Paths: in, Old: []string{"old.yaml"}}, "1 admitted, 0 refused, 1 warning", "no update was checked"},
		"a namespace that contradicts the flag": {
			files{"in/a.yaml": edited("name: tune", "name: tune\n  namespace: team")},
			check.Options{Paths: in, Namespace: "other"}, "0 admitted, 1 refused", "in/a.yaml:5: error"},
		"an OptimizationPolicy in the job's namespace": {
			files{"in/a.yaml": job, "in/z.yaml": policy}, check.Options{Paths: in, Namespace: "team"}, "1 admitted, 1 refused", "in/a.yaml:16: error"},
		"an OptimizationPolicy in another namespace": {
			files{"in/a.yaml": job, "in/z.yaml": policy}, check.Options{Paths: in}, "2 admitted, 0 refused", ""},
		"an overlay": {
			files{"base/kustomization.yaml": "resources: [job.yaml]", "base/job.yaml": edited(`"0.5"`, "0.50"),
				"prod/kustomization.yaml": "{resources: [../base], namePrefix: prod-}"},
			check.Options{Overlays: []string{"prod"}}, "0 admitted, 1 refused", "base/job.yaml:13: error: OptimizationJob prod-tune"},
		"a value that an overlay makes": {
			files{"kustomization.yaml": "{resources: [job.yaml], namePrefix: Prod_}", "job.yaml": job},
			check.Options{Overlays: []string{"."}}, "0 admitted, 1 refused", "see line 4 of what kubectl kustomize prints"},
		"a team's policy that selects a Namespace of the input": {
			platform(files{"in/a.yaml": configMap + "---\n" + namespace}),
			check.Options{Paths: in, Policies: []string{"platform"}, Namespace: "team"}, "0 admitted, 1 refused, 1 skipped", "data: is required here"},
		"a team's policy without that Namespace": {
			platform(files{"in/a.yaml": configMap}), check.Options{Paths: in, Policies: []string{"platform"}, Namespace: "team"},
			"1 admitted, 0 refused, 1 warning", "depends on the Namespace team, which was not given"},
		"a team's policy without its binding": {
			platform(files{"in/a.yaml": configMap, "more.yaml": "apiVersion: admissionregistration.k8s.io/v1\nkind: ValidatingAdmissionPolicyBinding\n" +
				"metadata: {name: data}\nspec: {policyName: date, validationActions: [Deny]}"}),
			check.Options{Paths: in, Policies: []string{"platform/policy.yaml", "more.yaml"}},
			"1 admitted, 0 refused, 2 warnings", "platform/policy.yaml:2: ValidatingAdmissionPolicy data has no binding"},
		"the output of Helm": {
			files{"in/a.yaml": "---\n# Source: search/templates/job.yaml\n" + edited("Minimize", "Up")}, check.Options{Paths: in},
			"0 admitted, 1 refused", "note: Helm rendered this from search/templates/job.yaml"},
		"a team's overlay without our CRD": {
			platform(files{"in/a.yaml": job, "in/b.yaml": edited("Minimize", "Up")}), check.Options{Paths: in, Policies: []string{"platform"}},
			"1 admitted, 1 refused", "in/b.yaml:6: error"},
		"a name that Kubernetes would refuse": {
			files{"in/a.yaml": edited("name: train", "name: a_b")}, check.Options{Paths: in}, "0 admitted, 1 refused", "in/a.yaml:22: error"},
		"a label that it would refuse": {
			files{"in/a.yaml": edited("  jobTemplate:", "  jobTemplate:\n    metadata: {labels: {model: a/b}}")}, check.Options{Paths: in},
			"0 admitted, 1 refused", "in/a.yaml:18: error"},
		"too many nodes": {
			files{"in/a.yaml": job + "  nodes: [" + strings.Repeat("0,", 200_000) + "]"}, check.Options{Paths: in},
			"0 admitted, 0 refused, 1 could not be checked", "over the limit of 180000 keys and items"},
	} {
		t.Run(name, func(t *testing.T) {
			report := run(t, c.input, c.options)
			if text := format(t, "text", report); report.Summary.String() != c.summary || !strings.Contains(text, c.text) {
				t.Errorf("want %q and %q, got\n%s", c.summary, c.text, text)
			}
		})
	}
}

func TestOutputIsTheSameOnEveryRun(t *testing.T) {
	var text strings.Builder
	for i := range 30 {
		text.WriteString(edited("tune", fmt.Sprint("tune-", i), `"0.5"`, "0.5", `"0.9"`, "0.9", "[adam, sgd]", "[1, 2]") + "---\n")
	}
	output := func() string {
		return format(t, "json", run(t, files{"a.yaml": text.String()}, check.Options{Paths: []string{"a.yaml"}}))
	}
	if diff := cmp.Diff(output(), output()); diff != "" {
		t.Error(diff)
	}
}

func TestUsersTextStaysText(t *testing.T) {
	const file, key = "a,b:<c>%.yaml", "x\n::error::\x1b]]>%0A"
	report := run(t, files{file: job + `  "x\n::error::\e]]>%0A": 1` + "\n"}, check.Options{Paths: []string{file}})
	const shown = `spec.x\n::error::\x1b]]>%0A: unknown field`

	for name, want := range map[string]string{
		"text":   file + ":27: error: OptimizationJob tune: " + shown,
		"github": `::error file=a%2Cb%3A<c>%25.yaml,line=27,title=OptimizationJob tune::spec.x\n::error::\x1b]]>%250A: unknown field`,
	} {
		if diff := cmp.Diff(want+"\n0 admitted, 1 refused\n", format(t, name, report)); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}

	var decoded struct {
		Results []struct {
			Findings []struct{ File, Field string }
		}
	}
	if err := json.Unmarshal([]byte(format(t, "json", report)), &decoded); err != nil {
		t.Fatal(err)
	}
	if got := decoded.Results[0].Findings[0]; got.File != file || got.Field != "spec."+key {
		t.Errorf("json: got %q", got)
	}

	var junit struct {
		Failure string `xml:"testsuite>testcase>failure"`
	}
	if err := xml.Unmarshal([]byte(format(t, "junit", report)), &junit); err != nil || !strings.Contains(junit.Failure, shown) {
		t.Errorf("junit: got %q, %v", junit.Failure, err)
	}
}

func TestJUnitFailsAsTheCommandDoes(t *testing.T) {
	input := files{"a.yaml": job, "b.yaml": job + "  numTrials: 4\n", "c.yaml": "[", "d.yaml": edited("Minimize", "Up")}
	for strict, want := range map[bool]string{false: `tests="4" failures="1" errors="1"`, true: `tests="4" failures="2" errors="1"`} {
		if got := format(t, "junit", run(t, input, check.Options{Paths: []string{"."}, Strict: strict})); !strings.Contains(got, want) {
			t.Errorf("want %s in\n%s", want, got)
		}
	}
}
