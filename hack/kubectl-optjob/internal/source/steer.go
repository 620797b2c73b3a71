package source

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/metadata"
	"k8s.io/client-go/util/retry"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/workload"
)

var (
	patchOptions = metav1.PatchOptions{FieldManager: "kubectl-optjob"}
	// Each status write of a busy job is a conflict too.
	patience = wait.Backoff{Steps: 100, Duration: 10 * time.Millisecond, Jitter: 10}
)

// Edit sets the fields of the spec that change returns. It changes only the version of the job that change has seen,
// so that it loses nobody else's edit.
func (c *Cluster) Edit(ctx context.Context, name string, change func(*api.OptimizationJob) (map[string]any, error)) (job *api.OptimizationJob, err error) {
	err = retry.RetryOnConflict(patience, func() error {
		if job, err = c.Get(ctx, name); err != nil {
			return err
		}
		spec, err := change(job)
		if err != nil {
			return err
		}
		patch, err := json.Marshal(map[string]any{"metadata": map[string]any{"resourceVersion": job.ResourceVersion}, "spec": spec})
		if err == nil {
			job, err = c.jobs.Patch(ctx, name, types.MergePatchType, patch, patchOptions)
		}
		return err
	})
	return job, c.Explain(err)
}

// Stop annotates a trial's child.
func (c *Cluster) Stop(ctx context.Context, job *api.OptimizationJob, trial api.Trial) error {
	kind, err := workload.For(job)
	if err != nil {
		return err
	}
	client, err := metadata.NewForConfig(c.Config)
	if err != nil {
		return err
	}
	children := client.Resource(kind.Resource().WithVersion(kind.GroupVersionKind().Version)).Namespace(c.Namespace)
	child, err := children.Get(ctx, trial.TrainJobName, metav1.GetOptions{})
	if apierrors.IsNotFound(err) || err == nil && !metav1.IsControlledBy(child, job) {
		return fmt.Errorf("trial %s has no %s to stop at present", trial.TrainJobName, kind.GroupVersionKind().Kind)
	} else if err == nil {
		patch := fmt.Appendf(nil, `{"metadata": {"annotations": {%q: "true"}}}`, api.AnnotationStop)
		_, err = children.Patch(ctx, trial.TrainJobName, types.MergePatchType, patch, patchOptions)
	}
	return c.Explain(err)
}
