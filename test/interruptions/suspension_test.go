package interruptions_test

import (
	"testing"
	"time"

	batchv1 "k8s.io/api/batch/v1"

	api "github.com/optjob/optjob/api/v1alpha1"
)

const (
	suspend = `{"spec": {"suspend": true}}`
	resume  = `{"spec": {"suspend": false}}`
)

// startThreeEpochs starts an attempt under Best and ASHA, whose best epoch is the second.
func (s *search) startThreeEpochs() *pod {
	s.t.Helper()
	p := s.startPod()
	p.print(epochs(1, "0.9")...)
	s.awaitSaved("0.9")
	p.print(epochs(2, "0.1", "0.7")...)
	p.awaitDelivery()
	return p
}

// resumeAtFourthEpoch plays the attempt after that, and expects the trial to have kept its progress.
func (s *search) resumeAtFourthEpoch(interruptions int32) {
	s.t.Helper()
	p := s.startPod()
	p.print(epochs(4, "0.8")...)
	p.exit(0)
	s.expectSuccess("0.1", interruptions)
	s.expectRungs("0.9", "0.1")
}

func TestSuspendingTheSearchKeepsProgress(t *testing.T) {
	t.Parallel()
	for name, kind := range kinds {
		inParallel(t, name, func(t *testing.T) {
			s := startSearch(t, withBest, withASHA, kind)
			p := s.startThreeEpochs()
			s.patch(suspend)
			p.shutDown(0)
			s.await("the job to be suspended", func() bool { return s.status().State == api.JobSuspended })

			s.patch(resume)
			s.resumeAtFourthEpoch(0)
		})
	}
}

// Kueue preempts in this way.
func TestSuspendingTheChildKeepsProgressAndTheChild(t *testing.T) {
	t.Parallel()
	for name, code := range map[string]int32{"the program exits 0": 0, "the program dies": terminated} {
		inParallel(t, name, func(t *testing.T) {
			s := startSearch(t, withBest, withASHA)
			p := s.startThreeEpochs()
			p.patchJob(suspend)
			p.shutDown(code)
			p.awaitJob(batchv1.JobSuspended)

			p.patchJob(resume)
			s.resumeAtFourthEpoch(0)
			var child batchv1.Job
			if !s.get(p.job().Name, &child) || child.UID != p.job().UID {
				t.Error("The Job was replaced, and so has lost its place in the queue.")
			}
		})
	}
}

func TestSuspendedJobWithAFailedPodIsQuiet(t *testing.T) {
	t.Parallel()
	s := startSearch(t, func(spec *api.OptimizationJobSpec) { spec.JobTemplate.Spec.BackoffLimit = new(int32(3)) })
	p := s.startInterim()
	p.print(traceback...)
	p.exit(1)
	p.patchJob(suspend)
	p.awaitJob(batchv1.JobSuspended)

	// A few reads may still be on their way, for the pod's last words and the end of its log.
	const window, allowed = 10 * time.Second, 4
	before := p.main.readCount()
	if s.within(window, func() bool { return p.main.readCount()-before > allowed }) {
		t.Errorf("The failed pod's log was read more than %d times within %s.", allowed, window)
	}
	if trial := s.trial(); trial.State.Finished() || trial.Interruptions != 0 {
		t.Errorf("The trial is %+v, want it to wait, with no interruptions.", outcomeOf(trial))
	}
}
