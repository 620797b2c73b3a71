package bench_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	trainer "github.com/kubeflow/trainer/v2/pkg/apis/trainer/v1alpha1"
	"golang.org/x/sync/errgroup"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	toolscache "k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

const trainJobResult = `{"status": {
	"conditions": [{"type": "Complete", "status": "True", "reason": "AllJobsCompleted", "message": "", "lastTransitionTime": %[1]q}],
	"trainerStatus": {"lastUpdatedTime": %[1]q, "metrics": [{"name": "val_loss", "value": "%.6f"}]}}}`

// finishTrials stands in for Trainer: it completes each new TrainJob, with a pushed metric, in one write. After
// the last of them it sends the gaps between a trial's end and the next child, both as its watch saw them.
func (c *cluster) finishTrials(ctx context.Context, b *testing.B, group *errgroup.Group, count int, takes time.Duration) <-chan []time.Duration {
	b.Helper()
	kind := &metav1.PartialObjectMetadata{}
	kind.SetGroupVersionKind(trainer.GroupVersion.WithKind(trainer.TrainJobKind))
	var gaps []time.Duration
	var lastEnd time.Time
	done := make(chan []time.Duration, 1)
	running := map[types.UID]bool{}
	c.inform(ctx, b, c.Config, kind, toolscache.ResourceEventHandlerDetailedFuncs{
		AddFunc: func(object any, old bool) {
			if old {
				return
			}
			if !lastEnd.IsZero() {
				gaps = append(gaps, time.Since(lastEnd))
			}
			child := object.(*metav1.PartialObjectMetadata).DeepCopy()
			child.TypeMeta, running[child.UID] = kind.TypeMeta, true
			group.Go(func() error {
				time.Sleep(takes)
				patch := fmt.Appendf(nil, trainJobResult, time.Now().UTC().Format(time.RFC3339), rand.Float64())
				return c.admin.Status().Patch(ctx, child, client.RawPatch(types.MergePatchType, patch))
			})
		},
		UpdateFunc: func(old, object any) {
			child := object.(client.Object)
			if !running[child.GetUID()] || child.GetResourceVersion() == old.(client.Object).GetResourceVersion() {
				return
			}
			delete(running, child.GetUID())
			lastEnd = time.Now()
			if count--; count == 0 {
				done <- gaps
			}
		},
	})
	return done
}
