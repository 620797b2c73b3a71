package reconciler

import (
	"context"
	"fmt"
	"sync"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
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

const (
	ownerIndex = "owner"
	// watchPatience bounds the wait for a probe, and for the first listing of a declared kind.
	watchPatience = 5 * time.Second
)

// watchKey tells informers apart. A workloadTemplate may declare a kind that also has a typed one.
type watchKey struct {
	kind     schema.GroupVersionKind
	declared bool
}

// watches is the ChildCache of a running controller. It starts to watch a kind
// when a job first needs it, so a kind can be installed after the controller.
type watches struct {
	cache   cache.Cache
	live    client.Client
	handler func(workload.Kind) toolscache.ResourceEventHandler

	mutex    sync.Mutex
	watching map[watchKey]time.Time
}

func (w *watches) List(ctx context.Context, job *api.OptimizationJob, kind workload.Kind) ([]client.Object, error) {
	_, declared := workload.DeclaredResource(kind)
	began, err := w.ensure(ctx, job, kind, watchKey{kind.GroupVersionKind(), declared})
	if err != nil {
		return nil, err
	}
	if declared {
		// The cache waits only until it has synced. If that is overdue, no later pass waits at all.
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadline(ctx, began.Add(watchPatience))
		defer cancel()
	}
	list := kind.NewList()
	err = w.cache.List(ctx, list, client.InNamespace(job.Namespace), client.MatchingFields{ownerIndex: string(job.UID)}, client.UnsafeDisableDeepCopy)
	if apierrors.IsTimeout(err) {
		return nil, fmt.Errorf("the controller must be allowed to list and watch them in every namespace that it works in: %w", err)
	} else if err != nil {
		return nil, err
	}
	var children []client.Object
	err = meta.EachListItem(list, func(child runtime.Object) error {
		children = append(children, child.(client.Object))
		return nil
	})
	return children, err
}

// ensure returns when the watch began.
func (w *watches) ensure(ctx context.Context, job *api.OptimizationJob, kind workload.Kind, key watchKey) (time.Time, error) {
	w.mutex.Lock()
	_, watching := w.watching[key]
	w.mutex.Unlock()
	// The rights to a declared kind come and go, and each job names its resource anew.
	if !watching || key.declared {
		if err := w.probe(ctx, job, kind); err != nil {
			return time.Time{}, err
		}
	}

	// Nothing below waits for the server: the probe has cached the kind's mapping.
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if began, watching := w.watching[key]; watching {
		return began, nil
	}
	informer, err := w.cache.GetInformer(ctx, kind.New(), cache.BlockUntilSynced(false))
	if err != nil {
		return time.Time{}, err
	}
	if err := w.cache.IndexField(ctx, kind.New(), ownerIndex, ownerUID); err != nil {
		return time.Time{}, err
	}
	if _, err := informer.AddEventHandler(w.handler(kind)); err != nil {
		return time.Time{}, err
	}
	w.watching[key] = time.Now()
	return w.watching[key], nil
}

// probe yields the server's reason where an informer would retry in silence.
func (w *watches) probe(ctx context.Context, job *api.OptimizationJob, kind workload.Kind) error {
	if err := checkResource(w.live.RESTMapper(), kind); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, watchPatience)
	defer cancel()
	return w.live.List(ctx, kind.NewList(), client.InNamespace(job.Namespace), client.Limit(1))
}

func ownerUID(child client.Object) []string {
	if ref := metav1.GetControllerOf(child); ref != nil {
		return []string{string(ref.UID)}
	}
	return nil
}
