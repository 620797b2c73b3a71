package commands

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/cli-runtime/pkg/genericiooptions"

	"github.com/optjob/optjob/hack/kubectl-optjob/internal/check"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/preview"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/source"
)

func newPreviewCommand(streams genericiooptions.IOStreams) *cobra.Command {
	options := check.Options{Stdin: streams.In, Keep: true}
	var filenames []string
	var count int
	cmd := &cobra.Command{
		Use:   "preview [FILE|DIR|-]...",
		Short: "Show the first points and the first child of a job, without a cluster",
		Long: `Preview prints the first child as the controller would create it, below a comment with the first points.
It stops where the points begin to depend on results, and says what share of the space the constraints allow.
Only a job with a seed will try these very points.

A job that check refuses gets check's findings, and the exit code 1.`,
		Example: `  kubectl optjob preview job.yaml
  kubectl optjob preview -k overlays/prod --count 50`,
	}
	connection := addConnectionFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if count < 1 {
			return errors.New("--count must be 1 or more")
		}
		options.Paths, options.Namespace = slices.Concat(filenames, args), *connection.Namespace
		report, err := check.Run(cmd.Context(), options)
		if err != nil {
			return err
		}
		jobs := slices.DeleteFunc(slices.Clone(report.Results), func(r check.Result) bool { return !source.IsJob(r.Stored) })
		refusal := verdict(report)
		if refusal == nil && len(jobs) == 0 {
			return errors.New("the input holds no OptimizationJob")
		}
		if refusal != nil || report.Summary.Warnings > 0 {
			if err := cmp.Or(check.Formats["text"](streams.ErrOut, report), refusal); err != nil {
				return err
			}
		}
		// Without a kubeconfig, the namespace stays the default.
		namespace, _, _ := connection.ToRawKubeConfigLoader().Namespace()
		for i, result := range jobs {
			job, err := source.Decode(result.Stored)
			if err != nil {
				return err
			}
			job.Namespace = cmp.Or(result.Written.GetNamespace(), namespace, job.Namespace)
			// A saved job has drawn its points already, from what a create would discard.
			job.UID = result.Written.GetUID()
			if seed, found, _ := unstructured.NestedInt64(result.Written.Object, "status", "seed"); found {
				job.Status.Seed = &seed
			}
			if i > 0 {
				fmt.Fprintln(streams.Out, "---")
			}
			if err := preview.Write(streams.Out, job, count); err != nil {
				return err
			}
		}
		return nil
	}
	flags := cmd.Flags()
	flags.StringArrayVarP(&filenames, "filename", "f", nil, "preview this `FILE` or directory, as an argument does")
	flags.StringArrayVarP(&options.Overlays, "kustomize", "k", nil, "preview what the kustomization in `DIR` renders")
	flags.IntVar(&count, "count", 10, "show up to this many `POINTS`")
	return cmd
}
