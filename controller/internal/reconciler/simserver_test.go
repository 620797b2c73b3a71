package reconciler

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"hash/fnv"
	"maps"
	"reflect"
	"slices"
	"sort"
	"strconv"
	"testing/synctest"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/watch"
	"sigs.k8s.io/controller-runtime/pkg/client"
	jobset "sigs.k8s.io/jobset/api/jobset/v1alpha2"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/workload"
)

var (
	errFault  = errors.New("simulated fault")
	resources = api.Resource("simulated")
)

// server is the simulation as the reconciler's client sees it. Calls that the reconciler does not make are left to panic.
type server struct {
	client.WithWatch
	*simulation
}

// roll draws a number below 100 for one call. Some calls run at once, so they cannot share a sequence.
func (s *simulation) roll(call string) uint64 {
	if !s.faulty {
		return 100
	}
	hash := fnv.New64a()
	fmt.Fprint(hash, call, s.seed, s.passes, "/", call)
	return hash.Sum64() >> 20 % 100
}

// call lets a request of a pass fail before or after it takes effect, or be the last before a crash.
func (s *simulation) call(name string, alone bool, do func() error) error {
	if alone {
		if s.crashing {
			return errFault
		}
		s.locked(func() {
			if s.faulty && s.random.IntN(4) == 0 {
				s.meddle()
			}
		})
		synctest.Wait()
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	fate := s.roll(name)
	s.crashing = s.crashing || (fate < 2 || fate == 8) && s.mayCrash()
	if fate < 5 {
		return errFault
	}
	if err := do(); err != nil || fate >= 9 {
		return err
	}
	return errFault
}

func (s server) RESTMapper() meta.RESTMapper {
	mapper := meta.NewDefaultRESTMapper(nil)
	mapper.Add(s.kind.GroupVersionKind(), meta.RESTScopeNamespace)
	return mapper
}

func (s server) Get(_ context.Context, key client.ObjectKey, into client.Object, _ ...client.GetOption) error {
	// A child is read beside other requests only after a create has found it.
	return s.call("get "+key.Name, !s.acting, func() error {
		found := s.children[key.Name]
		switch {
		case key.Name == s.job.Name && s.without == currentJob && s.faulty && s.read != nil && s.random.IntN(2) == 0:
			found = s.read
		case key.Name == s.job.Name:
			s.read = s.job.DeepCopy()
			found = s.read
		case s.without == liveChildren:
			found = s.cached[key.Name]
		}
		return serve(found, key, into)
	})
}

func serve(found client.Object, key client.ObjectKey, into client.Object) error {
	if found == nil {
		return apierrors.NewNotFound(resources, key.Name)
	} else if partial, ok := into.(*metav1.PartialObjectMetadata); ok {
		partial.ObjectMeta = meta.AsPartialObjectMetadata(found).ObjectMeta
	} else {
		reflect.ValueOf(into).Elem().Set(reflect.ValueOf(found.DeepCopyObject()).Elem())
	}
	return nil
}

func (s server) Create(_ context.Context, child client.Object, _ ...client.CreateOption) error {
	name := child.GetName()
	s.act()
	return s.call("create "+name, false, func() error {
		if s.children[name] != nil {
			return apierrors.NewAlreadyExists(resources, name)
		}
		s.checkCreate(name)
		s.trace("child %s is created", name)
		child.SetUID(types.UID(fmt.Sprint("child-", s.version)))
		child.SetCreationTimestamp(now())
		s.store(name, child.DeepCopyObject().(client.Object))
		child.SetResourceVersion(s.children[name].GetResourceVersion())
		return nil
	})
}

func (s server) Delete(_ context.Context, child client.Object, options ...client.DeleteOption) error {
	name, only := child.GetName(), (&client.DeleteOptions{}).ApplyOptions(options).Preconditions
	s.act()
	return s.call("delete "+name, false, func() error {
		stored := s.children[name]
		if stored == nil {
			return apierrors.NewNotFound(resources, name)
		}
		if s.without != deletePreconditions && (*only.UID != stored.GetUID() || *only.ResourceVersion != stored.GetResourceVersion()) {
			return apierrors.NewConflict(resources, name, errFault)
		}
		s.checkDelete(stored)
		s.trace("child %s is deleted", name)
		if s.finalizers {
			stored = stored.DeepCopyObject().(client.Object)
			stored.SetDeletionTimestamp(new(now()))
			s.store(name, stored)
		} else {
			s.store(name, nil)
		}
		return nil
	})
}

// act lets the world move once more between a pass's save and its creates and deletes, which run at once.
func (s *simulation) act() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if !s.acting && s.faulty {
		s.meddle()
	}
	s.acting = true
}

// Patch marks the job.
func (s server) Patch(_ context.Context, into client.Object, patch client.Patch, _ ...client.PatchOption) error {
	var patched metav1.PartialObjectMetadata
	data, err := patch.Data(into)
	if err := errors.Join(err, json.Unmarshal(data, &patched)); err != nil {
		return err
	}
	return s.call("mark "+patched.ResourceVersion, true, func() error {
		if patched.ResourceVersion != s.job.ResourceVersion {
			return apierrors.NewConflict(resources, s.job.Name, errFault)
		}
		s.job.Annotations = labels.Merge(s.job.Annotations, patched.Annotations)
		s.bump(s.job)
		s.job.DeepCopyInto(into.(*api.OptimizationJob))
		return nil
	})
}

func (s server) Status() client.SubResourceWriter { return statusWriter{simulation: s.simulation} }

type statusWriter struct {
	client.SubResourceWriter
	*simulation
}

func (s statusWriter) Patch(_ context.Context, into client.Object, patch client.Patch, options ...client.SubResourcePatchOption) error {
	data, err := patch.Data(into)
	if err != nil {
		return err
	}
	var operations []struct{ Value json.RawMessage }
	var version string
	var status api.OptimizationJobStatus
	if err := json.Unmarshal(data, &operations); err != nil {
		return err
	}
	if err := errors.Join(json.Unmarshal(operations[0].Value, &version), json.Unmarshal(operations[1].Value, &status)); err != nil {
		return err
	}
	s.mutex.Lock()
	s.acting = false
	s.mutex.Unlock()
	return s.call("patch "+version+strconv.Itoa(len(options)), true, func() error {
		if version != s.job.ResourceVersion {
			return apierrors.NewConflict(resources, s.job.Name, errFault)
		}
		for i := range status.Trials {
			if trial := &status.Trials[i]; s.without == savedProgress && !trial.State.Finished() {
				trial.Metrics, trial.Rungs = nil, nil
			}
		}
		job := into.(*api.OptimizationJob)
		s.job.DeepCopyInto(job)
		status.DeepCopyInto(&job.Status)
		if dryRun := len(options) > 0; !dryRun {
			s.checkStatus(status)
			s.job.Status = status
			s.bump(s.job)
			s.traceStatus()
			job.ResourceVersion = s.job.ResourceVersion
		}
		return nil
	})
}

func (s *simulation) traceStatus() {
	for _, trial := range s.job.Status.Trials {
		if *verbose && (!trial.State.Finished() || time.Since(trial.CompletionTime.Time) < 20*time.Second) {
			s.trace("  saved %s %s %s %v %v x%d %+v", trial.TrainJobName, trial.State, trial.Reason, trial.Metrics, trial.Rungs, trial.Interruptions, trial.Progress)
		}
	}
}

// staleCache is the simulation as the reconciler's cache.
type staleCache struct{ *simulation }

func (s staleCache) List(context.Context, *api.OptimizationJob, workload.Kind) ([]client.Object, error) {
	s.listed = maps.Clone(s.cached)
	var children []client.Object
	for _, name := range slices.Sorted(maps.Keys(s.cached)) {
		if s.cached[name] != nil {
			children = append(children, s.cached[name])
		}
	}
	return children, nil
}

// tracked is the server as the tracker sees it, whose requests may come at any time.
type tracked struct{ server }

func (s tracked) Get(_ context.Context, key client.ObjectKey, into client.Object, _ ...client.GetOption) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.roll("owner "+key.Name) < 3 {
		s.blind = true
		return errFault
	} else if set, ok := into.(*jobset.JobSet); ok {
		set.Name = key.Name
		return nil
	}
	return serve(s.children[key.Name], key, into)
}

// List serves pods, and no Events.
func (s tracked) List(_ context.Context, into client.ObjectList, options ...client.ListOption) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.roll("list") < 5 {
		s.blind = true
		return errFault
	}
	if pods, ok := into.(*corev1.PodList); ok {
		pods.ResourceVersion = strconv.Itoa(s.version)
		for _, pod := range s.pods {
			if selector := (&client.ListOptions{}).ApplyOptions(options).LabelSelector; selector != nil && selector.Matches(labels.Set(pod.Labels)) {
				pods.Items = append(pods.Items, *s.asServed(pod))
			}
		}
	}
	return nil
}

// podWatcher has got the pods' events before next.
type podWatcher struct {
	events chan watch.Event
	next   int
}

func (s tracked) Watch(_ context.Context, _ client.ObjectList, options ...client.ListOption) (watch.Interface, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	since, err := strconv.Atoi((&client.ListOptions{}).ApplyOptions(options).Raw.ResourceVersion)
	s.watcher = &podWatcher{events: make(chan watch.Event, 1000), next: sort.Search(len(s.podEvents), func(i int) bool {
		version, _ := strconv.Atoi(s.podEvents[i].Object.(*corev1.Pod).ResourceVersion)
		return version > since
	})}
	return watch.NewProxyWatcher(s.watcher.events), err
}

// expireWatch ends the watch on pods as an API server does that no longer has its events.
func (s *simulation) expireWatch() {
	if s.watcher != nil {
		s.trace("the watch on pods expires")
		s.watcher.events <- watch.Event{Type: watch.Error, Object: &apierrors.NewResourceExpired("too old").ErrStatus}
		s.watcher, s.blind = nil, true
	}
}
