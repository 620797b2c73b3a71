package manifest

import (
	"os"
	"path/filepath"
	"slices"

	"sigs.k8s.io/kustomize/api/konfig"
)

// IsKustomization reports whether a path is a directory with a kustomization file.
func IsKustomization(path string) bool {
	return slices.ContainsFunc(konfig.RecognizedKustomizationFileNames(), func(name string) bool {
		_, err := os.Stat(filepath.Join(path, name))
		return err == nil
	})
}

// IsBelow reports whether a path lies inside a directory, going by their names alone. Standard input lies in none.
func IsBelow(path, dir string) bool {
	inner, innerErr := filepath.Abs(path)
	outer, outerErr := filepath.Abs(dir)
	relative, err := filepath.Rel(outer, inner)
	return path != Stdin && path != "-" && innerErr == nil && outerErr == nil && err == nil && relative != "." && filepath.IsLocal(relative)
}
