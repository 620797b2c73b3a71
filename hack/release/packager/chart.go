package main

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"
)

const (
	controllerName = "optjob-controller"
	// guardName is that of the policy and the binding that protect the jobs' CRD.
	guardName = "optjob-crd-guard"
)

const chartNotes = `optjob {{ .Chart.AppVersion }} is installed in the namespace {{ .Release.Namespace }}.
helm uninstall will leave the CRDs and every OptimizationJob in place.
`

// writeChart makes a Helm chart of the sources under kustomize/, and packs it into dir.
func writeChart(dir, release, image string) error {
	if err := checkVersion(release); err != nil {
		return err
	}
	contents, err := chartContents(release, image)
	if err != nil {
		return err
	}
	var files []file
	for _, name := range slices.Sorted(maps.Keys(contents)) {
		files = append(files, file{"optjob/" + name, 0o644, contents[name]})
	}
	archive, err := tarGzip(files)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, "optjob-"+strings.TrimPrefix(release, "v")+".tgz"), archive, 0o644)
}

func chartContents(release, image string) (map[string][]byte, error) {
	base, components, err := readSources()
	if err != nil {
		return nil, err
	}
	// Were the namespace part of the release, an uninstall would delete the jobs in it.
	base = slices.DeleteFunc(base, func(o object) bool { return o.GetKind() == "Namespace" })
	i := slices.IndexFunc(base, func(o object) bool { return o.GetKind() == "Deployment" && o.GetName() == controllerName })
	if i < 0 {
		return nil, errors.New("kustomize/default has no Deployment " + controllerName)
	}
	home := base[i].GetNamespace()
	values, err := controllerValues(base[i], image)
	if err != nil {
		return nil, err
	}

	contents := map[string][]byte{"templates/NOTES.txt": []byte(chartNotes)}
	if contents["values.yaml"], contents["values.schema.json"], err = valueFiles(append(values, componentsValue(components))); err != nil {
		return nil, err
	}
	if contents["LICENSE"], err = os.ReadFile("LICENSE"); err != nil {
		return nil, err
	}
	if contents["Chart.yaml"], err = yaml.Marshal(mapping{
		"apiVersion": "v2", "name": "optjob", "description": summary, "home": homepage,
		"version": strings.TrimPrefix(release, "v"), "appVersion": release,
		// Without -0, Helm would refuse a provider's version such as v1.33.1-gke.100.
		"kubeVersion": ">=1.32.0-0",
	}); err != nil {
		return nil, err
	}

	components[""] = base
	for component, objects := range components {
		// The CRDs are templates too, because Helm never upgrades what stands in a chart's crds folder.
		for _, o := range objects {
			name := filepath.ToSlash(filepath.Join("templates", component, nameOf(o)+".yaml"))
			if contents[name] != nil {
				return nil, fmt.Errorf("two objects would both be %s", name)
			}
			keepWithJobs(o)
			replaceAll(o.Object, home, action{pipeline: ".Release.Namespace"})
			text, err := template(o)
			if err != nil {
				return nil, err
			}
			if component != "" {
				text = fmt.Sprintf("{{- if index .Values.components %q }}\n%s{{- end }}\n", component, text)
			}
			contents[name] = []byte(text)
		}
	}
	return contents, nil
}

// keepWithJobs has an uninstall leave the guard, as the CRDs' own annotation has it leave them. Otherwise the next
// apply of Trainer's manifests would erase the history of the jobs that stay.
func keepWithJobs(o object) {
	if o.GetName() == guardName {
		annotations := map[string]string{"helm.sh/resource-policy": "keep"}
		maps.Copy(annotations, o.GetAnnotations())
		o.SetAnnotations(annotations)
	}
}
