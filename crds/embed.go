// Package crds holds the CustomResourceDefinitions.
package crds

import "embed"

// Files holds the manifests: that of kustomize/default at the top, and that of the quota component in quota.
//
//go:embed *.yaml quota/*.yaml
var Files embed.FS
