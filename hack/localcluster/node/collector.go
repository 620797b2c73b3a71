package node

import (
	"context"
	"maps"
	"slices"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/source"
)

const ownerIndex = "ownerUID"

// collector is the garbage collector, for the kinds that it has been told to watch.
type collector struct {
	mgr        ctrl.Manager
	client     client.Client
	controller controller.TypedController[item]

	mu    sync.Mutex
	kinds map[schema.GroupVersionKind]bool
}

type item struct {
	kind schema.GroupVersionKind
	key  client.ObjectKey
}

func ownerItem(namespace string, owner metav1.OwnerReference) item {
	return item{schema.FromAPIVersionAndKind(owner.APIVersion, owner.Kind), client.ObjectKey{Namespace: namespace, Name: owner.Name}}
}

func addCollector(mgr ctrl.Manager) (c *collector, err error) {
	c = &collector{mgr: mgr, client: mgr.GetClient(), kinds: map[schema.GroupVersionKind]bool{}}
	c.controller, err = controller.NewTyped("collector", mgr, controller.TypedOptions[item]{Reconciler: c})
	return c, err
}

func (c *collector) watch(ctx context.Context, kind schema.GroupVersionKind) error {
	err := c.mgr.GetFieldIndexer().IndexField(ctx, metadataOf(kind), ownerIndex, func(object client.Object) (uids []string) {
		for _, owner := range object.GetOwnerReferences() {
			uids = append(uids, string(owner.UID))
		}
		return uids
	})
	if err != nil {
		return err
	}
	c.mu.Lock()
	c.kinds[kind] = true
	c.mu.Unlock()
	// A change can decide the fate of the object, of an owner that waits for it, and of its dependents.
	affected := func(ctx context.Context, object *metav1.PartialObjectMetadata) []item {
		items := []item{{kind, client.ObjectKeyFromObject(object)}}
		for _, owner := range object.OwnerReferences {
			items = append(items, ownerItem(object.Namespace, owner))
		}
		dependents, err := c.dependents(ctx, object)
		if err != nil && ctx.Err() == nil {
			ctrl.Log.Error(err, "Cannot list dependents", "owner", client.ObjectKeyFromObject(object))
		}
		for _, dependent := range dependents {
			items = append(items, item{dependent.GroupVersionKind(), client.ObjectKeyFromObject(&dependent)})
		}
		return items
	}
	return c.controller.Watch(source.TypedKind(c.mgr.GetCache(), metadataOf(kind), handler.TypedEnqueueRequestsFromMapFunc(affected)))
}

func (c *collector) watched() []schema.GroupVersionKind {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Collect(maps.Keys(c.kinds))
}

func (c *collector) dependents(ctx context.Context, owner client.Object) ([]metav1.PartialObjectMetadata, error) {
	var all []metav1.PartialObjectMetadata
	for _, kind := range c.watched() {
		list := &metav1.PartialObjectMetadataList{}
		list.SetGroupVersionKind(kind.GroupVersion().WithKind(kind.Kind + "List"))
		if err := c.client.List(ctx, list, client.MatchingFields{ownerIndex: string(owner.GetUID())}); err != nil {
			return nil, err
		}
		all = append(all, list.Items...)
	}
	return all, nil
}

func (c *collector) Reconcile(ctx context.Context, it item) (ctrl.Result, error) {
	if !slices.Contains(c.watched(), it.kind) {
		return ctrl.Result{}, nil
	}
	object := metadataOf(it.kind)
	err := c.client.Get(ctx, it.key, object)
	switch {
	case err != nil:
	case object.DeletionTimestamp != nil:
		err = c.finalize(ctx, object)
	default:
		err = c.collect(ctx, object)
	}
	return ctrl.Result{}, ignoreStale(err)
}

// collect deletes the object if it has owners and none of them wants it any more.
func (c *collector) collect(ctx context.Context, object *metav1.PartialObjectMetadata) error {
	if len(object.OwnerReferences) == 0 {
		return nil
	}
	policy := metav1.DeletePropagationBackground
	// The cache may not have seen a new owner yet, so the server has the last word.
	for _, reader := range []client.Reader{c.client, c.mgr.GetAPIReader()} {
		for _, ref := range object.OwnerReferences {
			it := ownerItem(object.Namespace, ref)
			if !slices.Contains(c.watched(), it.kind) {
				return nil
			}
			owner := metadataOf(it.kind)
			if err := reader.Get(ctx, it.key, owner); client.IgnoreNotFound(err) != nil {
				return err
			}
			if owner.UID != ref.UID {
				continue
			}
			if owner.DeletionTimestamp == nil || !controllerutil.ContainsFinalizer(owner, metav1.FinalizerDeleteDependents) {
				return nil
			}
			policy = metav1.DeletePropagationForeground
		}
	}
	// The version guards against deleting an object that has just been orphaned.
	return c.client.Delete(ctx, object, client.PropagationPolicy(policy), client.Preconditions{ResourceVersion: &object.ResourceVersion})
}

// finalize releases an object that is being deleted in the foreground, or whose dependents are to be orphaned.
func (c *collector) finalize(ctx context.Context, object *metav1.PartialObjectMetadata) error {
	dependents, err := c.dependents(ctx, object)
	if err != nil {
		return err
	}
	if controllerutil.ContainsFinalizer(object, metav1.FinalizerOrphanDependents) {
		for _, dependent := range dependents {
			err := c.edit(ctx, &dependent, func() {
				dependent.OwnerReferences = slices.DeleteFunc(dependent.OwnerReferences, func(ref metav1.OwnerReference) bool { return ref.UID == object.UID })
			})
			if client.IgnoreNotFound(err) != nil {
				return err
			}
		}
		return c.edit(ctx, object, func() { controllerutil.RemoveFinalizer(object, metav1.FinalizerOrphanDependents) })
	}
	if len(dependents) == 0 && controllerutil.ContainsFinalizer(object, metav1.FinalizerDeleteDependents) {
		return c.edit(ctx, object, func() { controllerutil.RemoveFinalizer(object, metav1.FinalizerDeleteDependents) })
	}
	return nil
}

func (c *collector) edit(ctx context.Context, object *metav1.PartialObjectMetadata, change func()) error {
	patch := client.MergeFromWithOptions(object.DeepCopy(), client.MergeFromWithOptimisticLock{})
	change()
	return c.client.Patch(ctx, object, patch)
}
