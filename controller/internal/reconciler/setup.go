package reconciler

import (
	"context"
	"errors"
	"maps"
	"strconv"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	toolscache "k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/metrics"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/internal/tracker"
	"github.com/optjob/optjob/controller/workload"
)

const (
	// Name identifies the controller in Events, managed fields and its lease.
	Name = "optjob-controller"

	// A pass mostly waits for the API server, so workers are cheap. It takes this many jobs with hanging requests to delay another.
	workers     = 64
	passTimeout = time.Minute
	minBackoff  = 250 * time.Millisecond
	maxBackoff  = 15 * time.Second

	// News waits batchPeriod for each pass that is under way. So the busier the API server, the more each status write carries.
	batchPeriod = 60 * time.Millisecond
)

// NewScheme returns the kinds that the controller reads and writes.
func NewScheme() (*runtime.Scheme, error) {
	scheme := runtime.NewScheme()
	return scheme, errors.Join(api.AddToScheme(scheme), workload.AddToScheme(scheme), corev1.AddToScheme(scheme))
}

// CacheOptions limits the cache to the metadata of jobs and to the state of the children that carry
// the job label, in the given namespaces or, without any, in all.
func CacheOptions(namespaces []string) (cache.Options, error) {
	var only map[string]cache.Config
	if len(namespaces) > 0 {
		only = map[string]cache.Config{}
		for _, namespace := range namespaces {
			only[namespace] = cache.Config{}
		}
	}
	labelled, err := labels.Parse(api.LabelOptimizationJob)
	return cache.Options{
		DefaultNamespaces:    only,
		DefaultLabelSelector: labelled,
		DefaultTransform:     workload.Trim,
		ByObject:             map[client.Object]cache.ByObject{&api.OptimizationJob{}: {Label: labels.Everything(), Transform: trimJob}},
	}, err
}

// Setup adds the controller to a manager that was made with NewScheme and CacheOptions.
func Setup(mgr manager.Manager) error {
	live, err := client.NewWithWatch(mgr.GetConfig(), client.Options{
		HTTPClient: mgr.GetHTTPClient(), Scheme: mgr.GetScheme(), Mapper: mgr.GetRESTMapper(), FieldOwner: Name,
	})
	if err != nil {
		return err
	}
	logs, err := tracker.NewLogs(mgr.GetConfig())
	if err != nil {
		return err
	}
	telemetry, err := NewTelemetry(metrics.Registry)
	if err != nil {
		return err
	}
	children := &watches{cache: mgr.GetCache(), live: live, watching: map[watchKey]kindWatch{}}
	r := &Reconciler{Client: live, Children: children, Events: mgr.GetEventRecorder(Name), Telemetry: telemetry}

	// Watching only metadata keeps histories out of memory, and one job that does not decode from stopping the rest.
	return builder.ControllerManagedBy(mgr).
		For(&api.OptimizationJob{}, builder.OnlyMetadata, builder.WithPredicates(predicate.Funcs{UpdateFunc: edited})).
		WatchesRawSource(source.Func(func(life context.Context, queue workqueue.TypedRateLimitingInterface[reconcile.Request]) error {
			wake := func(job client.ObjectKey, after time.Duration) {
				queue.AddAfter(reconcile.Request{NamespacedName: job}, after+time.Duration(r.passes.Load())*batchPeriod)
			}
			r.Tracker = tracker.New(life, live, logs, wake)
			children.handler = func(kind workload.Kind) toolscache.ResourceEventHandler { return childEvents{r.Tracker, kind, wake} }
			return nil
		})).
		WithOptions(controller.Options{
			MaxConcurrentReconciles: workers,
			ReconciliationTimeout:   passTimeout,
			RateLimiter:             workqueue.NewTypedItemExponentialFailureRateLimiter[reconcile.Request](minBackoff, maxBackoff),
		}).
		Complete(r)
}

// edited ignores the controller's own writes, of the status and of the mark. A change of labels or annotations may make room for
// more records. After a break in the watch, a job that was recreated looks like an update.
func edited(e event.UpdateEvent) bool {
	old, job := e.ObjectOld, e.ObjectNew
	before, now := old.GetAnnotations(), job.GetAnnotations()
	unmarked := before[api.AnnotationHistory] != now[api.AnnotationHistory] && now[api.AnnotationHistory] != job.GetName()
	return old.GetGeneration() != job.GetGeneration() || old.GetUID() != job.GetUID() || before[sizeKey] != now[sizeKey] || unmarked
}

// sizeKey can be no real annotation's.
const sizeKey = " size"

// trimJob keeps only a job's mark, and the size of its labels and other annotations.
func trimJob(object any) (any, error) {
	if job, ok := object.(client.Object); ok && job.GetAnnotations()[sizeKey] == "" {
		others := maps.Clone(job.GetAnnotations())
		delete(others, api.AnnotationHistory)
		size := len(labels.Set(others).String()) + len(labels.Set(job.GetLabels()).String())
		job.SetAnnotations(map[string]string{sizeKey: strconv.Itoa(size), api.AnnotationHistory: job.GetAnnotations()[api.AnnotationHistory]})
		job.SetLabels(nil)
		job.SetManagedFields(nil)
	}
	return object, nil
}
