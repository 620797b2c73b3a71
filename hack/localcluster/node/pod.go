package node

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/optjob/optjob/hack/localcluster/internal/mounts"
)

// kubelet runs the pods that the Job controller hands it, and keeps their files until they are deleted.
type kubelet struct {
	client client.Client
	// life ends when the node stops.
	life    context.Context
	dir     string
	relay   string
	start   mounts.Starter
	running sync.WaitGroup
	pods    table[*podRun]
}

// podRun is one pod's processes.
type podRun struct {
	kubelet *kubelet
	pod     *corev1.Pod
	dir     string
	cancel  context.CancelFunc
	// done is closed once the processes have ended and the final status is written.
	done chan struct{}
	// evicted is set before the processes of an evicted pod are killed.
	evicted atomic.Bool
	// containers holds the init containers first.
	containers []*containerRun
	// mu guards the containers' states.
	mu sync.Mutex
}

type containerRun struct {
	spec   *corev1.Container
	log    *containerLog
	state  corev1.ContainerState
	mounts []mounts.Mount
	// process is nil if the container has not started, or could not.
	process *process
}

// create creates the pod and runs it. It calls ended after the pod has finished.
func (k *kubelet) create(ctx context.Context, pod *corev1.Pod, ended func()) (*podRun, error) {
	pod.Spec.NodeName = nodeName
	if err := k.client.Create(ctx, pod); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(k.life)
	p := &podRun{kubelet: k, pod: pod, dir: filepath.Join(k.dir, string(pod.UID)), cancel: cancel, done: make(chan struct{})}
	for _, spec := range slices.Concat(pod.Spec.InitContainers, pod.Spec.Containers) {
		p.containers = append(p.containers, &containerRun{
			spec:  &spec,
			log:   newContainerLog(filepath.Join(p.dir, spec.Name+".log")),
			state: corev1.ContainerState{Waiting: &corev1.ContainerStateWaiting{Reason: "PodInitializing"}},
		})
	}
	pod.Status.StartTime = new(metav1.Now())
	k.pods.put(client.ObjectKeyFromObject(pod), p)
	k.running.Go(func() {
		p.run(ctx)
		close(p.done)
		ended()
	})
	return p, nil
}

// Reconcile finishes the deletion of a pod.
func (k *kubelet) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	pod := &corev1.Pod{}
	err := k.client.Get(ctx, req.NamespacedName, pod)
	if client.IgnoreNotFound(err) != nil || (err == nil && pod.DeletionTimestamp == nil) {
		return ctrl.Result{}, err
	}
	if p := k.pods.get(req.NamespacedName); p != nil {
		p.evicted.Store(slices.ContainsFunc(pod.Status.Conditions, func(c corev1.PodCondition) bool {
			return c.Type == corev1.DisruptionTarget && c.Status == corev1.ConditionTrue
		}))
		p.kill()
		if err := os.RemoveAll(p.dir); err != nil {
			return ctrl.Result{}, err
		}
		k.pods.remove(req.NamespacedName)
	}
	if pod.Spec.NodeName != nodeName {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, ignoreStale(k.client.Delete(ctx, pod, client.GracePeriodSeconds(0), client.Preconditions{UID: &pod.UID}))
}

func (p *podRun) kill() {
	p.cancel()
	<-p.done
}

// outcome returns the pod's final phase, or PodRunning until there is one.
func (p *podRun) outcome() corev1.PodPhase {
	select {
	case <-p.done:
		return p.pod.Status.Phase
	default:
		return corev1.PodRunning
	}
}

func (p *podRun) run(ctx context.Context) {
	sidecars, succeeded := p.runInitContainers(ctx)
	if succeeded {
		succeeded = p.runContainers(ctx)
		if len(sidecars) > 0 {
			p.report(corev1.PodRunning)
		}
	}
	p.stopSidecars(sidecars)
	p.cancel()
	if succeeded {
		p.report(corev1.PodSucceeded)
	} else {
		p.report(corev1.PodFailed)
	}
}

func (p *podRun) runInitContainers(ctx context.Context) (sidecars []sidecar, succeeded bool) {
	for _, c := range p.containers[:len(p.pod.Spec.InitContainers)] {
		wait := p.start(ctx, c)
		p.report(corev1.PodPending)
		if !isSidecar(c.spec) {
			if !wait() {
				return sidecars, false
			}
			continue
		}
		s := sidecar{c, time.Now(), make(chan struct{})}
		sidecars = append(sidecars, s)
		go func() {
			wait()
			close(s.ended)
		}()
		if !p.awaitStartup(ctx, s) {
			return sidecars, false
		}
	}
	return sidecars, true
}

func (p *podRun) runContainers(ctx context.Context) (succeeded bool) {
	mains := p.containers[len(p.pod.Spec.InitContainers):]
	results := make(chan bool, len(mains))
	for _, c := range mains {
		wait := p.start(ctx, c)
		go func() { results <- wait() }()
	}
	succeeded = true
	for range mains {
		p.report(corev1.PodRunning)
		succeeded = <-results && succeeded
	}
	return succeeded
}

// start starts a container. The function that it returns waits for its end, and tells whether it succeeded.
func (p *podRun) start(ctx context.Context, c *containerRun) func() bool {
	end := &corev1.ContainerStateTerminated{StartedAt: metav1.Now(), Reason: "Completed"}
	var err error
	if c.process, err = p.startProcess(ctx, c, slices.Concat(c.spec.Command, c.spec.Args), c.log); err != nil {
		// The log is where people look first.
		_, _ = fmt.Fprintln(c.log, "localcluster:", err)
	}
	p.setState(c, corev1.ContainerState{Running: &corev1.ContainerStateRunning{StartedAt: end.StartedAt}})
	return func() bool {
		if err != nil {
			end.ExitCode, end.Reason, end.Message = 128, "StartError", err.Error()
		} else {
			if end.ExitCode = c.process.wait(); end.ExitCode != 0 {
				end.Reason = "Error"
			}
			end.Message = p.terminationMessage(c, end.ExitCode != 0)
		}
		c.log.close()
		end.FinishedAt = metav1.Now()
		p.setState(c, corev1.ContainerState{Terminated: end})
		return end.ExitCode == 0
	}
}

func (p *podRun) setState(c *containerRun, state corev1.ContainerState) {
	p.mu.Lock()
	defer p.mu.Unlock()
	c.state = state
}

func (p *podRun) waiting(c *containerRun) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return c.state.Waiting != nil
}

// report writes the pod's status.
func (p *podRun) report(phase corev1.PodPhase) {
	p.mu.Lock()
	var statuses []corev1.ContainerStatus
	for _, c := range p.containers {
		running := c.state.Running != nil
		statuses = append(statuses, corev1.ContainerStatus{Name: c.spec.Name, Image: c.spec.Image, State: c.state, Ready: running, Started: &running})
	}
	p.mu.Unlock()

	status, inits := &p.pod.Status, len(p.pod.Spec.InitContainers)
	status.Phase, status.HostIP, status.PodIP = phase, loopback, loopback
	status.InitContainerStatuses, status.ContainerStatuses = statuses[:inits], statuses[inits:]
	status.Conditions = []corev1.PodCondition{{Type: corev1.PodReady, Status: conditionStatus(phase == corev1.PodRunning), LastTransitionTime: metav1.Now()}}
	if p.evicted.Load() {
		status.Conditions = append(status.Conditions, corev1.PodCondition{Type: corev1.DisruptionTarget, Status: corev1.ConditionTrue, LastTransitionTime: metav1.Now()})
	}

	k := p.kubelet
	err := replaceStatus(k.life, k.client, &corev1.Pod{ObjectMeta: *p.pod.ObjectMeta.DeepCopy()}, status)
	if client.IgnoreNotFound(err) != nil && k.life.Err() == nil {
		ctrl.Log.Error(err, "Cannot write a pod's status", "pod", client.ObjectKeyFromObject(p.pod))
	}
}

func conditionStatus(holds bool) corev1.ConditionStatus {
	if holds {
		return corev1.ConditionTrue
	}
	return corev1.ConditionFalse
}
