package reconciler

import (
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	toolscache "k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/internal/tracker"
	"github.com/optjob/optjob/controller/observed"
	"github.com/optjob/optjob/controller/workload"
)

// startPatience is how long the news that a child has started waits for other news to share a write with.
const startPatience = 500 * time.Millisecond

// childEvents queues a child's job when something has happened to the child.
type childEvents struct {
	tracker *tracker.Tracker
	kind    workload.Kind
	wake    func(job client.ObjectKey, after time.Duration)
}

func (h childEvents) OnAdd(object any, _ bool) {
	child := object.(client.Object)
	h.tracker.NoteChild(child)
	if h.kind.Observe(child).Phase == observed.Active {
		h.enqueue(child, startPatience)
	} else {
		h.enqueue(child, 0)
	}
}

func (h childEvents) OnUpdate(oldObject, object any) {
	old, child := oldObject.(client.Object), object.(client.Object)
	// To its job, a child that was replaced or orphaned is gone.
	if old.GetUID() != child.GetUID() || !slices.Equal(ownerUID(old), ownerUID(child)) {
		h.OnDelete(old)
		h.OnAdd(child, false)
		return
	}
	h.tracker.NoteChild(child)
	if workload.Changed(h.kind, old, child) {
		h.enqueue(child, 0)
	}
}

func (h childEvents) OnDelete(object any) {
	if tombstone, ok := object.(toolscache.DeletedFinalStateUnknown); ok {
		object = tombstone.Obj
	}
	if child, ok := object.(client.Object); ok {
		h.enqueue(child, 0)
	}
}

func (h childEvents) enqueue(child client.Object, after time.Duration) {
	if ref := metav1.GetControllerOf(child); ref != nil && ref.Kind == api.OptimizationJobKind {
		h.wake(client.ObjectKey{Namespace: child.GetNamespace(), Name: ref.Name}, after)
	}
}
