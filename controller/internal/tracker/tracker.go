// Package tracker knows the unfinished trials. It has one entry for each, with its attempts, its reports and its
// time on nodes, and it alone reads pods, logs and pushes. An entry can be lost at any time: the next one starts
// from the trial's record and a list of its pods.
package tracker

import (
	"context"
	"io"
	"reflect"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/cache"
	"k8s.io/utils/lru"
	"sigs.k8s.io/controller-runtime/pkg/client"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/observed"
	"github.com/optjob/optjob/controller/plan"
	"github.com/optjob/optjob/controller/workload"
)

// Logs opens the log of a container.
type Logs func(ctx context.Context, pod types.NamespacedName, options *corev1.PodLogOptions) (io.ReadCloser, error)

// Tracker holds the entries. Its methods may be called at once, but only one at a time for the same job, NoteChild aside.
type Tracker struct {
	// life ends every watch and every read.
	life   context.Context
	client client.WithWatch
	logs   Logs
	// wake asks for a pass over a job after a wait.
	wake func(job types.NamespacedName, after time.Duration)

	// children holds the childRef of each object that owns pods, by UID.
	children *lru.Cache
	// answers holds what Events and queues have lately said about waits.
	answers *cache.Expiring
	// readSlots holds a token for each finished log that is being read.
	readSlots chan struct{}

	// mutex guards namespaces, with their jobs and the sets of their entries. It is never held while that of a running entry is taken.
	mutex      sync.Mutex
	namespaces map[string]*namespace
}

// job is what the entries of one OptimizationJob share.
type job struct {
	key     types.NamespacedName
	uid     types.UID
	kind    workload.Kind
	wanted  observed.Wanted
	entries map[string]*entry
}

// New returns a tracker that works until life ends. The client must not read from a cache.
func New(life context.Context, live client.WithWatch, logs Logs, wake func(job types.NamespacedName, after time.Duration)) *Tracker {
	return &Tracker{
		life: life, client: live, logs: logs, wake: wake,
		children: lru.New(rememberedOwners), answers: cache.NewExpiring(), readSlots: make(chan struct{}, maxReads),
		namespaces: map[string]*namespace{},
	}
}

// Look returns what is known of a job's unfinished trials, and how soon to look again even if nothing wakes the job.
// A trial that is missing from children must be known to have no child.
func (t *Tracker) Look(ctx context.Context, owner *api.OptimizationJob, children map[string]client.Object, now time.Time) (map[string]observed.Trial, time.Duration) {
	entries := t.entriesFor(owner, owner.Status.Trials, func(e *entry, record api.Trial) {
		e.recall(plan.Recall(owner, record), record, children[record.TrainJobName])
	})
	if len(entries) == 0 {
		return nil, 0
	}
	for _, e := range entries {
		e.lookAtChild(children[e.name])
	}
	t.catchUp(ctx, entries)

	trials := map[string]observed.Trial{}
	var again time.Duration
	for _, e := range entries {
		trial, wait, unsettled := e.view(children[e.name], now)
		var soon bool
		if trial.Trouble, soon = t.troubleOf(ctx, owner, wait, now); soon {
			again = Soonest(again, troubleInterval)
		}
		trials[e.name], again = trial, Soonest(again, unsettled)
	}
	return trials, again
}

// Keep makes the entries match the records that a pass has decided on. It must come before their children are
// created, so that none of their pods goes unseen.
func (t *Tracker) Keep(ctx context.Context, owner *api.OptimizationJob, records []api.Trial) {
	entries := t.entriesFor(owner, records, func(*entry, api.Trial) {})
	if len(entries) == 0 {
		return
	}
	// Without a watch, the next Look lists the pods, and tells of the error if that lasts.
	watch, _ := t.watchPods(ctx, owner.Namespace)
	for _, e := range entries {
		e.keep(records[e.index], watch)
	}
}

// Forget drops the entries of a job that is gone, or whose records are about to start afresh.
func (t *Tracker) Forget(key types.NamespacedName) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.forget(key)
}

// NoteChild takes a version of a child, which may hold a push. Versions must come in order.
func (t *Tracker) NoteChild(child client.Object) {
	ref, ok := refToChild(child)
	if !ok {
		return
	}
	if e := t.entryOf(child.GetNamespace(), ref); e != nil {
		t.children.Add(child.GetUID(), ref)
		e.update(func() {
			e.noteChild(child)
			e.advance()
			e.notePush(child)
		})
	}
}

// entriesFor returns an entry for each unfinished record, and drops the job's others. It passes new ones to start.
func (t *Tracker) entriesFor(owner *api.OptimizationJob, records []api.Trial, start func(*entry, api.Trial)) []*entry {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	key := client.ObjectKeyFromObject(owner)
	var entries []*entry
	j := t.jobFor(owner)
	dropped := j.entries
	j.entries = map[string]*entry{}
	for i, record := range records {
		if record.State.Finished() {
			continue
		}
		e := dropped[record.TrainJobName]
		if delete(dropped, record.TrainJobName); e == nil {
			e = newEntry(t, j, record.TrainJobName, i)
			start(e, record)
		}
		j.entries[e.name], entries = e, append(entries, e)
	}
	for _, e := range dropped {
		e.stop()
	}
	if len(entries) == 0 {
		t.forget(key)
	}
	return entries
}

func (t *Tracker) jobFor(owner *api.OptimizationJob) *job {
	key, wanted := client.ObjectKeyFromObject(owner), plan.Wants(&owner.Spec)
	// If an edit asks for other metrics, the entries start again from the records, as after a restart.
	if known := t.job(key); known != nil && known.uid == owner.UID && reflect.DeepEqual(known.wanted, wanted) {
		return known
	}
	t.forget(key)
	if t.namespaces[key.Namespace] == nil {
		t.namespaces[key.Namespace] = newNamespace(t.life)
	}
	// The kind holds on to its job, and must not keep a history in memory. A pass has made it from the same spec.
	kind, _ := workload.For(&api.OptimizationJob{ObjectMeta: metav1.ObjectMeta{Name: owner.Name}, Spec: owner.Spec})
	j := &job{key: key, uid: owner.UID, kind: kind, wanted: wanted}
	t.namespaces[key.Namespace].jobs[key.Name] = j
	return j
}

func (t *Tracker) job(key types.NamespacedName) *job {
	if ns := t.namespaces[key.Namespace]; ns != nil {
		return ns.jobs[key.Name]
	}
	return nil
}

func (t *Tracker) forget(key types.NamespacedName) {
	j, ns := t.job(key), t.namespaces[key.Namespace]
	if j == nil {
		return
	}
	for _, e := range j.entries {
		e.stop()
	}
	if delete(ns.jobs, key.Name); len(ns.jobs) == 0 {
		ns.stop()
		delete(t.namespaces, key.Namespace)
	}
}

// entryOf returns nil for a child whose trial has finished.
func (t *Tracker) entryOf(namespace string, child childRef) *entry {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if j := t.job(types.NamespacedName{Namespace: namespace, Name: child.job}); j != nil && j.uid == child.jobUID {
		return j.entries[child.name]
	}
	return nil
}

// Soonest returns the shorter of two waits, where zero means never.
func Soonest(a, b time.Duration) time.Duration {
	if a == 0 || b == 0 {
		return max(a, b)
	}
	return min(a, b)
}
