package ui

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"

	corev1 "k8s.io/api/core/v1"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/report/chart"
)

// logsOf serves every trial the text that read returns.
func logsOf(read func() string) *logs {
	l := newLogs(nil)
	l.open = func(context.Context, *api.OptimizationJob, api.Trial, corev1.PodLogOptions) (io.ReadCloser, error) {
		return io.NopCloser(strings.NewReader(read())), nil
	}
	return l
}

// jobOf has trials that get better with their index.
func jobOf(trials int) *api.OptimizationJob {
	job := &api.OptimizationJob{Spec: api.OptimizationJobSpec{Objectives: []api.Objective{{Metric: "loss"}}}}
	for i := range trials {
		job.Status.Trials = append(job.Status.Trials, api.Trial{
			TrainJobName: fmt.Sprint("t-", i), Index: int32(i), State: api.TrialSucceeded, Metrics: []api.Metric{{Name: "loss", Value: fmt.Sprint(-i)}},
		})
	}
	return job
}

func TestALongLogIsCutAtAWholeLine(t *testing.T) {
	const first, cut = "loss=3\n", "\nloss=12"
	job, log := jobOf(1), first+strings.Repeat(".", maxLogBytes-len(first)-len(cut))+cut
	got := logsOf(func() string { return log + "345\n" }).curve(t.Context(), job, job.Status.Trials[0])
	if !slices.Equal(got.Points["loss"], []chart.Point{{X: 1, Y: 3}}) || !strings.Contains(got.Caveat, "over 10 MiB") {
		t.Errorf("past the limit: %v, %q", got.Points, got.Caveat)
	}
	got = logsOf(func() string { return log }).curve(t.Context(), job, job.Status.Trials[0])
	if len(got.Points["loss"]) != 2 || got.Caveat != "" {
		t.Errorf("at the limit: %v, %q", got.Points, got.Caveat)
	}
}

func TestFewLogsAreReadAtOnceAndNoneTwice(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var opened atomic.Int32
		job, gate := jobOf(1000), make(chan struct{})
		l := logsOf(func() string { opened.Add(1); <-gate; return "loss=1\n" })
		go l.curves(t.Context(), job, notable(job))
		synctest.Wait()
		if n := opened.Load(); n != 4 {
			t.Errorf("%d logs are open, want 4", n)
		}
		close(gate)
		synctest.Wait()
		l.curves(t.Context(), job, notable(job))
		if n := opened.Load(); n != 20 {
			t.Errorf("%d logs were read for two looks, want 20", n)
		}
	})
}

func TestRunningTrialsLeaveRoomForTheBest(t *testing.T) {
	job := jobOf(100)
	for i := range 50 {
		job.Status.Trials[i].State, job.Status.Trials[i].Metrics = api.TrialRunning, nil
	}
	var got []int32
	for _, trial := range notable(job) {
		got = append(got, trial.Index)
	}
	if want := []int32{99, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 98, 97, 96, 95, 94, 93, 92, 91, 90}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestALongCurveKeepsItsSpikesAndEnds(t *testing.T) {
	log := strings.Repeat("loss=2\n", 5000) + "loss=9\nloss=1\n" + strings.Repeat("loss=2\n", 5000)
	job := jobOf(1)
	points := logsOf(func() string { return log }).curve(t.Context(), job, job.Status.Trials[0]).Points["loss"]
	for _, want := range []chart.Point{{X: 1, Y: 2}, {X: 5001, Y: 9}, {X: 5002, Y: 1}, {X: 10002, Y: 2}} {
		if !slices.Contains(points, want) || len(points) > 2*stretches+2 {
			t.Errorf("%d points, which should include %v", len(points), want)
		}
	}
}

func TestATailSaysThatItIsOne(t *testing.T) {
	job := jobOf(1)
	got := logsOf(func() string { return strings.Repeat(".", tailBytes) + "end" }).tail(t.Context(), job, job.Status.Trials[0])
	if len(got.text) != tailBytes || !strings.HasSuffix(got.text, "end") || !strings.Contains(got.note, "kubectl optjob logs") {
		t.Errorf("%d bytes, and the note %q", len(got.text), got.note)
	}
}
