package node

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/optjob/optjob/hack/localcluster/internal/mounts"
)

// minGracePeriod is what the kubelet grants even to a pod that is deleted by force.
const minGracePeriod = 2 * time.Second

// podRun is one pod's processes.
type podRun struct {
	kubelet *kubelet
	// pod is as it was created, but for the node's name.
	pod     *corev1.Pod
	dir     string
	changed func()
	// wanted ends when the pod is to stop. Its containers then get SIGTERM, and no more start.
	wanted context.Context
	stop   context.CancelFunc
	// alive ends when whatever still runs is to get SIGKILL.
	alive context.Context
	kill  context.CancelFunc
	// done is closed once the processes have ended and the final status is written.
	done chan struct{}
	// containers holds the init containers first.
	containers []*containerRun
	// volumes holds the directory of each volume that is ready.
	volumes map[string]string

	// mu guards phase, deleted and the containers' states.
	mu    sync.Mutex
	phase corev1.PodPhase
	// deleted says that the pod was deleted before it ended.
	deleted bool

	// reporting keeps the writes of the status in order, and guards status.
	reporting sync.Mutex
	// status is the last one written, with the conditions that others have set.
	status corev1.PodStatus
}

type containerRun struct {
	spec   *corev1.Container
	log    *containerLog
	state  corev1.ContainerState
	mounts []mounts.Mount
}

func newPodRun(k *kubelet, pod *corev1.Pod, changed func()) *podRun {
	p := &podRun{
		kubelet: k, pod: pod.DeepCopy(), dir: filepath.Join(k.dir, string(pod.UID)), changed: changed,
		done: make(chan struct{}), volumes: map[string]string{}, phase: corev1.PodPending,
	}
	p.pod.Spec.NodeName = nodeName
	p.alive, p.kill = context.WithCancel(k.life)
	p.wanted, p.stop = context.WithCancel(p.alive)
	waiting := &corev1.ContainerStateWaiting{Reason: "ContainerCreating"}
	if len(pod.Spec.InitContainers) > 0 {
		waiting.Reason = "PodInitializing"
	}
	for _, spec := range slices.Concat(pod.Spec.InitContainers, pod.Spec.Containers) {
		p.containers = append(p.containers, &containerRun{
			spec:  &spec,
			log:   newContainerLog(filepath.Join(p.dir, spec.Name+".log")),
			state: corev1.ContainerState{Waiting: waiting},
		})
	}
	return p
}

// terminate stops a pod that has been deleted. A later call can shorten the grace period, but not extend it.
func (p *podRun) terminate(graceSeconds int64) {
	p.mu.Lock()
	running := !isFinal(p.phase)
	p.deleted = p.deleted || running
	p.mu.Unlock()
	if running {
		p.stop()
		p.killAfter(graceSeconds)
		p.changed()
	}
}

func (p *podRun) killAfter(graceSeconds int64) {
	timer := time.AfterFunc(max(time.Duration(graceSeconds)*time.Second, minGracePeriod), p.kill)
	context.AfterFunc(p.alive, func() { timer.Stop() })
}

func (p *podRun) run() {
	defer p.kill()
	if !p.schedule() {
		// The pod was deleted before it had a node, so it has no containers to report.
		p.setPhase(corev1.PodFailed)
		p.writeStatus(corev1.PodStatus{Phase: corev1.PodFailed})
		return
	}
	p.awaitVolumes()
	sidecars, succeeded := p.runInitContainers()
	if succeeded {
		succeeded = p.runContainers()
		if len(sidecars) > 0 {
			p.report()
		}
	}
	p.stopSidecars(sidecars)
	// The exit codes alone decide, even if the pod was evicted or deleted.
	if succeeded {
		p.setPhase(corev1.PodSucceeded)
	} else {
		p.setPhase(corev1.PodFailed)
	}
	p.report()
}

func (p *podRun) runInitContainers() (sidecars []sidecar, succeeded bool) {
	for _, c := range p.containers[:len(p.pod.Spec.InitContainers)] {
		if isSidecar(c.spec) {
			s := p.startSidecar(c)
			sidecars = append(sidecars, s)
			succeeded = p.awaitStartup(s)
		} else {
			wait := p.start(p.wanted, c)
			p.report()
			succeeded = wait()
		}
		if !succeeded {
			return sidecars, false
		}
	}
	return sidecars, true
}

func (p *podRun) runContainers() (succeeded bool) {
	mains := p.containers[len(p.pod.Spec.InitContainers):]
	results := make(chan bool, len(mains))
	for _, c := range mains {
		wait := p.start(p.wanted, c)
		go func() { results <- wait() }()
	}
	succeeded = true
	for range mains {
		p.report()
		succeeded = <-results && succeeded
	}
	return succeeded
}

// start starts a container, which gets SIGTERM when wanted ends. The function that it returns waits for the
// container's end, and tells whether it succeeded.
func (p *podRun) start(wanted context.Context, c *containerRun) func() bool {
	failed := func() bool { return false }
	if p.wanted.Err() != nil {
		// The kubelet gives this reason and code to a container that it never got to.
		p.end(c, corev1.ContainerStateTerminated{ExitCode: 137, Reason: "ContainerStatusUnknown", Message: "The pod was deleted before the container started"})
		return failed
	}
	process, err := p.startProcess(p.alive, c, slices.Concat(c.spec.Command, c.spec.Args), c.log)
	started := metav1.Now()
	if err != nil {
		// The log is where people look first.
		_, _ = fmt.Fprintln(c.log, "localcluster:", err)
		p.end(c, corev1.ContainerStateTerminated{ExitCode: 128, Reason: "StartError", Message: err.Error(), StartedAt: started, FinishedAt: started})
		return failed
	}
	p.setState(c, corev1.ContainerState{Running: &corev1.ContainerStateRunning{StartedAt: started}})
	if !slices.Contains(p.containers[:len(p.pod.Spec.InitContainers)], c) {
		p.setPhase(corev1.PodRunning)
	}
	spare := context.AfterFunc(wanted, process.terminate)
	return func() bool {
		code := process.wait()
		spare()
		end := corev1.ContainerStateTerminated{ExitCode: code, Reason: "Completed", StartedAt: started, FinishedAt: metav1.Now()}
		if code != 0 {
			end.Reason = "Error"
		}
		end.Message = p.terminationMessage(c, code != 0)
		p.end(c, end)
		return code == 0
	}
}

func (p *podRun) end(c *containerRun, end corev1.ContainerStateTerminated) {
	c.log.close()
	p.setState(c, corev1.ContainerState{Terminated: &end})
}

func (p *podRun) setState(c *containerRun, state corev1.ContainerState) {
	p.mu.Lock()
	defer p.mu.Unlock()
	c.state = state
}

func (p *podRun) stateOf(c *containerRun) corev1.ContainerState {
	p.mu.Lock()
	defer p.mu.Unlock()
	return c.state
}

func (p *podRun) setPhase(phase corev1.PodPhase) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.phase = phase
}

func (p *podRun) progress() (phase corev1.PodPhase, deleted bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.phase, p.deleted
}

// outcome returns the pod's final status once that has been written, and nil until then.
func (p *podRun) outcome() *corev1.PodStatus {
	select {
	case <-p.done:
		return &p.status
	default:
		return nil
	}
}

func isFinal(phase corev1.PodPhase) bool {
	return phase == corev1.PodSucceeded || phase == corev1.PodFailed
}
