package plan

import (
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/validation"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/observed"
)

func TestObjectiveValue(t *testing.T) {
	last := api.Objective{Metric: "loss"}
	lowest := api.Objective{Metric: "loss", Strategy: api.MetricStrategyBest}
	highest := api.Objective{Metric: "loss", Strategy: api.MetricStrategyBest, Direction: api.ObjectiveDirectionMaximize}
	for _, c := range []struct {
		name                 string
		objective            api.Objective
		reports              string
		value, reason, event string
	}{
		{"last", last, "loss=1 loss=3.1e-05 loss=512.5", "512.5", "", ""},
		{"lowest", lowest, "loss=1 loss=3.1e-05 loss=512.5", "3.1e-05", "", ""},
		{"highest", highest, "loss=1 loss=512.5 loss=2", "512.5", "", ""},
		{"recovers from nan", last, "loss=nan loss=2", "2", "", ""},
		{"best is finite", lowest, "loss=nan loss=2 loss=-inf", "2", "", ""},
		{"too long to record", last, "loss=0.1000000000000000000000000001", "0.1", "", ""},
		{"diverges", last, "loss=1 loss=nan", "", api.ReasonMetricInvalid, `as "nan"`},
		{"never finite", lowest, "loss=-inf", "", api.ReasonMetricInvalid, `as "-inf"`},
		{"pushed text", last, "loss=good", "", api.ReasonMetricInvalid, `as "good"`},
		{"other names", last, "val_loss=1 acc=2", "", api.ReasonMetricsUnavailable, "metrics seen: acc, val_loss"},
		{"silent", last, "", "", api.ReasonMetricsUnavailable, "metrics seen: none"},
	} {
		t.Run(c.name, func(t *testing.T) {
			w := newWorld(t, 2, 1, aim(c.objective))
			w.settle()
			w.succeed(0, strings.Fields(c.reports)...)
			trial := w.job.Status.Trials[0]
			value, _ := trial.Metric("loss")
			same(t, []string{value, trial.Reason}, []string{c.value, c.reason})
			same(t, w.job.Status.Result != nil, c.reason == "")
			same(t, w.alive(), []int{0, 1})
			if c.event != "" && !strings.Contains(w.events[0].Message, c.event) {
				t.Errorf("event %q lacks %q", w.events[0].Message, c.event)
			}
		})
	}
}

func TestTiesGoToTheEarlierTrialAndFinishOrderIsKept(t *testing.T) {
	w := newWorld(t, 3, 3)
	w.settle()
	for _, index := range []int{2, 1, 0} {
		w.wait(1)
		w.exit(index, observed.Succeeded, "loss="+[]string{"2", "1.0", "1"}[index])
	}
	w.settle()
	same(t, w.job.Status.Result.TrainJobName, w.name(1))
	for index, trial := range w.job.Status.Trials {
		same(t, int(*trial.CompletionIndex), 2-index)
	}
}

func TestDeletedChildren(t *testing.T) {
	w := newWorld(t, 4, 4)
	w.settle()
	w.succeed(0, "loss=1")
	delete(w.children, w.name(0))
	delete(w.children, w.name(1))
	w.exit(3, observed.Succeeded, "loss=2")
	for _, index := range []int{2, 3} {
		w.update(index, func(c *child) { c.Terminating = true })
	}
	w.settle()
	w.expect("Complete/MaxTrialsReached", "Succeeded", "Failed/TrainJobDeleted", "Failed/TrainJobDeleted", "Succeeded")
	same(t, w.job.Status.Result.TrainJobName, w.name(0))
	same(t, w.alive(), []int{2, 3})
}

func TestRetention(t *testing.T) {
	for policy, want := range map[api.RetentionPolicy][]int{api.RetainAll: {0, 1, 2, 3}, api.RetainBest: {1, 3}, api.RetainNone: {3}} {
		w := newWorld(t, 4, 4, func(s *api.OptimizationJobSpec) { s.RetainTrials = policy })
		w.settle()
		w.succeed(0, "loss=2")
		w.succeed(1, "loss=1")
		w.fail(2)
		same(t, w.alive(), want)
	}
}

func TestTrialNames(t *testing.T) {
	seen := map[string]bool{}
	for _, name := range []string{"a", strings.Repeat("n", 63), strings.Repeat("n", 62) + "m", strings.Repeat("n", 19) + "-x"} {
		for _, uid := range []types.UID{"first", "second"} {
			for _, index := range []int{0, 999} {
				job := &api.OptimizationJob{}
				job.Name, job.UID = name, uid
				trial := TrialName(job, index)
				if len(trial) > 33 || seen[trial] || len(validation.IsDNS1035Label(trial)) > 0 {
					t.Errorf("%q is too long, taken or invalid", trial)
				}
				seen[trial] = true
			}
		}
	}
}
