package node

import (
	"context"
	"io"
	"slices"
	"syscall"
	"time"

	corev1 "k8s.io/api/core/v1"
)

// minSidecarLife is about the least that a real node takes to start a container and see it end. Without it, a quick
// trial would have its sidecar stopped before that has set up its handling of SIGTERM.
const minSidecarLife = time.Second

// sidecar is an init container with restartPolicy Always that has been started.
type sidecar struct {
	*containerRun
	started time.Time
	ended   chan struct{}
}

func isSidecar(c *corev1.Container) bool {
	return c.RestartPolicy != nil && *c.RestartPolicy == corev1.ContainerRestartPolicyAlways
}

// awaitStartup tells whether the sidecar's exec startupProbe, if it has one, came to succeed.
func (p *podRun) awaitStartup(ctx context.Context, s sidecar) bool {
	probe := s.spec.StartupProbe
	if probe == nil || probe.Exec == nil {
		return true
	}
	delay := probe.InitialDelaySeconds
	for range probe.FailureThreshold {
		select {
		case <-s.ended:
			return false
		case <-time.After(time.Duration(delay) * time.Second):
		}
		attempt, cancel := context.WithTimeout(ctx, time.Duration(probe.TimeoutSeconds)*time.Second)
		process, err := p.startProcess(attempt, s.containerRun, probe.Exec.Command, io.Discard)
		passed := err == nil && process.wait() == 0
		cancel()
		if passed {
			return true
		}
		delay = probe.PeriodSeconds
	}
	return false
}

// stopSidecars sends SIGTERM to one sidecar at a time, the last first, and kills what is left after the grace period.
func (p *podRun) stopSidecars(sidecars []sidecar) {
	grace := time.AfterFunc(max(time.Duration(*p.pod.Spec.TerminationGracePeriodSeconds)*time.Second, 2*minSidecarLife), p.cancel)
	defer grace.Stop()
	for _, s := range slices.Backward(sidecars) {
		select {
		case <-s.ended:
		case <-time.After(time.Until(s.started.Add(minSidecarLife))):
			if s.process != nil {
				_ = s.process.cmd.Process.Signal(syscall.SIGTERM) // It may have just ended.
			}
			<-s.ended
		}
	}
}
