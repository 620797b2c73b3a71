// Package node stands in for all that a trial needs beyond an API server: the scheduler, the kubelet, storage,
// the Job, JobSet and TrainJob controllers, and the garbage collector. It runs containers' commands as local
// processes of the current user, with no image and no isolation.
package node

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"slices"
	"sync"
	"time"

	trainer "github.com/kubeflow/trainer/v2/pkg/apis/trainer/v1alpha1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/tools/record"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/config"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	jobset "sigs.k8s.io/jobset/api/jobset/v1alpha2"

	"github.com/optjob/optjob/hack/localcluster/controlplane"
	"github.com/optjob/optjob/hack/localcluster/internal/mounts"
)

const (
	nodeName = "localcluster"
	loopback = "127.0.0.1"
)

var (
	podKind             = corev1.SchemeGroupVersion.WithKind("Pod")
	jobKind             = batchv1.SchemeGroupVersion.WithKind("Job")
	jobSetKind          = jobset.GroupVersion.WithKind("JobSet")
	trainJobKind        = trainer.GroupVersion.WithKind(trainer.TrainJobKind)
	optimizationJobKind = trainer.GroupVersion.WithKind("OptimizationJob")
)

// Options configures Start.
type Options struct {
	// Ignore selects namespaces whose Jobs and TrainJobs are neither run nor given a status, so that a
	// test can drive them by hand. Garbage is still collected there. Nil ignores nothing.
	Ignore func(namespace string) bool
	// Relay is the program that a command named optjob-relay runs, whatever its directory. Empty looks on PATH.
	Relay string
}

// Node is a running stand-in. A control plane has at most one at a time.
type Node struct {
	// NoMounts is why the system allows no mount namespaces, or nil. Without them, the paths of volumes and
	// termination logs are replaced in each container's command, args and env.
	NoMounts error

	kubelet *kubelet
	server  *http.Server
	cancel  context.CancelFunc
	manager sync.WaitGroup
	err     error
}

// Start registers the node and starts its controllers. Kinds whose CRD is absent are picked up when it is
// installed. The context bounds the start only: Stop ends the node.
func Start(ctx context.Context, cp *controlplane.ControlPlane, opts Options) (*Node, error) {
	if opts.Ignore == nil {
		opts.Ignore = func(string) bool { return false }
	}
	scheme := runtime.NewScheme()
	scheme.AddKnownTypes(trainer.GroupVersion, &trainer.TrainJob{}, &trainer.TrainJobList{})
	metav1.AddToGroupVersion(scheme, trainer.GroupVersion)
	if err := errors.Join(corev1.AddToScheme(scheme), batchv1.AddToScheme(scheme), jobset.AddToScheme(scheme)); err != nil {
		return nil, err
	}
	mgr, err := ctrl.NewManager(cp.Config, ctrl.Options{
		Scheme:     scheme,
		Metrics:    metricsserver.Options{BindAddress: "0"},
		Controller: config.Controller{SkipNameValidation: new(true), MaxConcurrentReconciles: 8},
	})
	if err != nil {
		return nil, err
	}
	core, err := corev1client.NewForConfig(cp.Config)
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "optjob-node-")
	if err != nil {
		return nil, err
	}
	life, cancel := context.WithCancel(context.WithoutCancel(ctx))
	// The real Job controller and kubelet write Events of the core API, which counts the repeats in one object.
	events := record.NewBroadcaster(record.WithContext(life))
	events.StartRecordingToSink(&corev1client.EventSinkImpl{Interface: core.Events("")})
	k := &kubelet{
		client: mgr.GetClient(), server: mgr.GetAPIReader(), opts: opts, life: life, dir: dir,
		events: events.NewRecorder(scheme, corev1.EventSource{Component: "kubelet", Host: nodeName}),
	}
	k.start, k.noMounts = mounts.Probe(dir)
	n := &Node{NoMounts: k.noMounts, kubelet: k, cancel: cancel}
	if n.server, err = k.serve(ctx, cp.KubeletTLS()); err == nil {
		err = addControllers(ctx, mgr, k, events.NewRecorder(scheme, corev1.EventSource{Component: "job-controller"}))
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("starting the node: %w", err), n.Stop())
	}
	n.manager.Go(func() { n.err = mgr.Start(life) })
	if !mgr.GetCache().WaitForCacheSync(ctx) {
		return nil, errors.Join(fmt.Errorf("starting the node: %w", ctx.Err()), n.Stop())
	}
	return n, nil
}

// Stop kills every process that the node started, and removes its logs, scratch directories and volumes.
func (n *Node) Stop() error {
	n.cancel()
	n.manager.Wait()
	n.kubelet.running.Wait()
	var err error
	if n.server != nil {
		err = n.server.Close()
	}
	return errors.Join(n.err, err, os.RemoveAll(n.kubelet.dir))
}

func addControllers(ctx context.Context, mgr ctrl.Manager, k *kubelet, jobEvents record.EventRecorder) error {
	gc, err := addCollector(mgr)
	if err != nil {
		return err
	}
	collect := func(kind schema.GroupVersionKind) func(context.Context) error {
		return func(ctx context.Context) error { return gc.watch(ctx, kind) }
	}
	return errors.Join(
		gc.watch(ctx, podKind),
		gc.watch(ctx, jobKind),
		ctrl.NewControllerManagedBy(mgr).For(&corev1.Pod{}).Complete(k),
		ctrl.NewControllerManagedBy(mgr).For(&corev1.PersistentVolumeClaim{}).Complete(reconcile.Func(k.reconcileClaim)),
		addJobController(mgr, k, jobEvents),
		onceServed(mgr, collect(optimizationJobKind), optimizationJobKind),
		onceServed(mgr, collect(trainJobKind), trainJobKind),
		onceServed(mgr, collect(jobSetKind), jobSetKind),
		onceServed(mgr, func(context.Context) error { return addTrainJobController(mgr, k.opts) }, trainJobKind, jobSetKind),
	)
}

// onceServed calls start as soon as the API server has all the kinds.
func onceServed(mgr ctrl.Manager, start func(context.Context) error, kinds ...schema.GroupVersionKind) error {
	var mu sync.Mutex
	started := false
	crd := metadataOf(apiextensionsv1.SchemeGroupVersion.WithKind("CustomResourceDefinition"))
	return ctrl.NewControllerManagedBy(mgr).For(crd, builder.OnlyMetadata).Complete(
		reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
			mu.Lock()
			defer mu.Unlock()
			relevant := slices.ContainsFunc(kinds, func(kind schema.GroupVersionKind) bool {
				plural, _ := meta.UnsafeGuessKindToResource(kind)
				return req.Name == plural.GroupResource().String()
			})
			if started || !relevant {
				return ctrl.Result{}, nil
			}
			for _, kind := range kinds {
				if _, err := mgr.GetRESTMapper().RESTMapping(kind.GroupKind(), kind.Version); err != nil {
					// No event tells when discovery has caught up with a CRD.
					return ctrl.Result{RequeueAfter: 200 * time.Millisecond}, nil //nolint:nilerr // Not served yet.
				}
			}
			err := start(ctx)
			started = err == nil
			return ctrl.Result{}, err
		}))
}

func metadataOf(kind schema.GroupVersionKind) *metav1.PartialObjectMetadata {
	object := &metav1.PartialObjectMetadata{}
	object.SetGroupVersionKind(kind)
	return object
}

// replaceStatus is for a status that has one writer, so it is conditional on the UID and not the version.
func replaceStatus(ctx context.Context, c client.Client, object client.Object, status any) error {
	patch, err := json.Marshal([]map[string]any{
		{"op": "test", "path": "/metadata/uid", "value": object.GetUID()},
		{"op": "add", "path": "/status", "value": status},
	})
	if err != nil {
		return err
	}
	return c.Status().Patch(ctx, object, client.RawPatch(types.JSONPatchType, patch))
}

// ignoreStale drops the errors of acting on an outdated copy: the event that outdated it brings another pass.
func ignoreStale(err error) error {
	if apierrors.IsConflict(err) {
		return nil
	}
	return client.IgnoreNotFound(err)
}
