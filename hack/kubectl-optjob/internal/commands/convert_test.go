package commands

import (
	"strings"
	"testing"
)

func TestConvertExitCodes(t *testing.T) {
	const good = `apiVersion: kubeflow.org/v1beta1
kind: Experiment
metadata: {name: tune}
spec:
  maxTrialCount: 4
  objective: {type: minimize, objectiveMetricName: loss}
  algorithm: {algorithmName: random}
  parameters: [{name: x, parameterType: double, feasibleSpace: {min: "1", max: "2"}}]
  trialTemplate:
    primaryContainerName: node
    trialParameters: [{name: x, reference: x}]
    trialSpec: {apiVersion: trainer.kubeflow.org/v1alpha1, kind: TrainJob, spec: {runtimeRef: {name: torch}, trainer: {args: ["${trialParameters.x}"]}}}
`
	const refused, job = good + "  maxTrials: 1\n", "kind: OptimizationJob\n"
	fromFile := strings.Replace(good, "trainer.kubeflow.org/v1alpha1, kind: TrainJob, spec: {runtimeRef: {name: torch}, trainer: {args: [\"${trialParameters.x}\"]}}",
		"batch/v1, kind: Job, spec: {template: {spec: {containers: [{name: node, image: train, command: [train, \"${trialParameters.x}\"]}]}}}", 1) +
		"  metricsCollectorSpec: {collector: {kind: File}}\n"
	for _, c := range []struct {
		args, stdin string
		code        int
		out, errOut string
	}{
		{"convert -", good, 0, job, ""},
		{"convert -o json -f -", good, 0, "{\n  \"apiVersion\": \"trainer.kubeflow.org/v1alpha1\"", ""},
		{"convert -o json -", good + "---\n" + good, 0, `"kind": "List"`, ""},
		{"convert -", good + "---\n{apiVersion: v1, kind: Secret, metadata: {name: token}}", 0, job, "<stdin>:14: warning: Secret token is no Katib"},
		{"convert -", good + "---\n" + `{apiVersion: v1, kind: Secret, metadata: {name: "a\e[2J\nb"}}`, 0, job, `Secret a\x1b[2J\nb is no Katib`},
		{"convert --relay-image example.com/optjob:v1 -", fromFile, 0, "image: example.com/optjob:v1", "its image example.com/optjob:v1 must be"},
		{"convert --relay-image= -", fromFile, 0, "cat /var/log/katib/metrics.log", "--relay-image is empty"},
		{"convert -", refused, 1, "", "<stdin>:13: error: spec.maxTrials: "},
		{"convert -", refused + "---\n" + good, 1, job, "<stdin>:13: error"},
		{"convert - missing.yaml", good, 2, job, "missing.yaml"},
		{"convert -k missing", "", 2, "", "not a directory"},
		{"convert -", "", 2, "", "nothing to convert"},
		{"convert -o text -", good, 2, "", "use one of json, yaml"},
		{"convert", "", 2, "", "name a file"},
	} {
		code, out, errOut := invoke(t, c.args, c.stdin)
		if code != c.code || !strings.Contains(out, c.out) || !strings.Contains(errOut, c.errOut) ||
			c.out == "" && out != "" || c.errOut == "" && errOut != "" {
			t.Errorf("%s: want %d, %q and %q, got %d\n%s%s", c.args, c.code, c.out, c.errOut, code, out, errOut)
		}
	}
}
