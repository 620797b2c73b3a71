package plan

import (
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/observed"
)

// world carries out plans on a job and its children, as the reconciler and a cluster would.
type world struct {
	t        *testing.T
	job      *api.OptimizationJob
	children map[string]child
	now      time.Time
	events   []Event
	writes   int
}

// child is a child with what is tracked of its trial. Without one, a trial is known only by its record.
type child struct {
	observed.Child
	observed.Trial
}

func newWorld(t *testing.T, trials, parallel int32, edits ...func(*api.OptimizationJobSpec)) *world {
	job := &api.OptimizationJob{
		ObjectMeta: metav1.ObjectMeta{Name: "tune", UID: "uid", Generation: 1},
		Spec: api.OptimizationJobSpec{
			Objectives: []api.Objective{{Metric: "loss"}},
			Parameters: []api.Parameter{{Name: "x", SearchSpace: api.SearchSpace{Uniform: &api.UniformSpace{Min: "0", Max: "1"}}}},
			NumTrials:  trials, ParallelTrials: &parallel,
		},
	}
	for _, edit := range edits {
		edit(&job.Spec)
	}
	return &world{t: t, job: job, children: map[string]child{}, now: time.Unix(1_800_000_000, 0)}
}

// decide makes and saves one plan, without acting on it.
func (w *world) decide() Plan {
	w.t.Helper()
	before := w.job.DeepCopy()
	in := Input{Job: w.job, Children: map[string]observed.Child{}, Trials: map[string]observed.Trial{}, Now: w.now}
	for name, c := range w.children {
		in.Children[name], in.Trials[name] = c.Child, c.Trial
	}
	next := Next(in)
	for _, trial := range next.Status.Trials {
		if c, exists := w.children[trial.TrainJobName]; exists && trial.Progress != nil {
			c.JudgedRungs = int(trial.Progress.JudgedRungs)
			w.children[trial.TrainJobName] = c
		}
	}
	if diff := cmp.Diff(before, w.job); diff != "" {
		w.t.Fatalf("Next changed its input:\n%s", diff)
	}
	if next.Changed {
		w.job.Status = next.Status
		w.events = append(w.events, next.Events...)
		w.writes++
	}
	return next
}

func (w *world) act(next Plan) {
	for _, name := range next.Delete {
		delete(w.children, name)
	}
	for _, trial := range next.Create {
		c := child{observed.Child{StartTime: w.now}, Recall(w.job, trial)}
		if trial.Progress != nil {
			c.Progress, c.Interrupted = c.Resume(), false
		}
		w.children[trial.TrainJobName] = c
	}
}

// settle runs passes until one has nothing to do, and returns that one.
func (w *world) settle() Plan {
	w.t.Helper()
	for range 10 {
		next := w.decide()
		if !next.Changed && len(next.Create)+len(next.Delete) == 0 {
			return next
		}
		w.act(next)
	}
	w.t.Fatal("the job does not settle")
	return Plan{}
}

func (w *world) edit(change func(*api.OptimizationJobSpec)) {
	w.t.Helper()
	change(&w.job.Spec)
	w.job.Generation++
	w.settle()
}

func (w *world) wait(seconds int) { w.now = w.now.Add(time.Duration(seconds) * time.Second) }

func (w *world) name(index int) string { return w.job.Status.Trials[index].TrainJobName }

func (w *world) update(index int, change func(*child)) {
	w.t.Helper()
	child, exists := w.children[w.name(index)]
	if !exists {
		w.t.Fatalf("trial %d has no child", index)
	}
	change(&child)
	w.children[w.name(index)] = child
}

// report adds reports, written name=value, to a child.
func (w *world) report(index int, reports ...string) {
	w.t.Helper()
	w.update(index, func(c *child) {
		for _, report := range reports {
			name, value, _ := strings.Cut(report, "=")
			c.Metrics.Report(name, value)
			series := c.Metrics[name]
			series.Interim = false
			c.Metrics[name] = series
		}
	})
}

func (w *world) exit(index int, phase observed.Phase, reports ...string) {
	w.t.Helper()
	w.report(index, reports...)
	w.update(index, func(c *child) { c.Phase, c.FinishTime = phase, w.now })
}

func (w *world) succeed(index int, reports ...string) {
	w.t.Helper()
	w.exit(index, observed.Succeeded, reports...)
	w.settle()
}

func (w *world) fail(index int) {
	w.t.Helper()
	w.exit(index, observed.Failed)
	w.settle()
}

// expect compares the job, as State or State/Reason, and then each record in the same form.
func (w *world) expect(job string, trials ...string) {
	w.t.Helper()
	status := w.job.Status
	got := []string{string(status.State)}
	if status.State.Finished() {
		got[0] += "/" + meta.FindStatusCondition(status.Conditions, string(status.State)).Reason
	}
	for _, trial := range status.Trials {
		got = append(got, strings.TrimSuffix(string(trial.State)+"/"+trial.Reason, "/"))
	}
	same(w.t, got, append([]string{job}, trials...))
}

// alive lists the indexes of the trials that have a child.
func (w *world) alive() []int {
	indexes := []int{}
	for i := range w.job.Status.Trials {
		if _, exists := w.children[w.name(i)]; exists {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

func same[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("(-want +got):\n%s", diff)
	}
}

func suspend(on bool) func(*api.OptimizationJobSpec) {
	return func(s *api.OptimizationJobSpec) { s.Suspend = &on }
}

func deadline(seconds int64) func(*api.OptimizationJobSpec) {
	return func(s *api.OptimizationJobSpec) { s.ActiveDeadlineSeconds = &seconds }
}

func tolerate(failures int32) func(*api.OptimizationJobSpec) {
	return func(s *api.OptimizationJobSpec) { s.MaxFailedTrials = &failures }
}

func budget(trials, parallel int32) func(*api.OptimizationJobSpec) {
	return func(s *api.OptimizationJobSpec) { s.NumTrials, s.ParallelTrials = trials, &parallel }
}

func aim(objectives ...api.Objective) func(*api.OptimizationJobSpec) {
	return func(s *api.OptimizationJobSpec) { s.Objectives = objectives }
}
