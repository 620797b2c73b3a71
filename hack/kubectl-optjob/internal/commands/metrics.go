package commands

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"k8s.io/cli-runtime/pkg/genericiooptions"

	"github.com/optjob/optjob/controller/observed"
	"github.com/optjob/optjob/controller/plan"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/reading"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/source"
)

func newMetricsCommand(streams genericiooptions.IOStreams) *cobra.Command {
	var wanted observed.Wanted
	var jobFile string
	cmd := &cobra.Command{
		Use:   "metrics [-f JOB.yaml | --metric NAME ... [--step NAME]] FILE|-",
		Short: "Show what would be read from a log, a CSV file or an event file",
		Long: `Metrics reads a file as the controller, or the relay, would. With no name it lists up to 256 series, each
under a name that selects it alone. The lowest or the highest value is what the strategy Best would take.

The exit code is 0 if each named metric was read beyond doubt, and 1 if one is missing or ambiguous.
It takes up to 256 MiB. JSON has problems, and metrics with their name, last, lowest and highest value, and reports of step and value.`,
		Example: `  python train.py 2>&1 | kubectl optjob metrics -
  kubectl optjob metrics --metric 'Val Loss' --step Epoch train.log
  kubectl optjob metrics -f job.yaml lightning_logs/version_0/metrics.csv`,
	}
	output := addFormatFlag(cmd, reading.Formats, "text")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		switch {
		case len(args) != 1:
			return errors.New("name one log, CSV file or event file, or - for standard input")
		case jobFile == "-" && args[0] == "-":
			return errors.New("standard input cannot hold both the job and the log")
		case jobFile != "" && (len(wanted.Names) > 0 || wanted.StepMetric != ""):
			return errors.New("-f takes the names from the job, so leave out --metric and --step")
		case slices.ContainsFunc(wanted.Names, func(name string) bool { return name == "" || name != strings.TrimSpace(name) }):
			return errors.New("--metric needs a name with no spaces around it")
		case jobFile != "":
			jobs, err := source.Saved(streams.In, jobFile)
			if err != nil {
				return err
			} else if len(jobs) > 1 {
				return errors.New(jobFile + " holds several jobs; give a file with one, or use --metric")
			}
			// The API server has not applied its defaults.
			for i, objective := range jobs[0].Spec.Objectives {
				jobs[0].Spec.Objectives[i].Metric = cmp.Or(objective.Metric, "loss")
			}
			wanted = plan.Wants(&jobs[0].Spec)
		}
		found, err := reading.Of(streams.In, args[0], wanted)
		if err != nil {
			return err
		}
		defer found.Close()
		if found.Partial {
			fmt.Fprintf(streams.ErrOut, "Only the first %d names of the log are listed. Ask for any other with --metric.\n", observed.MaxNames)
		}
		if err := output.writer()(streams.Out, found); err != nil || len(found.Problems) == 0 {
			return err
		}
		return errFailed
	}
	flags := cmd.Flags()
	flags.StringVarP(&jobFile, "filename", "f", "", "take the names, the step and the patterns from the job in this `FILE`")
	flags.StringArrayVar(&wanted.Names, "metric", nil, "read the metric of this `NAME`, as it is printed")
	flags.StringVar(&wanted.StepMetric, "step", "", "the `NAME` of the metric that gives the step")
	return cmd
}
