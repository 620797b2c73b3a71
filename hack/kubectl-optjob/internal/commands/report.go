package commands

import (
	"bytes"
	"errors"
	"os"

	"github.com/spf13/cobra"
	"k8s.io/cli-runtime/pkg/genericiooptions"

	"github.com/optjob/optjob/hack/kubectl-optjob/internal/pages"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/results"
)

func newReportCommand(streams genericiooptions.IOStreams) *cobra.Command {
	var t target
	var output string
	cmd := t.attach(&cobra.Command{
		Use:   "report NAME",
		Short: "Write a job's charts and trials as one HTML page that works offline",
		Example: `  kubectl optjob report bert --output bert.html
  kubectl optjob report -f saved.yaml > bert.html`,
		RunE: func(*cobra.Command, []string) error {
			if len(t.job.Status.Trials) == 0 && t.job.Status.Result == nil {
				return results.NoTrials(t.job)
			}
			if output == "-" {
				return pages.Report(streams.Out, t.job)
			}
			if sameFile(output, t.file) {
				return errors.New("--output names the saved job, which the page would replace")
			}
			// An earlier page stays unless there is a new one.
			var page bytes.Buffer
			if err := pages.Report(&page, t.job); err != nil {
				return err
			}
			return os.WriteFile(output, page.Bytes(), 0o666)
		},
	})
	cmd.Flags().StringVarP(&output, "output", "o", "-", "write the page to this `FILE`, or - for standard output")
	return cmd
}

func sameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}
