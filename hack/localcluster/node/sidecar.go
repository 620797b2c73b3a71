package node

import (
	"context"
	"io"
	"slices"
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
	// stop sends it SIGTERM.
	stop  context.CancelFunc
	ended chan struct{}
}

func isSidecar(c *corev1.Container) bool {
	return c.RestartPolicy != nil && *c.RestartPolicy == corev1.ContainerRestartPolicyAlways
}

// startSidecar starts a container that outlasts the others, even when the pod is deleted.
func (p *podRun) startSidecar(c *containerRun) sidecar {
	wanted, stop := context.WithCancel(p.alive)
	wait := p.start(wanted, c)
	s := sidecar{containerRun: c, started: time.Now(), stop: stop, ended: make(chan struct{})}
	p.report()
	go func() {
		wait()
		p.report()
		close(s.ended)
	}()
	return s
}

// awaitStartup tells whether the sidecar's exec startupProbe, if it has one, came to succeed.
func (p *podRun) awaitStartup(s sidecar) bool {
	probe := s.spec.StartupProbe
	if probe == nil || probe.Exec == nil {
		return true
	}
	delay := probe.InitialDelaySeconds
	for range probe.FailureThreshold {
		select {
		case <-s.ended:
			return false
		case <-p.wanted.Done():
			return false
		case <-time.After(time.Duration(delay) * time.Second):
		}
		attempt, cancel := context.WithTimeout(p.wanted, time.Duration(probe.TimeoutSeconds)*time.Second)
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
	p.killAfter(*p.pod.Spec.TerminationGracePeriodSeconds)
	for _, s := range slices.Backward(sidecars) {
		select {
		case <-s.ended:
		case <-time.After(time.Until(s.started.Add(minSidecarLife))):
			s.stop()
			<-s.ended
		}
	}
}
