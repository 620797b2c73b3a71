package reconciler

import (
	"context"
	"flag"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/go-logr/logr"
	"github.com/prometheus/client_golang/prometheus"
	"k8s.io/client-go/tools/events"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/internal/tracker"
	"github.com/optjob/optjob/controller/workload"
)

var (
	firstSeed = flag.Uint64("simulation.seed", 0, "the first seed to simulate")
	schedules = flag.Uint64("simulation.schedules", 3000, "how many seeds to simulate")
	verbose   = flag.Bool("simulation.trace", false, "log what happens")
)

// safeguard is something that the controller relies on, and that a simulation can take away.
type safeguard string

const (
	liveChildren        safeguard = "reading a child live"
	currentJob          safeguard = "reading the job live"
	deletePreconditions safeguard = "deleting a child only as it was seen"
	signsOfDisruption   safeguard = "seeing that a pod is disrupted"
	savedProgress       safeguard = "saving a running trial's progress"
	followers           safeguard = "following a log"
)

// simulation is one job in a cluster where anything can happen between any two calls of the real reconciler and tracker.
// It runs on the clock of package synctest.
type simulation struct {
	t       *testing.T
	seed    uint64
	without safeguard
	random  *rand.Rand
	kind    workload.Kind
	program program
	// meddle is what may happen in the middle of a pass, and mayCrash says whether the controller may crash now.
	meddle   func()
	mayCrash func() bool

	mutex   sync.Mutex
	version int
	// job is as stored, and read as the current pass got it.
	job, read *api.OptimizationJob
	// A child that is gone is nil. unseen holds the versions of each that are on their way to the cache.
	// listed is the cache as the current pass got it.
	children, cached, listed map[string]client.Object
	unseen                   map[string][]client.Object
	// finalizers keep a deleted child for a while.
	finalizers bool
	node
	trials map[string]*simulatedTrial
	// blind says that the controller may have missed a pod.
	blind bool
	// reasons collects those of TrialsHealthy and of the records.
	reasons map[string]bool

	reconciler               *Reconciler
	started                  time.Time
	kill                     context.CancelFunc
	queue                    queue
	passes                   int
	faulty, crashing, acting bool
	violation                error
}

// simulatedTrial is what has really happened to a trial.
type simulatedTrial struct {
	checkpoint                          int
	interruptions                       int32
	suspended, userDeleted, userStopped bool
	// gpuSeconds is that of its pods that have ended, of which there are pods.
	gpuSeconds, pods int64
}

// simulate runs a script, and returns the first violation.
func simulate(t *testing.T, seed uint64, without safeguard, job *api.OptimizationJob, script func(*simulation)) (violation error) {
	synctest.Test(t, func(t *testing.T) {
		s := &simulation{
			t: t, seed: seed, without: without, random: rand.New(rand.NewPCG(seed, 0)), job: job, version: 1,
			meddle: func() {}, mayCrash: func() bool { return true },
			children: map[string]client.Object{}, trials: map[string]*simulatedTrial{}, reasons: map[string]bool{},
			queue: queue{changed: make(chan struct{}, 1)},
		}
		var err error
		if s.kind, err = workload.For(job); err != nil {
			t.Fatal(err)
		}
		s.start()
		script(s)
		s.kill()
		violation = s.violation
		// A watch that has just ended waits a moment before it notices that it is not wanted.
		time.Sleep(time.Minute)
	})
	return violation
}

func (s *simulation) trace(format string, args ...any) {
	if *verbose {
		s.t.Logf(time.Now().Format("15:04:05.0 ")+format, args...)
	}
}

// start runs a controller that remembers nothing, and whose cache is fresh.
func (s *simulation) start() {
	telemetry, err := NewTelemetry(prometheus.NewRegistry())
	if err != nil {
		s.t.Fatal(err)
	}
	life, kill := context.WithCancel(logr.NewContext(context.Background(), logr.Discard()))
	live := server{simulation: s}
	s.kill, s.reconciler = kill, &Reconciler{
		Client: live, Children: staleCache{s}, Tracker: tracker.New(life, tracked{live}, s.openLog, s.queue.add),
		Events: &events.FakeRecorder{}, Telemetry: telemetry,
	}
	s.trace("the controller starts")
	s.started = time.Now()
	s.cached, s.unseen = maps.Clone(s.children), map[string][]client.Object{}
	s.queue.add(client.ObjectKey{}, 0)
}

// crash leaves the cluster without a controller.
func (s *simulation) crash() {
	s.trace("the controller crashes")
	s.kill()
	synctest.Wait()
	s.reconciler, s.crashing, s.blind, s.watcher = nil, false, true, nil
	for _, pod := range s.pods {
		pod.log.delivered = 0
	}
}

// queue holds the one job. A pass runs only if an event, an error or a timer has asked for one, so a missed wake-up hangs the job.
type queue struct {
	mutex   sync.Mutex
	due     time.Time
	changed chan struct{}
}

func (q *queue) add(_ client.ObjectKey, after time.Duration) {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	if at := time.Now().Add(after); q.due.IsZero() || at.Before(q.due) {
		q.due = at
	}
	select {
	case q.changed <- struct{}{}:
	default:
	}
}

// take reports whether a pass is due, and otherwise how long that will take at the most.
func (q *queue) take() (due bool, wait time.Duration) {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	if q.due.IsZero() {
		return false, time.Hour
	} else if wait = time.Until(q.due); wait > 0 {
		return false, wait
	}
	q.due = time.Time{}
	return true, 0
}

// work lets time pass, and runs the passes that fall due.
func (s *simulation) work(span time.Duration) {
	for end := time.Now().Add(span); time.Now().Before(end); {
		synctest.Wait()
		due, wait := s.queue.take()
		if due && s.reconciler != nil {
			s.pass()
			time.Sleep(time.Millisecond)
			continue
		}
		select {
		case <-s.queue.changed:
		case <-time.After(min(wait, time.Until(end))):
		}
	}
	synctest.Wait()
}

func (s *simulation) pass() {
	s.locked(func() { s.acting, s.passes = false, s.passes+1 })
	result, err := s.reconciler.Reconcile(context.Background(), reconcile.Request{NamespacedName: client.ObjectKeyFromObject(s.job)})
	if err != nil {
		s.queue.add(client.ObjectKey{}, minBackoff)
	} else if result.RequeueAfter > 0 {
		s.queue.add(client.ObjectKey{}, result.RequeueAfter)
	}
	if s.crashing {
		s.crash()
		s.start()
	}
}

func (s *simulation) locked(do func()) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	do()
}

func (s *simulation) names() []string { return slices.Sorted(maps.Keys(s.children)) }

func (s *simulation) trial(name string) *simulatedTrial {
	if s.trials[name] == nil {
		s.trials[name] = &simulatedTrial{}
	}
	return s.trials[name]
}

func (s *simulation) bump(object client.Object) {
	s.version++
	object.SetResourceVersion(strconv.Itoa(s.version))
}

func (s *simulation) edit(change func(*api.OptimizationJobSpec)) {
	change(&s.job.Spec)
	s.job.Generation++
	s.bump(s.job)
	s.queue.add(client.ObjectKey{}, 0)
}

func (s *simulation) store(name string, child client.Object) {
	if child != nil {
		s.bump(child)
	}
	s.children[name], s.unseen[name] = child, append(s.unseen[name], child)
}

// deliver brings each version that is on its way to the controller with the given chance. Those of different children overtake each other.
func (s *simulation) deliver(percent int) {
	if s.reconciler == nil {
		return
	}
	handler := childEvents{s.reconciler.Tracker, s.kind, s.queue.add}
	for _, name := range s.names() {
		for len(s.unseen[name]) > 0 && s.random.IntN(100) < percent {
			old, child := s.cached[name], s.unseen[name][0]
			switch s.cached[name], s.unseen[name] = child, s.unseen[name][1:]; {
			case child == nil:
				handler.OnDelete(old)
			case old == nil:
				handler.OnAdd(child, false)
			default:
				handler.OnUpdate(old, child)
			}
		}
	}
	for w := s.watcher; w != nil && w.next < len(s.podEvents) && s.random.IntN(100) < percent; w.next++ {
		w.events <- s.podEvents[w.next]
	}
}
