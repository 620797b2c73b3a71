package commands

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"
	"k8s.io/cli-runtime/pkg/genericiooptions"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/progress"
)

func newWatchCommand(streams genericiooptions.IOStreams) *cobra.Command {
	var t target
	var timeout time.Duration
	cmd := t.attach(&cobra.Command{
		Use:   "watch NAME",
		Short: "Show a job's progress until it ends",
		Long: `Watch shows a progress bar with the best value so far and the time left, or plain lines when the output is not a
terminal. It goes on when the connection drops. The time left supposes that coming trials take as long as finished ones,
so it is too short under hyperband.

The exit code is 0 if the job is Complete, 1 if it has Failed, and 2 if it was deleted or has not ended in time.`,
		Example: `  kubectl optjob watch bert && kubectl optjob best bert -o yaml | kubectl apply -f -`,
		RunE: func(cmd *cobra.Command, _ []string) error {
			ctx, cancel := context.WithCancel(cmd.Context())
			defer cancel()
			if timeout < 0 {
				return errors.New("--timeout cannot be negative; leave it out to wait without a limit")
			} else if timeout > 0 {
				ctx, cancel = context.WithTimeoutCause(ctx, timeout, fmt.Errorf("OptimizationJob %s has not ended within %s", t.job.Name, timeout))
				defer cancel()
			}
			job, err := watch(ctx, t, progress.NewView(streams.Out, streams.ErrOut))
			if err == nil && job.Status.State == api.JobFailed {
				return errFailed
			}
			return err
		},
	})
	cmd.Flags().DurationVar(&timeout, "timeout", 0, "give up after this `DURATION`, such as 2h")
	return cmd
}

// watch returns the job once it has ended.
func watch(ctx context.Context, t target, view *progress.View) (*api.OptimizationJob, error) {
	defer view.Close()
	job := t.job
	if view.Show(job, t.now()); progress.Ended(job) {
		return job, nil
	} else if t.cluster == nil {
		return nil, fmt.Errorf("OptimizationJob %s had not ended when it was saved; leave out -f to watch it on the cluster", job.Name)
	}
	sightings, clock := t.cluster.Follow(ctx, job), time.Tick(time.Second)
	for !progress.Ended(job) {
		select {
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		case <-clock:
		case sighting := <-sightings:
			if sighting.Final {
				return nil, sighting.Err
			}
			if ctx.Err() == nil {
				view.Connection(sighting.Err)
			}
			if sighting.Job != nil {
				job = sighting.Job
			}
		}
		view.Show(job, t.now())
	}
	return job, nil
}
