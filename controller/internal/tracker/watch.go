package tracker

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/tools/cache"
	watchtools "k8s.io/client-go/tools/watch"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"
)

const (
	// requestPatience bounds a request that holds up a namespace's events.
	requestPatience = 10 * time.Second
	podsPerPage     = 250
)

// namespace has one watch on pods for all of its jobs, since only within one watch do events come in their order.
// Nothing is kept of a pod that is no unfinished trial's.
type namespace struct {
	life context.Context
	stop context.CancelFunc
	jobs map[string]*job

	// starting guards watch.
	starting sync.Mutex
	watch    *podWatch
}

// podWatch is one unbroken series of events. An entry that has not had all of them needs a list.
type podWatch struct{ lapsed atomic.Bool }

func newNamespace(life context.Context) *namespace {
	ns := &namespace{jobs: map[string]*job{}}
	ns.life, ns.stop = context.WithCancel(life)
	return ns
}

// watchPods returns the watch of a namespace that has a job, and starts one if need be.
func (t *Tracker) watchPods(ctx context.Context, name string) (*podWatch, error) {
	t.mutex.Lock()
	ns := t.namespaces[name]
	t.mutex.Unlock()
	ns.starting.Lock()
	defer ns.starting.Unlock()
	if ns.watch != nil && !ns.watch.lapsed.Load() {
		return ns.watch, nil
	}

	ctx, cancel := context.WithTimeout(ctx, requestPatience)
	defer cancel()
	var first corev1.PodList
	if err := t.client.List(ctx, &first, client.InNamespace(name), client.Limit(1)); err != nil {
		return nil, fmt.Errorf("listing pods: %w", err)
	}
	events, err := watchtools.NewRetryWatcherWithContext(ns.life, first.ResourceVersion, &cache.ListWatch{
		WatchFuncWithContext: func(ctx context.Context, options metav1.ListOptions) (watch.Interface, error) {
			return t.client.Watch(ctx, &corev1.PodList{}, &client.ListOptions{Namespace: name, Raw: &options})
		},
	})
	if err != nil {
		return nil, err
	}
	ns.watch = &podWatch{}
	go t.takeEvents(ns, ns.watch, events)
	return ns.watch, nil
}

func (t *Tracker) takeEvents(ns *namespace, from *podWatch, events watch.Interface) {
	defer events.Stop()
	for event := range events.ResultChan() {
		if err := t.takeEvent(ns.life, event); err != nil && ns.life.Err() == nil {
			log.FromContext(ns.life).Info("The watch on pods has broken, and will be started again", "error", err)
			break
		}
	}
	from.lapsed.Store(true)
	t.mutex.Lock()
	defer t.mutex.Unlock()
	for _, j := range ns.jobs {
		t.wake(j.key, minBackoff)
	}
}

func (t *Tracker) takeEvent(ctx context.Context, event watch.Event) error {
	object, isPod := event.Object.(*corev1.Pod)
	if !isPod {
		return apierrors.FromObject(event.Object)
	}
	ctx, cancel := context.WithTimeout(ctx, requestPatience)
	defer cancel()
	e, child, err := t.trialOf(ctx, object)
	if err == nil && e != nil {
		e.update(func() { e.noteEvent(newPod(object, child, event.Type == watch.Deleted)) })
	}
	// A stranger's pod can name an owner that may not be read. A list tells a trial that waits for such a pod.
	if apierrors.IsForbidden(err) {
		return nil
	}
	return err
}

// listing is the state of some trials' pods at one version.
type listing struct {
	version string
	pods    map[*entry][]*pod
	// refusal is set if some pod's owner could not be read.
	refusal error
}

// catchUp lists the pods of those of a job's entries that the watch has not told enough.
func (t *Tracker) catchUp(ctx context.Context, entries []*entry) {
	watch, err := t.watchPods(ctx, entries[0].job.key.Namespace)
	behind := map[*entry]child{}
	for _, e := range entries {
		if child, needed := e.needsList(); needed {
			behind[e] = child
		}
	}
	var list listing
	if err == nil && len(behind) > 0 {
		list, err = t.list(ctx, slices.Collect(maps.Keys(behind)))
	}
	for e, child := range behind {
		e.mutex.Lock()
		if e.podError = err; err == nil {
			e.noteList(list, watch, child)
			e.advance()
		}
		e.mutex.Unlock()
	}
}

func (t *Tracker) list(ctx context.Context, entries []*entry) (listing, error) {
	list, j := listing{pods: map[*entry][]*pod{}}, entries[0].job
	var names []string
	for _, e := range entries {
		names = append(names, e.name)
		// Whether a TrainJob has a JobSet shows whether it has had pods here.
		if e.mayHaveMissedPods() {
			if err := e.findReporter(ctx); err != nil {
				return list, err
			}
		}
	}
	options := &client.ListOptions{Namespace: j.key.Namespace, LabelSelector: j.kind.Pods(names), Limit: podsPerPage}
	for {
		var page corev1.PodList
		if err := t.client.List(ctx, &page, options); err != nil {
			return list, fmt.Errorf("listing pods: %w", err)
		}
		for i := range page.Items {
			object := &page.Items[i]
			switch e, child, err := t.trialOf(ctx, object); {
			case apierrors.IsForbidden(err):
				if slices.ContainsFunc(entries, func(e *entry) bool { return e.mayReport(labels.Set(object.Labels)) }) {
					list.refusal = err
				}
			case err != nil:
				return list, err
			case e != nil:
				list.pods[e] = append(list.pods[e], newPod(object, child, false))
			}
		}
		if list.version, options.Continue = page.ResourceVersion, page.Continue; page.Continue == "" {
			return list, nil
		}
	}
}
