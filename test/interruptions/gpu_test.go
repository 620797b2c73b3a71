package interruptions_test

import (
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	api "github.com/optjob/optjob/api/v1alpha1"
)

const gpusPerPod = 8

// passTime makes a part of a pod's life long enough to show in a bill of whole seconds.
func passTime() { time.Sleep(3 * time.Second) }

// addGPUsToPods has admission give each pod its GPUs, as a runtime does. The template does not show them.
func (s *search) addGPUsToPods() {
	s.t.Helper()
	limits := &corev1.LimitRange{ObjectMeta: s.named("gpus")}
	limits.Spec.Limits = []corev1.LimitRangeItem{{
		Type:    corev1.LimitTypeContainer,
		Default: corev1.ResourceList{gpu: *resource.NewQuantity(gpusPerPod, resource.DecimalSI)},
	}}
	must(s.t, cluster.Create(s.t.Context(), limits))
}

// heldSeconds is how long a pod that has ended had its node, by its own status.
func (p *pod) heldSeconds() int64 {
	p.t.Helper()
	for _, condition := range p.object.Status.Conditions {
		if condition.Type == corev1.PodScheduled {
			return p.main.status.State.Terminated.FinishedAt.Unix() - condition.LastTransitionTime.Unix()
		}
	}
	p.t.Fatalf("Pod %s was never scheduled.", p.object.Name)
	return 0
}

// expectBill allows a second for each pod, since times are stored in whole seconds.
func (s *search) expectBill(pods ...*pod) {
	s.t.Helper()
	var want int64
	for _, p := range pods {
		want += gpusPerPod * p.heldSeconds()
	}
	margin := int64(gpusPerPod * len(pods))
	if got := s.trial().GPUSeconds; got < want-margin || got > want+margin {
		s.t.Errorf("gpuSeconds is %d, want %d, give or take %d.", got, want, margin)
	}
}

// The Job controller waits 30 seconds in all, which alone would cost more than the job may spend.
func TestBackOffIsNotBilled(t *testing.T) {
	t.Parallel()
	s := startSearch(t, withEightGPUs, func(spec *api.OptimizationJobSpec) { spec.MaxGPUHours = "0.065" })
	var pods []*pod
	for range 2 {
		p := s.startPod()
		passTime()
		p.evict()
		p.shutDown(terminated)
		pods = append(pods, p)
	}
	last := s.startPod()
	passTime()
	last.succeed("loss=0.5")

	s.awaitEnd()
	s.expectBill(append(pods, last)...)
	s.expectSuccess("0.5", 2)
}

func TestPodsOwnGPUsAreBilledFromItsSchedulingToItsEnd(t *testing.T) {
	t.Parallel()
	for name, kind := range kinds {
		inParallel(t, name, func(t *testing.T) {
			s := prepareSearch(t)
			s.addGPUsToPods()
			s.create(kind)

			first := s.nextPod()
			passTime() // Waiting for a node is free.
			first.bind()
			passTime() // Pulling the image is not.
			first.start()
			first.evict()
			passTime() // Nor is writing a checkpoint after SIGTERM.
			first.exit(0)
			passTime() // A pod that has ended holds nothing.
			first.remove()

			second := s.startPod()
			passTime()
			second.succeed("loss=0.5")
			s.expectSuccess("0.5", 1)
			s.expectBill(first, second)
		})
	}
}

func TestMaxGPUHoursLimitsGPUsThatTheTemplateDoesNotShow(t *testing.T) {
	t.Parallel()
	s := prepareSearch(t)
	s.addGPUsToPods()
	s.create(func(spec *api.OptimizationJobSpec) { spec.MaxGPUHours = "0.01" })
	s.startPod().shutDown(0)

	if trial := s.expectNoResult(api.TrialEarlyStopped, api.ReasonGPUHoursExceeded, 0); trial.GPUSeconds < 36 {
		t.Errorf("The trial was stopped after %d GPU seconds, want at least 36.", trial.GPUSeconds)
	}
}
