package reconciler

import (
	"fmt"
	"slices"
	"strconv"
	"time"

	trainer "github.com/kubeflow/trainer/v2/pkg/apis/trainer/v1alpha1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/watch"
	"sigs.k8s.io/controller-runtime/pkg/client"
	jobset "sigs.k8s.io/jobset/api/jobset/v1alpha2"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/observed"
)

// This file plays the operator, the scheduler, the kubelet and the program. test/interruptions has the real Job controller.

const container = "node"

// program is what every trial runs.
type program struct {
	epochs int
	loss   func(trial string, epoch int) string
	// checkpointEvery is 0 for a program that starts over.
	checkpointEvery int
	// pushes says that it reports to its TrainJob, and not to its log.
	pushes        bool
	exitOnSIGTERM int32
	// proxy says that its pod has one, which never ends.
	proxy bool
}

// node holds the pods.
type node struct {
	pods      []*simulatedPod
	podEvents []watch.Event
	watcher   *podWatcher
	// lastLoss is when a report last went out of the controller's reach.
	lastLoss time.Time
	// mayLoseAny lets a deleted pod go at once.
	mayLoseAny bool
}

type simulatedPod struct {
	*corev1.Pod
	trial string
	epoch int
	log   *simulatedLog
	// settled says that the operator has drawn its conclusion from the pod, or will draw none.
	settled bool
}

func now() metav1.Time { return metav1.NewTime(time.Now().Truncate(time.Second)) }

func (p *simulatedPod) isRunning() bool {
	return len(p.Status.ContainerStatuses) > 0 && p.Status.ContainerStatuses[0].State.Running != nil
}

func (p *simulatedPod) isTerminal() bool {
	return p.Status.Phase == corev1.PodSucceeded || p.Status.Phase == corev1.PodFailed
}

func (p *simulatedPod) isDisrupted() bool {
	return slices.ContainsFunc(p.Status.Conditions, func(c corev1.PodCondition) bool { return c.Type == corev1.DisruptionTarget })
}

// podOf returns the pod of a trial's present child that its operator still cares about, or nil.
func (s *simulation) podOf(name string) *simulatedPod {
	for _, pod := range s.pods {
		if child := s.children[name]; child != nil && metav1.IsControlledBy(pod, child) && !pod.settled {
			return pod
		}
	}
	return nil
}

func (s *simulation) publish(kind watch.EventType, pod *simulatedPod) {
	s.bump(pod)
	s.trace("pod %s %s: %s, deleted %t, disrupted %t", pod.Name, kind, pod.Status.Phase, pod.DeletionTimestamp != nil, pod.isDisrupted())
	s.podEvents = append(s.podEvents, watch.Event{Type: kind, Object: s.asServed(pod)})
}

func (s *simulation) asServed(pod *simulatedPod) *corev1.Pod {
	served := pod.DeepCopy()
	if s.without == signsOfDisruption {
		served.DeletionTimestamp, served.Status.Conditions = nil, nil
	}
	return served
}

// operate is one sync of the operator for a child.
func (s *simulation) operate(name string) {
	child, pod := s.children[name], s.podOf(name)
	if child == nil || s.kind.Observe(child).Phase != observed.Active {
		return
	}
	switch suspended := s.kind.Observe(child).StartTime.IsZero(); {
	case pod == nil && !suspended && child.GetDeletionTimestamp() == nil && !slices.ContainsFunc(s.pods, func(p *simulatedPod) bool {
		return metav1.IsControlledBy(p, child) && !p.isTerminal()
	}):
		s.createPod(child)
	case pod == nil:
	case pod.Status.Phase == corev1.PodFailed && pod.isDisrupted():
		pod.settled = true
	case pod.isTerminal():
		pod.settled = true
		s.finish(name, pod.Status.Phase == corev1.PodSucceeded)
	case suspended:
		pod.settled, s.trial(name).suspended = true, true
		s.deletePod(pod)
	}
}

func (s *simulation) createPod(child client.Object) {
	name := child.GetName()
	gpus := corev1.ResourceRequirements{Limits: corev1.ResourceList{"google.com/tpu": resource.MustParse("1")}}
	pod := &simulatedPod{trial: name, log: newSimulatedLog(), Pod: &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{
			Name: fmt.Sprint(name, "-", s.version), UID: types.UID(fmt.Sprint("pod-", s.version)), CreationTimestamp: now(),
			Labels:          map[string]string{api.LabelOptimizationJob: s.job.Name, batchv1.JobNameLabel: name},
			OwnerReferences: []metav1.OwnerReference{*metav1.NewControllerRef(child, s.kind.GroupVersionKind())},
		},
		Spec: corev1.PodSpec{RestartPolicy: corev1.RestartPolicyNever, Containers: []corev1.Container{
			{Name: container, Env: []corev1.EnvVar{{Name: api.EnvTrialName, Value: name}}, Resources: gpus},
		}},
		Status: corev1.PodStatus{Phase: corev1.PodPending, Conditions: []corev1.PodCondition{{Type: corev1.PodScheduled, Status: corev1.ConditionFalse}}},
	}}
	if s.job.Spec.TrainJobTemplate != nil {
		pod.Labels = map[string]string{jobset.JobSetNameKey: name, jobset.ReplicatedJobNameKey: "node", jobset.JobIndexKey: "0", batchv1.JobCompletionIndexAnnotation: "0"}
	}
	if s.program.proxy {
		pod.Spec.Containers = append(pod.Spec.Containers, corev1.Container{Name: "istio-proxy"})
	}
	s.pods = append(s.pods, pod)
	s.publish(watch.Added, pod)
}

// step takes a pod one step further in its life.
func (s *simulation) step(pod *simulatedPod) {
	child := s.children[pod.trial]
	switch {
	case pod.DeletionTimestamp == nil && (child == nil || !metav1.IsControlledBy(pod, child)):
		pod.settled = true
		s.deletePod(pod)
	case pod.isTerminal():
		if pod.DeletionTimestamp != nil && (pod.settled || child == nil || !metav1.IsControlledBy(pod, child)) && s.mayLose(pod) {
			s.pods, s.lastLoss = slices.DeleteFunc(slices.Clone(s.pods), func(p *simulatedPod) bool { return p == pod }), time.Now()
			s.publish(watch.Deleted, pod)
		}
	case pod.DeletionTimestamp != nil:
		if pod.isRunning() && pod.epoch < s.program.epochs && s.random.IntN(3) == 0 {
			s.train(pod)
		}
		s.exit(pod, s.program.exitOnSIGTERM)
	case pod.Spec.NodeName == "":
		pod.Spec.NodeName = "node"
		pod.Status.Conditions = []corev1.PodCondition{{Type: corev1.PodScheduled, Status: corev1.ConditionTrue, LastTransitionTime: now()}}
		pod.Status.ContainerStatuses = []corev1.ContainerStatus{{Name: container, State: corev1.ContainerState{Waiting: &corev1.ContainerStateWaiting{Reason: "ErrImagePull"}}}}
		s.publish(watch.Modified, pod)
	case pod.Status.Phase == corev1.PodPending:
		pod.Status.Phase, pod.epoch = corev1.PodRunning, s.trial(pod.trial).checkpoint
		pod.Status.ContainerStatuses[0].State = corev1.ContainerState{Running: &corev1.ContainerStateRunning{StartedAt: now()}}
		pod.log.print("Starting\n")
		s.publish(watch.Modified, pod)
	case !pod.isRunning():
		// Only its proxy is left.
	case pod.epoch < s.program.epochs:
		s.train(pod)
	default:
		s.exit(pod, 0)
	}
}

// train reports an epoch, and then saves it.
func (s *simulation) train(pod *simulatedPod) {
	pod.epoch++
	loss := s.program.loss(pod.trial, pod.epoch)
	s.trace("pod %s reports %s at epoch %d", pod.Name, loss, pod.epoch)
	if !s.program.pushes {
		pod.log.print(fmt.Sprintf("epoch=%d loss=%s\n", pod.epoch, loss))
	} else if child := s.children[pod.trial]; child != nil && metav1.IsControlledBy(pod, child) && s.reconciler != nil {
		pushed := child.DeepCopyObject().(*trainer.TrainJob)
		pushed.Status.TrainerStatus = &trainer.TrainerStatus{
			LastUpdatedTime: now(), Metrics: []trainer.Metric{{Name: "epoch", Value: strconv.Itoa(pod.epoch)}, {Name: "loss", Value: loss}},
		}
		s.store(pod.trial, pushed)
		s.lastLoss = time.Now()
	} else {
		// The push would be lost, so the epoch does not end.
		pod.epoch--
		return
	}
	if every := s.program.checkpointEvery; every > 0 && pod.epoch%every == 0 {
		s.trial(pod.trial).checkpoint = pod.epoch
	}
}

// exit ends the program, if it runs, and the pod unless a proxy keeps that alive.
func (s *simulation) exit(pod *simulatedPod, code int32) {
	phase := corev1.PodFailed
	if pod.isRunning() {
		state := &pod.Status.ContainerStatuses[0].State
		*state = corev1.ContainerState{Terminated: &corev1.ContainerStateTerminated{ExitCode: code, StartedAt: state.Running.StartedAt, FinishedAt: now()}}
		pod.log.end()
	}
	if statuses := pod.Status.ContainerStatuses; len(statuses) > 0 && statuses[0].State.Terminated != nil && statuses[0].State.Terminated.ExitCode == 0 {
		phase = corev1.PodSucceeded
	}
	if !s.program.proxy || pod.DeletionTimestamp != nil {
		pod.Status.Phase = phase
		if trial := s.trial(pod.trial); pod.Spec.NodeName != "" {
			trial.gpuSeconds, trial.pods = trial.gpuSeconds+now().Unix()-pod.Status.Conditions[0].LastTransitionTime.Unix(), trial.pods+1
		}
	}
	s.publish(watch.Modified, pod)
}

func (s *simulation) deletePod(pod *simulatedPod) {
	if pod.DeletionTimestamp == nil {
		pod.DeletionTimestamp, pod.DeletionGracePeriodSeconds = new(metav1.NewTime(now().Add(30*time.Second))), new(int64(30))
		s.publish(watch.Modified, pod)
	}
}

// interrupt evicts a trial's pod, or merely deletes it.
func (s *simulation) interrupt(name string, evict bool) {
	pod := s.podOf(name)
	if pod == nil || pod.DeletionTimestamp != nil || pod.Spec.NodeName == "" || pod.isTerminal() {
		return
	}
	s.trial(name).interruptions++
	if evict {
		pod.Status.Conditions = append(pod.Status.Conditions, corev1.PodCondition{Type: corev1.DisruptionTarget, Status: corev1.ConditionTrue, Reason: "EvictionByEvictionAPI"})
		s.publish(watch.Modified, pod)
	}
	s.deletePod(pod)
}

// suspend puts a child into a queue, or takes it out.
func (s *simulation) suspend(name string, suspended bool) {
	if child := s.children[name]; child == nil || s.kind.Observe(child).Phase != observed.Active || s.kind.Observe(child).StartTime.IsZero() == suspended {
		return
	}
	s.trace("child %s is suspended: %t", name, suspended)
	s.trial(name).suspended = true
	now := metav1.Now().Rfc3339Copy()
	switch child := s.children[name].DeepCopyObject().(type) {
	case *batchv1.Job:
		if child.Spec.Suspend = &suspended; !suspended {
			child.Status.StartTime = &now
		}
		s.store(name, child)
	case *trainer.TrainJob:
		child.Spec.Suspend = &suspended
		status := map[bool]metav1.ConditionStatus{true: metav1.ConditionTrue, false: metav1.ConditionFalse}[suspended]
		meta.SetStatusCondition(&child.Status.Conditions, metav1.Condition{Type: trainer.TrainJobSuspended, Status: status, LastTransitionTime: now})
		s.store(name, child)
	}
}

func (s *simulation) finish(name string, succeeded bool) {
	condition := map[bool]string{true: "Complete", false: "Failed"}[succeeded]
	s.trace("child %s is %s", name, condition)
	switch child := s.children[name].DeepCopyObject().(type) {
	case *batchv1.Job:
		child.Status.Conditions = []batchv1.JobCondition{{Type: batchv1.JobConditionType(condition), Status: corev1.ConditionTrue, LastTransitionTime: now()}}
		s.store(name, child)
	case *trainer.TrainJob:
		child.Status.Conditions = []metav1.Condition{{Type: condition, Status: metav1.ConditionTrue, LastTransitionTime: now()}}
		s.store(name, child)
	}
}

// run moves every child and pod on, each with the given chance.
func (s *simulation) run(percent int) {
	for _, pod := range s.pods {
		if s.random.IntN(100) < percent {
			s.step(pod)
		}
	}
	for _, name := range s.names() {
		if s.random.IntN(100) < percent {
			s.operate(name)
		}
	}
}
