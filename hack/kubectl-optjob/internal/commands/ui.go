package commands

import (
	"fmt"
	"os"
	"os/signal"

	"github.com/spf13/cobra"
	"k8s.io/cli-runtime/pkg/genericiooptions"

	"github.com/optjob/optjob/hack/kubectl-optjob/internal/source"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/ui"
)

func newUICommand(streams genericiooptions.IOStreams) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "ui",
		Short: "Watch and compare searches in a browser",
		Long: `UI serves a live, read-only view of your searches, and prints its address. It runs until you press Ctrl-C.

It reads the cluster with your credentials, and only while a page is in view. You need get and list on
optimizationjobs. For logs and learning curves you also need list on pods, and get on pods/log and on what owns the
pods: Jobs, TrainJobs, JobSets or another kind.

Learning curves are read from the trials' logs, as the controller reads metrics. A trial has no curve once its pod is
deleted, which happens to a pruned trial and under retainTrials, or if its metrics never reach the log. A search's page
draws up to 20 running or best trials, and a comparison up to 10 that you tick. Four logs are read at a time, up to
10 MiB of each. A trial's page shows the last 1,000 lines of its log.

The server listens on 127.0.0.1, answers only GET, and refuses a request whose Host is not a name for loopback. It has
no password, so other users of this machine can read the pages. To use it from another machine, forward the port with
ssh -L. The pages load nothing from the internet.`,
		Example: `  kubectl optjob ui
  kubectl optjob ui --all-namespaces --port 8080`,
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	connection := addConnectionFlags(cmd)
	port := cmd.Flags().Uint16("port", 0, "listen on port `N`; by default, on any that is free")
	everywhere := cmd.Flags().BoolP("all-namespaces", "A", false, "show the searches of all namespaces")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		cluster, err := source.Open(connection)
		if err != nil {
			return err
		}
		if *everywhere {
			cluster = cluster.In("")
		}
		listener, err := ui.Listen(*port)
		if err != nil {
			return err
		}
		defer listener.Close()
		ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt)
		defer stop()
		fmt.Fprintf(streams.Out, "Open http://%s in a browser. Press Ctrl-C to stop.\n", listener.Addr())
		return ui.Serve(ctx, listener, cluster)
	}
	return cmd
}
