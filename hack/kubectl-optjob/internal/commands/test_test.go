package commands

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"k8s.io/cli-runtime/pkg/genericiooptions"

	"github.com/optjob/optjob/hack/localcluster/controlplane"
)

const (
	goldenCases = "../../../../policies/cases/"
	teamOverlay = "../golden/testdata/team"
	crdsAlone   = "../../../../crds"
)

// expectTest runs the test command, and looks for each pattern in what it prints.
func expectTest(t *testing.T, args []string, code int, patterns ...string) {
	t.Helper()
	var out strings.Builder
	got := run(t.Context(), append([]string{"test"}, args...), genericiooptions.IOStreams{Out: &out, ErrOut: &out})
	if got != code {
		t.Errorf("%v: got exit code %d, want %d:\n%s", args, got, code, &out)
	}
	for _, pattern := range patterns {
		if !regexp.MustCompile(pattern).MatchString(out.String()) {
			t.Errorf("%v: want %q in:\n%s", args, pattern, &out)
		}
	}
}

func casesIn(t *testing.T, text string) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "mine.yaml"), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestCasesOffline(t *testing.T) {
	admitted := casesIn(t, "name: our base will do\nbase: job\nexpect: {verdict: admit}\n")
	limited := casesIn(t, "name: a limit\nbase: job\nexpect: {verdict: admit}\n"+
		"parameters: [{apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxTrials: 4}}]\n")

	expectTest(t, nil, 0, `\d{3} passed, 0 failed, 0 skipped`)
	expectTest(t, []string{"-v", admitted}, 0, `PASS .*mine.yaml:1: our base will do`, `Rules tripped: 0 of`, `not tripped: optjob-advice#0`)
	expectTest(t, []string{"--policies", teamOverlay, teamOverlay + "/cases"}, 0, `Rules tripped: 4 of 4`, `widget-deny: 2 of 2`, `6 passed`)
	expectTest(t, []string{"--policies", crdsAlone, goldenCases + "advice"}, 1, `FAIL .*advice/.*\n  want warn .* got admit`)
	expectTest(t, []string{"--policies", teamOverlay, admitted}, 0, `1 passed`)
	expectTest(t, []string{"--policies", teamOverlay, "--run", "a job at both limits|a uniform range cannot be reversed"}, 1, `no CRD defines OptimizationJob`)
	expectTest(t, []string{"--policies", crdsAlone, admitted, limited}, 0, `Skipped 1: the quota component`, `1 passed, 0 failed, 1 skipped`)
	expectTest(t, []string{"--policies", crdsAlone, limited}, 2, `every case was skipped`)
	expectTest(t, []string{casesIn(t, "name: a bad old object\nbase: job\nold: {spec: {numTrials: 0}}\nexpect: {verdict: deny, message: numTrials}\n")},
		1, `old: its CRD would not let it be stored`)
	expectTest(t, []string{casesIn(t, "name: a slip\nbase: job\nexpct: {}\n")}, 2, `mine.yaml:3: expct`)
	expectTest(t, []string{casesIn(t, `{name: "a\e[2J\nb", base: job, patch: {spec: {parameters: [{name: "c\e", searchSpace: {discrete: {values: ["1"]}}}]}}, expect: {verdict: admit}}`)},
		1, `FAIL .*: a\\x1b\[2J\\nb\n`, `parameter c\\x1b: the name`)
	expectTest(t, []string{t.TempDir()}, 2, `no cases`)
	expectTest(t, []string{"--policies", t.TempDir(), admitted}, 2, `kustomization`)
	expectTest(t, []string{"--context", "prod"}, 2, `--context needs --cluster`)
}

func TestCasesOnACluster(t *testing.T) {
	server, err := controlplane.Start(t.Context(), controlplane.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Stop() })
	for _, overlay := range []string{crdsAlone, teamOverlay} {
		if err := server.Install(t.Context(), overlay); err != nil {
			t.Fatal(err)
		}
	}
	with := func(args ...string) []string { return append(args, "--cluster", "--kubeconfig", server.Kubeconfig()) }
	team := with("--policies", teamOverlay, teamOverlay+"/cases")

	expectTest(t, team, 0, `Rules tripped: 2 of 4`, `Skipped 2: .* would have to be stored`, `4 passed, 0 failed, 2 skipped`)
	expectTest(t, append(team, "--throwaway-namespaces"), 0, `Rules tripped: 4 of 4`, `6 passed, 0 failed, 0 skipped`)
	expectTest(t, append(team, "-n", "absent"), 1, `got an error\n.*"absent" not found`)
	expectTest(t, with(goldenCases+"advice", goldenCases+"quota"), 1, `want warn .* got admit`, `Skipped \d+: the quota component`)

	defaulted := with(casesIn(t, "name: a default\nbase: job\nexpect: {verdict: admit, object: {spec: {retainTrials: All}}}\n---\nname: b\nbase: job\nexpect: {verdict: admit}"))
	expectTest(t, defaulted, 0, `2 passed, 0 failed, 0 skipped`)
	if out, err := server.Kubectl(t.Context(), "create", "--filename", goldenCases+"bases/job.yaml").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	expectTest(t, defaulted, 0, `Skipped 1: the name is taken`, `1 passed, 0 failed, 1 skipped`)

	// Kubernetes warns of this annotation.
	warned := "name: a warning that is not a policy's\nexpect: {verdict: admit}\nobject: {apiVersion: v1, kind: Service, metadata: {name: a," +
		" annotations: {service.kubernetes.io/topology-aware-hints: auto}}, spec: {ports: [{port: 80}]}}\n"
	expectTest(t, with(casesIn(t, warned)), 0, `1 passed`)
	expectTest(t, with(casesIn(t, strings.Replace(warned, "admit", "warn, message: deprecated", 1))), 0, `1 passed`)
	named := "name: by a policy\nobject: {apiVersion: example.com/v1, kind: Widget, metadata: {name: a}, spec: {deny: 2}}\nexpect: {verdict: deny, policy: %s}\n"
	expectTest(t, with("--policies", teamOverlay, casesIn(t, fmt.Sprintf(named, "widget-deny"))), 0, `1 passed`)
	expectTest(t, with("--policies", teamOverlay, casesIn(t, fmt.Sprintf(named, "another"))), 1, `want deny by another`)
	expectTest(t, append(team, "--context", "absent"), 2, `error: context "absent"`)
}
