package interruptions_test

import (
	"testing"
	"time"

	"k8s.io/utils/ptr"

	api "github.com/optjob/optjob/api/v1alpha1"
)

func TestReadThatGetsA500IsRepeated(t *testing.T) {
	t.Parallel()
	s := startSearch(t, func(spec *api.OptimizationJobSpec) {
		spec.Metrics = &api.MetricsSpec{Additional: []string{"latency"}}
		spec.Constraints = []api.Constraint{{Rule: "metrics['latency'] <= 20"}}
	})
	p := s.nextPod()
	// No follower may get at the log first.
	p.main.refuse(true)
	p.bind().start()
	p.print("latency=10")
	p.succeed("loss=0.5")
	before := p.main.readCount()
	s.await("a read of the log", func() bool { return p.main.readCount() > before || s.trial().State.Finished() })
	p.main.refuse(false)

	trial := s.expectSuccess("0.5", 0)
	if latency, _ := trial.Metric("latency"); latency != "10" {
		t.Errorf("The latency is %q, want 10.", latency)
	}
}

func TestSidecarThatReports(t *testing.T) {
	t.Parallel()
	start := func(t *testing.T, kind option) (*search, *pod, *container) {
		t.Helper()
		s := startSearch(t, withSidecar("relay"), kind, func(spec *api.OptimizationJobSpec) { spec.Metrics = &api.MetricsSpec{Container: "relay"} })
		p := s.startPod()
		relay := p.container("relay")
		relay.print("step=0 loss=0.9")
		s.awaitRunning()
		return s, p, relay
	}

	for name, kind := range kinds {
		inParallel(t, name+" whose relay outlasts the trainer has a result", func(t *testing.T) {
			s, p, relay := start(t, kind)
			p.exit(0)
			relay.print("step=1 loss=0.5")
			relay.stop(0, time.Now())
			p.report()
			s.expectSuccess("0.5", 0)
		})

		inParallel(t, name+" whose relay is killed has none", func(t *testing.T) {
			s, p, relay := start(t, kind)
			relay.stop(killed, time.Now()).Reason = "OOMKilled"
			p.report()
			p.exit(0)
			s.expectNoResult(api.TrialFailed, api.ReasonMetricsUnavailable, 0)
			s.expectMessage("relay")
		})
	}

	// A new relay prints the files from their start.
	inParallel(t, "Job whose relay is restarted in time has a result", func(t *testing.T) {
		s, p, relay := start(t, asJob)
		relay.stop(killed, time.Now()).Reason = "OOMKilled"
		p.report()
		p.restart(relay)
		relay.print("step=0 loss=0.9", "step=1 loss=0.5")
		p.exit(0)
		relay.stop(0, time.Now())
		p.report()
		s.expectSuccess("0.5", 0)
	})
}

func TestCrashIsBlamedOnTheTrainerAndNotOnItsSidecar(t *testing.T) {
	t.Parallel()
	for name, kind := range kinds {
		inParallel(t, name, func(t *testing.T) {
			s := startSearch(t, withSidecar("proxy"), kind)
			p := s.startInterim()
			sidecar, now := p.container("proxy"), time.Now()
			p.print(traceback...)
			p.main.stop(1, now)
			sidecar.print("shutting down")
			sidecar.stop(terminated, now)
			p.report()

			trial := s.expectNoResult(api.TrialFailed, api.ReasonTrainJobFailed, 0)
			s.expectMessage(exception)
			if code := ptr.Deref(trial.ExitCode, 0); code != 1 {
				t.Errorf("The exit code is %d, want 1.", code)
			}
		})
	}
}
