package interruptions_test

import (
	"strings"
	"testing"
	"time"

	api "github.com/optjob/optjob/api/v1alpha1"
)

// evictAttempt plays an attempt that prints some lines and is evicted.
func (s *search) evictAttempt(exitCode int32, lines ...string) {
	s.t.Helper()
	p := s.startPod()
	p.print(lines...)
	p.awaitDelivery()
	s.awaitRunning()
	p.evict()
	p.shutDown(exitCode)
}

func (s *search) expectInterrupted() {
	s.t.Helper()
	if message := s.awaitUnhealthy(api.ReasonInterrupted).Message; !strings.Contains(message, evictionReason) {
		s.t.Errorf("The condition's message is %q, want one with %s.", message, evictionReason)
	}
}

func TestTrialThatGetsNoFurtherIsUnhealthyAndThenDisrupted(t *testing.T) {
	t.Parallel()
	for name, kind := range kinds {
		inParallel(t, name, func(t *testing.T) {
			s := startSearch(t, kind)
			for count := int32(1); count < 10; count++ {
				s.evictAttempt(0)
				s.awaitInterruptions(count)
				if count < 3 {
					s.expectHealthy()
				} else {
					s.expectInterrupted()
				}
			}
			s.evictAttempt(0)
			s.expectNoResult(api.TrialFailed, api.ReasonDisrupted, 10)
		})
	}
}

// The Job never ends or fails here, so only its pods show what happens.
func TestEvictionsThatTheJobAbsorbsAreUnhealthyToo(t *testing.T) {
	t.Parallel()
	s := startSearch(t)
	for range 3 {
		s.evictAttempt(terminated)
	}
	s.expectInterrupted()
}

func TestRepeatingAStepIsNoProgress(t *testing.T) {
	t.Parallel()
	s := startSearch(t, withASHA)
	// The first attempt does bring a new step.
	for range 3 {
		s.evictAttempt(0, epochs(1, "0.9")...)
	}
	s.awaitInterruptions(3)
	s.expectHealthy()
	s.evictAttempt(0, epochs(1, "0.9")...)
	s.expectInterrupted()

	p := s.startPod()
	p.print(epochs(1, "0.9", "0.5")...)
	p.exit(0)
	s.expectSuccess("0.5", 4)
	s.expectHealthy()
}

func TestTrialThatGetsFurtherSurvivesAnyNumberOfInterruptions(t *testing.T) {
	t.Parallel()
	s := startSearch(t, withASHA)
	for epoch := 1; epoch < lastEpoch; epoch++ {
		s.evictAttempt(0, epochs(epoch, "0.9")...)
		s.awaitInterruptions(int32(epoch))
		s.expectHealthy()
	}
	p := s.startPod()
	p.print(epochs(lastEpoch, "0.5")...)
	p.exit(0)
	s.expectSuccess("0.5", lastEpoch-1)
}

func TestPodOnADeadNodeIsNoSilentWait(t *testing.T) {
	t.Parallel()
	withShortGrace := func(spec *api.OptimizationJobSpec) { podSpec(spec).TerminationGracePeriodSeconds = new(int64(2)) }
	for name, kind := range kinds {
		inParallel(t, name, func(t *testing.T) {
			s := startSearch(t, withShortGrace, kind)
			first := s.startInterim()
			first.loseNode()
			due := first.awaitSIGTERM()

			// It should take about 15 seconds. The rest is for a busy machine.
			const limit = 30 * time.Second
			if delay := s.awaitUnhealthy(api.ReasonChildNotEnding).LastTransitionTime.Sub(due); delay < 0 || delay > limit {
				t.Errorf("The condition came %s after the end of the grace period, want 0 to %s.", delay, limit)
			}

			first.collect()
			s.runAgain(first)
			s.expectSuccess("0.5", 1)
			s.expectHealthy()
		})
	}
}
