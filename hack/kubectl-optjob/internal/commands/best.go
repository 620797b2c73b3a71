package commands

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"
	"k8s.io/cli-runtime/pkg/genericiooptions"

	"github.com/optjob/optjob/hack/kubectl-optjob/internal/display"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/progress"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/results"
)

func newBestCommand(streams genericiooptions.IOStreams) *cobra.Command {
	t := target{takesTrial: true}
	cmd := t.attach(&cobra.Command{
		Use:   "best NAME [TRIAL]",
		Short: "Show the winning trial, or the Pareto front",
		Long: `Best shows the winner, or with several objectives the Pareto front. With repeats it gives the mean and its standard error.
On standard error it says what the winner gains on a starting point, and warns if a prior trial was better, if noise leaves
the best trials tied, or if the winner lies at the edge of a range.

With -o env it prints the winner's parameters for a shell. With -o yaml or json it prints a TrainJob, Job or other
workload that trains with them, and that belongs to no search. --set then changes a parameter or a variable.
TRIAL, a name or an index, takes the winner's place.
The workload is named NAME-best-INDEX. Until the job ends, the winner is the best so far, so a pipeline runs watch first.

Without repeats, noise is judged with one objective and ten succeeded trials or more, but not under pbt. It is what a Gaussian
process cannot explain, so an objective that jumps between close points looks noisy too.`,
		Example: `  kubectl optjob best bert
  best=$(kubectl optjob best bert -o env) && eval "$best"
  kubectl optjob best bert -o yaml --set EPOCHS=100 | kubectl apply -f -`,
	})
	format := addFormatFlag(cmd, results.Winners, "text")
	settings := cmd.Flags().StringArray("set", nil, "with -o yaml, json or env, change a parameter or a variable to `NAME=VALUE`")
	cmd.RunE = func(*cobra.Command, []string) error {
		if len(*settings) > 0 && format.name == "text" {
			return errors.New("--set changes a final training, so it needs -o yaml, json or env")
		}
		trial, err := results.Choose(t.job, t.trial)
		if err != nil {
			return err
		}
		if t.trial == "" && t.job.Status.State != "" && !progress.Ended(t.job) {
			fmt.Fprintln(streams.ErrOut, "The search has not ended, so this is only the best so far.")
		}
		front := results.Front(t.job)
		undecided := t.trial == "" && len(front) > 1
		if undecided && format.name == "text" {
			return results.Lists["table"](streams.Out, results.List{Job: t.job, Trials: front})
		}
		choice, notes := results.Choice{Job: t.job, Trial: trial}, []string(nil)
		for _, setting := range *settings {
			note, err := choice.Set(setting)
			if err != nil {
				return err
			} else if note != "" {
				notes = append(notes, note)
			}
		}
		if err := format.writer()(streams.Out, choice); err != nil {
			return err
		}
		if t.trial == "" {
			notes = append(notes, results.Notes(t.job)...)
		}
		for _, note := range notes {
			fmt.Fprintln(streams.ErrOut, display.Printable(note))
		}
		if undecided {
			fmt.Fprintln(streams.ErrOut, display.Printable(fmt.Sprintf("Of %d trials on the Pareto front, this is %s, which has the best %s. Name another to get that.",
				len(front), trial.TrainJobName, t.job.Spec.Objectives[0].Metric)))
		}
		return nil
	}
	return cmd
}
