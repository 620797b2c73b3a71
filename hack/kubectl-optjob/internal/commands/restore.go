package commands

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/spf13/cobra"
	"k8s.io/cli-runtime/pkg/genericiooptions"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/display"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/source"
)

func newRestoreCommand(streams genericiooptions.IOStreams) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "restore FILE",
		Short: "Create saved jobs with their histories",
		Long: `Restore creates each OptimizationJob of a file that kubectl get -o yaml wrote, puts its status back, and lets it go on.
A job that was saved in the state Suspended stays so. A copy that waits as HistoryMissing gets its history, and any other job is left alone.

Each job goes to the namespace that it was saved from, unless you pass --namespace. You need the right to patch
optimizationjobs/status, which the roles edit and admin lack. The exit code is 1 if a job could not be restored.`,
		Example: `  kubectl get optjob --all-namespaces -o yaml > jobs.yaml
  kubectl optjob restore jobs.yaml`,
		Args: cobra.ExactArgs(1),
	}
	connection := addConnectionFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) (outcome error) {
		jobs, err := source.ReadSaved(streams.In, args[0])
		if err != nil {
			return err
		}
		cluster, err := source.Open(connection)
		if err != nil {
			return err
		}
		for _, saved := range jobs {
			namespace := cmp.Or(*connection.Namespace, saved.Job.Namespace, cluster.Namespace)
			out, news := streams.Out, fmt.Sprintf("restored with %d trials", len(saved.Job.Status.Trials))
			switch err := cluster.In(namespace).Restore(cmd.Context(), saved); {
			case errors.Is(err, source.ErrRestoredAlready):
				news = "left alone: " + err.Error()
			case err != nil:
				out, news, outcome = streams.ErrOut, "not restored: "+err.Error(), errFailed
			case saved.Job.Status.State == api.JobSuspended:
				news += ", and suspended as it was"
			}
			fmt.Fprintln(out, display.Printable(fmt.Sprintf("%s/%s %s", namespace, saved.Job.Name, news)))
		}
		return outcome
	}
	return cmd
}
