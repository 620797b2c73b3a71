// Package manual_test holds the README and the pages under docs/ to what they show.
package manual_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	jsonpatch "github.com/evanphx/json-patch/v5"
	"sigs.k8s.io/yaml"

	"github.com/optjob/optjob/test/internal/manual"
)

const root = "../.."

// pages returns the text of each page, by its path.
func pages(t *testing.T) map[string]string {
	t.Helper()
	texts, err := manual.Pages(root)
	if err != nil {
		t.Fatal(err)
	}
	return texts
}

// A block that shows only some fields is checked as a part of this job.
const (
	job = `
apiVersion: trainer.kubeflow.org/v1alpha1
kind: OptimizationJob
metadata: {name: manual}
spec:
  objectives: [{metric: val_loss}]
  parameters:
    - {name: lr, searchSpace: {logUniform: {min: "1e-5", max: "0.1"}}}
    - {name: optimizer, searchSpace: {categorical: {choices: [adam, sgd]}}}
  numTrials: 30
`
	jobTemplate      = "  jobTemplate: {spec: {template: {spec: {containers: [{name: train, image: train}]}}}}"
	trainJobTemplate = "  trainJobTemplate: {spec: {runtimeRef: {name: torch}}}"
)

// complete returns the manifest that a block stands for, or nil if it is a kustomization, a conformance case or a workflow.
func complete(block string) ([]byte, error) {
	var fields map[string]any
	if err := yaml.Unmarshal([]byte(block), &fields); err != nil {
		return nil, err
	}
	base, part := job+jobTemplate, map[string]any{"spec": fields}
	switch has := func(key string) bool { return fields[key] != nil }; {
	case has("kind"):
		return []byte(block), nil
	case has("resources"), has("components"), has("patches"), has("expect"), has("jobs"):
		return nil, nil
	case has("spec"):
		part = fields
	case has("trainJobTemplate"):
		base = job + trainJobTemplate
	case has("workloadTemplate"):
		base = job
	}
	whole, err := yaml.YAMLToJSON([]byte(base))
	if err != nil {
		return nil, err
	}
	patch, err := json.Marshal(part)
	if err != nil {
		return nil, err
	}
	return jsonpatch.MergePatch(whole, patch)
}

func TestManifestsPassCheck(t *testing.T) {
	dir := t.TempDir()
	var policies []string
	for path, text := range pages(t) {
		for _, block := range manual.Blocks(text) {
			if block.Language != "yaml" {
				continue
			}
			name := fmt.Sprintf("%s-line-%d.yaml", filepath.Base(path), block.Line)
			manifest, err := complete(block.Text)
			if err != nil {
				t.Errorf("%s: %v", name, err)
			}
			if manifest == nil {
				continue
			}
			// A quota would apply to the jobs of the other pages.
			if bytes.Contains(manifest, []byte("kind: OptimizationPolicy")) {
				name = filepath.Join(t.TempDir(), name)
				policies = append(policies, name)
			} else {
				name = filepath.Join(dir, name)
			}
			if err := os.WriteFile(name, manifest, 0o600); err != nil {
				t.Fatal(err)
			}
		}
	}
	examples, err := filepath.Glob(root + "/kustomize/examples/*")
	if err != nil {
		t.Fatal(err)
	}
	var overlays []string
	for _, example := range examples {
		overlays = append(overlays, "-k", example)
	}
	for _, input := range [][]string{{dir}, policies, overlays} {
		check := exec.CommandContext(t.Context(), "go", append([]string{"run", root + "/hack/kubectl-optjob", "check", "--strict"}, input...)...)
		if out, err := check.CombinedOutput(); err != nil || strings.Contains(string(out), "nothing to check") {
			t.Errorf("%s%v", out, err)
		}
	}
}
