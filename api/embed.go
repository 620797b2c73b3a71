// Package api holds the table of the kinds that can run a trial. The types are in package v1alpha1.
package api

import _ "embed"

// Kinds is kinds.yaml.
//
//go:embed kinds.yaml
var Kinds []byte
