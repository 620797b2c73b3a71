package admit

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"sync"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/yaml"
	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/kyaml/filesys"

	"github.com/optjob/optjob/crds"
	"github.com/optjob/optjob/policies"
)

// Embedded returns the CRD, policies and bindings of kustomize/default.
func Embedded() ([]*unstructured.Unstructured, error) {
	return embedded(".")
}

// EmbeddedWithQuota returns Embedded, and the CRD, policy and binding that the quota component adds.
func EmbeddedWithQuota() ([]*unstructured.Unstructured, error) {
	standard, standardErr := Embedded()
	quota, quotaErr := embedded("quota")
	return append(standard, quota...), errors.Join(standardErr, quotaErr)
}

// knownValid holds the digests of the embedded CRDs. Real servers install those in the tests, and validating
// one again would take much of a short run's time.
var knownValid sync.Map

func embedded(folder string) ([]*unstructured.Unstructured, error) {
	definitions, crdErr := readFolder(crds.Files, folder)
	for _, definition := range definitions {
		data, err := json.Marshal(definition.Object)
		if err != nil {
			return nil, err
		}
		knownValid.Store(sha256.Sum256(data), true)
	}
	rest, policyErr := readFolder(policies.Files, folder)
	return append(definitions, rest...), errors.Join(crdErr, policyErr)
}

// Render returns what `kustomize build` prints for a directory.
func Render(kustomizeDir string) ([]*unstructured.Unstructured, error) {
	resources, err := krusty.MakeKustomizer(krusty.MakeDefaultOptions()).Run(filesys.MakeFsOnDisk(), kustomizeDir)
	if err != nil {
		return nil, fmt.Errorf("rendering %s: %w", kustomizeDir, err)
	}
	data, err := resources.AsYaml()
	if err != nil {
		return nil, fmt.Errorf("rendering %s: %w", kustomizeDir, err)
	}
	return parse(data)
}

// readFolder reads the manifests directly, since kustomize would slow every start.
func readFolder(files fs.FS, folder string) ([]*unstructured.Unstructured, error) {
	names, err := fs.Glob(files, path.Join(folder, "*.yaml"))
	if err != nil {
		return nil, err
	}
	var objects []*unstructured.Unstructured
	for _, name := range names {
		if path.Base(name) == "kustomization.yaml" {
			continue
		}
		data, err := fs.ReadFile(files, name)
		if err != nil {
			return nil, err
		}
		parsed, err := parse(data)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		objects = append(objects, parsed...)
	}
	return objects, nil
}

func parse(data []byte) ([]*unstructured.Unstructured, error) {
	var objects []*unstructured.Unstructured
	decoder := yaml.NewYAMLToJSONDecoder(bytes.NewReader(data))
	for {
		var object *unstructured.Unstructured
		if err := decoder.Decode(&object); errors.Is(err, io.EOF) {
			return objects, nil
		} else if err != nil {
			return nil, err
		}
		if object != nil {
			objects = append(objects, object)
		}
	}
}
