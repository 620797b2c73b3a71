package commands

import (
	"fmt"

	"github.com/spf13/cobra"
	"k8s.io/cli-runtime/pkg/genericiooptions"

	"github.com/optjob/optjob/hack/kubectl-optjob/internal/display"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/results"
)

func newTrialsCommand(streams genericiooptions.IOStreams) *cobra.Command {
	var t target
	cmd := t.attach(&cobra.Command{
		Use:   "trials NAME",
		Short: "List a job's trials, best first",
		Long: `Trials lists the Pareto front, the other succeeded trials, those that only have a value, and then the rest.
The duration is that of a trial's last run, without time in a queue. The causes of failures follow a table, on standard error.

CSV has the columns name, index, state, reason, durationSeconds, gpuSeconds, pareto (with several objectives), parentTrial
(under pbt), metrics.NAME, parameters.NAME and outputs.NAME. Text that a spreadsheet could run, such as =1+1, gets a leading '.

JSON has the exact text, and also startTime, completionTime, message and exitCode. There, metrics, parameters and outputs
are objects, and numbers are numbers. curve lists up to 16 values of the first objective, each with its step.

With repeats, the runs of a point stand together. Each row also has its own number, repeat, how many runs of its point
have succeeded, runs, and their mean and standardError: mean.NAME and standardError.NAME in CSV, and objects in JSON.`,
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
