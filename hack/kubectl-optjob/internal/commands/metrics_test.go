package commands

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/optjob/optjob/controller/observed"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/reading"
)

// The values of these cases are those that each framework's own API gave, to the digits that it printed.
func TestMetricsOfRealFrameworks(t *testing.T) {
	const folder = "../../../../controller/metriclog/testdata/frameworks"
	var cases []struct {
		Log, Metric, Step string
		Last              float64
		Values, Steps     []float64
		Ambiguous         []string
	}
	text, err := os.ReadFile(filepath.Join(folder, "cases.json"))
	if err == nil {
		err = json.Unmarshal(text, &cases)
	}
	if err != nil || len(cases) == 0 {
		t.Fatalf("%d cases: %v", len(cases), err)
	}
	for _, c := range cases {
		found, err := reading.Of(nil, filepath.Join(folder, c.Log), observed.Wanted{Names: []string{c.Metric}, StepMetric: c.Step})
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { found.Close() })
		problems := strings.Join(found.Problems, "; ")
		if c.Ambiguous != nil {
			if slices.ContainsFunc(c.Ambiguous, func(name string) bool { return !strings.Contains(problems, name) }) {
				t.Errorf("%s, %s: %q does not name %q", c.Log, c.Metric, problems, c.Ambiguous)
			}
			continue
		}
		var values, steps []float64
		for report := range found.Metrics[0].Reports() {
			values, steps = append(values, report.Value), append(steps, report.Step)
		}
		if problems != "" || found.Metrics[0].Last.Number != c.Last || c.Values != nil && !slices.Equal(values, c.Values) || c.Steps != nil && !slices.Equal(steps, c.Steps) {
			t.Errorf("%s, %s: got %v at %v (%s), want %v at %v", c.Log, c.Metric, values, steps, problems, c.Values, c.Steps)
		}
	}
}

func TestMetricsExitCodes(t *testing.T) {
	const log = "Epoch 1/2\nTrain Loss: 0.5 | Val Loss: 0.42 | acc=1\nEpoch 2/2\nTrain Loss: 0.4 | Val Loss: 0.31 | acc=nan\n"
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("loss=0.3\r\n")
	var many strings.Builder
	for i := range 300 {
		fmt.Fprintf(&many, "layer%d=1\n", i)
	}
	folder := t.TempDir()
	for name, text := range map[string]string{
		"sheet.csv": "\uFEFFepoch;loss\r\n1;0,5\r\n2;0,25\r\n",
		"job.yaml": `{apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationJob, metadata: {name: a},
  spec: {objectives: [{}], metrics: {patterns: ['(\w+) is (\S+)'], outputs: [{name: model}]}, pruneAlgorithm: {stepMetric: pass, asha: {}}}}`,
	} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	t.Chdir(folder)
	for _, c := range []struct {
		args, stdin string
		code        int
		want        string
	}{
		{"metrics -", log, 0, "Val Loss 0.31 0.31 0.42 2 1 to 2"},
		{"metrics -", "[0]\trmse:3\n[1]\trmse:1\n[2]\trmse:2\n", 0, "NAME LAST LOWEST HIGHEST REPORTS STEPS rmse 2 1 3 3 0 to 2"},
		{"metrics -", "[train] loss=1\n[val] loss=2 (2.0)\nfinal loss=3\n", 0,
			"final loss 3 3 3 1 1 loss by itself after train 1 1 1 1 1 loss by itself after val 2 2 2 1 1"},
		{"metrics -", many.String(), 0, "Only the first 256 names"},
		{"metrics -", "hello\n", 0, "No metric was found"},
		{"metrics -", `{"\u001b[2J": 1}`, 0, `\x1b[2J 1`},
		{"metrics --metric loss -", utf16, 0, "loss 0.3"},
		{"metrics --metric loss --step epoch -o json sheet.csv", "", 0,
			`{ "metrics": [ {"name": "loss", "last": 0.25, "lowest": 0.25, "highest": 0.5, "reports": [ {"step": 1, "value": 0.5}, {"step": 2, "value": 0.25} ]} ], "problems": [] }`},
		{"metrics -f job.yaml -", "pass is 7\nloss is 3\nmodel is s3://a\n", 0, "loss 3 3 3 1 7 model s3://a"},
		{"metrics --metric Loss -", log, 1, "Loss is ambiguous: the log has Train Loss and Val Loss"},
		{"metrics --metric f1 -", log, 1, "f1 is missing: the log has Epoch, Train Loss, Val Loss, acc"},
		{"metrics --metric acc -", log, 1, `acc ends on "nan"`},
		{"metrics --metric loss --step epoch -", "Epoch 1\nloss=1\n", 1, "the step epoch is missing: the log has Epoch"},
		{"metrics", "", 2, "name one log"},
		{"metrics absent.log", "", 2, "absent.log"},
		{"metrics -f job.yaml --metric a -", "", 2, "leave out --metric"},
	} {
		code, out, errOut := invoke(t, c.args, c.stdin)
		if got := strings.Join(strings.Fields(out+errOut), " "); code != c.code || !strings.Contains(got, c.want) {
			t.Errorf("%s: got %d, %q; want %d, %q", c.args, code, got, c.code, c.want)
		}
	}
}
