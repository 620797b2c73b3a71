package node

import (
	"context"
	"os"
	"sync"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/tools/record"
	"k8s.io/utils/ptr"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/optjob/optjob/hack/localcluster/internal/mounts"
)

// retryPeriod is the pause before a pod looks again for what it waits for.
const retryPeriod = 500 * time.Millisecond

// kubelet runs the pods that the Job controller hands it, and keeps their files until they are deleted.
type kubelet struct {
	client client.Client
	// server reads past the cache.
	server client.Reader
	events record.EventRecorder
	opts   Options
	// life ends when the node stops.
	life  context.Context
	dir   string
	start mounts.Starter
	// noMounts is why start can only replace paths, or nil.
	noMounts error
	running  sync.WaitGroup
	pods     table[*podRun]
}

// create creates the pod and runs it. It calls changed when the pod's Job may have something new to count.
func (k *kubelet) create(ctx context.Context, pod *corev1.Pod, changed func()) (*podRun, error) {
	// There is one node, whichever the template names.
	pod.Spec.NodeName = ""
	// The finalizer keeps even a pod that is deleted by force until its last status is written.
	controllerutil.AddFinalizer(pod, batchv1.JobTrackingFinalizer)
	if err := k.client.Create(ctx, pod); err != nil {
		return nil, err
	}
	p := newPodRun(k, pod, changed)
	k.pods.put(client.ObjectKeyFromObject(pod), p)
	k.running.Go(func() {
		p.run()
		k.persist(pod, func() error { return k.release(k.life, pod) })
		close(p.done)
		changed()
	})
	return p, nil
}

// Reconcile carries out the deletion of a pod: it stops the processes, lets the pod go, and removes its files.
func (k *kubelet) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	pod, p := &corev1.Pod{}, k.pods.get(req.NamespacedName)
	err := k.client.Get(ctx, req.NamespacedName, pod)
	switch {
	case apierrors.IsNotFound(err):
		if p != nil {
			k.forget(p)
		}
		return ctrl.Result{}, nil
	case err != nil || pod.DeletionTimestamp == nil:
		return ctrl.Result{}, err
	case p != nil:
		p.terminate(ptr.Deref(pod.DeletionGracePeriodSeconds, 0))
		if !isFinal(pod.Status.Phase) {
			// The last status brings another pass.
			return ctrl.Result{}, nil
		}
	case !k.opts.Ignore(pod.Namespace) && controllerutil.ContainsFinalizer(pod, batchv1.JobTrackingFinalizer):
		// An earlier stand-in left this pod, so nothing else would release it.
		return ctrl.Result{}, client.IgnoreNotFound(k.release(ctx, pod))
	}
	if pod.Spec.NodeName != nodeName {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, ignoreStale(k.client.Delete(ctx, pod, client.GracePeriodSeconds(0), client.Preconditions{UID: &pod.UID}))
}

// forget cleans up after a pod that is gone. It may still be running if someone removed its finalizer.
func (k *kubelet) forget(p *podRun) {
	key := client.ObjectKeyFromObject(p.pod)
	k.pods.remove(key)
	p.terminate(0)
	k.running.Go(func() {
		<-p.done
		if err := os.RemoveAll(p.dir); err != nil {
			ctrl.Log.Error(err, "Cannot remove a pod's files", "pod", key)
		}
	})
}

func (k *kubelet) release(ctx context.Context, pod *corev1.Pod) error {
	const patch = `{"metadata": {"$deleteFromPrimitiveList/finalizers": ["` + batchv1.JobTrackingFinalizer + `"]}}`
	return k.client.Patch(ctx, pod.DeepCopy(), client.RawPatch(types.StrategicMergePatchType, []byte(patch)))
}

// persist repeats a write to a pod, so that an API server that is away for a while loses nothing.
func (k *kubelet) persist(pod *corev1.Pod, write func() error) {
	for {
		err := client.IgnoreNotFound(write())
		if err == nil || k.life.Err() != nil {
			return
		}
		ctrl.Log.Error(err, "Cannot write to a pod", "pod", client.ObjectKeyFromObject(pod))
		if apierrors.IsInvalid(err) || !pause(k.life, retryPeriod) {
			return
		}
	}
}

// pause returns false if the context ends before the time has passed.
func pause(ctx context.Context, length time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(length):
		return true
	}
}
