package sweep_test

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/runtime"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/workload"
	"github.com/optjob/optjob/hack/internal/admit/manifest"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/sweep"
)

const (
	head = "program: train.py\nmetric: {name: loss}\n"
	x    = "parameters: {x: {min: 0.0, max: 1.0}}\n"
)

// converted returns the job, if there is one, and a line for each finding.
func converted(t *testing.T, text string) (job *api.OptimizationJob, said string) {
	t.Helper()
	g := NewWithT(t)
	documents, unreadable := manifest.Read(strings.NewReader(text), "-")
	g.Expect(unreadable).To(BeEmpty())
	g.Expect(sweep.Is(documents[0])).To(BeTrue())
	object, findings := sweep.Convert(documents[0], "train")
	for _, finding := range findings {
		said += fmt.Sprintf("%s: %s\n", finding.Field, finding.Message)
	}
	if object != nil {
		job = &api.OptimizationJob{}
		g.Expect(runtime.DefaultUnstructuredConverter.FromUnstructured(object.Object, job)).To(Succeed())
	}
	return job, said
}

func TestDistributions(t *testing.T) {
	for from, want := range map[string]string{
		"min: 0, max: 1":                                            `{"uniform":{"min":"0","max":"1","type":"Int"}}`,
		"min: 0.0, max: 1":                                          `{"uniform":{"min":"0","max":"1"}}`,
		"min: 0, max: 1, distribution: uniform":                     `{"uniform":{"min":"0","max":"1"}}`,
		"min: 0.13, max: 0.74, q: 0.1, distribution: q_uniform":     `{"uniform":{"min":"0.1","max":"0.7","step":"0.1"}}`,
		"min: 1e-5, max: 1e-1, distribution: log_uniform_values":    `{"logUniform":{"min":"1e-05","max":"0.1"}}`,
		"min: -1, max: 0, distribution: log_uniform":                `{"logUniform":{"min":"0.367879441171442","max":"1"}}`,
		"min: 0, max: 1, distribution: inv_log_uniform":             `{"logUniform":{"min":"0.367879441171442","max":"1"}}`,
		"min: 2, max: 9, distribution: inv_log_uniform_values":      `{"logUniform":{"min":"2","max":"9"}}`,
		"min: 2, max: 900, distribution: q_log_uniform_values":      `{"logUniform":{"min":"2","max":"900","type":"Int"}}`,
		"min: 8, max: 30, q: 8, distribution: q_log_uniform_values": `{"discrete":{"values":["8","16","24","32"]}}`,
		"distribution: normal":                                      `{"normal":{"mean":"0","stdDev":"1"}}`,
		"mu: -3, sigma: 0.5, distribution: log_normal":              `{"logNormal":{"mean":"-3","stdDev":"0.5"}}`,
		"values: [1e-5, 3e6, 2, 2]":                                 `{"discrete":{"values":["0.00001","3000000","2"]}}`,
		"values: [y, n, 'no', 2024-01-02]":                          `{"categorical":{"choices":["y","n","no","2024-01-02"]}}`,
		"values: [yes, null, '', [1, 2], {a: b}]":                   `{"categorical":{"choices":["true","null","\"\"","[1,2]","{\"a\":\"b\"}"],"type":"JSON"}}`,
	} {
		job, said := converted(t, head+"method: random\nparameters: {n: {"+from+"}}")
		if job == nil {
			t.Errorf("%s: %s", from, said)
		} else if got, _ := json.Marshal(job.Spec.Parameters[0].SearchSpace); string(got) != want || job.Spec.Parameters[0].Name != "n" {
			t.Errorf("%s: got %s for %s", from, got, job.Spec.Parameters[0].Name)
		}
	}
}

func TestManyMultiplesAreThinnedOut(t *testing.T) {
	job, _ := converted(t, head+"method: random\nparameters: {x: {min: 8, max: 80000, q: 8, distribution: q_log_uniform_values}}")
	values := job.Spec.Parameters[0].SearchSpace.Discrete.Values
	NewWithT(t).Expect([]any{len(values), values[0], values[1], values[99]}).To(Equal([]any{100, "8", "16", "80000"}))
}

func TestBudgetAndPruner(t *testing.T) {
	g := NewWithT(t)
	job, said := converted(t, head+"method: grid\nparameters: {x: {min: 0, max: 1, q: 0.25, distribution: q_uniform}, y: {values: [a, b]}}")
	g.Expect(job.Spec.NumTrials).To(BeEquivalentTo(8), "the grid stops short of max")
	g.Expect(said).To(BeEmpty())

	job, _ = converted(t, head+x+"method: bayes\nrun_cap: 7\nearly_terminate: {type: hyperband, max_iter: 27, s: 2}")
	g.Expect(job.Spec.NumTrials).To(BeEquivalentTo(7))
	g.Expect(job.Spec.PruneAlgorithm).To(Equal(&api.PruneAlgorithm{ASHA: &api.ASHAPruner{MinSteps: 3, ReductionFactor: 3}, MaxSteps: 27}))

	job, _ = converted(t, x+"program: a.py\nname: My Sweep 2\nmethod: random\nmetric: {name: acc, goal: maximize, target: 0.9}")
	g.Expect(job.Name).To(Equal("my-sweep"))
	g.Expect(job.Spec.Objectives).To(Equal([]api.Objective{{Metric: "acc", Direction: api.ObjectiveDirectionMaximize, Goal: "0.9"}}))
}

func TestWhatHasNoCounterpartIsNamed(t *testing.T) {
	const random = "method: random\n"
	for _, c := range []struct {
		text, says string
		refused    bool
	}{
		{head + x + "method: custom", `method: "custom" has no counterpart`, true},
		{head + random + "parameters: {x: {distribution: beta}}", "parameters[x].distribution: beta has no", true},
		{head + random + "parameters: {x: {min: 1}}", "parameters[x]: this needs", true},
		{head + random + "parameters: {x: {values: 3}}", "line 4: cannot unmarshal !!int `3` into a list", true},
		{head + random + "parameters: {x: {value: 1}}", "nothing to search", true},
		{head + random + x + "early_terminate: {type: envelope}", "early_terminate: this needs", true},
		{"metric: {name: a}\n" + random + x, "program: the sweep does not say", true},
		{"program: a.py\n" + random + x, "metric: a job ranks", true},
		{head + random + "parameters: {x: {min: 0, max: 1, q: 0.1}}", "takes only some of these keys", false},
		{head + random + "run_cap: 9\nparameters: {x: {values: [1, 2]}}", "numTrials is 2", false},
		{head + random + x, "run_cap: unset", false},
		{head + random + x + "controller: {type: local}", "controller: this has no counterpart", false},
		{head + random + x + "command: [a, '${arguments}']", "command: ${arguments} is no macro", false},
		{head + random + "parameters: {x: {values: [1, 2], probabilities: [0.9, 0.1]}}", "parameters[x].probabilities: this has no", false},
	} {
		if job, said := converted(t, c.text); !strings.Contains(said, c.says) || c.refused != (job == nil) {
			t.Errorf("want %q, got %s", c.says, said)
		}
	}
}

func TestTheProgramGetsTheArgumentsOfEachMacro(t *testing.T) {
	const text = `method: grid
metric: {name: loss}
parameters:
  a-b: {values: [true, false]}
  c: {value: false}
  net: {parameters: {sizes: {values: [[1, 2], null]}, name: {value: "$(HOME) x"}}}
  z.lr: {values: [1e-5, 1]}
command: [printf, "%s|", MACRO]`
	const net = `{'name': '$(HOME) x', 'sizes': [1, 2]}`
	trial := api.Trial{TrainJobName: "t", Parameters: []api.ParameterAssignment{{Name: "a_b", Value: "true"}, {Name: "net_sizes", Value: "[1,2]"}, {Name: "z_lr", Value: "0.00001"}}}
	for macro, want := range map[string]string{
		"${args}":                     "--a-b=True|--c=False|--net=" + net + "|--z.lr=1e-05|",
		"${args_no_boolean_flags}":    "--a-b|--net=" + net + "|--z.lr=1e-05|",
		"${args_no_hyphens}":          "a-b=True|c=False|net=" + net + "|z.lr=1e-05|",
		"${args_no_equals}":           "--a-b|True|--c|False|--net|" + net + "|--z.lr|1e-05|",
		"${args_append_hydra}":        "+a-b=True|+c=False|+net=" + net + "|+z.lr=1e-05|",
		"${args_override_hydra}":      "++a-b=True|++c=False|++net=" + net + "|++z.lr=1e-05|",
		"${args_json}":                `{"a-b": true, "c": false, "net": {"name": "$(HOME) x", "sizes": [1, 2]}, "z.lr": 1e-05}|`,
		"${envvar:OPTJOB_TRIAL_NAME}": "t|",
	} {
		g := NewWithT(t)
		job, _ := converted(t, strings.Replace(text, "MACRO", "'"+macro+"'", 1))
		point, err := json.Marshal(workload.TypedPoint(&job.Spec, trial))
		g.Expect(err).NotTo(HaveOccurred())
		container := job.Spec.JobTemplate.Spec.Template.Spec.Containers[0]
		agent := strings.ReplaceAll(container.Env[0].Value, "$$", "$")
		cmd := exec.Command("python3", "-c", agent)
		for _, arg := range container.Args {
			cmd.Args = append(cmd.Args, strings.ReplaceAll(arg, "$$", "$"))
		}
		cmd.Env = append(os.Environ(), "SWEEP_AGENT="+agent, "OPTJOB_PARAMETERS="+string(point), "OPTJOB_TRIAL_NAME=t", "TMPDIR="+t.TempDir())
		g.Expect(cmd.CombinedOutput()).To(BeEquivalentTo(want))
	}
}
