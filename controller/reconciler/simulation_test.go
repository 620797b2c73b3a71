package reconciler

import (
	"context"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"time"

	trainer "github.com/kubeflow/trainer/v2/pkg/apis/trainer/v1alpha1"
	"github.com/prometheus/client_golang/prometheus"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/cache"
	"k8s.io/client-go/tools/events"
	"k8s.io/client-go/util/workqueue"
	clocktesting "k8s.io/utils/clock/testing"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/internal/podwatch"
	"github.com/optjob/optjob/controller/observed"
	"github.com/optjob/optjob/controller/workload"
)

var (
	firstSeed = flag.Uint64("simulation.seed", 0, "the first seed to simulate")
	schedules = flag.Uint64("simulation.schedules", 3000, "how many seeds to simulate")
)

// safeguard is something that the reconciler relies on, and that a simulation can take away.
type safeguard string

const (
	liveChildren        safeguard = "reading a child live"
	currentJob          safeguard = "reading the job live"
	deletePreconditions safeguard = "deleting a child only as it was seen"
)

func TestSimulation(t *testing.T) {
	reasons := map[string]bool{}
	for seed := *firstSeed; seed < *firstSeed+*schedules; seed++ {
		if err := simulate(t, seed, "", reasons); err != nil {
			t.Fatalf("%v; repeat with -simulation.seed=%d -simulation.schedules=1", err, seed)
		}
	}
	for _, reason := range []string{api.ReasonUnschedulable, api.ReasonContainerNotStarting, api.ReasonChildNotEnding, api.ReasonQueued,
		api.ReasonStoppedByUser, api.ReasonConstraintViolated, api.ReasonNoImprovement, api.ReasonGPUHoursExceeded} {
		if !reasons[reason] && *schedules >= 1000 {
			t.Errorf("no schedule reached %s", reason)
		}
	}
}

func TestSimulationCatchesAMissingSafeguard(t *testing.T) {
	for _, without := range []safeguard{liveChildren, currentJob, deletePreconditions} {
		var err error
		for seed := uint64(0); err == nil && seed < 3000; seed++ {
			err = simulate(t, seed, without, map[string]bool{})
		}
		if err == nil {
			t.Errorf("no schedule fails without %s", without)
		}
		t.Logf("without %s: %v", without, err)
	}
}

// simulation is one job in a cluster where anything can happen between any two calls of the real reconciler.
type simulation struct {
	workqueue.TypedRateLimitingInterface[reconcile.Request]
	seed    uint64
	without safeguard
	random  *rand.Rand
	clock   *clocktesting.FakeClock
	kind    workload.Kind

	mutex sync.Mutex
	// job is as stored, and read as the current pass got it.
	job, read *api.OptimizationJob
	// A child that is gone is nil. unseen holds the versions of each that are on their way to the cache.
	children, cached map[string]client.Object
	unseen           map[string][]client.Object
	births           map[string]int
	userDeleted      map[string]bool
	userStopped      map[string]bool
	// finalizers keep a deleted child for a while.
	finalizers bool
	// pods holds the pod of each child, and placed the trials that have had one on a node.
	pods       map[string]*corev1.Pod
	podChanged func(*corev1.Pod, bool)
	podBirths  int
	placed     map[string]bool
	// restarted says that the controller may have missed a pod.
	restarted bool
	// reasons collects those of TrialsHealthy and of the records.
	reasons map[string]bool

	reconciler *Reconciler
	// A pass runs only if an event, an error or a timer has asked for one, so a missed wake-up hangs the job.
	queued                   bool
	wakeAt                   time.Time
	passes                   int
	faulty, crashing, acting bool
	violation                error
}

func simulate(t *testing.T, seed uint64, without safeguard, reasons map[string]bool) error {
	s := &simulation{
		seed: seed, without: without, random: rand.New(rand.NewPCG(seed, 0)), clock: clocktesting.NewFakeClock(time.Unix(1_800_000_000, 0)),
		job: simulatedJob(seed), children: map[string]client.Object{}, births: map[string]int{}, userDeleted: map[string]bool{}, faulty: true,
		userStopped: map[string]bool{}, finalizers: seed%3 == 0, pods: map[string]*corev1.Pod{}, placed: map[string]bool{}, reasons: reasons,
	}
	telemetry, err := NewTelemetry(prometheus.NewRegistry())
	if err != nil {
		t.Fatal(err)
	}
	if s.kind, err = workload.For(s.job); err != nil {
		t.Fatal(err)
	}
	s.restart(telemetry)
	for range 40 {
		s.disturb()
		s.work()
	}

	s.faulty = false
	s.edit(func(spec *api.OptimizationJobSpec) {
		spec.Suspend, spec.ParallelTrials = nil, new(max(1, *spec.ParallelTrials))
	})
	for range 60 {
		for _, name := range s.names() {
			if child := s.children[name]; child != nil && child.GetDeletionTimestamp() != nil {
				s.store(name, nil)
			} else if s.record(name).State == api.TrialRunning {
				s.finish(name, true)
			}
			for len(s.unseen[name]) > 0 {
				s.deliver(name)
			}
		}
		s.clock.Step(time.Second)
		s.work()
	}
	s.checkEnd()
	s.reconciler.Follows.keep(client.ObjectKeyFromObject(s.job), nil)
	return s.violation
}

// simulatedJob runs TrainJobs that push for even seeds, and Jobs that log for odd ones.
func simulatedJob(seed uint64) *api.OptimizationJob {
	job := &api.OptimizationJob{
		ObjectMeta: metav1.ObjectMeta{Name: "tune", UID: "uid", Generation: 1, ResourceVersion: "1"},
		Spec: api.OptimizationJobSpec{
			Objectives: []api.Objective{{Metric: "loss"}},
			Parameters: []api.Parameter{{Name: "x", SearchSpace: api.SearchSpace{Categorical: &api.CategoricalSpace{Choices: []string{"a", "b", "c", "d", "e", "f", "g"}}}}},
			NumTrials:  6, ParallelTrials: new(int32(3)),
		},
	}
	if seed%2 == 0 {
		job.Spec.TrainJobTemplate = &api.TrainJobTemplateSpec{}
	} else {
		job.Spec.JobTemplate = &api.JobTemplateSpec{}
		job.Spec.JobTemplate.Spec.Template.Spec.Containers = []corev1.Container{
			{Resources: corev1.ResourceRequirements{Limits: corev1.ResourceList{"google.com/tpu": resource.MustParse("1")}}},
		}
	}
	if seed%11 < 2 {
		job.Spec.Constraints = []api.Constraint{{Rule: "x != 'b'"}, {Rule: "metrics['loss'] != 2"}}
		job.Spec.PriorTrials = []api.PriorTrial{{Parameters: []api.ParameterAssignment{{Name: "x", Value: "c"}}, Metrics: []api.Metric{{Name: "loss", Value: "-1"}}}}
	}
	if seed%7 == 0 {
		job.Spec.Objectives[0].Goal = "1"
	}
	return job
}

// restart replaces the controller: it remembers nothing, and its cache is fresh.
func (s *simulation) restart(telemetry *Telemetry) {
	if s.reconciler != nil {
		s.reconciler.Follows.keep(client.ObjectKeyFromObject(s.job), nil)
	}
	s.reconciler = &Reconciler{
		Client: server{simulation: s}, Children: staleCache{s}, Logs: &LogReads{Source: flakyLogs{simulation: s}, Clock: s.clock},
		Follows: &LogFollows{Source: flakyLogs{}}, Pushes: &Pushes{}, Events: &events.FakeRecorder{}, Clock: s.clock, Telemetry: telemetry,
		pods: &podwatch.Watches{Source: podSource{s}, Wake: func(client.ObjectKey) { s.queued = true }}, answers: cache.NewExpiringWithClock(s.clock),
	}
	s.podChanged, s.restarted = nil, s.passes > 0
	s.cached, s.unseen = maps.Clone(s.children), map[string][]client.Object{}
	s.queued, s.wakeAt, s.crashing = true, time.Time{}, false
}

// Add is all that the event handler asks of its queue.
func (s *simulation) Add(reconcile.Request) { s.queued = true }

func (s *simulation) work() {
	if due := !s.wakeAt.IsZero() && !s.clock.Now().Before(s.wakeAt); due {
		s.queued, s.wakeAt = true, time.Time{}
	}
	if !s.queued {
		return
	}
	s.queued, s.acting = false, false
	s.passes++
	result, err := s.reconciler.Reconcile(context.Background(), reconcile.Request{NamespacedName: client.ObjectKeyFromObject(s.job)})
	s.queued = s.queued || err != nil
	if at := s.clock.Now().Add(result.RequeueAfter); result.RequeueAfter > 0 && (s.wakeAt.IsZero() || at.Before(s.wakeAt)) {
		s.wakeAt = at
	}
	if s.crashing {
		s.restart(s.reconciler.Telemetry)
	}
}

// disturb lets time pass, users edit and delete, children finish, and the cache catch up on some of them.
func (s *simulation) disturb() {
	s.clock.Step(time.Duration(s.random.IntN(1000)) * time.Millisecond)
	n := s.random.Int32N(8)
	switch s.random.IntN(30) {
	case 0, 1, 2, 3, 4:
		s.edit(func(spec *api.OptimizationJobSpec) { spec.Suspend = new(n < 3) })
	case 5:
		s.edit(func(spec *api.OptimizationJobSpec) {
			spec.NumTrials, spec.ParallelTrials = 2+n, new(min(2+n, *spec.ParallelTrials))
		})
	case 6:
		s.edit(func(spec *api.OptimizationJobSpec) { spec.ParallelTrials = new(min(n/2, spec.NumTrials)) })
	case 7:
		s.edit(func(spec *api.OptimizationJobSpec) { spec.MaxFailedTrials = &n })
	case 8:
		s.edit(func(spec *api.OptimizationJobSpec) { spec.ActiveDeadlineSeconds = new(5 + 10*int64(n)) })
	case 9:
		s.edit(func(spec *api.OptimizationJobSpec) {
			spec.RetainTrials = []api.RetentionPolicy{api.RetainAll, api.RetainBest, api.RetainNone}[n%3]
		})
	case 10:
		s.retry(int(n))
	case 11:
		if s.seed%4 == 1 {
			s.edit(func(spec *api.OptimizationJobSpec) {
				spec.MaxTrialsWithoutImprovement, spec.MaxGPUHours = new(1+n), api.Double(fmt.Sprint(0.004*float64(1+n)))
			})
		}
	}
	for _, name := range s.names() {
		switch child, fate := s.children[name], s.random.IntN(80); {
		case child == nil:
		case fate == 0, fate < 30 && child.GetDeletionTimestamp() != nil && s.seed%9 != 0:
			s.userDeleted[name] = true
			s.store(name, nil)
		case fate == 1:
			s.userDeleted[name] = true
			child = child.DeepCopyObject().(client.Object)
			child.SetDeletionTimestamp(new(metav1.NewTime(s.clock.Now())))
			s.store(name, child)
		case fate < 15 && s.full():
		case fate < 12:
			s.finish(name, fate > 3)
		case fate < 15:
			s.queue(name)
		case fate == 79:
			s.userStopped[name] = true
			child = child.DeepCopyObject().(client.Object)
			child.SetAnnotations(map[string]string{api.AnnotationStop: "true"})
			s.store(name, child)
		}
		s.disturbPod(name)
		for len(s.unseen[name]) > 0 && s.random.IntN(5) < 2 {
			s.deliver(name)
		}
	}
}

// retry appends a trial's point, where admission would allow it.
func (s *simulation) retry(index int) {
	trials, waiting := s.job.Status.Trials, s.job.Spec.StartingPoints[ptr.Deref(s.job.Status.StartingPointsTaken, 0):]
	if index >= len(trials) || len(waiting) > 0 || slices.ContainsFunc(trials, func(t api.Trial) bool {
		return t.Parameters[0] == trials[index].Parameters[0] && t.State != api.TrialFailed && t.State != api.TrialEarlyStopped
	}) {
		return
	}
	s.edit(func(spec *api.OptimizationJobSpec) {
		spec.StartingPoints = append(spec.StartingPoints, api.StartingPoint{Parameters: trials[index].Parameters})
	})
}

func (s *simulation) names() []string { return slices.Sorted(maps.Keys(s.children)) }

func (s *simulation) edit(change func(*api.OptimizationJobSpec)) {
	change(&s.job.Spec)
	s.job.Generation++
	bump(s.job)
	s.queued = true
}

func (s *simulation) store(name string, child client.Object) {
	if child != nil {
		bump(child)
	}
	if s.children[name] = child; child == nil || s.kind.Observe(child).Phase != observed.Active || s.kind.Observe(child).StartTime.IsZero() {
		s.setPod(name, nil)
	}
	s.unseen[name] = append(s.unseen[name], child)
}

// deliver brings the next version of one child to the cache. Versions of different children overtake each other.
func (s *simulation) deliver(name string) {
	old, child := s.cached[name], s.unseen[name][0]
	s.cached[name], s.unseen[name] = child, s.unseen[name][1:]
	switch handler := (childEvents{s.reconciler, s.kind, s}); {
	case child == nil:
		handler.OnDelete(old)
	case old == nil:
		handler.OnAdd(child, false)
	default:
		handler.OnUpdate(old, child)
	}
}

// queue puts a running child back into a queue.
func (s *simulation) queue(name string) {
	switch child := s.children[name].DeepCopyObject().(type) {
	case *batchv1.Job:
		child.Spec.Suspend = new(true)
		s.store(name, child)
	case *trainer.TrainJob:
		child.Spec.Suspend = new(true)
		s.store(name, child)
	}
}

func (s *simulation) finish(name string, succeeded bool) {
	if child := s.children[name]; child == nil || s.kind.Observe(child).Phase != observed.Active {
		return
	}
	s.placed[name] = true
	condition, now := map[bool]string{true: "Complete", false: "Failed"}[succeeded], metav1.NewTime(s.clock.Now())
	switch child := s.children[name].DeepCopyObject().(type) {
	case *batchv1.Job:
		child.Status.Conditions = []batchv1.JobCondition{{Type: batchv1.JobConditionType(condition), Status: corev1.ConditionTrue, LastTransitionTime: now}}
		s.store(name, child)
	case *trainer.TrainJob:
		child.Status.Conditions = []metav1.Condition{{Type: condition, Status: metav1.ConditionTrue, LastTransitionTime: now}}
		child.Status.TrainerStatus = &trainer.TrainerStatus{Metrics: []trainer.Metric{{Name: "loss", Value: lossOf(name)}}}
		s.store(name, child)
	}
}
