package plan

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"k8s.io/utils/ptr"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/observed"
)

// TestRandomLives lets children finish, fail and vanish and users edit the job, in
// random order and with actions sometimes lost, and checks every plan on the way.
func TestRandomLives(t *testing.T) {
	for seed := range uint64(150) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			random := rand.New(rand.NewPCG(seed, 0))
			w := newWorld(t, 12, 3)
			for range 60 {
				disturb(w, random)
				before := w.job.Status
				next := w.decide()
				checkPlan(w, before, next)
				if random.IntN(4) > 0 {
					w.act(next)
				}
			}

			w.edit(func(s *api.OptimizationJobSpec) { suspend(false)(s); budget(s.NumTrials, 1)(s) })
			for index := 0; index < len(w.job.Status.Trials); index++ {
				for _, running := range w.alive() {
					if w.job.Status.Trials[running].State == api.TrialRunning {
						w.succeed(running, "loss=0.5")
					}
				}
			}
			if !w.job.Status.State.Finished() {
				t.Fatalf("the job is %s after all its trials have run", w.job.Status.State)
			}
		})
	}
}

func disturb(w *world, random *rand.Rand) {
	w.wait(random.IntN(3))
	spec := &w.job.Spec
	switch random.IntN(24) {
	case 0, 1, 2:
		suspend(random.IntN(3) == 0)(spec)
	case 3:
		trials := 1 + random.Int32N(20)
		budget(trials, random.Int32N(min(trials, 5)+1))(spec)
	case 4:
		tolerate(random.Int32N(8))(spec)
	case 5:
		deadline(1 + random.Int64N(90))(spec)
	case 6:
		spec.RetainTrials = []api.RetentionPolicy{api.RetainAll, api.RetainBest, api.RetainNone}[random.IntN(3)]
	}
	for _, index := range w.alive() {
		switch fate := random.IntN(20); {
		case fate == 0:
			delete(w.children, w.name(index))
		case w.children[w.name(index)].Phase != observed.Active:
		case fate == 1:
			w.exit(index, observed.Failed)
		case fate < 7:
			w.exit(index, observed.Succeeded, fmt.Sprint("loss=", random.IntN(5)))
		}
	}
}

func checkPlan(w *world, before api.OptimizationJobStatus, next Plan) {
	t, spec, status := w.t, w.job.Spec, w.job.Status
	for i, old := range before.Trials {
		same(t, status.Trials[i].Parameters, old.Parameters)
		if old.State.Finished() {
			same(t, status.Trials[i], old)
		}
		if old.State == api.TrialRunning && status.Trials[i].State == api.TrialPending && !ptr.Deref(spec.Suspend, false) {
			t.Fatalf("trial %d would run again", i)
		}
	}
	for _, trial := range next.Create {
		_, exists := w.children[trial.TrainJobName]
		if exists || status.Trials[trial.Index].State != api.TrialPending || trial.Index >= spec.NumTrials {
			t.Fatalf("trial %d must not be created", trial.Index)
		}
	}
	if len(next.Create) > 0 && (status.Active+int32(len(next.Create)) > *spec.ParallelTrials || status.State != api.JobRunning) {
		t.Fatalf("a %s job with %d active starts %d more", status.State, status.Active, len(next.Create))
	}

	var best *api.Trial
	order := map[int32]bool{}
	for i, trial := range status.Trials {
		if trial.State == api.TrialSucceeded && (best == nil || trial.Metrics[0].Value < best.Metrics[0].Value) {
			best = &status.Trials[i]
		}
		if trial.State.Finished() {
			order[*trial.CompletionIndex] = true
		} else if status.State.Finished() {
			t.Fatalf("the job has ended before trial %d", i)
		}
	}
	same(t, int32(len(order)), status.Succeeded+status.Failed+status.EarlyStopped)
	same(t, ptr.Deref(status.Result, api.Result{}).TrainJobName, ptr.Deref(best, api.Trial{}).TrainJobName)
}
