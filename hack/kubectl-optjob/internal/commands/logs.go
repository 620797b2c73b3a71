package commands

import (
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/cli-runtime/pkg/genericiooptions"

	"github.com/optjob/optjob/hack/kubectl-optjob/internal/results"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/source"
)

func newLogsCommand(streams genericiooptions.IOStreams) *cobra.Command {
	t := target{takesTrial: true}
	var options corev1.PodLogOptions
	var tail int64
	cmd := t.attach(&cobra.Command{
		Use:   "logs NAME [TRIAL]",
		Short: "Print the log of the best trial, or of another",
		Long: `Logs prints the log from which a trial's metrics are read. TRIAL is a name or an index, and by default the best trial.
If an init container has failed, it prints the log of that. The log always comes from the cluster, even if the job comes from a file.`,
		Example: `  kubectl optjob logs bert
  kubectl optjob logs bert 17 --follow`,
		RunE: func(cmd *cobra.Command, _ []string) error {
			trial, err := results.Choose(t.job, t.trial)
			if trials := t.job.Status.Trials; err != nil && t.trial == "" && len(trials) > 0 {
				return fmt.Errorf("%w; name a trial, such as %s", err, trials[0].TrainJobName)
			} else if err != nil {
				return err
			}
			cluster := t.cluster
			if cluster == nil {
				if cluster, err = source.Open(t.connection); err != nil {
					return err
				}
			}
			if tail >= 0 {
				options.TailLines = &tail
			}
			log, err := cluster.Log(cmd.Context(), t.job, trial, options)
			if failed, ok := errors.AsType[*source.InitFailedError](err); ok {
				fmt.Fprintf(streams.ErrOut, "The trial did not start, because %v. This is its log.\n", failed)
				options.Container = failed.Container
				log, err = cluster.Log(cmd.Context(), t.job, trial, options)
			}
			if err != nil {
				return cluster.Explain(err)
			}
			defer log.Close()
			_, err = io.Copy(streams.Out, log)
			return err
		},
	})
	cmd.PreRunE = func(cmd *cobra.Command, args []string) error {
		err := t.load(cmd, args)
		if errors.Is(err, fs.ErrNotExist) && t.file != "" {
			return notFollow(err)
		}
		return err
	}
	cmd.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		if missing, ok := errors.AsType[*pflag.ValueRequiredError](err); ok && missing.GetFlag().Shorthand == "f" {
			return notFollow(err)
		}
		return cmd.Root().FlagErrorFunc()(cmd, err)
	})
	flags := cmd.Flags()
	flags.BoolVar(&options.Follow, "follow", false, "go on printing until the container exits")
	flags.Int64Var(&tail, "tail", -1, "print only this many of the last `LINES`")
	flags.StringVarP(&options.Container, "container", "c", "", "read this `CONTAINER`, not the one that reports metrics")
	return cmd
}

// notFollow is for those who type -f as in kubectl logs.
func notFollow(err error) error {
	return fmt.Errorf("%w; here -f names a saved job, and --follow streams the log", err)
}
