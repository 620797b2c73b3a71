package reconciler

import (
	"context"
	"encoding/json"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/plan"
)

// mark annotates a job that has a history, and updates job to match. A failure must not hold up the search,
// so it only returns when to try again.
func (r *Reconciler) mark(ctx context.Context, job *api.OptimizationJob) (again time.Duration) {
	if !plan.NeedsMark(job) {
		return 0
	}
	patch, err := json.Marshal(map[string]any{"metadata": map[string]any{
		"resourceVersion": job.ResourceVersion,
		"annotations":     map[string]string{api.AnnotationHistory: job.Name},
	}})
	marked := &api.OptimizationJob{}
	marked.Namespace, marked.Name = job.Namespace, job.Name
	if err == nil {
		err = r.Client.Patch(ctx, marked, client.RawPatch(types.MergePatchType, patch))
	}
	if err != nil {
		log.FromContext(ctx).Info("Cannot mark the job, so a restored copy of it would start afresh", "error", err)
		return recheckInterval
	}
	*job = *marked
	return 0
}
