package bench_test

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"sync"
	"testing"

	trainer "github.com/kubeflow/trainer/v2/pkg/apis/trainer/v1alpha1"
	"golang.org/x/sync/errgroup"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	toolscache "k8s.io/client-go/tools/cache"
	"k8s.io/client-go/tools/clientcmd"
	"sigs.k8s.io/controller-runtime/pkg/client"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/plan"
	"github.com/optjob/optjob/controller/workload"
)

// bare is the limit: it makes only the writes that recording first and creating afterwards cannot do
// without. It keeps its state in memory, reads nothing but one watch, and would not survive a fault.
type bare struct {
	client client.Client
	cancel context.CancelFunc
	// finished holds a channel for each job's UID.
	finished sync.Map
}

func startBare(b *testing.B, c *cluster) contender {
	b.Helper()
	config, err := clientcmd.BuildConfigFromFlags("", c.account)
	must(b, err)
	ctx, cancel := context.WithCancel(b.Context())
	r := &bare{client: connect(b, config), cancel: cancel}
	deliver := func(object any) {
		child := object.(*trainer.TrainJob)
		if finished, ours := r.finished.Load(metav1.GetControllerOf(child).UID); ours && child.Status.TrainerStatus != nil {
			finished.(chan *trainer.TrainJob) <- child
		}
	}
	c.inform(ctx, b, config, &trainer.TrainJob{}, toolscache.ResourceEventHandlerFuncs{
		AddFunc: deliver, UpdateFunc: func(_, object any) { deliver(object) },
	})
	return r
}

func (r *bare) stop(*testing.B) float64 {
	r.cancel()
	return 0
}

type operation struct {
	Op    string `json:"op"`
	Path  string `json:"path"`
	Value any    `json:"value"`
}

// run goes in waves. One patch records the results of the last wave and the trials of the next, whose children are
// then created, all at once. Waiting for a whole wave takes the fewest writes, and costs no time if its trials end together.
func (r *bare) run(ctx context.Context, job *api.OptimizationJob) error {
	kind, err := workload.For(job)
	if err != nil {
		return err
	}
	budget, parallel := int(job.Spec.NumTrials), int(*job.Spec.ParallelTrials)
	finished := make(chan *trainer.TrainJob, budget)
	r.finished.Store(job.UID, finished)
	running := map[string]api.Trial{}
	patch := []operation{{"add", "/status", map[string]any{"trials": []any{}}}}
	for next := 0; ; {
		var fresh []api.Trial
		for ; next < budget && len(running) < parallel; next++ {
			trial := randomTrial(job, next)
			running[trial.TrainJobName], fresh = trial, append(fresh, trial)
			patch = append(patch, operation{"add", "/status/trials/-", trial})
		}
		if len(running) == 0 {
			return r.write(ctx, job, append(patch, operation{"add", "/status/state", api.JobComplete}))
		}
		if err := r.write(ctx, job, patch); err != nil {
			return err
		}
		var creates errgroup.Group
		for _, trial := range fresh {
			creates.Go(func() error { return r.client.Create(ctx, kind.Build(trial)) })
		}
		if err := creates.Wait(); err != nil {
			return err
		}

		for patch = nil; len(running) > 0; {
			select {
			case child := <-finished:
				trial, metric := running[child.Name], child.Status.TrainerStatus.Metrics[0]
				delete(running, child.Name)
				trial.State, trial.Metrics = api.TrialSucceeded, []api.Metric{{Name: metric.Name, Value: metric.Value}}
				patch = append(patch, operation{"replace", fmt.Sprint("/status/trials/", trial.Index), trial})
			case <-ctx.Done():
				return ctx.Err()
			}
		}
	}
}

// write asks for only the metadata in return.
func (r *bare) write(ctx context.Context, job *api.OptimizationJob, operations []operation) error {
	patch, err := json.Marshal(operations)
	if err != nil {
		return err
	}
	target := &metav1.PartialObjectMetadata{ObjectMeta: metav1.ObjectMeta{Namespace: job.Namespace, Name: job.Name}}
	target.SetGroupVersionKind(api.GroupVersion.WithKind(api.OptimizationJobKind))
	return r.client.Status().Patch(ctx, target, client.RawPatch(types.JSONPatchType, patch))
}

func randomTrial(job *api.OptimizationJob, index int) api.Trial {
	trial := api.Trial{TrainJobName: plan.TrialName(job, index), Index: int32(index), State: api.TrialPending}
	for _, parameter := range job.Spec.Parameters {
		trial.Parameters = append(trial.Parameters, api.ParameterAssignment{Name: parameter.Name, Value: fmt.Sprintf("%.6f", rand.Float64())})
	}
	return trial
}
