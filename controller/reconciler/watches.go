package reconciler

import (
	"context"
	"sync"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	toolscache "k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/workload"
)

const ownerIndex = "owner"

// watches is the ChildCache of a running controller. It starts to watch a kind
// when a job first needs it, so a kind can be installed after the controller.
type watches struct {
	cache   cache.Cache
	live    client.Reader
	handler func(workload.Kind) toolscache.ResourceEventHandler

	mutex    sync.Mutex
	watching map[schema.GroupVersionKind]bool
}

func (w *watches) List(ctx context.Context, job *api.OptimizationJob, kind workload.Kind) ([]client.Object, error) {
	if err := w.ensure(ctx, job, kind); err != nil {
		return nil, err
	}
	list := kind.NewList()
	if err := w.cache.List(ctx, list, client.InNamespace(job.Namespace), client.MatchingFields{ownerIndex: string(job.UID)}, client.UnsafeDisableDeepCopy); err != nil {
		return nil, err
	}
	var children []client.Object
	err := meta.EachListItem(list, func(child runtime.Object) error {
		children = append(children, child.(client.Object))
		return nil
	})
	return children, err
}

func (w *watches) ensure(ctx context.Context, job *api.OptimizationJob, kind workload.Kind) error {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.watching[kind.GroupVersionKind()] {
		return nil
	}
	// An informer that may not list retries in silence. Asking first yields the server's reason.
	if err := w.live.List(ctx, kind.NewList(), client.InNamespace(job.Namespace), client.Limit(1)); err != nil {
		return err
	}
	informer, err := w.cache.GetInformer(ctx, kind.New(), cache.BlockUntilSynced(false))
	if err != nil {
		return err
	}
	if err := w.cache.IndexField(ctx, kind.New(), ownerIndex, ownerUID); err != nil {
		return err
	}
	if _, err := informer.AddEventHandler(w.handler(kind)); err != nil {
		return err
	}
	w.watching[kind.GroupVersionKind()] = true
	return nil
}

func ownerUID(child client.Object) []string {
	if ref := metav1.GetControllerOf(child); ref != nil {
		return []string{string(ref.UID)}
	}
	return nil
}
