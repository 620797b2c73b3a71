package commands

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/yaml"

	api "github.com/optjob/optjob/api/v1alpha1"
)

const wider = `apiVersion: trainer.kubeflow.org/v1alpha1
kind: OptimizationJob
metadata: {name: wider}
spec:
  objectives: [{metric: loss}]
  numTrials: 9
  parameters:
    - {name: lr, searchSpace: {logUniform: {min: "1e-5", max: "1"}}}
    - {name: optimizer, searchSpace: {categorical: {choices: [adam, sgd, "=1+1", "true"]}}}
    - {name: momentum, searchSpace: {uniform: {min: "0.1", max: "0.9", step: "0.1"}}, when: {parameter: optimizer, values: [sgd]}}
  constraints: [{rule: "lr < 0.5"}]
  trainJobTemplate: {spec: {runtimeRef: {name: torch}}}
`

// continued returns the prior trials that a manifest gets from a file, each as "lr=0.1 loss=2".
func continued(t *testing.T, manifest, name, text string, flags ...string) (code int, priors []string, errOut string) {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	code, out, errOut := invoke(t, "continue - --from "+path+" "+strings.Join(flags, " "), manifest)
	var job api.OptimizationJob
	if err := yaml.UnmarshalStrict([]byte(out), &job); err != nil {
		t.Fatal(err)
	}
	for _, prior := range job.Spec.PriorTrials {
		var pairs []string
		for _, p := range prior.Parameters {
			pairs = append(pairs, p.Name+"="+p.Value)
		}
		for _, m := range prior.Metrics {
			pairs = append(pairs, m.Name+"="+m.Value)
		}
		priors = append(priors, strings.Join(pairs, " "))
	}
	return code, priors, strings.ReplaceAll(errOut, path, name)
}

func TestContinueReadsEachKindOfTable(t *testing.T) {
	want := []string{"lr=0.001 optimizer=adam loss=0.5", "lr=0.02 optimizer=sgd momentum=0.3 loss=0.25"}
	for name, text := range map[string]string{
		"plain": "lr,optimizer,momentum,loss\n0.001,adam,,0.5\n0.02,sgd,0.3,0.25\n",
		"ours": "name,index,state,metrics.loss,parameters.lr,parameters.optimizer,parameters.momentum\n" +
			"a-0,0,Succeeded,0.5,0.001,adam,\na-1,1,Succeeded,0.25,0.02,sgd,0.3\n",
		"Optuna's": ",number,value,datetime_start,duration,params_lr,params_momentum,params_optimizer,state\n" +
			"0,0,0.5,2026-01-02 03:04:05.678901,0 days 00:00:01,0.001,,adam,COMPLETE\n" +
			"1,1,0.25,2026-01-02 03:04:06.678901,0 days 00:00:01,0.02,0.30000000000000004,sgd,COMPLETE\n",
		"a spreadsheet's": "\ufeffLR;Optimizer;Momentum;Loss\r\n0,001;adam;;0,5\r\n0,02;sgd;0,3;0,25\r\n;;;\r\n",
	} {
		code, got, errOut := continued(t, wider, "results.csv", text, "--column", "loss=value")
		if diff := cmp.Diff(want, got); diff != "" || code != 0 || errOut != "Took 2 of 2 results.\n" {
			t.Errorf("%s: exit code %d, %s%s", name, code, errOut, diff)
		}
	}
}

func TestContinueSeesThroughWhatASpreadsheetDoesToAChoice(t *testing.T) {
	_, got, errOut := continued(t, wider, "results.csv", "lr,optimizer,loss\n0.1,'=1+1,1\n0.1,TRUE,2\n")
	if diff := cmp.Diff([]string{"lr=0.1 optimizer==1+1 loss=1", "lr=0.1 optimizer=true loss=2"}, got); diff != "" {
		t.Error(errOut, diff)
	}
}

func TestContinueSaysWhyItLeavesAResultOut(t *testing.T) {
	_, got, errOut := continued(t, wider, "results.csv", `params_lr,params_optimizer,params_depth,value,state
0.1,adam,3,1,COMPLETE
0.1,adam,4,2,COMPLETE
0.2,adam,3,,FAIL
0.3,adam,3,,FAIL
2,adam,3,1,COMPLETE
0.7,adam,3,1,COMPLETE
0.1,sgd,3,1,COMPLETE
0.4,adam,3,nan,COMPLETE
`, "--column", "loss=value")
	const want = `Took 1 of 8 results.
Left out 2, such as results.csv:4: its state is FAIL.
Left out 1, such as results.csv:3: an earlier result has the same point.
Left out 1, such as results.csv:7: it breaks the constraint lr < 0.5.
Left out 1, such as results.csv:9: it has no finite value for loss.
Left out 1, such as results.csv:8: it has no value for momentum.
Left out 1, such as results.csv:6: its lr is outside the search space.
The job does not search depth, so its sampler will take their effect for noise.
`
	if diff := cmp.Diff(want, errOut); diff != "" || len(got) != 1 {
		t.Error(got, diff)
	}
}

func TestContinueKeepsTheBestAndASampleOfTheRest(t *testing.T) {
	table := "lr,optimizer,loss\n"
	for i := 1000; i > 0; i-- {
		table += fmt.Sprintf("%g,adam,%d\n", float64(i)/1e4, i)
	}
	_, got, errOut := continued(t, wider, "results.csv", table)
	if len(got) != 200 || !strings.HasSuffix(got[99], " loss=100") || !strings.HasSuffix(got[199], " loss=1000") {
		t.Errorf("%s%q", errOut, got)
	}
}

func TestContinueFromASavedJob(t *testing.T) {
	narrower := strings.Replace(unstarted, `max: "9"`, `max: "6"`, 1)
	_, got, errOut := continued(t, narrower, "saved.yaml", twoObjectives)
	if diff := cmp.Diff([]string{"x=5.0 loss=1 speed=1", "x=6.0 loss=2 speed=9"}, got); diff != "" || !strings.Contains(errOut, "such as t-2: its x is outside") {
		t.Error(errOut, diff)
	}
}

func TestContinuePrintsNothingWhereItCannotGoOn(t *testing.T) {
	const table = "lr,optimizer,loss\n0.1,adam,1\n"
	for _, c := range []struct {
		manifest, table, says string
		code                  int
	}{
		{wider, "lr,optimizer,loss\n7,adam,1\n", "Took 0 of 1 results.", 1},
		{wider, "a,b\n1,2\n", "results.csv: no column holds a parameter", 2},
		{wider + "---\n" + unstarted, table, "exactly one OptimizationJob", 2},
		{wider + "  parallelTrials: -1\n", table, "The new job would be refused: spec.parallelTrials", 1},
		{wider + "  searchAlgorithm: {pbt: {}}\n", table, "The new job would be refused: spec.priorTrials", 1},
	} {
		if code, got, errOut := continued(t, c.manifest, "results.csv", c.table); code != c.code || got != nil || !strings.Contains(errOut, c.says) {
			t.Errorf("want %d and %q, got %d and %q\n%s", c.code, c.says, code, got, errOut)
		}
	}
}

func TestContinueTakesMeansAndPrunedTrials(t *testing.T) {
	const space = `{uniform: {min: "0", max: "10"}}`
	earlier := ended(space, "", "3 5", "1 0.1", "1 0.3 1")
	earlier = strings.Replace(earlier, "state: Succeeded", "state: EarlyStopped, reason: Pruned", 1)
	next := filepath.Join(t.TempDir(), "next.yaml")
	if err := os.WriteFile(next, []byte(strings.Replace(ended(space, ""), "{name: a,", "{name: a, image: b,", 1)), 0o600); err != nil {
		t.Fatal(err)
	}
	_, out, errOut := invoke(t, "continue "+next+" --from - -o json", earlier)
	var job api.OptimizationJob
	if err := json.Unmarshal([]byte(out), &job); err != nil {
		t.Fatal(err, errOut)
	}
	if got := fmt.Sprint(job.Spec.PriorTrials); got != "[{[{x 1.0}] [{loss 0.2}] false} {[{x 3.0}] [{loss 5}] true}]" || !strings.Contains(errOut, "Took 2 of 2 results. The pruned ones, 1 in all") {
		t.Errorf("got %s and %s", got, errOut)
	}
}
