// Package commands holds the flags and the help of each command, and calls the packages that do its work.
package commands

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/go-logr/logr"
	"github.com/spf13/cobra"
	"k8s.io/cli-runtime/pkg/genericiooptions"
	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/optjob/optjob/hack/kubectl-optjob/internal/display"
)

// errFailed is what a command returns once it has done its work and printed a bad outcome, such as a refused
// manifest or a failed case. The exit code is then 1, and nothing more is printed.
// Any other error means that the work could not be done: it is printed, and the exit code is 2.
var errFailed = errors.New("failed")

// Main runs a command line, which starts with the name of the program, and returns the exit code.
func Main(commandLine []string) int {
	// What the libraries would log, the commands say in their own words.
	klog.SetLogger(logr.Discard())
	log.SetLogger(logr.Discard())
	args := commandLine[1:]
	// This is the program that kubectl asks for a plugin's completions.
	if strings.HasPrefix(filepath.Base(commandLine[0]), "kubectl_complete-") {
		args = append([]string{cobra.ShellCompRequestCmd}, args...)
	}
	return run(context.Background(), args, genericiooptions.IOStreams{In: os.Stdin, Out: os.Stdout, ErrOut: os.Stderr})
}

// run returns the exit code.
func run(ctx context.Context, args []string, streams genericiooptions.IOStreams) int {
	root := newRootCommand(streams)
	root.SetArgs(args)
	switch err := root.ExecuteContext(ctx); {
	case err == nil:
		return 0
	case errors.Is(err, errFailed):
		return 1
	default:
		// An error may quote a file or the server. Cobra indents its suggestions with tabs.
		fmt.Fprintln(streams.ErrOut, "error:", display.PrintableLines(strings.ReplaceAll(err.Error(), "\n\t", "\n  ")))
		return 2
	}
}

func newRootCommand(streams genericiooptions.IOStreams) *cobra.Command {
	root := &cobra.Command{
		Use:           "kubectl-optjob",
		Short:         "Work with OptimizationJobs and their manifests",
		Annotations:   map[string]string{cobra.CommandDisplayNameAnnotation: "kubectl optjob"},
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetIn(streams.In)
	root.SetOut(streams.Out)
	root.SetErr(streams.ErrOut)
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
	})
	root.AddCommand(
		newTrialsCommand(streams),
		newBestCommand(streams),
		newWatchCommand(streams),
		newLogsCommand(streams),
		newReportCommand(streams),
		newUICommand(streams),
		newAddCommand(streams),
		newConfirmCommand(streams),
		newRetryCommand(streams),
		newStopCommand(streams),
		newContinueCommand(streams),
		newRestoreCommand(streams),
		newPreviewCommand(streams),
		newMetricsCommand(streams),
		newCheckCommand(streams),
		newConvertCommand(streams),
		newTestCommand(streams),
		newVersionCommand(streams),
	)
	return root
}
