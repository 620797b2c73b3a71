package check_test

import (
	"strings"
	"testing"

	"github.com/optjob/optjob/hack/kubectl-optjob/internal/check"
)

func TestBaseBranchAgainstPullRequest(t *testing.T) {
	const hint = "hint: to start a new search from the old one, give the job a new name and run: kubectl optjob continue NEW.yaml --from "
	narrower := edited("0.9", "0.8")
	folders := check.Options{Paths: []string{"pr"}, Old: []string{"main"}}
	overlays := check.Options{Overlays: []string{"pr/prod", "pr/dev"}, Old: []string{"main/dev", "main/prod"}}
	// Both overlays render a job of one name, and only prod patches it.
	repositories := func(prodPatch string) files {
		all := files{}
		for branch, patch := range map[string]string{"main": "{managedBy: example.com/a}", "pr": prodPatch} {
			all[branch+"/base/job.yaml"], all[branch+"/base/kustomization.yaml"] = job, "resources: [job.yaml]"
			all[branch+"/dev/kustomization.yaml"] = "{resources: [../base], namespace: team, namePrefix: x-}"
			all[branch+"/prod/kustomization.yaml"] = "{resources: [../base], namespace: team, namePrefix: x-, patches: [{path: patch.yaml}]}"
			all[branch+"/prod/patch.yaml"] = job[:strings.Index(job, "spec:")] + "spec: " + patch
		}
		return all
	}
	for name, c := range map[string]struct {
		input         files
		options       check.Options
		summary, text string
	}{
		"an immutable field":     {files{"main/a.yaml": job, "pr/moved/b.yaml": narrower}, folders, "0 admitted, 1 refused", hint + "tune\n"},
		"a new name":             {files{"main/a.yaml": job, "pr/a.yaml": edited("0.9", "0.8", "tune", "tune-2")}, folders, "1 admitted, 0 refused", ""},
		"the first job":          {files{"main/README": "", "pr/a.yaml": job}, folders, "1 admitted, 0 refused", ""},
		"another namespace":      {files{"main/a.yaml": edited("tune", "tune\n  namespace: a"), "pr/a.yaml": job}, folders, "1 admitted, 0 refused, 1 warning", "no update"},
		"a broken old file":      {files{"main/a.yaml": "[", "pr/a.yaml": job}, folders, "1 admitted, 0 refused, 1 warning", "passed over: main/a.yaml"},
		"mending for the schema": {files{"main/a.yaml": edited("0.9", "0.1"), "pr/a.yaml": job}, folders, "1 admitted, 0 refused", ""},
		"mending for a policy": {files{"main/a.yaml": edited("OPT_momentum", "OPT_x"), "pr/a.yaml": job}, folders,
			"1 admitted, 0 refused, 1 warning", "a policy refuses the old one at main/a.yaml:1"},
		"mending what is stored": {files{"main/a.yaml": edited("OPT_momentum", "OPT_x", "tune", "tune\n  resourceVersion: '7'"), "pr/a.yaml": job}, folders,
			"1 admitted, 0 refused", ""},
		"a template that may have a result": {files{"main/a.yaml": job, "pr/a.yaml": edited("trainer:1", "trainer:2")}, folders,
			"1 admitted, 0 refused, 1 warning", "cannot change once a trial has succeeded"},
		"a template that has one": {files{"pr/a.yaml": edited("trainer:1", "trainer:2"),
			"main/a.yaml": edited("tune", "tune\n  resourceVersion: '7'") + "status: {trials: [{trainJobName: a, index: 0, state: Succeeded}]}"}, folders,
			"0 admitted, 1 refused", hint},
		"a wider range": {files{"main/a.yaml": narrower, "pr/a.yaml": job}, folders, "1 admitted, 0 refused", ""},
		"one name for two clusters": {files{"main/eu/a.yaml": job, "main/us/a.yaml": narrower, "pr/eu/a.yaml": narrower, "pr/us/a.yaml": narrower}, folders,
			"1 admitted, 1 refused", "pr/eu/a.yaml:12: error"},
		"no way to tell them apart": {files{"main/a.yaml": job, "main/b.yaml": narrower, "pr/c.yaml": job}, folders,
			"0 admitted, 0 refused, 1 could not be checked", "in both main/a.yaml:1 and main/b.yaml:1"},
		"the base branch inside the checkout": {files{"main/a.yaml": job, "a.yaml": narrower}, check.Options{Paths: []string{"."}, Old: []string{"main"}},
			"0 admitted, 1 refused", hint},
		"a folder against itself":      {files{"a.yaml": job}, check.Options{Paths: []string{"."}, Old: []string{"."}}, "1 admitted, 0 refused", ""},
		"overlays, a larger budget":    {repositories("{managedBy: example.com/a, numTrials: 9}"), overlays, "2 admitted, 0 refused", ""},
		"overlays, an immutable field": {repositories("{managedBy: example.com/b}"), overlays, "1 admitted, 1 refused", hint + "x-tune -n team\n"},
	} {
		t.Run(name, func(t *testing.T) {
			report := run(t, c.input, c.options)
			if text := format(t, "text", report); report.Summary.String() != c.summary || !strings.Contains(text, c.text) {
				t.Errorf("want %q and %q, got\n%s", c.summary, c.text, text)
			}
		})
	}
}
