package reconciler

import (
	"fmt"
	"maps"
	"slices"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	api "github.com/optjob/optjob/api/v1alpha1"
)

// TestSimulation lets users edit and delete, pods fail and requests break, and checks every write on the way.
func TestSimulation(t *testing.T) {
	t.Parallel()
	reasons := map[string]bool{}
	for seed := *firstSeed; seed < *firstSeed+*schedules; seed++ {
		if err := chaos(t, seed, "", reasons); err != nil {
			t.Fatalf("%v; repeat with -simulation.seed=%d -simulation.schedules=1", err, seed)
		}
	}
	for _, reason := range []string{api.ReasonUnschedulable, api.ReasonContainerNotStarting, api.ReasonChildNotEnding, api.ReasonQueued,
		api.ReasonInterrupted, api.ReasonStoppedByUser, api.ReasonConstraintViolated, api.ReasonNoImprovement, api.ReasonGPUHoursExceeded} {
		if !reasons[reason] && *schedules >= 1000 {
			t.Errorf("no schedule reached %s", reason)
		}
	}
}

func TestSimulationCatchesAMissingSafeguard(t *testing.T) {
	for _, without := range []safeguard{liveChildren, currentJob, deletePreconditions} {
		var err error
		for seed := uint64(0); err == nil && seed < 3000; seed++ {
			err = chaos(t, seed, without, map[string]bool{})
		}
		if err == nil {
			t.Errorf("no schedule fails without %s", without)
		}
		t.Logf("without %s: %v", without, err)
	}
}

func chaos(t *testing.T, seed uint64, without safeguard, reasons map[string]bool) error {
	return simulate(t, seed, without, chaoticJob(seed), func(s *simulation) {
		// Each trial first reports a loss that is too good to be true.
		s.program = program{epochs: 2, pushes: seed%2 == 0, exitOnSIGTERM: int32(seed / 2 % 2 * 143), proxy: seed%13 == 0, loss: func(trial string, epoch int) string {
			return []string{"-9", lossOf(trial)}[epoch-1]
		}}
		s.faulty, s.finalizers, s.meddle, s.mayLoseAny = true, seed%3 == 0, s.disturb, true
		for range 40 {
			s.locked(s.disturb)
			s.work(time.Duration(1+s.random.IntN(1500)) * time.Millisecond)
		}

		s.locked(func() {
			s.faulty = false
			s.edit(func(spec *api.OptimizationJobSpec) {
				spec.Suspend, spec.ParallelTrials = nil, new(max(1, *spec.ParallelTrials))
			})
		})
		for round, quiet := 0, 0; round < 300 && quiet < 5; round++ {
			s.locked(s.heal)
			s.work(time.Second)
			if s.job.Status.State.Finished() {
				quiet++
			}
		}
		s.checkEnd()
		maps.Copy(reasons, s.reasons)
	})
}

// lossOf is what the named trial reports in the end. Some tie, and some are invalid.
func lossOf(name string) string {
	return []string{"3", "1", "nan", "1", "2"}[name[len(name)-1]%5]
}

func simulatedJob(trainJobs bool) *api.OptimizationJob {
	job := &api.OptimizationJob{
		ObjectMeta: metav1.ObjectMeta{Name: "tune", UID: "uid", Generation: 1, ResourceVersion: "1"},
		Spec: api.OptimizationJobSpec{
			Objectives: []api.Objective{{Metric: "loss"}},
			Parameters: []api.Parameter{{Name: "x", SearchSpace: api.SearchSpace{Categorical: &api.CategoricalSpace{Choices: []string{"a", "b", "c", "d", "e", "f", "g"}}}}},
			NumTrials:  6, ParallelTrials: new(int32(3)),
		},
	}
	if trainJobs {
		job.Spec.TrainJobTemplate = &api.TrainJobTemplateSpec{}
	} else {
		job.Spec.JobTemplate = &api.JobTemplateSpec{}
		job.Spec.JobTemplate.Spec.Template.Spec.Containers = []corev1.Container{{Name: container}}
	}
	return job
}

// chaoticJob runs TrainJobs that push for even seeds, and Jobs that log for odd ones.
func chaoticJob(seed uint64) *api.OptimizationJob {
	job := simulatedJob(seed%2 == 0)
	if seed%11 < 2 {
		job.Spec.Constraints = []api.Constraint{{Rule: "x != 'b'"}, {Rule: "metrics['loss'] != 2"}}
		job.Spec.PriorTrials = []api.PriorTrial{{Parameters: []api.ParameterAssignment{{Name: "x", Value: "c"}}, Metrics: []api.Metric{{Name: "loss", Value: "-1"}}}}
	}
	if seed%7 == 0 {
		job.Spec.Objectives[0].Goal = "1"
	}
	return job
}

// disturb lets users edit and delete, pods get on or fail, and the controller hear of some of that.
func (s *simulation) disturb() {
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
	if s.random.IntN(60) == 0 {
		s.expireWatch()
	}
	for _, name := range s.names() {
		s.disturbChild(name)
	}
	// In a cluster that is full or slow, hardly a trial ends while the faults last.
	s.run([]int{50, 50, 50, 20, 3}[s.seed%5])
	s.deliver(60)
}

func (s *simulation) disturbChild(name string) {
	switch child, fate := s.children[name], s.random.IntN(120); {
	case child == nil:
	case fate == 0, fate < 45 && child.GetDeletionTimestamp() != nil && s.seed%9 != 0:
		s.trace("child %s goes", name)
		s.trial(name).userDeleted = s.trial(name).userDeleted || child.GetDeletionTimestamp() == nil
		s.store(name, nil)
	case fate == 1 && child.GetDeletionTimestamp() == nil:
		s.trace("a user deletes child %s", name)
		s.trial(name).userDeleted = true
		child = child.DeepCopyObject().(client.Object)
		child.SetDeletionTimestamp(new(now()))
		s.store(name, child)
	case fate == 2:
		s.trial(name).userStopped = true
		child = child.DeepCopyObject().(client.Object)
		child.SetAnnotations(map[string]string{api.AnnotationStop: "true"})
		s.store(name, child)
	case fate < 6:
		s.suspend(name, true)
	case fate < 16:
		s.suspend(name, false)
	case fate < 22:
		if pod := s.podOf(name); pod != nil && pod.isRunning() && pod.DeletionTimestamp == nil {
			s.exit(pod, 1)
		}
	case fate < 28, fate < 60 && s.seed%8 == 7:
		s.interrupt(name, fate%2 == 0)
	}
}

// heal lets everything take its course.
func (s *simulation) heal() {
	for _, name := range s.names() {
		if child := s.children[name]; child != nil && child.GetDeletionTimestamp() != nil {
			s.store(name, nil)
		}
		s.suspend(name, false)
	}
	s.run(100)
	s.deliver(100)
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
