package progress

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	api "github.com/optjob/optjob/api/v1alpha1"
)

func minute(n int) *metav1.Time {
	return new(metav1.NewTime(time.Date(2026, 1, 1, 0, n, 0, 0, time.UTC)))
}

// halfway has 10 trials of 10 minutes, 2 at a time. At minute 14 two have finished, and two have run for 4 minutes.
func halfway() *api.OptimizationJob {
	job := &api.OptimizationJob{Spec: api.OptimizationJobSpec{NumTrials: 10, ParallelTrials: new(int32(2))}}
	done, running := api.Trial{CreationTime: minute(0), CompletionTime: minute(10)}, api.Trial{CreationTime: minute(10)}
	job.Status = api.OptimizationJobStatus{
		State: api.JobRunning, StartTime: minute(0), Succeeded: 1, Failed: 1, Active: 2, Trials: []api.Trial{done, done, running, running},
		Result: &api.Result{Metrics: []api.Metric{{Name: "loss", Value: "0.5"}}},
	}
	return job
}

func TestTimeLeft(t *testing.T) {
	const unknown = -1
	for name, c := range map[string]struct {
		edit    func(*api.OptimizationJob)
		minutes time.Duration
	}{
		"three more rounds":  {func(*api.OptimizationJob) {}, 36},
		"a part of a round":  {func(j *api.OptimizationJob) { j.Spec.NumTrials = 5 }, 16},
		"a lowered budget":   {func(j *api.OptimizationJob) { j.Spec.NumTrials = 1 }, 6},
		"more slots":         {func(j *api.OptimizationJob) { *j.Spec.ParallelTrials = 8 }, 10},
		"fewer slots":        {func(j *api.OptimizationJob) { *j.Spec.ParallelTrials = 1 }, 66},
		"a deadline":         {func(j *api.OptimizationJob) { j.Spec.ActiveDeadlineSeconds = new(int64(20 * 60)) }, 6},
		"drained":            {func(j *api.OptimizationJob) { *j.Spec.ParallelTrials = 0 }, unknown},
		"suspended":          {func(j *api.OptimizationJob) { j.Status.State = api.JobSuspended }, unknown},
		"no trial has ended": {func(j *api.OptimizationJob) { j.Status.Trials = j.Status.Trials[2:] }, unknown},
	} {
		job := halfway()
		c.edit(job)
		if left, known := timeLeft(job, minute(14).Time); known != (c.minutes != unknown) || known && left != c.minutes*time.Minute {
			t.Errorf("%s: want %d minutes, got %v, %v", name, c.minutes, left, known)
		}
	}
}

func TestView(t *testing.T) {
	for width, want := range map[int]string{
		0: "2/10 trials, best loss=0.5, 2 running, 1 failed, about 36m left\n" +
			"Will keep trying: refused\nConnected again\nBlocked: over\\nquota\n" +
			"10/10 trials, best loss=0.5, 1 failed\nComplete: Done\n",
		40: strings.Repeat("|[##--------] 2/10 trials, best loss=0.5", 2) +
			"|Will keep trying: refused\nConnected again\nBlocked: over\\nquota\n" +
			"|[##--------] 2/10 trials, best loss=0.5|[##########] 10/10 trials, best loss=0.\nComplete: Done\n",
	} {
		var out strings.Builder
		view, job := &View{out: &out, errOut: &out, width: func() int { return width }}, halfway()
		view.Show(job, minute(14).Time)
		// A trial whose child is being created is no news.
		job.Status.Active = 1
		view.Show(job, minute(15).Time)
		job.Status.Active = 2
		view.Connection(errors.New("refused"))
		view.Connection(errors.New("refused"))
		view.Connection(nil)
		job.Status.Conditions = []metav1.Condition{{Type: api.ConditionCreated, Message: "over\nquota"}, {Type: api.ConditionComplete, Message: "Done"}}
		job.Status.State = api.JobBlocked
		view.Show(job, minute(16).Time)
		job.Status.State, job.Status.Succeeded, job.Status.Active = api.JobComplete, 9, 0
		view.Show(job, minute(50).Time)
		view.Close()
		if diff := cmp.Diff(want, strings.ReplaceAll(out.String(), clearLine, "|")); diff != "" {
			t.Errorf("width %d: %s", width, diff)
		}
	}
}

func TestViewTellsOfEachTroubleOnce(t *testing.T) {
	var out strings.Builder
	view, job := &View{out: &out, errOut: &out, width: func() int { return 0 }}, halfway()
	show := func(status metav1.ConditionStatus, reason, message string) {
		job.Status.Conditions = []metav1.Condition{{Type: api.ConditionTrialsHealthy, Status: status, Reason: reason, Message: message}}
		view.Show(job, time.Time{})
	}
	show(metav1.ConditionTrue, api.ReasonHealthy, "No trial is in trouble")
	show(metav1.ConditionFalse, api.ReasonStepMissing, "seen: \x1b[2J\nloss")
	show(metav1.ConditionFalse, api.ReasonStepMissing, "seen: \x1b[2J\nloss")
	show(metav1.ConditionTrue, api.ReasonHealthy, "No trial is in trouble")
	job.Status.State = api.JobComplete
	show(metav1.ConditionFalse, api.ReasonMetricAmbiguous, "l2 fits two")
	want := `2/10 trials, best loss=0.5, 2 running, 1 failed
StepMissing: seen: \x1b[2J\nloss
MetricAmbiguous: l2 fits two
Complete
`
	if diff := cmp.Diff(want, out.String()); diff != "" {
		t.Error(diff)
	}
}
