package reconciler

import (
	"strings"
	"testing"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/testutil"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/plan"
)

var counted = client.ObjectKey{Namespace: "vision", Name: "bert"}

func newTestTelemetry(t *testing.T) *Telemetry {
	t.Helper()
	telemetry, err := NewTelemetry(prometheus.NewRegistry())
	if err != nil {
		t.Fatal(err)
	}
	return telemetry
}

func TestGPUSecondsAreCountedOnce(t *testing.T) {
	telemetry := newTestTelemetry(t)
	trial := func(name string, state api.TrialState, seconds int64) api.Trial {
		return api.Trial{TrainJobName: name, State: state, GPUSeconds: seconds}
	}
	old := trial("old", api.TrialSucceeded, 9000)
	for _, pass := range []struct {
		what   string
		trials []api.Trial
		want   float64
	}{
		{"a job without a history", nil, 0},
		{"its history restored", []api.Trial{old, trial("a", api.TrialRunning, 500)}, 0},
		{"a running trial", []api.Trial{old, trial("a", api.TrialRunning, 580), trial("b", api.TrialPending, 0)}, 80},
		{"a record that fell back on what was saved", []api.Trial{old, trial("a", api.TrialRunning, 500), trial("b", api.TrialRunning, 0)}, 80},
		{"both ended", []api.Trial{old, trial("a", api.TrialFailed, 600), trial("b", api.TrialSucceeded, 16)}, 116},
		{"no news", []api.Trial{old, trial("a", api.TrialFailed, 600), trial("b", api.TrialSucceeded, 16)}, 116},
	} {
		telemetry.used(counted, pass.trials)
		telemetry.jobIs(counted, api.JobRunning, "")
		if got := testutil.ToFloat64(telemetry.gpuSeconds.WithLabelValues("vision")); got != pass.want {
			t.Errorf("after %s the counter is %v, not %v", pass.what, got, pass.want)
		}
	}
}

func TestAJobHasOneSeriesWhileItIsUnhealthy(t *testing.T) {
	telemetry := newTestTelemetry(t)
	refused := metav1.Condition{Type: api.ConditionTrialsHealthy, Status: metav1.ConditionFalse, Reason: api.ReasonPodsRefused}
	blocked := metav1.Condition{Type: api.ConditionCreated, Status: metav1.ConditionFalse, Reason: api.ReasonInvalidSpec}
	for _, step := range []struct {
		state      api.JobState
		conditions []metav1.Condition
		reason     string
	}{
		{api.JobRunning, nil, ""},
		{api.JobRunning, []metav1.Condition{refused}, "PodsRefused"},
		{api.JobBlocked, []metav1.Condition{refused, blocked}, "InvalidSpec"},
		{api.JobComplete, []metav1.Condition{refused}, ""},
		{api.JobRunning, []metav1.Condition{refused}, "PodsRefused"},
		{"", []metav1.Condition{refused}, "PodsRefused"},
		{"", nil, ""},
	} {
		telemetry.jobIs(counted, step.state, plan.Trouble(&api.OptimizationJobStatus{State: step.state, Conditions: step.conditions}))
		want := ""
		if step.reason != "" {
			want = "# HELP optjob_job_unhealthy 1 while an unfinished job is Blocked or its TrialsHealthy is False, and otherwise absent.\n" +
				"# TYPE optjob_job_unhealthy gauge\n" + `optjob_job_unhealthy{name="bert",namespace="vision",reason="` + step.reason + "\"} 1\n"
		}
		if err := testutil.CollectAndCompare(telemetry.unhealthy, strings.NewReader(want)); err != nil {
			t.Errorf("%s: %v", step.state, err)
		}
	}
}
