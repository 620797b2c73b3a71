package main

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"sigs.k8s.io/yaml"
)

type mapping = map[string]any

// writePlugin packs each platform's plugin in dir together with the documents, and lists the archives in a Krew manifest.
func writePlugin(dir, release, address string, platforms, documents []string) error {
	if err := checkVersion(release); err != nil {
		return err
	}
	base, err := url.Parse(cmp.Or(address, homepage+"/releases/download/"+release))
	if err != nil || base.Scheme != "https" && base.Scheme != "http" {
		return fmt.Errorf("the release's URL must start with https:// or http://, not %q", address)
	}
	var shared []file
	for _, path := range documents {
		data, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		shared = append(shared, file{filepath.Base(path), 0o644, data})
	}

	var entries []mapping
	for _, platform := range platforms {
		system, architecture, _ := strings.Cut(platform, "/")
		exe, extension, pack := "", ".tar.gz", tarGzip
		if system == "windows" {
			exe, extension, pack = ".exe", ".zip", zipped
		}
		program, err := os.ReadFile(filepath.Join(dir, "kubectl-optjob-"+system+"-"+architecture+exe))
		if err != nil {
			return err
		}
		bin := "kubectl-optjob" + exe
		archive, err := pack(append([]file{{bin, 0o755, program}}, shared...))
		if err != nil {
			return err
		}
		// With underscores, a search of checksums.txt for a bare program's name still finds one line.
		name := fmt.Sprintf("kubectl-optjob_%s_%s_%s%s", release, system, architecture, extension)
		if err := os.WriteFile(filepath.Join(dir, name), archive, 0o644); err != nil {
			return err
		}
		entries = append(entries, mapping{
			"selector": mapping{"matchLabels": mapping{"os": system, "arch": architecture}},
			"uri":      base.JoinPath(name).String(),
			"sha256":   fmt.Sprintf("%x", sha256.Sum256(archive)),
			"bin":      bin,
		})
	}

	manifest, err := yaml.Marshal(mapping{
		"apiVersion": "krew.googlecontainertools.github.com/v1alpha2",
		"kind":       "Plugin",
		"metadata":   mapping{"name": "optjob"},
		"spec": mapping{
			"version":          release,
			"homepage":         homepage,
			"shortDescription": summary,
			"description": "Follows and steers OptimizationJobs and reports their results.\n" +
				"Checks manifests and tests admission policies without a cluster.\n",
			"platforms": entries,
		},
	})
	if err != nil {
		return err
	}
	// Krew takes a plugin's name from that of its manifest.
	return os.WriteFile(filepath.Join(dir, "optjob.yaml"), manifest, 0o644)
}
