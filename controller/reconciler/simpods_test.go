package reconciler

import (
	"context"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/observed"
)

// podSource is the simulation as the source of pods. Each child has at most one.
type podSource struct{ *simulation }

func (s podSource) Watch(ctx context.Context, _, _ string, changed func(*corev1.Pod, bool)) func() bool {
	// Its caller holds a lock until it returns, so the listing comes with the first question.
	listed := false
	return func() bool {
		if !listed {
			listed = true
			s.podChanged = func(pod *corev1.Pod, gone bool) {
				if ctx.Err() == nil {
					changed(pod, gone)
				}
			}
			for _, pod := range s.pods {
				changed(pod, false)
			}
		}
		return true
	}
}

func (podSource) LastWords(context.Context, *corev1.Pod, string, bool) string { return "" }

// List serves the reporting pod, and no Events.
func (s server) List(_ context.Context, into client.ObjectList, options ...client.ListOption) error {
	if pods, ok := into.(*corev1.PodList); ok {
		for _, pod := range s.pods {
			if (&client.ListOptions{}).ApplyOptions(options).LabelSelector.Matches(labels.Set(pod.Labels)) {
				pods.Items = append(pods.Items, *pod)
			}
		}
	}
	return nil
}

func (s *simulation) setPod(name string, pod *corev1.Pod) {
	old := s.pods[name]
	if s.pods[name] = pod; pod == nil {
		delete(s.pods, name)
	}
	if s.podChanged != nil && old != nil && (pod == nil || pod.UID != old.UID) {
		s.podChanged(old, true)
	}
	if s.podChanged != nil && pod != nil {
		s.podChanged(pod, false)
	}
}

// disturbPod takes a child's pod through trouble: it finds no node, lacks its image, is preempted, or is kept alive by a proxy.
func (s *simulation) disturbPod(name string) {
	child, now := s.children[name], metav1.NewTime(s.clock.Now().Truncate(time.Second))
	if child == nil || s.kind.Observe(child).Phase != observed.Active {
		return
	}
	pod := s.pods[name].DeepCopy()
	switch fate := s.random.IntN(20); {
	case pod != nil && len(pod.Status.ContainerStatuses) > 0 && pod.Status.ContainerStatuses[0].State.Terminated != nil:
	case fate < 2 && !s.full() || pod == nil && fate < 10:
		s.podBirths++
		pod = &corev1.Pod{
			ObjectMeta: metav1.ObjectMeta{
				Name: fmt.Sprint(name, "-", s.podBirths), UID: types.UID(fmt.Sprint(s.podBirths)), CreationTimestamp: metav1.NewTime(s.clock.Now()),
				Labels:          map[string]string{"batch.kubernetes.io/job-name": name},
				OwnerReferences: []metav1.OwnerReference{*metav1.NewControllerRef(child, s.kind.GroupVersionKind())},
			},
			Spec: corev1.PodSpec{RestartPolicy: corev1.RestartPolicyNever, Containers: []corev1.Container{
				{Env: []corev1.EnvVar{{Name: api.EnvTrialName, Value: name}}}, {Name: "istio-proxy"},
			}},
			Status: corev1.PodStatus{Conditions: []corev1.PodCondition{{Type: corev1.PodScheduled, Status: corev1.ConditionFalse}}},
		}
	case pod == nil, s.full():
	case pod.Spec.NodeName == "" && fate < 10:
		pod.Spec.NodeName, s.placed[name] = "node", true
		pod.Status.Conditions = []corev1.PodCondition{{Type: corev1.PodScheduled, Status: corev1.ConditionTrue, LastTransitionTime: now}}
		pod.Status.ContainerStatuses = []corev1.ContainerStatus{{State: corev1.ContainerState{Waiting: &corev1.ContainerStateWaiting{Reason: "ErrImagePull"}}}}
	case pod.Spec.NodeName != "" && fate < 10:
		pod.Status.ContainerStatuses[0].State = corev1.ContainerState{Running: &corev1.ContainerStateRunning{}}
	case pod.Spec.NodeName != "" && fate < 12:
		pod.Status.ContainerStatuses[0].State = corev1.ContainerState{Terminated: &corev1.ContainerStateTerminated{FinishedAt: now}}
	}
	s.setPod(name, pod)
}

// full says that the cluster has no room for a pod, so that no trial ends while the faults last.
func (s *simulation) full() bool { return s.seed%10 == 5 }
