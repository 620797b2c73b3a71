package main

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/kyaml/filesys"
)

// foreignComponents belong in the overlays that install other software.
var foreignComponents = []string{"argocd", "trainer"}

type object = *unstructured.Unstructured

// readSources returns the objects of kustomize/default and, by name, those that each component adds.
func readSources() (base []object, components map[string][]object, err error) {
	if base, err = kustomize("resources: [sources/default]"); err != nil {
		return nil, nil, err
	}
	entries, err := os.ReadDir("kustomize/components")
	if err != nil {
		return nil, nil, err
	}
	components = map[string][]object{}
	for _, entry := range entries {
		name := entry.Name()
		if !entry.IsDir() || slices.Contains(foreignComponents, name) {
			continue
		}
		objects, err := kustomize(fmt.Sprintf("{resources: [sources/default], components: [sources/components/%s]}", name))
		if err != nil {
			return nil, nil, fmt.Errorf("component %s: %w", name, err)
		}
		for _, o := range base {
			i := slices.IndexFunc(objects, func(other object) bool { return reflect.DeepEqual(o, other) })
			if i < 0 {
				return nil, nil, fmt.Errorf("component %s changes %s, but a value of the chart can only add objects", name, nameOf(o))
			}
			objects = slices.Delete(objects, i, i+1)
		}
		components[name] = objects
	}
	return base, components, nil
}

// kustomize renders a kustomization that knows the folder kustomize as sources.
func kustomize(kustomization string) ([]object, error) {
	sources, err := filepath.Abs("kustomize")
	if err != nil {
		return nil, err
	}
	scratch, err := os.MkdirTemp("", "packager")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	if err := os.Symlink(sources, filepath.Join(scratch, "sources")); err != nil {
		return nil, err
	}
	if err := os.WriteFile(filepath.Join(scratch, "kustomization.yaml"), []byte(kustomization), 0o600); err != nil {
		return nil, err
	}
	rendered, err := krusty.MakeKustomizer(krusty.MakeDefaultOptions()).Run(filesys.MakeFsOnDisk(), scratch)
	if err != nil {
		return nil, err
	}
	var objects []object
	for _, resource := range rendered.Resources() {
		data, err := resource.MarshalJSON()
		if err != nil {
			return nil, err
		}
		o := &unstructured.Unstructured{}
		if err := o.UnmarshalJSON(data); err != nil {
			return nil, err
		}
		objects = append(objects, o)
	}
	return objects, nil
}

func nameOf(o object) string { return strings.ToLower(o.GetKind()) + "_" + o.GetName() }
