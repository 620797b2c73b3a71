// Package policies holds the admission policies and their bindings.
package policies

import "embed"

// Files holds the manifests: those of kustomize/default at the top, and those of the quota component in quota.
//
//go:embed *.yaml quota/*.yaml
var Files embed.FS
