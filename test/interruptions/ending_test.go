package interruptions_test

import (
	"fmt"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	api "github.com/optjob/optjob/api/v1alpha1"
)

const exception = "RuntimeError: CUDA error: device-side assert triggered"

var traceback = []string{"Traceback (most recent call last):", `  File "train.py", line 12, in <module>`, "    step()", exception}

// startWatched starts an attempt under Best, and returns once the controller has shown that it watches the pod.
func (s *search) startWatched() *pod {
	s.t.Helper()
	p := s.startPod()
	p.print("loss=0.9")
	p.awaitDelivery()
	return p
}

func TestReporterThatEndedBeforeTheDrainWasNotInterrupted(t *testing.T) {
	t.Parallel()
	for name, kind := range kinds {
		inParallel(t, name+" with its result in the termination message", func(t *testing.T) {
			s := startSearch(t, withBest, kind)
			p := s.startWatched()
			p.succeed("loss=0.5")
			p.evict()
			p.remove()
			s.expectSuccess("0.5", 0)
		})
		inParallel(t, name+" with its result in a followed log", func(t *testing.T) {
			s := startSearch(t, withBest, kind)
			p := s.startWatched()
			p.print("loss=0.5")
			p.awaitDelivery()
			p.exit(0)
			p.evict()
			p.remove()
			s.expectSuccess("0.5", 0)
		})
		inParallel(t, name+" whose sidecar still ran", func(t *testing.T) {
			s := startSearch(t, withBest, withSidecar("proxy"), kind)
			p := s.startWatched()
			p.print("loss=0.5")
			p.exit(0)
			p.evict()
			p.container("proxy").stop(terminated, time.Now())
			p.report()
			s.expectSuccess("0.5", 0)
		})
	}

	inParallel(t, "Job whose other rank still ran", func(t *testing.T) {
		s := startSearch(t, withBest, withTwoRanks)
		reporter, other := s.startRank(0), s.startRank(1)
		reporter.print("loss=0.5")
		reporter.awaitDelivery()
		reporter.exit(0)
		other.evict()
		other.shutDown(0)
		s.expectSuccess("0.5", 0)
	})
}

func TestRemovalOfARankThatHadEndedIsNoInterruption(t *testing.T) {
	t.Parallel()
	s := startSearch(t, withBest, withTwoRanks)
	reporter, other := s.startRank(0), s.startRank(1)
	reporter.print("loss=0.9")
	reporter.awaitDelivery()
	other.exit(0)
	other.evict()
	other.remove()
	reporter.print("loss=0.5")
	reporter.exit(0)
	s.expectSuccess("0.5", 0)
}

// The Job controller deletes the pods first, and only then says why.
func TestDeadlineOfTheJobIsNoInterruption(t *testing.T) {
	t.Parallel()
	for _, code := range []int32{0, terminated} {
		inParallel(t, fmt.Sprintf("the program exits %d", code), func(t *testing.T) {
			s := startSearch(t)
			p := s.startInterim()
			p.patchJob(`{"spec": {"activeDeadlineSeconds": 1}}`)
			p.shutDown(code)

			s.expectNoResult(api.TrialFailed, api.ReasonTrainJobFailed, 0)
			s.expectMessage("DeadlineExceeded")
		})
	}
}

func TestDeadlineOfTheSearchIsNoInterruption(t *testing.T) {
	t.Parallel()
	s := startSearch(t)
	p := s.startInterim()
	s.patch(`{"spec": {"activeDeadlineSeconds": 1}}`)
	p.shutDown(0)
	s.expectNoResult(api.TrialEarlyStopped, api.ReasonDeadlineExceeded, 0)
}

func TestDeletionThatFollowsACrashIsNoInterruption(t *testing.T) {
	t.Parallel()
	s := startSearch(t, withTwoRanks)
	reporter, other := s.startRank(0), s.startRank(1)
	reporter.print("loss=0.01")
	s.awaitRunning()
	other.print(traceback...)
	other.exit(1)
	reporter.shutDown(0)

	s.expectNoResult(api.TrialFailed, api.ReasonTrainJobFailed, 0)
	s.expectMessage(exception)
}

// The kubelet sets no DisruptionTarget for these.
func TestPodsOwnLimitIsNoInterruption(t *testing.T) {
	t.Parallel()
	for name, kind := range kinds {
		for reason, message := range map[string]string{
			"Evicted":          "Pod ephemeral local storage usage exceeds the total limit of containers 1Gi. ",
			"DeadlineExceeded": "Pod was active on the node longer than the specified deadline",
		} {
			inParallel(t, name+" "+reason, func(t *testing.T) {
				s := startSearch(t, kind)
				s.startInterim().failByKubelet(reason, message, 0)

				s.expectNoResult(api.TrialFailed, api.ReasonTrainJobFailed, 0)
				s.expectMessage(reason)
			})
		}
	}
}

func TestDeletingTheChildFailsTheTrial(t *testing.T) {
	t.Parallel()
	for _, policy := range []metav1.DeletionPropagation{metav1.DeletePropagationBackground, metav1.DeletePropagationForeground} {
		inParallel(t, "Job in the "+string(policy), func(t *testing.T) {
			s := startSearch(t)
			p := s.startInterim()
			must(t, cluster.Delete(t.Context(), p.job(), client.PropagationPolicy(policy)))
			p.shutDown(0)
			s.expectNoResult(api.TrialFailed, api.ReasonTrainJobDeleted, 0)
		})
	}

	inParallel(t, "Job that had been interrupted before", func(t *testing.T) {
		s := startSearch(t)
		first := s.startInterim()
		first.evict()
		first.shutDown(0)
		second := s.startInterim()
		must(t, cluster.Delete(t.Context(), second.job(), client.PropagationPolicy(metav1.DeletePropagationBackground)))
		second.shutDown(0)
		s.expectNoResult(api.TrialFailed, api.ReasonTrainJobDeleted, 1)
	})

	for _, code := range []int32{0, terminated} {
		inParallel(t, fmt.Sprintf("Pod that exits %d", code), func(t *testing.T) {
			s := startSearch(t, asBarePod)
			p := s.startInterim()
			p.delete()
			p.shutDown(code)
			s.expectNoResult(api.TrialFailed, api.ReasonTrainJobDeleted, 0)
		})
	}
}
