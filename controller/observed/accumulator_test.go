package observed

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/optjob/optjob/controller/metriclog"
)

func progressOf(t *testing.T, stepMetric, log string, percent *int32) Progress {
	t.Helper()
	accumulator := NewAccumulator(Wanted{Names: []string{"loss"}, Rungs: []float64{1, 3, 9}, StepMetric: stepMetric}, Progress{})
	if err := (metriclog.Grammar{}).Scan(strings.NewReader(log), func(line []metriclog.Report) { accumulator.Take(line, percent) }); err != nil {
		t.Fatal(err)
	}
	return accumulator.Progress()
}

func TestRungs(t *testing.T) {
	for _, c := range []struct {
		name, stepMetric, log string
		percent               *int32
		want                  []string
	}{
		{"counted reports", "", "loss=9\nacc=1\nloss=8\nloss=7\nloss=6", nil, []string{"9", "7"}},
		{"a percentage", "", "loss=9", new(int32(5)), []string{"9", "9"}},
		{"a step after the value", "epoch", "loss=9 epoch=0\nloss=8 epoch=1", new(int32(50)), []string{"8"}},
		{"a step on its own line", "epoch", "epoch=1\nloss=9\nloss=8\nepoch=3", nil, []string{"9"}},
		{"skipped rungs", "epoch", "epoch=100 loss=nan\nepoch=200 loss=1", nil, []string{"nan", "nan", "nan"}},
		{"no step", "epoch", "loss=9\nepoch=inf loss=8", nil, nil},
	} {
		var got []string
		for _, rung := range progressOf(t, c.stepMetric, c.log, c.percent).Rungs {
			got = append(got, rung.Last.Text)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: rungs %q, want %q", c.name, got, c.want)
		}
	}
}

func TestOtherNamesCannotCrowdOutTheObjective(t *testing.T) {
	var log strings.Builder
	for i := range 10 * MaxNames {
		fmt.Fprintf(&log, "layer%d=1\n", i)
	}
	metrics := progressOf(t, "", log.String()+"loss=2", nil).Metrics
	if len(metrics) > MaxNames || metrics["loss"].Last.Text != "2" {
		t.Errorf("%d names, loss %q", len(metrics), metrics["loss"].Last.Text)
	}
}
