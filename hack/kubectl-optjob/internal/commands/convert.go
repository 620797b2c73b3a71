package commands

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/cli-runtime/pkg/genericiooptions"

	"github.com/optjob/optjob/hack/internal/admit/manifest"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/convert"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/display"
)

func newConvertCommand(streams genericiooptions.IOStreams) *cobra.Command {
	var output *format[func(io.Writer, []*unstructured.Unstructured) error]
	var filenames, overlays []string
	var options convert.Options
	cmd := &cobra.Command{
		Use:   "convert [FILE|DIR|-]...",
		Short: "Turn Katib Experiments and W&B sweeps into OptimizationJobs",
		Long: `Convert prints an OptimizationJob for each Katib Experiment of v1beta1 or v1alpha3 and for each sweep file of W&B, and needs no cluster.
A difference in behaviour is a warning on standard error. If a trial template is in a ConfigMap, pass that too.

The exit code is 0 if all are converted, 1 if one is refused, and 2 if some input could not be read.
The others are printed all the same.`,
		Example: `  kubectl optjob convert experiment.yaml > job.yaml
  kubectl optjob convert sweep.yaml --image example.com/train:v1 > job.yaml
  kubectl get experiments,configmaps -o yaml | kubectl optjob convert -`,
		RunE: func(cmd *cobra.Command, args []string) error {
			paths := slices.Concat(filenames, args)
			if len(paths)+len(overlays) == 0 {
				return errors.New("name a file or a directory, - for standard input, or -k DIR")
			}
			documents, unreadable := manifest.Reader{Stdin: streams.In}.Read(paths, overlays)
			result, err := options.Run(cmd.Context(), documents)
			if err != nil {
				return err
			}
			for _, note := range result.Notes {
				fmt.Fprintln(streams.ErrOut, display.Printable(note.String()))
			}
			switch err := errors.Join(unreadable.Err(), output.writer()(streams.Out, result.Jobs)); {
			case err != nil:
				return err
			case result.Refused > 0:
				return errFailed
			case len(result.Jobs) == 0:
				return errors.New("nothing to convert: the input holds no Katib Experiment and no sweep")
			}
			return nil
		},
	}
	flags := cmd.Flags()
	flags.StringArrayVarP(&filenames, "filename", "f", nil, "convert this `FILE` or directory, as an argument does")
	flags.StringArrayVarP(&overlays, "kustomize", "k", nil, "convert what the kustomization in `DIR` renders")
	flags.StringVar(&options.RelayImage, "relay-image", convert.DefaultRelayImage,
		"the controller's `IMAGE`, for the sidecar that reads files and TensorBoard events; empty for no sidecar")
	flags.StringVar(&options.Image, "image", "", "the `IMAGE` in which a sweep's trials run, with its program in the working directory")
	output = addFormatFlag(cmd, display.Manifests, "yaml")
	return cmd
}
