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
	"strconv"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	jobset "sigs.k8s.io/jobset/api/jobset/v1alpha2"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/metriclog"
	"github.com/optjob/optjob/controller/observed"
	"github.com/optjob/optjob/controller/workload"
)

var (
	errFault  = errors.New("simulated fault")
	resources = api.Resource("simulated")
)

// server is the simulation as the reconciler's client sees it. Calls that the reconciler does not make are left to panic.
type server struct {
	client.Client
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

// call lets a request fail before or after it takes effect, or be the last before a crash.
func (s *simulation) call(name string, alone bool, do func() error) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	fate := s.roll(name)
	if alone {
		if s.crashing {
			return errFault
		}
		if s.faulty && s.random.IntN(4) == 0 {
			s.disturb()
		}
	}
	s.crashing = s.crashing || fate < 2 || fate == 8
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
	if _, ok := into.(*jobset.JobSet); ok {
		return apierrors.NewNotFound(resources, key.Name)
	}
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
		if found == nil {
			return apierrors.NewNotFound(resources, key.Name)
		}
		if partial, ok := into.(*metav1.PartialObjectMetadata); ok {
			partial.ObjectMeta = meta.AsPartialObjectMetadata(found).ObjectMeta
			return nil
		}
		reflect.ValueOf(into).Elem().Set(reflect.ValueOf(found.DeepCopyObject()).Elem())
		return nil
	})
}

func (s server) Create(_ context.Context, child client.Object, _ ...client.CreateOption) error {
	name := child.GetName()
	s.act()
	return s.call("create "+name, false, func() error {
		if s.children[name] != nil {
			return apierrors.NewAlreadyExists(resources, name)
		}
		s.checkCreate(name)
		s.births[name]++
		child.SetUID(types.UID(fmt.Sprint(name, "#", s.births[name])))
		child.SetCreationTimestamp(metav1.NewTime(s.clock.Now()))
		s.store(name, child)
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
		if s.finalizers {
			stored = stored.DeepCopyObject().(client.Object)
			stored.SetDeletionTimestamp(new(metav1.NewTime(s.clock.Now())))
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
		s.disturb()
	}
	s.acting = true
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
		job := into.(*api.OptimizationJob)
		s.job.DeepCopyInto(job)
		status.DeepCopyInto(&job.Status)
		if dryRun := len(options) > 0; !dryRun {
			s.checkStatus(status)
			s.job.Status = status
			bump(s.job)
			job.ResourceVersion = s.job.ResourceVersion
		}
		return nil
	})
}

func bump(object client.Object) {
	version, _ := strconv.Atoi(object.GetResourceVersion())
	object.SetResourceVersion(strconv.Itoa(version + 1))
}

// staleCache is the simulation as the reconciler's cache.
type staleCache struct{ *simulation }

func (s staleCache) List(context.Context, *api.OptimizationJob, workload.Kind) ([]client.Object, error) {
	var children []client.Object
	for _, name := range slices.Sorted(maps.Keys(s.cached)) {
		if s.cached[name] != nil {
			children = append(children, s.cached[name])
		}
	}
	return children, nil
}

// flakyLogs is the simulation as the source of logs.
type flakyLogs struct{ *simulation }

// Follow runs on the real clock, so it must leave the simulation alone.
func (flakyLogs) Follow(context.Context, client.Object, workload.Reporter, observed.Wanted, func([]metriclog.Report)) error {
	return nil
}

func (s flakyLogs) Read(_ context.Context, child client.Object, _ workload.Reporter, wanted observed.Wanted) (observed.Progress, error) {
	if s.roll("log "+child.GetName()) < 25 {
		return observed.Progress{}, errFault
	}
	accumulator := observed.NewAccumulator(wanted)
	accumulator.Take([]metriclog.Report{{Name: "loss", Value: lossOf(child.GetName())}}, nil)
	return accumulator.Progress(), nil
}

// lossOf is what the named trial reports. Some tie, and some are invalid.
func lossOf(name string) string {
	return []string{"3", "1", "nan", "1", "2"}[name[len(name)-1]%5]
}
