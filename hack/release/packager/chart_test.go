package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// enterSources works in a copy of kustomize/default without its CRDs and policies, and with one component.
func enterSources(t *testing.T, component string) {
	t.Helper()
	dir := t.TempDir()
	succeed(t, os.CopyFS(filepath.Join(dir, "kustomize/default"), os.DirFS("../../../kustomize/default")))
	writeFiles(t, dir, map[string]string{
		"LICENSE": "", "crds/kustomization.yaml": "resources: []", "policies/kustomization.yaml": "resources: []",
		"kustomize/components/new-part/kustomization.yaml": "kind: Component\n" + component,
		"kustomize/components/new-part/map.yaml":           "{apiVersion: v1, kind: ConfigMap, metadata: {name: extra, namespace: optjob-system}}",
	})
	t.Chdir(dir)
}

// make e2e-dist gives the chart to Helm, and compares what it renders with the sources.
func TestNewComponentBecomesAValue(t *testing.T) {
	enterSources(t, "resources: [map.yaml]")
	contents, err := chartContents("v1.0.0", "example.com/optjob:v1")
	succeed(t, err)
	for name, want := range map[string]string{
		"values.yaml": "components:\n  new-part: false\n",
		"templates/new-part/configmap_extra.yaml": `{{- if index .Values.components "new-part" }}`,
	} {
		if !strings.Contains(string(contents[name]), want) {
			t.Errorf("%s lacks %q:\n%s", name, want, contents[name])
		}
	}
	for name, text := range contents {
		if strings.Contains(string(text), "optjob-system") || strings.Contains(string(text), "optjob-controller:dev") {
			t.Errorf("%s names the sources' namespace or image:\n%s", name, text)
		}
	}
}

func TestComponentThatPatchesIsRefused(t *testing.T) {
	enterSources(t, "replicas: [{name: optjob-controller, count: 2}]")
	_, err := chartContents("v1.0.0", "")
	expectError(t, err, "component new-part changes deployment_optjob-controller")
}
