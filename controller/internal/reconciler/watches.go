package reconciler

import (
	"context"
	"fmt"
	"reflect"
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
	// syncPatience bounds the wait for the first listing of a kind, and probeInterval is how long a probe's success is trusted.
	syncPatience, probeInterval = 20 * time.Second, 10 * time.Second
)

// watchKey tells informers apart. A workloadTemplate may name a kind that also has a Go type.
type watchKey struct {
	kind   schema.GroupVersionKind
	goType reflect.Type
}

type kindWatch struct{ began, probed time.Time }

// watches is the ChildCache of a running controller. It starts to watch a kind
// when a job first needs it, so a kind can be installed after the controller.
type watches struct {
	cache   cache.Cache
	live    client.Client
	handler func(workload.Kind) toolscache.ResourceEventHandler

	mutex    sync.Mutex
	watching map[watchKey]kindWatch
}

func (w *watches) List(ctx context.Context, job *api.OptimizationJob, kind workload.Kind) ([]client.Object, error) {
	began, err := w.ensure(ctx, job, kind)
	if err != nil {
		return nil, err
	}
	// The cache waits only until it has synced. If that is overdue, no later pass waits at all.
	ctx, cancel := context.WithDeadline(ctx, began.Add(syncPatience))
	defer cancel()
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
func (w *watches) ensure(ctx context.Context, job *api.OptimizationJob, kind workload.Kind) (time.Time, error) {
	key := watchKey{kind.GroupVersionKind(), reflect.TypeOf(kind.New())}
	w.mutex.Lock()
	known := w.watching[key]
	w.mutex.Unlock()
	if time.Since(known.probed) < probeInterval {
		return known.began, nil
	}
	// Rights and CRDs come and go. A probe yields the server's reason where an informer would retry in silence.
	if err := w.live.List(ctx, kind.NewList(), client.InNamespace(job.Namespace), client.Limit(1)); err != nil {
		return time.Time{}, err
	}

	// Nothing below waits for the server: the probe has cached the kind's mapping.
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if known, watching := w.watching[key]; watching {
		w.watching[key] = kindWatch{known.began, time.Now()}
		return known.began, nil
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
	w.watching[key] = kindWatch{time.Now(), time.Now()}
	return w.watching[key].began, nil
}

func ownerUID(child client.Object) []string {
	if ref := metav1.GetControllerOf(child); ref != nil {
		return []string{string(ref.UID)}
	}
	return nil
}
