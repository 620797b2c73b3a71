package plan

import (
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/api/meta"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/observed"
)

func (w *world) expectHealth(reason, mention string) {
	w.t.Helper()
	health := meta.FindStatusCondition(w.job.Status.Conditions, api.ConditionTrialsHealthy)
	if health.Reason != reason || !strings.Contains(health.Message, mention) || (health.Status == "True") != (reason == api.ReasonHealthy) {
		w.t.Fatalf("got %+v, want %s with %q", health, reason, mention)
	}
}

func TestHealthIsWrittenWhenItsCauseChanges(t *testing.T) {
	ambiguous := func(c *child) { c.Doubts = map[string][]string{"loss": {"\x1b[2J loss", "val loss"}} }
	w := newWorld(t, 4, 3)
	w.settle()
	w.expectHealth(api.ReasonHealthy, "")
	w.update(1, ambiguous)
	w.settle()
	w.expectHealth(api.ReasonMetricAmbiguous, w.name(1)+": loss is ambiguous: the log has  [2J loss and val loss")

	writes := w.writes
	w.update(2, ambiguous)
	w.settle()
	same(t, w.writes, writes)
	w.succeed(0, "loss=1")
	w.expectHealth(api.ReasonMetricAmbiguous, w.name(1)+" and 1 more")

	w.succeed(1, "loss=1")
	w.succeed(2, "loss=1")
	w.expectHealth(api.ReasonMetricAmbiguous, w.name(2))
	w.succeed(3, "loss=1")
	w.expectHealth(api.ReasonHealthy, "")
}

func TestALogThatStaysUnreadableDoesNotOutlastTheDeadline(t *testing.T) {
	w := newWorld(t, 1, 1, deadline(10))
	w.settle()
	w.update(0, func(c *child) { c.Phase, c.Unread, c.LogError = observed.Succeeded, true, "no route" })
	w.wait(20)
	w.settle()
	w.expect("Running", "Running")
	w.expectHealth(api.ReasonLogUnreadable, "no route")
	w.update(0, func(c *child) { c.Overdue = true })
	w.settle()
	w.expect("Failed/NoSuccessfulTrial", "EarlyStopped/DeadlineExceeded")
}
