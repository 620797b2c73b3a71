package commands

import (
	"fmt"
	"os"
	"os/signal"

	"github.com/spf13/cobra"
	"k8s.io/cli-runtime/pkg/genericclioptions"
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

Learning curves are read from the trials' logs, as the controller reads metrics. Once a pod is deleted, which
happens to a pruned trial and under retainTrials, the curve is the sample that the record keeps. A search's page
draws up to 20 running or best trials, and a comparison up to 10 that you tick. Four logs are read at a time, up to
10 MiB of each. A trial's page shows the last 1,000 lines of its log.

The server listens on 127.0.0.1, answers only GET, and refuses a request whose Host is not a name for loopback.
The address holds a token, without which no page is shown, and which is new each time. To use it from another machine,
forward the port with ssh -L. The pages load nothing from the internet.`,
		Example: `  kubectl optjob ui
  kubectl optjob ui --all-namespaces --port 8080`,
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	// These flags read the kubeconfig anew each time.
	connection := addFlagsOf(genericclioptions.NewConfigFlags(false), cmd)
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
		// A later kubectl config use-context must not move an open page to another cluster.
		if raw, err := connection.ToRawKubeConfigLoader().RawConfig(); err == nil && *connection.Context == "" {
			*connection.Context = raw.CurrentContext
		}
		reopen := func() (*source.Cluster, error) {
			again, err := source.Open(connection)
			if err != nil {
				return nil, err
			}
			return again.In(cluster.Namespace), nil
		}
		listener, err := ui.Listen(*port)
		if err != nil {
			return err
		}
		defer listener.Close()
		ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt)
		defer stop()
		fmt.Fprintf(streams.Out, "Open %s in a browser. Press Ctrl-C to stop.\n", listener.URL())
		return ui.Serve(ctx, listener, cluster, reopen)
	}
	return cmd
}
