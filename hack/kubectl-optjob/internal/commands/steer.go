package commands

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"k8s.io/cli-runtime/pkg/genericiooptions"
	"k8s.io/utils/ptr"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/plan"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/display"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/results"
)

func newAddCommand(streams genericiooptions.IOStreams) *cobra.Command {
	var t target
	cmd := t.attachLive(&cobra.Command{
		Use:   "add NAME PARAMETER=VALUE...",
		Short: "Try a point of your own next",
		Long: `Add appends a starting point, which is tried as soon as a slot is free, and raises numTrials if no trial is left for it.
Give a value for every parameter that exists at the point.`,
		Example: "  kubectl optjob add bert lr=3e-4 optimizer=adam",
		Args:    cobra.MinimumNArgs(2),
	})
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		var point []api.ParameterAssignment
		for _, arg := range args[1:] {
			name, value, _ := strings.Cut(arg, "=")
			if names := t.job.Spec.ParameterNames(); !slices.Contains(names, name) || value == "" {
				return fmt.Errorf("%q is not PARAMETER=VALUE; the parameters are %s", arg, strings.Join(names, ", "))
			}
			point = append(point, api.ParameterAssignment{Name: name, Value: value})
		}
		return t.appendPoint(cmd.Context(), streams.Out, point)
	}
	return cmd
}

func newRetryCommand(streams genericiooptions.IOStreams) *cobra.Command {
	t := target{takesTrial: true}
	cmd := t.attachLive(&cobra.Command{
		Use:     "retry NAME TRIAL",
		Short:   "Try the point of a failed or stopped trial again",
		Long:    "Retry is add, with the parameters of TRIAL, which is a name or an index. The old record stays.",
		Example: "  kubectl optjob retry bert 7",
		Args:    cobra.ExactArgs(2),
	})
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		trial, err := t.named(args[1])
		if err != nil {
			return err
		} else if trial.State != api.TrialFailed && trial.State != api.TrialEarlyStopped {
			return fmt.Errorf("trial %s is %s; only one that failed or was stopped can be tried again, and confirm runs the best again", trial.TrainJobName, trial.State)
		}
		return t.appendPoint(cmd.Context(), streams.Out, trial.Parameters)
	}
	return cmd
}

func newStopCommand(streams genericiooptions.IOStreams) *cobra.Command {
	t := target{takesTrial: true}
	cmd := t.attachLive(&cobra.Command{
		Use:     "stop NAME TRIAL",
		Short:   "Stop one trial, without counting it as a failure",
		Long:    "Stop annotates the child of TRIAL, which is a name or an index. The controller records the trial as StoppedByUser, and deletes the child.",
		Example: "  kubectl optjob stop bert 7",
		Args:    cobra.ExactArgs(2),
	})
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		trial, err := t.named(args[1])
		if err != nil {
			return err
		} else if trial.State.Finished() {
			return fmt.Errorf("trial %s has ended already, as %s", trial.TrainJobName, trial.State)
		} else if err := t.cluster.Stop(cmd.Context(), t.job, trial); err != nil {
			return err
		}
		fmt.Fprintf(streams.Out, "Trial %s is being stopped.\n", trial.TrainJobName)
		return nil
	}
	return cmd
}

// named does not take an empty argument, as from an unset variable, for the best trial.
func (t *target) named(trial string) (api.Trial, error) {
	if trial == "" {
		return api.Trial{}, fmt.Errorf("name a trial of %s, by its name or its index", t.job.Name)
	}
	return results.Choose(t.job, trial)
}

// appendPoint leaves the verdict on a point to admission, but for the constraints, which admission cannot evaluate.
func (t *target) appendPoint(ctx context.Context, out io.Writer, point []api.ParameterAssignment) error {
	if err := plan.Breaks(t.job, point); err != nil {
		return fmt.Errorf("the point cannot be tried: %w", err)
	}
	var raised bool
	job, err := t.cluster.Edit(ctx, t.job.Name, func(job *api.OptimizationJob) (map[string]any, error) {
		points := append(job.Spec.StartingPoints, api.StartingPoint{Parameters: point})
		taken := int(ptr.Deref(job.Status.StartingPointsTaken, int32(min(len(points)-1, len(job.Status.Trials)))))
		spec, needed := map[string]any{"startingPoints": points}, max(plan.TrialsFor(job, len(points)-taken), len(points))
		if raised = needed > int(job.Spec.NumTrials); raised {
			spec["numTrials"] = needed
		}
		return spec, nil
	})
	if err != nil {
		return err
	}
	message := fmt.Sprintf("Added starting point %d to %s.", len(job.Spec.StartingPoints)-1, job.Name)
	if raised {
		message += fmt.Sprintf(" numTrials is now %d.", job.Spec.NumTrials)
	}
	_, err = fmt.Fprintln(out, display.Printable(message+whyItWaits(job)))
	return err
}

// whyItWaits names the limit, if any, that keeps a job from starting the trials that an edit has asked for.
func whyItWaits(job *api.OptimizationJob) string {
	if !job.Status.State.Finished() {
		return ""
	}
	next := plan.Next(plan.Input{Job: job, Now: time.Now()}).Status
	if !next.State.Finished() {
		return ""
	}
	message := fmt.Sprintf(" It waits until the job is reopened: %s.", next.Explanation().Message)
	limits := map[string]string{api.ReasonDeadlineExceeded: "activeDeadlineSeconds", api.ReasonGPUHoursExceeded: "maxGPUHours"}
	if limit := limits[next.Explanation().Reason]; limit != "" {
		message += fmt.Sprintf(" Raise spec.%s.", limit)
	}
	return message
}
