package observed

import (
	"strings"
	"testing"

	"github.com/optjob/optjob/controller/metriclog"
)

// attempts reads logs that are separated by "|", one for each attempt. "1:9" stands for a loss of 9 at epoch 1, and "9" for one without a step.
func attempts(t *testing.T, wanted Wanted, logs string) (progress Progress) {
	t.Helper()
	for i, reports := range strings.Split(logs, "|") {
		if i > 0 {
			progress = progress.Resume()
		}
		var log strings.Builder
		for report := range strings.FieldsSeq(reports) {
			if epoch, loss, found := strings.Cut(report, ":"); found {
				log.WriteString("epoch=" + epoch + " ")
				report = loss
			}
			log.WriteString("loss=" + report + "\n")
		}
		accumulator := NewAccumulator(wanted, progress)
		if err := (metriclog.Grammar{}).Scan(strings.NewReader(log.String()), func(line []metriclog.Report) { accumulator.Take(line, nil) }); err != nil {
			t.Fatal(err)
		}
		accumulator.Close()
		progress = accumulator.Progress()
	}
	return progress
}

func TestTheResultOfSeveralAttempts(t *testing.T) {
	for _, c := range []struct {
		name       string
		strategy   Strategy
		logs, want string
	}{
		{"the last value", Last, "1:1 | 2:5", "5"},
		{"nothing left to do", Last, "1:1 2:5 |", "5"},
		{"nothing shows that it went on", Last, "1 |", ""},
		{"the best before the checkpoint", Lowest, "1:9 2:1 3:7 | 4:8", "1"},
		{"the best is earned anew", Lowest, "1:9 2:1 3:7 | 1:8 2:6 3:5", "5"},
		{"the best is not reached again", Lowest, "1:9 2:8 3:1 | 1:7 2:6", "1"},
		{"the best of all, without steps", Lowest, "9 1 | 8 | 7", "1"},
		{"the highest", Highest, "1:1 2:9 | 3:5", "9"},
	} {
		series := attempts(t, Wanted{Names: []string{"loss"}, Objectives: []Strategy{c.strategy}}, c.logs).Metrics["loss"]
		got := series.By(c.strategy).Text
		if series.Interim {
			got = ""
		}
		if got != c.want {
			t.Errorf("%s: %q, want %q", c.name, got, c.want)
		}
	}
}

func TestTheRungsOfSeveralAttempts(t *testing.T) {
	for _, c := range []struct{ name, stepMetric, logs, want string }{
		{"resumed beyond all rungs", "epoch", "1:9 2:8 3:7 4:6 5:5 6:4 7:3 8:2 9:1 | 10:0", "9,7,1"},
		{"resumed between two", "epoch", "1:9 2:8 | 3:7 4:6", "9,7"},
		{"a rung is skipped", "epoch", "1:9 | 5:5 6:4 7:3 8:2 9:1", "9,,1"},
		{"all are skipped", "epoch", "| 10:1", ",,"},
		{"a report every second epoch", "epoch", "0:9 2:8 | 4:6 6:5", "8,6"},
		{"started over", "epoch", "1:9 2:8 3:7 | 1:6 2:5 3:4", "6,4"},
		{"not yet earned anew", "epoch", "1:9 2:8 3:7 | 1:6", "6,7"},
		{"no step", "", "9 8 | 7 6 5 4", "9"},
	} {
		wanted := Wanted{Names: []string{"loss"}, Objectives: []Strategy{Last}, Rungs: []float64{1, 3, 9}, StepMetric: c.stepMetric}
		var got []string
		for _, rung := range attempts(t, wanted, c.logs).Rungs {
			got = append(got, rung.Last.Text)
		}
		if strings.Join(got, ",") != c.want {
			t.Errorf("%s: %q, want %s", c.name, got, c.want)
		}
	}
}
