package reconciler

import (
	"fmt"
	"hash/fnv"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	api "github.com/optjob/optjob/api/v1alpha1"
)

const (
	// scenarios is how many combinations of a search and a program there are.
	scenarios = 2 * 3 * 3 * 3 * 2
	// savingTime is how long the controller may keep a report to itself that it cannot read again.
	savingTime = 25 * time.Second
)

// scenario returns a search of one trial at a time, and a deterministic program that prints its steps.
func scenario(number uint64) (*api.OptimizationJob, program) {
	pick := func(choices uint64) (choice uint64) {
		choice, number = number%choices, number/choices
		return choice
	}
	best, pruner, reporting, checkpoints, exit := pick(2), pick(3), pick(3), pick(3), pick(2)
	job := simulatedJob(reporting > 0)
	job.Spec.NumTrials, job.Spec.ParallelTrials = 4, new(int32(1))
	job.Spec.Objectives[0].Strategy = []api.MetricStrategy{api.MetricStrategyLast, api.MetricStrategyBest}[best]
	job.Spec.PruneAlgorithm = []*api.PruneAlgorithm{
		nil,
		{StepMetric: "epoch", ASHA: &api.ASHAPruner{MinSteps: 1, ReductionFactor: 2}},
		{StepMetric: "epoch", MaxSteps: 6, Median: &api.MedianPruner{MinSteps: 2, MinTrials: 1}},
	}[pruner]
	curves := fmt.Sprint(best, pruner, reporting, checkpoints, exit)
	return job, program{
		epochs: 6, pushes: reporting == 2, checkpointEvery: int(checkpoints), exitOnSIGTERM: int32(exit * 143),
		// The loss falls, with enough noise that the best epoch is seldom the last.
		loss: func(trial string, epoch int) string {
			noise := fnv.New32a()
			fmt.Fprint(noise, epoch, trial, curves)
			return fmt.Sprintf("%.3f", 1/float64(epoch+2)+float64(noise.Sum32()>>8%500)/1000)
		},
	}
}

// search runs a seed's scenario to its end.
func search(t *testing.T, seed uint64, without safeguard, disturbed bool) (status api.OptimizationJobStatus, err error) {
	job, program := scenario(seed % scenarios)
	err = simulate(t, seed, without, job, func(s *simulation) {
		s.program, s.faulty = program, disturbed
		s.mayCrash = func() bool {
			return seed%5 > 1 && time.Since(s.lastLoss) > savingTime && len(s.unseen[s.running()]) == 0
		}
		for round := 0; round < 2000 && !s.job.Status.State.Finished(); round++ {
			if disturbed {
				s.upset()
			}
			s.locked(func() {
				s.run(80)
				s.deliver(50)
			})
			s.work(time.Duration(1+s.random.IntN(2500)) * time.Millisecond)
			s.locked(func() { s.deliver(100) })
			s.work([]time.Duration{3, 3, 5, 30}[s.random.IntN(4)] * time.Second)
		}
		s.checkEnd()
		s.checkAccounts()
		status = s.job.Status
	})
	return status, err
}

// running names the trial whose turn it is.
func (s *simulation) running() string {
	if trials := s.job.Status.Trials; len(trials) > 0 {
		return trials[len(trials)-1].TrainJobName
	}
	return ""
}

// upset does something to the running trial, to its log or to the controller. Nothing that was reported is lost unread.
func (s *simulation) upset() {
	name, fate := s.running(), s.random.IntN(40)
	if s.reconciler == nil && fate%4 == 0 {
		s.start()
	} else if s.reconciler != nil && fate >= 36 && s.mayCrash() {
		s.crash()
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	switch pod := s.podOf(name); {
	case fate < 5 && s.trial(name).interruptions < 9:
		s.interrupt(name, fate < 3)
	case fate == 5 && s.seed%3 == 0:
		s.suspend(name, true)
	case fate == 6 && s.seed%3 == 0:
		s.trace("the job is suspended")
		s.trial(name).suspended = true
		s.edit(func(spec *api.OptimizationJobSpec) { spec.Suspend = new(true) })
	case fate == 7 && s.seed%5 > 0:
		s.expireWatch()
	case fate < 20:
		s.suspend(name, false)
		if s.job.Spec.Suspend != nil {
			s.trace("the job is resumed")
			s.edit(func(spec *api.OptimizationJobSpec) { spec.Suspend = nil })
		}
	case pod == nil || !pod.isRunning() || s.program.pushes:
	case fate < 24:
		s.trace("the streams of %s break", pod.Name)
		pod.log.breakStreams()
	case fate < 36 && s.seed%7 < 3:
		s.rotate(pod)
	}
}

// checkAccounts holds the counts of a controller that has seen everything to the truth.
func (s *simulation) checkAccounts() {
	for _, record := range s.job.Status.Trials {
		if trial := s.trial(record.TrainJobName); record.State == api.TrialSucceeded && !s.blind {
			s.require(record.GPUSeconds >= trial.gpuSeconds && record.GPUSeconds <= trial.gpuSeconds+3*trial.pods,
				"%s is charged %d seconds, and had %d", record.TrainJobName, record.GPUSeconds, trial.gpuSeconds)
			s.require(record.Interruptions == trial.interruptions || trial.suspended && record.Interruptions < trial.interruptions,
				"%s counts %d interruptions, and had %d", record.TrainJobName, record.Interruptions, trial.interruptions)
		}
	}
}

// undisturbed caches the outcome of each scenario.
type undisturbed map[uint64]api.OptimizationJobStatus

// compare returns how a disturbed search differs from the undisturbed one.
func (u undisturbed) compare(t *testing.T, seed uint64, without safeguard) error {
	want, known := u[seed%scenarios]
	if !known {
		var err error
		if want, err = search(t, seed%scenarios, "", false); err != nil {
			t.Fatalf("the undisturbed search %d: %v", seed%scenarios, err)
		}
		u[seed%scenarios] = want
	}
	got, err := search(t, seed, without, true)
	// A curve lacks the attempts that only an earlier controller has read.
	incidental := cmpopts.IgnoreFields(api.Trial{}, "Curve", "CreationTime", "StartTime", "CompletionTime", "GPUSeconds", "Interruptions")
	if diff := cmp.Diff(want.Trials, got.Trials, incidental) + cmp.Diff(want.Result, got.Result); err == nil && diff != "" {
		return fmt.Errorf("the records or the winner differ (-undisturbed +disturbed):\n%s", diff)
	}
	return err
}

func TestInterruptionsChangeNothingButTheTime(t *testing.T) {
	t.Parallel()
	outcomes := undisturbed{}
	for seed := *firstSeed; seed < *firstSeed+*schedules; seed++ {
		if err := outcomes.compare(t, seed, ""); err != nil {
			t.Fatalf("%v; repeat with -simulation.seed=%d -simulation.schedules=1", err, seed)
		}
	}
	var pruned int32
	for _, status := range outcomes {
		pruned += status.EarlyStopped
	}
	if len(outcomes) == scenarios && pruned < scenarios/2 {
		t.Errorf("only %d trials are pruned in all scenarios", pruned)
	}
}

func TestInterruptionsChangeTheRecordsWithoutASafeguard(t *testing.T) {
	t.Parallel()
	outcomes := undisturbed{}
	for _, without := range []safeguard{signsOfDisruption, savedProgress, followers} {
		var err error
		for seed := uint64(0); err == nil && seed < 3000; seed++ {
			err = outcomes.compare(t, seed, without)
		}
		if err == nil {
			t.Errorf("no schedule fails without %s", without)
		}
		t.Logf("without %s: %.200v", without, err)
	}
}
