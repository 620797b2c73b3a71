package interruptions_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	api "github.com/optjob/optjob/api/v1alpha1"
)

// inParallel runs a subtest beside all others.
func inParallel(t *testing.T, name string, test func(t *testing.T)) {
	t.Run(name, func(t *testing.T) {
		t.Parallel()
		test(t)
	})
}

// startInterim starts an attempt that prints a loss which is too good to be true.
func (s *search) startInterim() *pod {
	s.t.Helper()
	p := s.startPod()
	p.print("loss=0.01")
	s.awaitRunning()
	return p
}

// runAgain plays the attempt after an interrupted one, which must be the same trial, to a loss of 0.5.
func (s *search) runAgain(interrupted *pod) {
	s.t.Helper()
	p := s.startPod()
	if diff := cmp.Diff(interrupted.object.Spec.Containers[0].Env, p.object.Spec.Containers[0].Env); diff != "" {
		s.t.Errorf("The variables have changed (-before +after):\n%s", diff)
	}
	p.print("loss=0.5")
	p.exit(0)
}

// Such a pod has the phase Succeeded, and completes its Job.
func TestProgramThatExitsZeroOnSIGTERMRunsAgain(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		kind, how string
		disrupt   func(*pod)
	}{
		{"Job", "evicted", (*pod).evict},
		{"Job", "preempted", (*pod).preempt},
		{"Job", "deleted", (*pod).delete},
		{"Pod", "evicted", (*pod).evict},
		{"Pod", "preempted", (*pod).preempt},
	} {
		inParallel(t, c.kind+" "+c.how+" and lingering", func(t *testing.T) {
			s := startSearch(t, kinds[c.kind])
			first := s.startInterim()
			c.disrupt(first)
			first.exit(0)
			first.awaitJob(batchv1.JobComplete)
			s.awaitInterruptions(1)
			first.remove()

			s.runAgain(first)
			s.expectSuccess("0.5", 1)
		})
		inParallel(t, c.kind+" "+c.how+" and gone at once", func(t *testing.T) {
			s := startSearch(t, kinds[c.kind])
			first := s.startInterim()
			c.disrupt(first)
			first.shutDown(0)

			s.runAgain(first)
			s.expectSuccess("0.5", 1)
		})
	}
}

// The Job controller replaces an evicted pod by itself, and fails the Job of one that was merely deleted.
func TestProgramThatDiesOnSIGTERMRunsAgain(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		kind, how string
		disrupt   func(*pod)
	}{
		{"Job", "evicted", (*pod).evict},
		{"Job", "deleted", (*pod).delete},
		{"Pod", "evicted", (*pod).evict},
	} {
		inParallel(t, c.kind+" "+c.how, func(t *testing.T) {
			s := startSearch(t, kinds[c.kind])
			first := s.startInterim()
			c.disrupt(first)
			first.shutDown(terminated)

			s.runAgain(first)
			s.expectSuccess("0.5", 1)
		})
	}
}

// An operator deletes the pods of a child that keeps crashing, which is no interruption. One old crash must not look like that.
func TestDeletionLongAfterACrashInterrupts(t *testing.T) {
	t.Parallel()
	s := startSearch(t, func(spec *api.OptimizationJobSpec) {
		podSpec(spec).RestartPolicy, spec.JobTemplate.Spec.BackoffLimit = corev1.RestartPolicyOnFailure, new(int32(3))
	})
	first := s.startInterim()
	first.main.stop(1, time.Now().Add(-time.Hour))
	first.restart(first.main)
	first.main.status.State.Running.StartedAt = metav1.NewTime(time.Now().Add(-time.Hour))
	first.report()
	first.delete()
	first.shutDown(0)

	s.runAgain(first)
	s.expectSuccess("0.5", 1)
}

func TestNodePressureInterrupts(t *testing.T) {
	t.Parallel()
	for name, kind := range kinds {
		inParallel(t, name, func(t *testing.T) {
			s := startSearch(t, kind)
			first := s.startInterim()
			first.evictUnderPressure(0)

			s.runAgain(first)
			s.expectSuccess("0.5", 1)
		})
	}
}

func TestTerminationMessageOfAnInterruptedAttemptIsNoResult(t *testing.T) {
	t.Parallel()
	s := startSearch(t)
	first := s.startInterim()
	first.evict()
	first.succeed("loss=0.01")
	first.remove()

	s.runAgain(first)
	s.expectSuccess("0.5", 1)
}

func TestInterimValueDoesNotStandInForOneThatNeverComes(t *testing.T) {
	t.Parallel()
	s := startSearch(t)
	first := s.startInterim()
	first.evict()
	first.shutDown(0)

	second := s.startPod()
	second.print("nothing to do")
	second.exit(0)
	s.expectNoResult(api.TrialFailed, api.ReasonMetricsUnavailable, 1)
}

func TestEvictionOfAnotherRankInterrupts(t *testing.T) {
	t.Parallel()
	runAgain := func(s *search) {
		s.t.Helper()
		reporter, other := s.startRank(0), s.startRank(1)
		reporter.print("loss=0.5")
		other.exit(0)
		reporter.exit(0)
		s.expectSuccess("0.5", 1)
	}

	// The reporter loses its peer, and either stops in good order or crashes.
	for _, exits := range []struct{ evicted, reporter int32 }{{0, 0}, {terminated, 1}} {
		inParallel(t, fmt.Sprintf("the reporter exits %d", exits.reporter), func(t *testing.T) {
			s := startSearch(t, withTwoRanks)
			reporter, other := s.startRank(0), s.startRank(1)
			reporter.print("loss=0.01")
			s.awaitRunning()
			other.evict()
			other.shutDown(exits.evicted)
			reporter.exit(exits.reporter)

			runAgain(s)
		})
	}

	inParallel(t, "a drain of both ranks counts once", func(t *testing.T) {
		s := startSearch(t, withTwoRanks)
		reporter, other := s.startRank(0), s.startRank(1)
		reporter.print("loss=0.01")
		s.awaitRunning()
		other.evict()
		reporter.evict()
		other.shutDown(0)
		reporter.shutDown(0)

		runAgain(s)
	})
}
