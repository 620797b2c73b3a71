package main

import (
	"fmt"

	"github.com/spf13/cobra"
	"k8s.io/cli-runtime/pkg/genericiooptions"

	"github.com/optjob/optjob/hack/kubectl-optjob/display"
	"github.com/optjob/optjob/hack/kubectl-optjob/results"
)

func newTrialsCommand(streams genericiooptions.IOStreams) *cobra.Command {
	var t target
	cmd := t.attach(&cobra.Command{
		Use:   "trials NAME",
		Short: "List a job's trials, best first",
		Example: `  kubectl optjob trials bert
  kubectl optjob trials bert -o csv > trials.csv
  kubectl optjob trials -f saved.yaml -o json | jq '.[0].parameters'`,
	})
	format := addFormatFlag(cmd, results.Lists, "table")
	cmd.RunE = func(*cobra.Command, []string) error {
		if len(t.job.Status.Trials) == 0 {
			fmt.Fprintln(streams.ErrOut, display.Printable(results.NoTrials(t.job).Error()))
		}
		err := format.writer()(streams.Out, results.List{Job: t.job, Trials: results.Ranked(t.job), Now: t.now()})
		// Standard output stays one table, for the programs that read it.
		if cmd.Flag("output").Value.String() == "table" {
			for _, failure := range results.Failures(t.job.Status.Trials) {
				fmt.Fprintln(streams.ErrOut, display.Printable(failure.String()))
			}
		}
		return err
	}
	return cmd
}
