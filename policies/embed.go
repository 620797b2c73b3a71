// Package policies holds the admission policies, their bindings and their conformance cases.
package policies

import "embed"

// Files holds the manifests: those of kustomize/default at the top, and those of the quota component in quota.
//
//go:embed *.yaml quota/*.yaml
var Files embed.FS

// Cases holds the folder cases.
//
//go:embed cases
var Cases embed.FS
