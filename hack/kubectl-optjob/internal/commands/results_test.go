package commands

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const (
	awkward = "testdata/awkward.yaml"
	// awkwardMode is a parameter of that job's winner.
	awkwardMode = "it's $(id) `id` \"$HOME\"\n\\"

	unstarted = `apiVersion: trainer.kubeflow.org/v1alpha1
kind: OptimizationJob
metadata: {name: tune}
spec:
  objectives: [{metric: loss}, {metric: speed, direction: Maximize}]
  numTrials: 3
  parameters: [{name: x, searchSpace: {uniform: {min: "0", max: "9"}}}]
  trainJobTemplate: {spec: {runtimeRef: {name: torch}}}
`
	// In twoObjectives the result ties in the first objective, and is not on the front.
	twoObjectives = unstarted + `status:
  state: Complete
  conditions: [{type: Complete, status: "True", message: Every trial has finished}]
  succeeded: 3
  result: {trainJobName: t-0, metrics: [{name: loss, value: "1"}]}
  paretoFront: [t-1, t-2]
  trials:
    - {trainJobName: t-0, index: 0, state: Succeeded, parameters: [{name: x, value: "5"}], metrics: [{name: loss, value: "1"}, {name: speed, value: "1"}]}
    - {trainJobName: t-1, index: 1, state: Succeeded, parameters: [{name: x, value: "6"}], metrics: [{name: loss, value: "2"}, {name: speed, value: "9"}]}
    - {trainJobName: t-2, index: 2, state: Succeeded, parameters: [{name: x, value: "7"}], metrics: [{name: loss, value: "1"}, {name: speed, value: "2"}]}
`
	byTrainer = unstarted + `status: {result: {trainJobName: by-trainer, parameters: [{name: x, value: "4"}]}}`
	failed    = unstarted + `status: {state: Failed, failed: 3, conditions: [{type: Failed, status: "True", message: No trial succeeded}]}`
)

func TestResultsOfASavedJob(t *testing.T) {
	for _, c := range []struct{ args, stdin, want string }{
		{"trials -f " + awkward, "", `
NAME        reward   epoch   shift   mode                         depth   STATE          REASON           DURATION
awkward-2   1e1      3       -0.5    it's $(id) 'id' "$HOME"\n\   -       Succeeded      -                2m30s
awkward-4   10       -       0.25    =1+1                         -       Succeeded      -                -
awkward-1   +9       -       1e-05   =1+1                         -       Succeeded      -                5s
awkward-3   99       -       1       010                          2       EarlyStopped   Pruned           -
awkward-0   -        -       0       \x1b[2J\tx                   -       Failed         TrainJobFailed   -
awkward-5   -        -       -1      =1+1                         -       Running        -                -
`},
		{"trials optjob/awkward -n research -o csv -f " + awkward, "", `
name,index,state,reason,durationSeconds,gpuSeconds,metrics.reward,metrics.epoch,parameters.shift,parameters.mode,parameters.depth,outputs.note
awkward-2,2,Succeeded,,150,300,1e1,3,-0.5,"it's $(id) 'id' ""$HOME""
\",,
awkward-4,4,Succeeded,,,0,10,,0.25,'=1+1,,
awkward-1,1,Succeeded,,5,0,+9,,1e-05,'=1+1,,"'@SUM(A1), ""b"""
awkward-3,3,EarlyStopped,Pruned,,0,99,,1,010,2,
awkward-0,0,Failed,TrainJobFailed,,0,,,0,` + "\x1b[2J\tx" + `,,
awkward-5,5,Running,,,0,,,-1,'=1+1,,
`},
		{"best -f " + awkward, "", `
Trial:  awkward-2
State:  Succeeded after 2m30s
Metrics:
  reward   1e1
  epoch    3
Parameters:
  shift   -0.5
  mode    it's $(id) 'id' "$HOME"\n\
`},
		{"best 3 -o env -f " + awkward, "", `
export KUBEFLOW_TRAINER_OPT_shift='1'
export KUBEFLOW_TRAINER_OPT_mode='010'
export KUBEFLOW_TRAINER_OPT_depth='2'
`},
		{"best 4 -o env -f " + awkward, "", `
export KUBEFLOW_TRAINER_OPT_shift='0.25'
export KUBEFLOW_TRAINER_OPT_mode='=1+1'
unset KUBEFLOW_TRAINER_OPT_depth
`},
		{"best -f -", twoObjectives, `
NAME   loss   speed   x   PARETO   STATE       REASON   DURATION
t-2    1      2       7   true     Succeeded   -        -
t-1    2      9       6   true     Succeeded   -        -
`},
		{"best -o yaml -f -", twoObjectives, `
apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata:
  name: tune-best-2
spec:
  runtimeRef:
    name: torch
  trainer:
    env:
      - name: KUBEFLOW_TRAINER_OPT_x
        value: "7"
      - name: OPTJOB_TRIAL_NAME
        value: tune-best-2
      - name: OPTJOB_TRIAL_INDEX
        value: "2"
      - name: OPTJOB_PARAMETERS
        value: '{"x":7}'
`},
		{"best -o env -f -", byTrainer, "\nexport KUBEFLOW_TRAINER_OPT_x='4'\n"},
		{"watch -f -", twoObjectives, "\n3/3 trials, best loss=1\nComplete: Every trial has finished\n"},
		{"trials -o json -f -", unstarted, "\n[]\n"},
	} {
		code, out, errOut := invoke(t, c.args, c.stdin)
		// A raw string cannot hold a backtick.
		if diff := cmp.Diff(c.want[1:], strings.ReplaceAll(out, "`", "'")); code != 0 || diff != "" {
			t.Errorf("%s: exit code %d, %s(-want +got)\n%s", c.args, code, errOut, diff)
		}
	}
}

func TestJSONHasNumbersAsNumbers(t *testing.T) {
	_, out, errOut := invoke(t, "trials -o json -f "+awkward, "")
	var trials []struct{ Metrics, Parameters map[string]any }
	if err := json.Unmarshal([]byte(out), &trials); err != nil {
		t.Fatal(err, errOut)
	}
	got := []map[string]any{trials[0].Parameters, trials[2].Metrics, trials[3].Parameters}
	want := []map[string]any{{"shift": -0.5, "mode": awkwardMode}, {"reward": 9.0}, {"shift": 1.0, "mode": "010", "depth": 2.0}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestMetricNamesStayAsPrinted(t *testing.T) {
	saved := strings.NewReplacer("loss", "Val Loss", "speed", "valid's auc").Replace(twoObjectives)
	for args, want := range map[string]string{
		"trials":         "NAME   Val Loss   valid's auc   x",
		"trials -o csv":  ",metrics.Val Loss,metrics.valid's auc,parameters.x\n",
		"trials -o json": `"valid's auc": 9`,
		"best 1":         "  Val Loss      2\n  valid's auc   9\n",
		"best 1 -o env":  "export KUBEFLOW_TRAINER_OPT_x='6'\n",
		"watch":          "best Val Loss=1\n",
		"report":         ">valid&#39;s auc<",
	} {
		if code, out, errOut := invoke(t, args+" -f -", saved); code != 0 || !strings.Contains(out, want) {
			t.Errorf("%s: exit code %d, and no %q in\n%s%s", args, code, want, out, errOut)
		}
	}
}

func TestAShellGetsTheValuesAsWritten(t *testing.T) {
	_, script, _ := invoke(t, "best -o env -f "+awkward, "")
	out, err := exec.CommandContext(t.Context(), "sh", "-c", `eval "$1"; printenv KUBEFLOW_TRAINER_OPT_mode`, "sh", script).CombinedOutput()
	if err != nil || string(out) != awkwardMode+"\n" {
		t.Errorf("got %q (%v) from\n%s", out, err, script)
	}
}

func TestTheFinalRunBelongsToNoSearch(t *testing.T) {
	saved, err := os.ReadFile(awkward)
	if err != nil {
		t.Fatal(err)
	}
	long := strings.Replace(string(saved), "name: awkward,", "name: "+strings.Repeat("a", 63)+",", 1)
	_, out, errOut := invoke(t, "best -o json -f -", long)
	var run struct {
		Metadata map[string]any
		Spec     struct{ Template map[string]any }
	}
	if err := json.Unmarshal([]byte(out), &run); err != nil {
		t.Fatal(err, errOut)
	}
	name, _ := run.Metadata["name"].(string)
	want := map[string]any{"name": name, "namespace": "research", "labels": map[string]any{"team": "vision"}}
	if diff := cmp.Diff(want, run.Metadata); diff != "" || run.Spec.Template["metadata"] != nil || len(name) > 33 || !strings.HasPrefix(name, "best-aaa") {
		t.Errorf("%s\n%s", diff, out)
	}
}

func TestTheFinalRunKeepsItsSelectors(t *testing.T) {
	const label = `"trainer.kubeflow.org/optimization-job": "tune"`
	saved := strings.Replace(twoObjectives, "trainJobTemplate: {spec: {runtimeRef: {name: torch}}}", `jobTemplate: {spec: {template: {spec: {
    containers: [{name: train, image: train}],
    affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: zone, labelSelector: {matchLabels: {`+label+`}}}]}}}}}}`, 1)
	if _, out, errOut := invoke(t, "best -o json -f -", saved); strings.Count(out, label) != 1 || strings.Contains(out, `"labels"`) {
		t.Errorf("want the job's label in the selector alone, got\n%s%s", out, errOut)
	}
}

func TestANoisyWinnerComesWithAForecast(t *testing.T) {
	for noise, want := range map[float64]bool{0: false, 3: true} {
		job := strings.Replace(unstarted, ", {metric: speed, direction: Maximize}", "", 1) + "status:\n  result: {trainJobName: t-0}\n  trials:\n"
		random := rand.New(rand.NewPCG(1, 1))
		for i := range 36 {
			x := float64(i) / 4
			job += fmt.Sprintf("    - {trainJobName: t-%d, index: %[1]d, state: Succeeded, parameters: [{name: x, value: '%v'}], metrics: [{name: loss, value: '%v'}]}\n",
				i, x, x+noise*random.Float64()*min(x, 1))
		}
		_, out, errOut := invoke(t, "best -o env -f -", job)
		_, page, _ := invoke(t, "report -f -", job)
		const note = "cannot be told apart"
		if out != "export KUBEFLOW_TRAINER_OPT_x='0'\n" || strings.Contains(errOut, note) != want || strings.Contains(page, note) != want {
			t.Errorf("with noise %v, best printed %q and %q; the report has a forecast: %v", noise, out, errOut, strings.Contains(page, note))
		}
	}
}

func TestReportOfAJobThatTrainerFinished(t *testing.T) {
	if code, out, errOut := invoke(t, "report -f -", byTrainer); code != 0 || !strings.Contains(out, "by-trainer") {
		t.Errorf("got %d and %q", code, errOut)
	}
}

func TestReportGoesToAFileButNotOverTheJob(t *testing.T) {
	dir := t.TempDir()
	saved, page := filepath.Join(dir, "saved.yaml"), filepath.Join(dir, "page.html")
	if err := os.WriteFile(saved, []byte(twoObjectives), 0o600); err != nil {
		t.Fatal(err)
	}
	if code, _, _ := invoke(t, "report -f "+saved+" --output "+saved, ""); code != 2 {
		t.Errorf("writing over the job gave the exit code %d", code)
	}
	_, printed, _ := invoke(t, "report -f "+saved, "")
	_, out, errOut := invoke(t, "report -f "+saved+" --output "+page, "")
	if written, err := os.ReadFile(page); err != nil || string(written) != printed || out+errOut != "" || !strings.Contains(printed, "<svg") {
		t.Errorf("the file has %d bytes (%v), and standard output had %d: %s", len(written), err, len(printed), errOut)
	}
}

func TestTroubleGetsOneSentence(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	closed := "https://" + listener.Addr().String()
	listener.Close()

	other := strings.Replace(unstarted, "{name: tune}", "{name: other, namespace: b}", 1)
	for _, c := range []struct {
		args, stdin string
		code        int
		want        string
	}{
		{"trials tune", "", 2, "no cluster is configured; set KUBECONFIG"},
		{"watch tune --token t --server " + closed, "", 2, "cannot reach the cluster at " + closed + ": connect: connection refused"},
		{"logs -f " + awkward, "", 2, "no cluster is configured"},
		{"logs -f tune", "", 2, "--follow streams the log"},
		{"logs tune 0 -f", "", 2, "--follow streams the log"},
		{"logs tune --tail", "", 2, "see kubectl optjob logs --help"},
		{"logs -f -", failed[:len(failed)-1] + ", trials: [{trainJobName: t-0, state: Failed}]}", 2, "name a trial, such as t-0"},
		{"logs 0 -f -", unstarted, 2, "tune has no trial yet"},
		{"trials " + awkward, "", 2, "put -f before it"},
		{"watch --timeout -1s -f -", twoObjectives, 2, "cannot be negative"},
		{"best -o yaml -f " + awkward, "", 0, "only the best so far"},
		{"best", "", 2, "name a job"},
		{"trials a b", "", 2, "too many arguments"},
		{"trials -o yaml a", "", 2, "use one of csv, json, table"},
		{"trials -f -", unstarted, 0, "tune has no trial yet"},
		{"report -f -", unstarted, 2, "tune has no trial yet"},
		{"report -o missing/page.html -f " + awkward, "", 2, "no such file or directory"},
		{"best -f -", unstarted, 2, "tune has no result yet"},
		{"logs -f -", failed, 2, "tune has no result, because it ended"},
		{"best tune 9 -f -", twoObjectives, 2, `has no trial "9"`},
		{"best -o env -f -", twoObjectives, 0, "Of 2 trials on the Pareto front, this is t-2"},
		{"best -o env -f -", strings.ReplaceAll(twoObjectives, "name: x,", `name: "x;id",`), 2, "a shell cannot hold"},
		{"watch -f " + awkward, "", 2, "had not ended when it was saved"},
		{"trials -f -", "{apiVersion: v1, kind: Secret}", 2, "standard input holds no OptimizationJob"},
		{"trials -f -", unstarted + "---\n" + other, 2, "holds tune, b/other; choose one"},
		{"trials other -n c -f -", unstarted + "---\n" + other, 2, "no such job, only tune, b/other"},
		{"trials -f -", strings.Replace(twoObjectives, `value: "5"`, "value: 5", 1), 2, "must be of type string, not number"},
		{"trials -f -", strings.Replace(twoObjectives, "name: speed", "name: Speed", 1), 2, `t-0 has the metric "Speed", which`},
		{"trials -f -", strings.Replace(twoObjectives, "name: x, value", "name: X, value", 1), 2, `t-0 has the parameter "X", which`},
		{"trials -f -", twoObjectives + "status: {}", 2, "<stdin>:"},
	} {
		code, _, errOut := invoke(t, c.args, c.stdin)
		if code != c.code || !strings.Contains(errOut, c.want) || strings.Count(errOut, "\n") != 1 {
			t.Errorf("%s: want %d and one line with %q, got %d and %q", c.args, c.code, c.want, code, errOut)
		}
	}
	if _, _, errOut := invoke(t, "tirals", ""); !strings.Contains(errOut, "\n  trials\n") {
		t.Errorf("a misspelled command gave %q", errOut)
	}
	if code, out, _ := invoke(t, "watch -f -", failed); code != 1 || !strings.HasSuffix(out, "Failed: No trial succeeded\n") {
		t.Errorf("watching a failed job gave %d and %q", code, out)
	}
}
