package commands

import (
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
		Long: `Best shows the winner, or with several objectives the Pareto front. It says when noise leaves the best trials tied.

With -o env it prints the winner's parameters for a shell. With -o yaml or json it prints a TrainJob, Job or other
workload that trains with them, and that belongs to no search. TRIAL, a name or an index, takes the winner's place.
The workload is named NAME-best-INDEX. Until the job ends, the winner is the best so far, so a pipeline runs watch first.

Noise is judged with one objective and ten succeeded trials or more, but not under pbt. It is what a Gaussian process cannot
explain, so an objective that jumps between close points looks noisy too.`,
		Example: `  kubectl optjob best bert
  best=$(kubectl optjob best bert -o env) && eval "$best"
  kubectl optjob best bert -o yaml | kubectl apply -f -`,
	})
	format := addFormatFlag(cmd, results.Winners, "text")
	cmd.RunE = func(*cobra.Command, []string) error {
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
		if err := format.writer()(streams.Out, t.job, trial); err != nil {
			return err
		}
		if t.trial == "" {
			if rerun := results.RerunOf(t.job); rerun != nil {
				fmt.Fprintln(streams.ErrOut, display.Printable(rerun.String()))
			}
		}
		if undecided {
			fmt.Fprintln(streams.ErrOut, display.Printable(fmt.Sprintf("Of %d trials on the Pareto front, this is %s, which has the best %s. Name another to get that.",
				len(front), trial.TrainJobName, t.job.Spec.Objectives[0].Metric)))
		}
		return nil
	}
	return cmd
}
