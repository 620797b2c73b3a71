// Package golden holds optjob's conformance cases. Its tests run them offline and against a real API server.
package golden

import (
	"embed"
	"io/fs"

	"github.com/optjob/optjob/policies/admit/conformance"
)

//go:embed cases
var files embed.FS

// Cases returns the folder of the cases and their bases.
func Cases() conformance.Folder {
	// Sub fails only on a malformed name.
	cases, _ := fs.Sub(files, "cases")
	return conformance.Folder{FS: cases, Name: "test/golden/cases"}
}
