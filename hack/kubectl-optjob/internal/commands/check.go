package commands

import (
	"errors"
	"io"
	"slices"

	"github.com/spf13/cobra"
	"k8s.io/cli-runtime/pkg/genericclioptions"
	"k8s.io/cli-runtime/pkg/genericiooptions"

	"github.com/optjob/optjob/hack/kubectl-optjob/internal/check"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/policyset"
)

func newCheckCommand(streams genericiooptions.IOStreams) *cobra.Command {
	options := check.Options{Stdin: streams.In}
	var output *format[func(io.Writer, *check.Report) error]
	var filenames []string
	var cluster bool
	var connection *genericclioptions.ConfigFlags
	cmd := &cobra.Command{
		Use:   "check [FILE|DIR|-]...",
		Short: "Give the API server's verdict on manifests, without a cluster",
		Long: `Check runs manifests through the API server's own admission code, and says where each mistake is.
It needs no cluster. Directories are searched for .yaml, .yml and .json files, and other kinds are skipped.
With --cluster it also has Kubernetes judge the pods, and looks up what they name. It stores nothing.
Without --cluster, a job's pods are held to Pod Security if its Namespace is among the input, except for a TrainJob's.

With --old, an object with the same kind, namespace and name makes the check an update, and the new one replaces it whole.
An old directory must exist, and with -k it is rendered too. An old manifest that the server would refuse was never stored,
so the edit that mends it counts as a create. A manifest does not show whether a trial has succeeded, so an edit that is
allowed only until then gets a warning.

Values are read as kubectl reads them, by YAML 1.1, so no is false and 010 is 8. Where kubectl would silently lose text,
there is a warning. A file may have 64 MiB, a document or a List 16 MiB and 180,000 keys and items,
and aliases may add 3 MiB to it.

For -o github, run it from the repository's root, with relative paths. JSON has these keys:
  results[]             file, line, kind, namespace, name, update, verdict (admitted, refused or errored), findings
  results[].findings[]  severity (error or warning), file, line, renderedLine, source, field, message, hint
  warnings[]            messages about the whole run
  summary               admitted, refused, errored, skipped, warnings

The exit code is 0 if everything is admitted, 1 if something is refused, and 2 if something could not be checked.`,
		Example: `  kubectl optjob check job.yaml searches/
  kubectl optjob check --cluster job.yaml
  kubectl optjob check -k overlays/prod --policies platform/optjob -o github
  kubectl optjob check -k overlays/prod --old ../main/overlays/prod
  kubectl get optjob bert -o yaml | kubectl optjob check --old - bert.yaml`,
		RunE: func(cmd *cobra.Command, args []string) error {
			options.Paths, options.Namespace = slices.Concat(filenames, args), *connection.Namespace
			if cluster {
				var err error
				if options.Cluster, err = connection.ToRESTConfig(); err != nil {
					return err
				}
				if options.DefaultNamespace, _, err = connection.ToRawKubeConfigLoader().Namespace(); err != nil {
					return err
				}
			}
			report, err := check.Run(cmd.Context(), options)
			if err != nil {
				return err
			}
			if err := output.writer()(streams.Out, report); err != nil {
				return err
			}
			return verdict(report)
		},
	}
	flags := cmd.Flags()
	flags.StringArrayVarP(&filenames, "filename", "f", nil, "check this `FILE` or directory, as an argument does")
	flags.StringArrayVarP(&options.Overlays, "kustomize", "k", nil, "check what the kustomization in `DIR` renders")
	flags.StringArrayVar(&options.Policies, "policies", nil, policyset.Usage)
	flags.StringArrayVar(&options.Old, "old", nil, "check an update of the objects in this `FILE` or directory, matched by kind, namespace and name; with -k, a kustomization is rendered")
	flags.BoolVar(&cluster, "cluster", false, "also ask the cluster, by dry run, about each job, its first trial and that trial's pods")
	connection = addConnectionFlags(cmd)
	flags.Lookup("namespace").Usage = "the `NAMESPACE` of objects that name none (default \"default\", or with --cluster that of the context)"
	output = addFormatFlag(cmd, check.Formats, "text")
	flags.BoolVar(&options.Strict, "strict", false, "exit with 1 on warnings too")
	return cmd
}

func verdict(report *check.Report) error {
	switch {
	case report.Summary.Errored > 0:
		return errors.New("some of the input could not be checked")
	case report.Failed():
		return errFailed
	}
	return nil
}
