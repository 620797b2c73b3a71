package reconciler

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	toolscache "k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/workload"
)

// childEvents queues a child's job when something has happened to the child.
type childEvents struct {
	reconciler *Reconciler
	kind       workload.Kind
	queue      workqueue.TypedRateLimitingInterface[reconcile.Request]
}

func (h childEvents) OnAdd(object any, _ bool) {
	child := object.(client.Object)
	h.reconciler.Pushes.Note(child)
	h.enqueue(child)
}

func (h childEvents) OnUpdate(oldObject, object any) {
	old, child := oldObject.(client.Object), object.(client.Object)
	// To its job, a child that was replaced or orphaned is gone.
	if old.GetUID() != child.GetUID() || !slices.Equal(ownerUID(old), ownerUID(child)) {
		h.OnDelete(old)
		h.OnAdd(child, false)
		return
	}
	news := h.reconciler.Pushes.Note(child)
	if news || workload.Changed(h.kind, old, child) {
		h.enqueue(child)
	}
}

func (h childEvents) OnDelete(object any) {
	if tombstone, ok := object.(toolscache.DeletedFinalStateUnknown); ok {
		object = tombstone.Obj
	}
	if child, ok := object.(client.Object); ok {
		h.reconciler.forget(child)
		h.enqueue(child)
	}
}

func (h childEvents) enqueue(child client.Object) {
	if ref := metav1.GetControllerOf(child); ref != nil && ref.Kind == api.OptimizationJobKind {
		h.queue.Add(reconcile.Request{NamespacedName: client.ObjectKey{Namespace: child.GetNamespace(), Name: ref.Name}})
	}
}
