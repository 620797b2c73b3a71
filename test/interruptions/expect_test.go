package interruptions_test

import (
	"slices"
	"strings"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	api "github.com/optjob/optjob/api/v1alpha1"
)

// outcome is the part of a record that every test checks.
type outcome struct {
	State         api.TrialState
	Reason        string
	Loss          string
	Interruptions int32
}

func outcomeOf(trial api.Trial) outcome {
	loss, _ := trial.Metric("loss")
	return outcome{State: trial.State, Reason: trial.Reason, Loss: loss, Interruptions: trial.Interruptions}
}

// expectSuccess waits for the end of a job of one trial, which must be its result.
func (s *search) expectSuccess(loss string, interruptions int32) api.Trial {
	s.t.Helper()
	trial := s.awaitOnlyTrial()
	want := outcome{State: api.TrialSucceeded, Loss: loss, Interruptions: interruptions}
	if got := outcomeOf(trial); got != want {
		s.t.Fatalf("The trial is %+v, want %+v. Its message: %s", got, want, trial.Message)
	}
	status := s.status()
	if status.State != api.JobComplete || status.Failed != 0 || status.Result == nil || status.Result.Metrics[0].Value != loss {
		s.t.Errorf("The job is %s with %d failed and the result %+v, want Complete with none and %s.", status.State, status.Failed, status.Result, loss)
	}
	return trial
}

// expectNoResult waits for the end of a job of one trial, which must have ended in another way than by success.
func (s *search) expectNoResult(state api.TrialState, reason string, interruptions int32) api.Trial {
	s.t.Helper()
	trial := s.awaitOnlyTrial()
	got := outcomeOf(trial)
	// The record may keep what was reported on the way.
	if want := (outcome{State: state, Reason: reason, Loss: got.Loss, Interruptions: interruptions}); got != want {
		s.t.Fatalf("The trial is %+v, want %+v. Its message: %s", got, want, trial.Message)
	}
	if result := s.status().Result; result != nil {
		s.t.Errorf("The result is %+v, want none.", result)
	}
	return trial
}

func (s *search) awaitOnlyTrial() api.Trial {
	s.t.Helper()
	var extra *corev1.Pod
	s.await("the job to end", func() bool {
		extra = s.findNewPod(anyPod)
		return extra != nil || s.status().State.Finished()
	})
	if extra != nil {
		s.t.Fatalf("The trial should have ended, but runs again in pod %s.", extra.Name)
	}
	trials := s.status().Trials
	if len(trials) != 1 {
		s.t.Fatalf("The job has %d records, want 1.", len(trials))
	}
	return trials[0]
}

func (s *search) expectRungs(want ...string) {
	s.t.Helper()
	if diff := cmp.Diff(want, s.trial().Rungs); diff != "" {
		s.t.Errorf("The rungs differ (-want +got):\n%s", diff)
	}
}

func (s *search) expectMessage(want string) {
	s.t.Helper()
	if got := s.trial().Message; !strings.Contains(got, want) {
		s.t.Errorf("The trial's message is %q, want one with %q.", got, want)
	}
}

func (s *search) health() metav1.Condition {
	s.t.Helper()
	if found := meta.FindStatusCondition(s.status().Conditions, api.ConditionTrialsHealthy); found != nil {
		return *found
	}
	return metav1.Condition{}
}

func (s *search) expectHealthy() {
	s.t.Helper()
	if health := s.health(); health.Status != metav1.ConditionTrue {
		s.t.Errorf("TrialsHealthy is %s with %s, want True: %s", health.Status, health.Reason, health.Message)
	}
}

// awaitUnhealthy waits for TrialsHealthy to be False with a reason, and for a Warning that says the same.
func (s *search) awaitUnhealthy(reason string) metav1.Condition {
	s.t.Helper()
	var health metav1.Condition
	s.awaitUnlessEnded("TrialsHealthy to be False with "+reason, func() bool {
		health = s.health()
		return health.Status == metav1.ConditionFalse && health.Reason == reason
	})
	s.await("a Warning with the reason "+reason, func() bool { return s.hasWarning(reason) })
	return health
}

func (s *search) hasWarning(reason string) bool {
	s.t.Helper()
	var events corev1.EventList
	must(s.t, cluster.watched.List(s.t.Context(), &events, client.InNamespace(s.namespace)))
	return slices.ContainsFunc(events.Items, func(event corev1.Event) bool {
		return event.InvolvedObject.Kind == "OptimizationJob" && event.Type == corev1.EventTypeWarning && event.Reason == reason
	})
}
