package commands

import (
	"encoding/json"
	"encoding/xml"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/optjob/optjob/hack/kubectl-optjob/internal/testreport"
)

// rendered has the layout of helm template's output.
const rendered = `---
# Source: guard/templates/policy.yaml
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: maps}
spec:
  matchConstraints:
    resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [configmaps]}]
  validations:
    - {expression: has(object.data), message: needs data}
    - {expression: "object.metadata.name != 'root'", message: not root}
---
# Source: guard/templates/binding.yaml
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: maps}
spec: {policyName: maps, validationActions: [Deny]}
`

func mapCase(name, expect string) string {
	return "name: " + name + "\nobject: {apiVersion: v1, kind: ConfigMap, metadata: {name: a}}\nexpect: " + expect + "\n---\n"
}

func TestCasesAgainstPipedPolicies(t *testing.T) {
	denied, admitted := mapCase("empty", "{verdict: deny, message: needs data}"), mapCase("open", "{verdict: admit}")
	changed := func(from, to string) string { return strings.Replace(rendered, from, to, 1) }
	audited, selective := changed("[Deny]", "[Audit]"), changed("[Deny]", "[Deny], matchResources: {objectSelector: {matchLabels: {a: b}}}")
	selected := strings.Replace(denied, "{name: a}", "{name: a, labels: {a: b}}", 1)
	branched := strings.NewReplacer("    - {expression: \"object", "#", "expression: has(object.data)", "expression: variables.filled",
		"  validations:", `  variables: [{name: filled, expression: "has(object.data) || has(object.binaryData)"}]`+"\n  validations:").Replace(rendered)
	filled := func(field string) string {
		return strings.Replace(mapCase(field, "{verdict: admit}"), "{name: a}", "{name: a}, "+field+": {key: YQ==}", 1)
	}
	for _, c := range []struct {
		flags, policies, cases string
		code                   int
		want                   string
	}{
		{"", rendered, denied, 0, "only --cluster runs Kubernetes' own validation and admission plugins for ConfigMap"},
		{"", rendered, admitted, 1, "rule maps#0 is in guard/templates/policy.yaml (<stdin>:10)"},
		{"", "", denied, 2, "no CRD and no ValidatingAdmissionPolicy"},
		{"", changed("has(object.data)", "1 +"), denied, 2, "guard/templates/policy.yaml (<stdin>:3): ValidatingAdmissionPolicy maps: "},
		{"", changed("kind: ValidatingAdmissionPolicyBinding\n", ""), denied, 2, "<stdin>:14: not a Kubernetes object"},

		{"--run ^emp", rendered, denied + admitted, 0, "1 passed, 0 failed"},
		{"--run mine.yaml", rendered, denied + admitted, 1, "1 passed, 1 failed"},
		{"--run nothing", rendered, denied, 2, "none of the 1 cases"},
		{"--run (", rendered, denied, 2, "--run: "},

		{"--min-coverage 50", rendered, denied, 0, "Coverage: 50%, 1 of 2 rules"},
		{"--min-coverage 50.1", rendered, denied, 1, "not tripped: maps#1 in guard/templates/policy.yaml (<stdin>:11)"},
		{"--min-coverage 101", rendered, denied, 2, "from 0 to 100"},
		{"--min-coverage NaN", rendered, denied, 2, "from 0 to 100"},

		{"--mutate -o github", rendered, denied, 1, "::error file=guard/templates/policy.yaml,title=a case needs rule maps#1::every case passes"},
		{"--mutate", changed("    - {expression: \"object", "#"), denied, 0, "Mutants caught: 1 of 1"},
		// Both rules are tripped, and each hides the loss of the other.
		{"--mutate --min-coverage 100", changed(`'root'", message: not root`, `'a'", message: needs data`), denied, 1, "Mutants caught: 0 of 2\n"},
		{"--mutate", rendered, admitted, 1, "no rule was replaced"},
		// A branch in a variable that no case takes.
		{"--mutate --min-coverage 100", branched, denied, 1, "a case needs the condition has(object.binaryData) in maps/variables[filled]"},
		{"--mutate", branched, denied + filled("data") + filled("binaryData"), 0, "Mutants caught: 3 of 3"},
		{"--mutate", strings.Replace(branched, `"has(object.data) || has(object.binaryData)"`, `"has(object.data) ||\nhas(object.binaryData) // mutate:skip"`, 1),
			denied + filled("data"), 0, "Mutants caught: 2 of 2"},
		{"", rendered, mapCase("empty", "{verdict: deny, policy: maps}"), 0, "1 passed"},
		{"", rendered, mapCase("empty", "{verdict: deny, policy: other}"), 1, "want deny by other, got deny"},
		{"", rendered, mapCase("empty", "{verdict: deny}"), 2, "expect.policy"},
		{"--mutate --cluster", rendered, denied, 2, "works offline"},

		{"--mutate", audited, mapCase("a", "{verdict: admit, audit: [needs data]}"), 1, "Mutants caught: 1 of 2"},
		{"", audited, mapCase("a", "{verdict: admit, audit: []}"), 1, "does not list\n    needs data"},
		{"", audited, mapCase("a", "{verdict: admit, audit: [not root]}"), 1, `want an audit record with "not root"`},
		{"", audited, mapCase("a", "{verdict: admit, audit: ['']}"), 2, "expect.audit"},
		{"", audited, mapCase("a", "{verdict: admit, auditAnnotations: {maps/a: b}}"), 1, `maps/a: want "b", got null`},
		{"", audited, mapCase("a", "{verdict: admit, auditAnnotations: {maps/a: null}}"), 0, "1 passed"},

		{"", changed("policyName: maps", "policyName: map"), admitted, 1, "FAIL guard/templates/binding.yaml (<stdin>:14): ValidatingAdmissionPolicyBinding maps is in force"},
		{"", changed("CREATE", "UPDATE"), admitted, 1, "no resource rule covers the request"},
		{"", selective, admitted, 1, "no policy judges this or any other case of a ConfigMap"},
		{"", selective, admitted + selected, 0, "2 passed"},
		{"--run open", selective, admitted + selected, 0, "warning: policy maps judges no case"},
	} {
		code, out, errOut := invoke(t, "test --policies - "+c.flags+" "+casesIn(t, c.cases), c.policies)
		if code != c.code || !strings.Contains(out+errOut, c.want) {
			t.Errorf("%s: want %d and %q, got %d\n%s%s", c.flags, c.code, c.want, code, out, errOut)
		}
	}
}

func writeFiles(t *testing.T, files map[string]string) {
	t.Helper()
	for name, text := range files {
		if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func TestPoliciesInFilesAndFolders(t *testing.T) {
	t.Chdir(t.TempDir())
	policy, binding, _ := strings.Cut(rendered[len("---\n"):], "---\n")
	writeFiles(t, map[string]string{
		"plain/a.yaml": policy, "plain/deep/b.yml": binding, "plain/values.yaml": "a: 1",
		"plain/cases/a.yaml": mapCase("empty", "{verdict: deny, message: needs data}"), "plain/cases/bases/b.yaml": strings.Replace(binding, "Deny", "Warn", 1),
		"twice/a.yaml": rendered, "twice/b.yaml": strings.Replace(binding, "Deny", "Warn", 1), "chart/Chart.yaml": "name: chart",
	})
	expectTest(t, []string{"--policies", "plain", "plain/cases"}, 0, `1 passed`)
	expectTest(t, []string{"--policies", "plain/a.yaml", "--policies", "plain/deep/b.yml", "plain/cases"}, 0, `1 passed`)
	expectTest(t, []string{"--policies", "plain", "--policies", "twice/b.yaml", "plain/cases"}, 1, `got warn`)
	expectTest(t, []string{"--policies", "twice", "plain/cases"}, 2, `twice/b.yaml:2: .* is also in twice/a.yaml:14`)
	expectTest(t, []string{"--policies", "chart", "plain/cases"}, 2, `helm template`)
}

func TestGatesLeaveOutOurRules(t *testing.T) {
	expectTest(t, []string{"--policies", crdsAlone, "--policies", teamOverlay, "--mutate", "--min-coverage", "100", teamOverlay + "/cases"},
		0, `Coverage: 100%, 4 of 4 rules`, `Mutants caught: 4 of 4`)
}

// The manual's own step: kustomize folds our strings anew, and the team has added a rule against hostPath to our policy.
func TestMutatingAStockOverlay(t *testing.T) {
	stock, err := filepath.Abs("../../../../kustomize/default")
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(t.TempDir())
	if err := os.Symlink(stock, "stock"); err != nil {
		t.Fatal(err)
	}
	var cases string
	for base, path := range map[string]string{
		"job": "jobTemplate/spec/template/spec", "pod": "workloadTemplate/spec", "otherkind": "workloadTemplate/spec/template/spec",
		"pytorchjob": "workloadTemplate/spec/pytorchReplicaSpecs/Worker/template/spec",
	} {
		cases += "---\nname: " + base + "\nbase: " + base + "\nexpect: {verdict: deny, policy: optjob-trial-template}\n" +
			"patch: [{op: add, path: /spec/" + path + "/volumes, value: [{name: root, hostPath: {path: /}}]}]\n"
	}
	page, err := os.ReadFile(filepath.Join(stock, "../../docs/policies.md"))
	if err != nil {
		t.Fatal(err)
	}
	_, patch, _ := strings.Cut(string(page), "## Add a rule of your own")
	patch = strings.TrimPrefix(strings.Split(patch, "```")[1], "yaml\n")
	writeFiles(t, map[string]string{"prod/kustomization.yaml": "resources: [../stock]\n" + patch, "cases/a.yaml": cases})
	expectTest(t, []string{"--policies", "prod", "--mutate", "--min-coverage", "100", "cases"}, 0, `4 passed`, `100%, 1 of 1 rules`, `Mutants caught: 1 of 1`)
}

func TestReportFormats(t *testing.T) {
	const name = "a\n::error::<b>\x1b"
	cases := casesIn(t, mapCase("empty", "{verdict: deny, message: needs data}")+mapCase(`"a\n::error::<b>\e"`, "{verdict: admit}")+
		"name: skipped\nobject: {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy}\nexpect: {verdict: admit}")
	output := func(format string) string {
		code, out, errOut := invoke(t, "test --min-coverage 100 --policies - --policies "+teamOverlay+" -o "+format+" "+cases, rendered)
		if code != 1 || errOut != "" {
			t.Errorf("%s: got exit code %d: %s", format, code, errOut)
		}
		return out
	}

	var report testreport.Report
	if err := json.Unmarshal([]byte(output("json")), &report); err != nil {
		t.Fatal(err)
	}
	if want := (testreport.Summary{Passed: 1, Failed: 1, Skipped: 1, FailedChecks: 1, Rules: 6, Tripped: 1}); report.Summary != want {
		t.Errorf("json: got %+v, want %+v", report.Summary, want)
	}
	if got := report.Cases[1]; got.Name != name || got.Line != 5 || got.Status != testreport.Failed {
		t.Errorf("json: got %+v", got)
	}
	if got := report.Rules[0]; got.File != teamOverlay+"/widgets.yaml" || got.Line != 24 {
		t.Errorf("json: the CRD's rule is at %+v", got)
	}

	var junit struct {
		Suite struct {
			Failures int `xml:"failures,attr"`
			Skipped  int `xml:"skipped,attr"`
		} `xml:"testsuite"`
	}
	if err := xml.Unmarshal([]byte(output("junit")), &junit); err != nil || junit.Suite.Failures != 2 || junit.Suite.Skipped != 1 {
		t.Errorf("junit: got %+v, %v", junit, err)
	}

	const want = `mine.yaml,line=5,title=a\n%3A%3Aerror%3A%3A<b>\x1b::want admit, got deny%0A  needs data`
	if got := output("github"); !strings.Contains(got, want) || strings.Count("\n"+got, "\n::error") != 2 {
		t.Errorf("github: want two errors and %s in\n%s", want, got)
	}
}

func TestPreCommitHooks(t *testing.T) {
	text, err := os.ReadFile("../../../../.pre-commit-hooks.yaml")
	if err != nil {
		t.Fatal(err)
	}
	var hooks []struct {
		Entry string
		Args  []string
	}
	if err := yaml.Unmarshal(text, &hooks); err != nil || len(hooks) != 2 {
		t.Fatalf("got %v, %v", hooks, err)
	}
	t.Chdir(t.TempDir())
	writeFiles(t, map[string]string{
		"policies/a.yaml": rendered, "cases/a.yaml": mapCase("open", "{verdict: admit}"),
		"job.yaml": "{apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationJob, metadata: {name: a}, spec: {numTrails: 1}}",
	})
	for i, want := range []string{"job.yaml:1: error", "FAIL cases/a.yaml:1"} {
		args := slices.Concat(strings.Fields(strings.TrimPrefix(hooks[i].Entry, "kubectl-optjob")), hooks[i].Args)
		if code, out, errOut := invoke(t, strings.Join(args, " "), ""); code != 1 || !strings.Contains(out, want) {
			t.Errorf("%v: got %d\n%s%s", args, code, out, errOut)
		}
	}
}
