package commands

import (
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"k8s.io/cli-runtime/pkg/genericclioptions"

	"github.com/optjob/optjob/hack/kubectl-optjob/internal/source"
)

// completionTimeout keeps an unreachable cluster from freezing the shell.
const completionTimeout = 3 * time.Second

// completeWith offers those candidates that start with what has been typed. An error leaves none.
func completeWith(candidates func(cmd *cobra.Command, args []string) ([]string, error)) cobra.CompletionFunc {
	return func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		ctx, cancel := context.WithTimeout(cmd.Root().Context(), completionTimeout)
		defer cancel()
		cmd.SetContext(ctx)
		words, _ := candidates(cmd, args)
		return slices.DeleteFunc(words, func(word string) bool { return !strings.HasPrefix(word, typed) }), cobra.ShellCompDirectiveNoFileComp
	}
}

// candidates are the jobs, and then the trials of the job.
func (t *target) candidates(cmd *cobra.Command, args []string) (names []string, err error) {
	switch {
	case t.file == "-":
		return nil, nil
	case len(args) == 1 && t.takesTrial:
		if err := t.load(cmd, args); err != nil {
			return nil, err
		}
		for _, trial := range t.job.Status.Trials {
			names = append(names, trial.TrainJobName)
		}
		return names, nil
	case len(args) > 0:
		return nil, nil
	case t.file != "":
		jobs, err := source.Saved(nil, t.file)
		for _, job := range jobs {
			names = append(names, job.Name)
		}
		return names, err
	}
	cluster, err := source.Open(t.connection)
	if err != nil {
		return nil, err
	}
	return cluster.Jobs(cmd.Context())
}

func completeConnection(cmd *cobra.Command, connection *genericclioptions.ConfigFlags) {
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("context", completeWith(func(*cobra.Command, []string) ([]string, error) {
		config, err := connection.ToRawKubeConfigLoader().RawConfig()
		return slices.Sorted(maps.Keys(config.Contexts)), err
	})))
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("namespace", completeWith(func(cmd *cobra.Command, _ []string) ([]string, error) {
		cluster, err := source.Open(connection)
		if err != nil {
			return nil, err
		}
		return cluster.Namespaces(cmd.Context())
	})))
}
