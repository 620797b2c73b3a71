package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/cli-runtime/pkg/genericclioptions"
	"k8s.io/cli-runtime/pkg/genericiooptions"

	"github.com/optjob/optjob/hack/kubectl-optjob/source"
	"github.com/optjob/optjob/policies/admit"
	"github.com/optjob/optjob/policies/admit/conformance"
	"github.com/optjob/optjob/test/golden"
)

type testOptions struct {
	policies            string
	cluster             bool
	throwawayNamespaces bool
	verbose             bool
	connection          *genericclioptions.ConfigFlags
}

func newTestCommand(streams genericiooptions.IOStreams) *cobra.Command {
	o := testOptions{connection: &genericclioptions.ConfigFlags{KubeConfig: new(""), Context: new(""), Namespace: new(""), Timeout: new("1m")}}
	cmd := &cobra.Command{
		Use:   "test [DIR]...",
		Short: "Run conformance cases, offline or against a cluster",
		Long: `Run the admission cases in each DIR, or optjob's own, and report which rules they trip.

Exits 0 if no case failed, 1 if one did, and 2 if the cases could not be run.`,
		Example: `  # Does our overlay still enforce all of optjob's rules?
  kubectl optjob test --policies overlays/prod

  # Does it enforce our own?
  kubectl optjob test --policies overlays/prod cases

  # Does the cluster? This stores nothing.
  kubectl optjob test --cluster --context prod -n research`,
		RunE: func(cmd *cobra.Command, dirs []string) error {
			for _, name := range []string{"throwaway-namespaces", "kubeconfig", "context", "namespace", "request-timeout"} {
				if cmd.Flags().Changed(name) && !o.cluster {
					return fmt.Errorf("--%s needs --cluster", name)
				}
			}
			return o.run(cmd.Context(), dirs, streams)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&o.policies, "policies", "", "use the CRDs and policies that the kustomization in `DIR` renders, not the built-in ones")
	flags.BoolVar(&o.cluster, "cluster", false, "ask the cluster, by dry run")
	flags.BoolVar(&o.throwawayNamespaces, "throwaway-namespaces", false,
		"with --cluster, also run the cases that need stored objects, in namespaces that are then deleted")
	flags.BoolVarP(&o.verbose, "verbose", "v", false, "list every case, and every rule that no case trips")
	o.connection.AddFlags(flags)
	return cmd
}

func (o testOptions) run(ctx context.Context, dirs []string, streams genericiooptions.IOStreams) error {
	cases, err := loadCases(dirs)
	if err != nil {
		return err
	}
	objects, err := o.installed()
	if err != nil {
		return err
	}
	offline, err := conformance.NewOffline(objects...)
	if err != nil {
		return err
	}
	outcomes := make([]conformance.Outcome, len(cases))
	for i, c := range cases {
		outcomes[i] = offline.Run(ctx, c)
	}
	if o.cluster {
		predicted := outcomes
		if outcomes, err = o.runOnCluster(ctx, cases); outcomes == nil {
			return err
		}
		// A cluster does not say which rule spoke, but it gave the message that these rules give offline.
		for i := range outcomes {
			if outcomes[i].Passed() {
				outcomes[i].Tripped = predicted[i].Tripped
			}
		}
	}
	verdict := o.report(streams.Out, outcomes, offline.Chain().Rules())
	if err != nil {
		return err
	}
	return verdict
}

func loadCases(dirs []string) (cases []*conformance.Case, err error) {
	if len(dirs) == 0 {
		return conformance.Load(golden.Cases())
	}
	for _, dir := range dirs {
		if info, err := os.Stat(dir); err != nil {
			return nil, err
		} else if !info.IsDir() {
			return nil, fmt.Errorf("%s is not a directory; name the directory that holds the cases", dir)
		}
		// With the bases of the parent, one topic of a suite can run alone.
		loaded, failure := conformance.Load(folderAt(dir), folderAt(filepath.Join(dir, "..")), golden.Cases())
		cases, err = append(cases, loaded...), errors.Join(err, failure)
	}
	return cases, err
}

func folderAt(dir string) conformance.Folder {
	return conformance.Folder{FS: os.DirFS(dir), Name: filepath.ToSlash(dir)}
}

func (o testOptions) installed() ([]*unstructured.Unstructured, error) {
	if o.policies != "" {
		return admit.Render(o.policies)
	}
	return admit.EmbeddedWithQuota()
}

// runOnCluster returns both outcomes and an error if only the cleaning up failed.
func (o testOptions) runOnCluster(ctx context.Context, cases []*conformance.Case) (outcomes []conformance.Outcome, err error) {
	config, namespace, err := source.Connect(o.connection)
	if err != nil {
		return nil, err
	}
	cluster, err := conformance.NewCluster(config, conformance.ClusterOptions{Namespace: namespace, ThrowawayNamespaces: o.throwawayNamespaces})
	if err != nil {
		return nil, err
	}
	// An interrupt must reach Close. A second one ends the program.
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer func() {
		stop()
		err = errors.Join(err, cluster.Close(ctx))
	}()
	if err := cluster.Store(ctx, cases); err != nil {
		return nil, err
	}
	cluster.Settle(ctx)
	for _, c := range cases {
		outcome := cluster.Run(ctx, c)
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		if outcome.Unanswered {
			return nil, fmt.Errorf("%s: %s", c, outcome.Failure)
		}
		outcomes = append(outcomes, outcome)
	}
	return outcomes, nil
}
