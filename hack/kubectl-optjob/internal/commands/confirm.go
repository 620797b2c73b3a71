package commands

import (
	"fmt"

	"github.com/spf13/cobra"
	"k8s.io/cli-runtime/pkg/genericiooptions"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/plan"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/display"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/results"
)

func newConfirmCommand(streams genericiooptions.IOStreams) *cobra.Command {
	var t target
	var repeats api.Repeats
	cmd := t.attachLive(&cobra.Command{
		Use:   "confirm NAME",
		Short: "Run the best points again, and rank them by their means",
		Long: `Confirm sets spec.repeats and raises numTrials by the runs that this needs, which reopens a job that has ended.
A search that is under way goes on first. The points are chosen by their first runs, which count as one of --count.

Each run finds its number, from 0, in OPTJOB_REPEAT. A program that fixes its seed has to add that number, or it gives the same value again.`,
		Example: `  kubectl optjob confirm bert && kubectl optjob watch bert && kubectl optjob best bert
  kubectl optjob confirm bert --top 2 --count 10`,
		Args: cobra.ExactArgs(1),
	})
	cmd.Flags().Int32Var(&repeats.Top, "top", 3, "how many of the best points to run again")
	cmd.Flags().Int32Var(&repeats.Count, "count", 5, "how many runs each is to have in all, from 2 to 20")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if repeats.Top < 1 || repeats.Count < 2 || repeats.Count > results.MaxRuns {
			return fmt.Errorf("--top is at least 1 and --count from 2 to %d, not %d and %d", results.MaxRuns, repeats.Top, repeats.Count)
		}
		job, err := t.cluster.Edit(cmd.Context(), t.job.Name, func(job *api.OptimizationJob) (map[string]any, error) { return confirming(job, repeats) })
		if err != nil {
			return err
		}
		message := fmt.Sprintf("The top %d of %s will have %d runs each. numTrials is now %d.", job.Spec.Repeats.Top, job.Name, repeats.Count, job.Spec.NumTrials)
		if job.Status.State.Finished() && plan.TrialsFor(job, 0) == len(job.Status.Trials) {
			message = fmt.Sprintf("The best points of %s have had %d runs already; raise --top or --count for more.", job.Name, repeats.Count)
		} else {
			message += whyItWaits(job)
		}
		_, err = fmt.Fprintln(streams.Out, display.Printable(message))
		return err
	}
	return cmd
}

// confirming returns the fields that give a job its repeats, and leave it as many new points as it had to come.
func confirming(job *api.OptimizationJob, repeats api.Repeats) (map[string]any, error) {
	if plan.FinishedByTrainer(job) {
		return nil, fmt.Errorf("OptimizationJob %s has no history to run again, because Trainer's own controller ended it", job.Name)
	}
	toCome, ranked := plan.PointsLeft(job), len(plan.RankedPoints(job))
	if !job.Status.State.Finished() {
		ranked = len(plan.Points(job)) + toCome
	}
	if ranked == 0 {
		return nil, fmt.Errorf("OptimizationJob %s has no result to confirm", job.Name)
	}
	repeats.Top = min(repeats.Top, int32(ranked))
	job.Spec.Repeats = &repeats
	return map[string]any{"repeats": repeats, "numTrials": max(plan.TrialsFor(job, toCome), int(job.Spec.NumTrials), int(repeats.Top*repeats.Count))}, nil
}
