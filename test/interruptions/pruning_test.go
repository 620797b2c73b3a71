package interruptions_test

import (
	"fmt"
	"strconv"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	api "github.com/optjob/optjob/api/v1alpha1"
)

// floors are the values of x in the order of the trials. Each of the first five beats those before it, and the last is pruned.
var floors = []string{"0.5", "0.4", "0.3", "0.2", "0.1", "0.6"}

func withFloors(spec *api.OptimizationJobSpec) {
	spec.NumTrials = int32(len(floors))
	spec.SearchAlgorithm = &api.SearchAlgorithm{Grid: &api.GridAlgorithm{}}
	spec.Parameters[0].SearchSpace = api.SearchSpace{Categorical: &api.CategoricalSpace{Choices: floors}}
}

// train prints some epochs of a program whose loss falls towards x.
func (p *pod) train(first, last int) {
	p.t.Helper()
	floor, err := strconv.ParseFloat(p.variable(api.EnvParameterPrefix+"x"), 64)
	must(p.t, err)
	for epoch := first; epoch <= last; epoch++ {
		p.print(fmt.Sprintf("epoch=%d loss=%.2f", epoch, floor+1/float64(epoch)))
	}
}

// runTrials plays the trials from an index on. Each waits for the pruner's verdict on its first epoch.
func (s *search) runTrials(from int) api.OptimizationJobStatus {
	s.t.Helper()
	for index := from; index < len(floors); index++ {
		p := s.startPod()
		p.train(1, 1)
		var trial api.Trial
		s.await("the first rung", func() bool {
			if trials := s.status().Trials; index < len(trials) {
				trial = trials[index]
			}
			return len(trial.Rungs) > 0
		})
		if trial.State.Finished() {
			p.shutDown(0)
			continue
		}
		p.train(2, lastEpoch)
		p.exit(0)
	}
	return s.awaitEnd()
}

func TestInterruptedSearchEndsLikeTheUndisturbedOne(t *testing.T) {
	t.Parallel()
	undisturbed := startSearch(t, withASHA, withFloors).runTrials(0)
	if undisturbed.Result == nil || undisturbed.Result.Metrics[0].Value != "0.18" || undisturbed.EarlyStopped != 1 {
		t.Fatalf("The undisturbed search has the result %+v and pruned %d, want 0.18 and 1.", undisturbed.Result, undisturbed.EarlyStopped)
	}

	for _, c := range []struct {
		name      string
		kind      option
		exitCode  int32
		nextEpoch int
	}{
		{"a new pod of the Job resumes", asJob, terminated, 10},
		{"a new Job resumes", asJob, 0, 10},
		{"a new Job resumes from an older checkpoint", asJob, 0, 3},
		{"a new Job starts over", asJob, 0, 1},
		{"a new bare Pod resumes", asBarePod, 0, 10},
	} {
		inParallel(t, c.name, func(t *testing.T) {
			s := startSearch(t, withASHA, withFloors, c.kind)
			first := s.startPod()
			first.train(1, 9)
			first.awaitDelivery()
			first.evict()
			first.shutDown(c.exitCode)
			second := s.startPod()
			second.train(c.nextEpoch, lastEpoch)
			second.exit(0)
			got := s.runTrials(1)

			// A child's name holds a hash of its job's identity.
			name := cmpopts.IgnoreFields(api.Result{}, "TrainJobName")
			if diff := cmp.Diff(undisturbed.Result, got.Result, name); diff != "" {
				t.Errorf("The winner differs (-undisturbed +interrupted):\n%s", diff)
			}
			incidental := cmpopts.IgnoreFields(api.Trial{}, "TrainJobName", "CreationTime", "StartTime", "CompletionTime", "Interruptions")
			if diff := cmp.Diff(undisturbed.Trials, got.Trials, incidental); diff != "" {
				t.Errorf("The records differ (-undisturbed +interrupted):\n%s", diff)
			}
			if count := got.Trials[0].Interruptions; count != 1 {
				t.Errorf("The first trial has %d interruptions, want 1.", count)
			}
		})
	}
}
