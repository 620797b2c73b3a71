package reconciler

import (
	"context"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/plan"
	"github.com/optjob/optjob/controller/workload"
)

// adopt records the children that Trainer's controller made for a job that has no history yet.
func (r *Reconciler) adopt(ctx context.Context, job *api.OptimizationJob, kind workload.Kind, cached []client.Object) error {
	if len(job.Status.Trials) > 0 {
		return nil
	}
	var trials []api.Trial
	for _, trimmed := range cached {
		// The cache does not hold the variables.
		child, err := r.getChild(ctx, job, kind, trimmed.GetName())
		if err != nil {
			return err
		}
		if trial, ok := workload.TrainersTrial(job, child); ok {
			trials = append(trials, trial)
		}
	}
	if len(trials) == 0 {
		return nil
	}
	return r.commit(ctx, job, plan.Adopt(job, trials, time.Now()))
}
