package interruptions_test

import (
	"testing"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	api "github.com/optjob/optjob/api/v1alpha1"
)

// awaitSaved waits until the record of a running trial holds a loss. The test goes on without it, to show what follows.
func (s *search) awaitSaved(loss string) {
	s.t.Helper()
	if !s.within(*patience, func() bool { return outcomeOf(s.trial()).Loss == loss }) {
		s.t.Errorf("Waited %s in vain for the record to hold %s.", *patience, loss)
	}
}

func TestBestOutlivesARotationAndARestart(t *testing.T) {
	t.Parallel()
	s := startSearch(t, withBest)
	p := s.startWatched()
	p.print("loss=0.1")
	p.main.fill()
	s.awaitSaved("0.1")
	p.main.rotate()
	s.killController()
	s.startController()

	p.print("loss=0.8")
	p.awaitDelivery()
	p.exit(0)
	s.expectSuccess("0.1", 0)
}

// The controller is killed as soon as the child is seen to go, which leaves it no time to save afterwards.
func TestProgressIsSavedBeforeTheChildIsDeleted(t *testing.T) {
	t.Parallel()
	killAndExpectSaved := func(s *search) {
		s.t.Helper()
		s.killController()
		if trial := s.storedTrial(); outcomeOf(trial).Loss != "0.1" || len(trial.Rungs) != 2 {
			s.t.Errorf("The record holds %v and the rungs %q, want 0.1 and two rungs.", trial.Metrics, trial.Rungs)
		}
	}

	inParallel(t, "to suspend", func(t *testing.T) {
		s := startSearch(t, withBest, withASHA, asBarePod)
		p := s.startThreeEpochs()
		s.patch(suspend)
		p.awaitSIGTERM()
		killAndExpectSaved(s)

		p.shutDown(0)
		s.patch(resume)
		s.startController()
		s.resumeAtFourthEpoch(0)
	})

	inParallel(t, "to run it again", func(t *testing.T) {
		s := startSearch(t, withBest, withASHA)
		p := s.startThreeEpochs()
		p.evict()
		p.shutDown(0)
		s.awaitUnlessEnded("the Job to be deleted", func() bool {
			var child batchv1.Job
			return !s.get(p.job().Name, &child) || child.UID != p.job().UID
		})
		killAndExpectSaved(s)

		s.startController()
		s.resumeAtFourthEpoch(1)
	})

	inParallel(t, "at the deadline", func(t *testing.T) {
		s := startSearch(t, withBest, withASHA, asBarePod)
		p := s.startThreeEpochs()
		s.patch(`{"spec": {"activeDeadlineSeconds": 1}}`)
		p.awaitSIGTERM()
		killAndExpectSaved(s)
	})
}

func TestInterruptionWhileTheControllerIsDownNeverGivesTheInterimValue(t *testing.T) {
	t.Parallel()
	// evictUnseen leaves an interim value in the record and in the log of a pod that has succeeded.
	evictUnseen := func(s *search) *pod {
		s.t.Helper()
		p := s.startPod()
		p.print(epochs(1, "0.01")...)
		s.awaitSaved("0.01")
		s.killController()
		p.evict()
		p.exit(0)
		p.awaitJob(batchv1.JobComplete)
		return p
	}
	startOver := func(s *search) {
		s.t.Helper()
		p := s.startPod()
		p.print(epochs(1, "0.6", "0.5")...)
		p.exit(0)
		s.expectSuccess("0.5", 1)
	}

	for kindName, kind := range kinds {
		for _, strategy := range []api.MetricStrategy{api.MetricStrategyLast, api.MetricStrategyBest} {
			name := kindName + " under " + string(strategy)
			withStrategy := func(spec *api.OptimizationJobSpec) { spec.Objectives[0].Strategy = strategy }

			inParallel(t, name+" with the pod lingering", func(t *testing.T) {
				s := startSearch(t, withStrategy, withASHA, kind)
				p := evictUnseen(s)
				s.startController()
				s.awaitInterruptions(1)
				p.remove()
				startOver(s)
			})

			// Nothing is left to tell what happened, so the trial may as well end without a result.
			inParallel(t, name+" with the pod gone", func(t *testing.T) {
				s := startSearch(t, withStrategy, withASHA, kind)
				p := evictUnseen(s)
				p.remove()
				s.await("the pod to be gone", func() bool { return !s.get(p.object.Name, &corev1.Pod{}) })
				s.startController()
				s.await("the trial to end or run again", func() bool { return s.status().State.Finished() || s.findNewPod(anyPod) != nil })
				if status := s.status(); !status.State.Finished() {
					startOver(s)
				} else if status.Result != nil || status.Trials[0].State != api.TrialFailed {
					t.Errorf("The trial is %+v, want it to have failed.", outcomeOf(status.Trials[0]))
				}
			})
		}
	}
}

func TestInterruptionIsCountedOnceAcrossARestart(t *testing.T) {
	t.Parallel()
	for name, kind := range kinds {
		inParallel(t, name, func(t *testing.T) {
			s := startSearch(t, kind)
			first := s.startInterim()
			first.evict()
			first.exit(terminated)
			s.awaitInterruptions(1)
			s.killController()
			s.startController()

			// A Job's next pod has another name, so the old one can stay for the new controller to find.
			if name == "Pod" {
				first.remove()
			}
			s.runAgain(first)
			s.expectSuccess("0.5", 1)
		})
	}
}
