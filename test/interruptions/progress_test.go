package interruptions_test

import (
	"fmt"
	"testing"

	api "github.com/optjob/optjob/api/v1alpha1"
)

// epochs returns a line for each loss, numbered from the first epoch.
func epochs(first int, losses ...string) []string {
	var lines []string
	for i, loss := range losses {
		lines = append(lines, fmt.Sprintf("epoch=%d loss=%s", first+i, loss))
	}
	return lines
}

// runTwice plays an attempt that is evicted once its lines have been read, and then one that succeeds.
func (s *search) runTwice(before []string, exitCode int32, after []string) {
	s.t.Helper()
	first := s.startPod()
	first.print(before...)
	first.awaitDelivery()
	first.evict()
	first.shutDown(exitCode)

	second := s.startPod()
	second.print(after...)
	second.exit(0)
}

func TestBestOutlivesAnInterruption(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		name     string
		kind     option
		exitCode int32
	}{
		{"in a new pod of the Job", asJob, terminated},
		{"in a new Job", asJob, 0},
		{"in a new bare Pod", asBarePod, 0},
	} {
		inParallel(t, c.name, func(t *testing.T) {
			s := startSearch(t, withBest, c.kind)
			s.runTwice([]string{"loss=0.9", "loss=0.1", "loss=0.7"}, c.exitCode, []string{"loss=0.8"})
			s.expectSuccess("0.1", 1)
		})
	}
}

func TestBestTakesWhatWasPrintedAfterSIGTERM(t *testing.T) {
	t.Parallel()
	s := startSearch(t, withBest)
	first := s.startWatched()
	first.evict()
	first.awaitSIGTERM()
	first.print("loss=0.1")
	first.shutDown(0)

	second := s.startPod()
	second.print("loss=0.8")
	second.exit(0)
	s.expectSuccess("0.1", 1)
}

func TestBestOutlivesARotationAndABrokenStream(t *testing.T) {
	t.Parallel()
	s := startSearch(t, withBest)
	p := s.startWatched()
	p.print("loss=0.1")
	p.main.fill()
	p.awaitDelivery()
	p.main.rotate()
	p.main.breakStreams()

	p.print("loss=0.8")
	p.awaitDelivery()
	p.exit(0)
	s.expectSuccess("0.1", 0)
}

func TestTrialThatResumesKeepsItsProgress(t *testing.T) {
	t.Parallel()
	s := startSearch(t, withBest, withASHA)
	s.runTwice(epochs(1, "0.9", "0.1", "0.7"), 0, epochs(4, "0.6", "0.5", "0.4", "0.4", "0.4", "0.3", "0.4"))
	s.expectSuccess("0.1", 1)
	s.expectRungs("0.9", "0.1", "0.1")
}

func TestTrialThatStartsOverEarnsItsProgressAnew(t *testing.T) {
	t.Parallel()
	s := startSearch(t, withBest, withASHA)
	s.runTwice(epochs(1, "0.7", "0.1", "0.6"), 0, epochs(1, "0.8", "0.6", "0.5", "0.4"))
	s.expectSuccess("0.4", 1)
	s.expectRungs("0.8", "0.5")
}

// The epochs 2 to 4 were still in the program's buffer when it was evicted.
func TestRungThatAResumedAttemptSkippedStaysEmpty(t *testing.T) {
	t.Parallel()
	s := startSearch(t, withASHA)
	s.runTwice(epochs(1, "0.9"), 0, epochs(5, "0.7", "0.6", "0.5", "0.4", "0.3", "0.2"))
	s.expectSuccess("0.2", 1)
	s.expectRungs("0.9", "", "0.3")
}

func TestInterruptedTrialWithoutStepsFillsNoMoreRungs(t *testing.T) {
	t.Parallel()
	s := startSearch(t, withASHA, func(spec *api.OptimizationJobSpec) { spec.PruneAlgorithm.StepMetric = "" })
	s.runTwice([]string{"loss=0.9", "loss=0.8"}, 0, []string{"loss=0.5", "loss=0.4", "loss=0.3", "loss=0.2"})
	s.expectSuccess("0.2", 1)
	s.expectRungs("0.9")
}

// It runs alone, since it keeps the machine busy.
func TestEveryTrialOfALargeSearchIsFollowed(t *testing.T) {
	const trials = 132
	s := startSearch(t, withBest, asBarePod, func(spec *api.OptimizationJobSpec) {
		spec.NumTrials, spec.ParallelTrials = trials, new(int32(trials))
	})
	var pods []*pod
	for range trials {
		p := s.startPod()
		p.print("loss=0.1")
		pods = append(pods, p)
	}
	for _, p := range pods {
		p.awaitDelivery()
	}
	for _, p := range pods {
		p.main.fill()
		p.main.rotate()
		p.print("loss=0.8")
		p.exit(0)
	}

	records := s.awaitEnd().Trials
	if len(records) != trials {
		t.Fatalf("The job has %d records, want %d.", len(records), trials)
	}
	for _, trial := range records {
		if got, want := outcomeOf(trial), (outcome{State: api.TrialSucceeded, Loss: "0.1"}); got != want {
			t.Errorf("Trial %d is %+v, want %+v.", trial.Index, got, want)
		}
	}
}
