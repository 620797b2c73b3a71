package commands

import (
	"fmt"
	"strings"
	"testing"
)

// ended returns a saved job with more of a spec. A trial is "x loss", or "x loss repeat".
func ended(space, more string, trials ...string) string {
	text := fmt.Sprintf(`apiVersion: trainer.kubeflow.org/v1alpha1
kind: OptimizationJob
metadata: {name: tune, namespace: ml}
spec:
  objectives: [{metric: loss}]
  numTrials: 40
  parameters: [{name: x, searchSpace: %s}]
  jobTemplate: {spec: {template: {spec: {containers: [{name: a, env: [{name: epochs, value: "3"}, {name: B, value: $(epochs)}]}]}}}}
  %s
status:
  state: Complete
  result: {trainJobName: t-0}
  trials:
`, space, more)
	for i, trial := range trials {
		fields := append(strings.Fields(trial), "0")
		text += fmt.Sprintf(`    - {trainJobName: t-%d, index: %[1]d, state: Succeeded, parameters: [{name: x, value: %q}], metrics: [{name: loss, value: %q}], repeat: %s}`+"\n",
			i, fields[0], fields[1], fields[2])
	}
	return text
}

func TestWhatBestSays(t *testing.T) {
	const (
		wide  = `{uniform: {min: "0", max: "10"}}`
		start = `startingPoints: [{parameters: [{name: x, value: "5.0"}]}]`
		prior = `priorTrials: [{parameters: [{name: x, value: "7"}], metrics: [{name: loss, value: "0.5"}], pruned: %v}]`
	)
	repeated := ended(wide, "repeats: {count: 3, top: 2}", "1 0.1", "2 0.3", "3 0.31", "1 0.9 1", "1 0.89 2", "2 0.2 1", "2 0.4 2")
	plain := ended(wide, "", "4 1")
	for _, c := range []struct{ args, job, want, not string }{
		{"best", ended(wide, start, "5 0.8", "4 0.6"), "The winner gains 0.2 (25%) on the best starting point, t-0, whose loss is 0.8.", ""},
		{"best", ended(wide, start, "5 0.6", "4 0.8"), "The winner is a starting point", ""},
		{"best", ended(wide, fmt.Sprintf(prior, false), "4 0.6"), "Prior trial 0 was better than the winner, with loss 0.5 at x=7.", ""},
		{"best", ended(wide, fmt.Sprintf(prior, true), "4 0.6"), "t-0", "Prior"},
		{"best", ended(wide, fmt.Sprintf(prior, false), "4 0.4"), "t-0", "Prior"},

		{"best", ended(wide, "", "9.9 1"), `kubectl patch optjob tune -n ml --type json --patch '[{"op":"add","path":"/spec/parameters/0/searchSpace/uniform/max","value":"15"},` +
			`{"op":"add","path":"/spec/numTrials","value":50}]'`, ""},
		{"best", ended(`{logUniform: {min: "1e-4", max: "1"}}`, "", "0.00011 1"), `logUniform/min","value":"1e-05"`, ""},
		{"best", ended(`{uniform: {min: "0.3", max: "0.75", step: "0.1"}}`, "", "0.3 1"), `uniform/min","value":"0.2"`, ""},
		{"best", ended(`{uniform: {min: "0.3", max: "0.75", step: "0.1"}}`, "", "0.7 1"), `uniform/max","value":"0.9"`, ""},
		{"best", ended(`{uniform: {min: "1", max: "3000000", type: Int}}`, "", "3000000 1"), `uniform/max","value":"4499999"`, ""},
		{"best", ended(`{discrete: {values: ["16", "64", "32"]}}`, "", "64 1"), `discrete/values/-","value":"128"`, ""},
		{"best", ended(wide, "", "0 1"), "t-0", "edge"},
		{"best", ended(`{uniform: {min: "0.5", max: "1"}}`, "", "1 1"), "t-0", "edge"},
		{"best", ended(`{uniform: {min: "1", max: "5", type: Int}}`, "", "1 1"), "t-0", "edge"},
		{"best", plain, "t-0", "edge"},

		{"best", repeated, "Trial: t-1 State: Succeeded Runs: 3, with the mean ± its standard error Metrics: loss 0.3 ± 0.058", ""},
		{"best", repeated, "cannot be told apart from t-0, since their means differ by less than two standard errors. " +
			"For more runs: kubectl optjob confirm tune -n ml --top 2 --count 6", ""},
		{"best", ended(wide, "repeats: {count: 2}", "1 0.1", "1 0.11 1", "2 0.5", "2 0.51 1"), "0.105 ± 0.005", "apart"},
		{"trials", repeated, "NAME loss REPEAT RUNS MEAN:loss STDERR:loss x STATE REASON DURATION t-1 0.3 0 3 0.3 0.05774 2 Succeeded - - t-5 0.2 1 3", ""},
		{"trials -o csv", repeated, "parameters.x,repeat,runs,mean.loss,standardError.loss", ""},
		{"trials -o json", repeated, `"repeat": 0, "runs": 3, "mean": { "loss": 0.3 }, "standardError": { "loss": 0.05774 }`, ""},
		{"trials -o json", plain, `"gpuSeconds": 0 }`, "runs"},

		{"best -o yaml --set x=20 --set epochs=$(9)", plain, `name: KUBEFLOW_TRAINER_OPT_x value: "20"`, ""},
		{"best -o yaml --set x=20 --set epochs=$(9)", plain, `value: '{"x":20}' - name: epochs value: $$(9) - name: B`, `"3"`},
		{"best -o yaml --set NEW=1", plain, `- name: NEW value: "1"`, ""},
		{"best -o env --set x=20 --set epochs=9", plain, `export KUBEFLOW_TRAINER_OPT_x='20' export epochs='9'`, ""},
		{"best -o yaml --set epoch=9", plain, "error: --set epoch: that is neither a variable of the template nor one of the parameters, which are x", ""},
		{"best -o yaml --set X=9", plain, "error: --set X: that is neither", ""},
		{"best -o yaml --set x=many", plain, "error: --set x: the parameter takes a number", ""},
		{"best -o yaml --set x", plain, "is not NAME=VALUE", ""},
		{"best --set x=1", plain, "it needs -o yaml", ""},
	} {
		_, out, errOut := invoke(t, c.args+" -f -", c.job)
		if got := strings.Join(strings.Fields(out+errOut), " "); !strings.Contains(got, c.want) || c.not != "" && strings.Contains(got, c.not) {
			t.Errorf("%s: got %q\nwant %q without %q", c.args, got, c.want, c.not)
		}
	}
}
