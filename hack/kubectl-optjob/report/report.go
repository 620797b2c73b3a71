// Package report writes a job's results as one HTML page that needs nothing else.
package report

import (
	"io"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/pages"
)

// Write writes the page. It takes any job: what is missing or unreadable is left out of the charts.
func Write(w io.Writer, job *api.OptimizationJob) error { return pages.Report(w, job) }
