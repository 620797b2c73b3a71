package observed

import (
	"fmt"
	"strings"
	"testing"

	"github.com/optjob/optjob/controller/metriclog"
)

// readAttempts reads logs that are separated by "|", and whose lines end in ";".
func readAttempts(t *testing.T, wanted Wanted, logs string) (progress Progress) {
	t.Helper()
	grammar, _ := wanted.Grammar()
	for i, log := range strings.Split(strings.ReplaceAll(logs, "; ", "\n"), "|") {
		if i > 0 {
			progress = progress.Resume()
		}
		accumulator := NewAccumulator(wanted, progress)
		if err := grammar.Scan(strings.NewReader(log), func(line []metriclog.Report) { accumulator.Take(line, nil) }); err != nil {
			t.Fatal(err)
		}
		accumulator.Close()
		progress = accumulator.Progress()
	}
	return progress
}

func TestOtherNamesComeFromTheBestStep(t *testing.T) {
	wanted := Wanted{Names: []string{"loss", "acc"}, Outputs: []string{"model"}, Objectives: []Strategy{Lowest}}
	for _, c := range []struct{ about, logs, acc, model string }{
		{"one line", "loss=9 acc=1 model=a; loss=1 acc=2 model=b; loss=5 acc=3 model=c", "2", "b"},
		{"lines after it", "loss=9; acc=1; model=a; loss=1; acc=2; model=b; loss=5; acc=3; model=c", "2", "b"},
		{"lines before it", "acc=1; model=a; loss=9; acc=2; model=b; loss=1; acc=3; model=c; loss=5", "2", "b"},
		{"steps in its line alone", "acc=1; epoch=1 loss=9; model=a; acc=2; epoch=2 loss=1; model=b; acc=3; epoch=3 loss=5; model=c", "2", "b"},
		{"steps as headings", "Epoch 1; acc=1; loss=9; model=a; Epoch 2; acc=2; loss=1; model=b; Epoch 3; acc=3; loss=5; model=c", "2", "b"},
		{"printed once", "acc=7; loss=9; loss=1; loss=5; model=z", "7", "z"},
		{"printed once, in the last line", "loss=9; loss=1; loss=5 acc=7 model=z", "7", "z"},
		{"always the same", "loss=9 model=m; loss=1; loss=5 model=m", "", "m"},
		{"saved only when it improves", "loss=9; model=a; loss=1; model=b; loss=5", "", "b"},
		{"first printed as a setting", "model=init; loss=9; model=a; loss=1; model=b; loss=5; model=c", "", "b"},
		{"not at the best step", "epoch=1 loss=9; epoch=2 acc=1; epoch=2 loss=8; epoch=3 loss=1; epoch=4 acc=2; epoch=4 loss=5", "", ""},
		{"at a rarer step", "epoch=1 loss=9; epoch=2 acc=1; epoch=2 loss=1; epoch=3 loss=3; epoch=4 acc=2; epoch=4 loss=5", "1", ""},
		{"the first of equal values", "loss=1 acc=1; loss=1 acc=2", "1", ""},
		{"in an earlier attempt", "epoch=1 loss=9 acc=1; epoch=2 loss=1 acc=2|epoch=3 loss=5 acc=3; model=z", "2", "z"},
		{"in a later attempt", "epoch=1 loss=9 acc=1; epoch=2 loss=5 acc=2|epoch=3 loss=1 acc=3; epoch=4 loss=2 acc=4", "3", ""},
		{"earned anew", "epoch=1 loss=1 acc=1|epoch=1 loss=3 acc=2; epoch=2 loss=4 acc=3", "2", ""},
	} {
		metrics := readAttempts(t, wanted, c.logs).Metrics
		if acc, model := metrics["acc"].Recorded().Text, metrics["model"].Recorded().Text; acc != c.acc || model != c.model {
			t.Errorf("%s: got %q and %q, want %q and %q", c.about, acc, model, c.acc, c.model)
		}
	}
}

func TestCurves(t *testing.T) {
	var long strings.Builder
	for epoch := range 1000 {
		fmt.Fprintf(&long, "epoch=%d loss=1; ", epoch)
	}
	for _, c := range []struct{ about, logs, want string }{
		{"printed steps", "Step 5 loss=9; Step 10 loss=8", "5:9 10:8"},
		{"the last value of a step", "epoch=1 loss=9; epoch=1 loss=8; epoch=2 loss=7", "1:8 2:7"},
		{"counted steps", "loss=9; loss=8", "#1:9 #2:8"},
		{"resumed", "epoch=1 loss=9; epoch=2 loss=8|epoch=2 loss=7; epoch=3 loss=6", "1:9 2:7 3:6"},
		{"long", long.String(), "0:1 320:1 672:1 999:1"},
	} {
		curve := readAttempts(t, Wanted{Names: []string{"loss"}}, c.logs).Curve
		var got []string
		for _, p := range Thin(curve, 4) {
			got = append(got, fmt.Sprintf("%s%g:%s", map[bool]string{true: "#"}[p.Counted], p.Step, p.Value.Text))
		}
		if strings.Join(got, " ") != c.want || len(curve) > curveRoom+1 {
			t.Errorf("%s: got %q of %d points, want %q", c.about, got, len(curve), c.want)
		}
	}
}
