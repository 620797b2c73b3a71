package convert

import (
	"fmt"
	"strings"
	"testing"

	"github.com/optjob/optjob/hack/internal/admit/manifest"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/display"
)

const (
	head = `apiVersion: kubeflow.org/v1beta1
kind: Experiment
metadata: {name: tune}
spec:
  maxTrialCount: 4
  objective: {type: minimize, objectiveMetricName: loss}
  algorithm: {algorithmName: random}
  parameters: [{name: lr, parameterType: double, feasibleSpace: {min: "1", max: "2"}}]
  trialTemplate:
`
	pod     = `{spec: {containers: [{name: main, image: train, command: [train, "${trialParameters.rate}"]}]}}`
	jobSpec = `{apiVersion: batch/v1, kind: Job, spec: {template: ` + pod + `}}`
	plain   = head + `    primaryContainerName: main
    trialParameters: [{name: rate, reference: lr}]
    trialSpec: ` + jobSpec + "\n"
)

// verdict is what an Experiment should give. Each text is looked for in the notes and the printed job together.
type verdict struct {
	name, input string
	refused     bool
	has, lacks  []string
}

func accepted(name, input string, has ...string) verdict {
	return verdict{name: name, input: input, has: has}
}

func refused(name, input string, has ...string) verdict {
	return verdict{name: name, input: input, refused: true, has: has}
}

func (v verdict) without(lacks ...string) verdict {
	v.lacks = lacks
	return v
}

func edit(text string, oldNew ...string) string { return strings.NewReplacer(oldNew...).Replace(text) }

// expect converts all the inputs in one run, since loading the policies is what takes time.
func expect(t *testing.T, verdicts ...verdict) {
	t.Helper()
	var documents []*manifest.Document
	for i, v := range verdicts {
		input := strings.Replace(v.input, "metadata: {name: tune}", fmt.Sprintf("metadata: {name: tune, labels: {case: n%d}}", i), 1)
		parsed, errs := manifest.Parse(v.name, []byte(input))
		if len(errs) > 0 {
			t.Fatal(errs.Err())
		}
		documents = append(documents, parsed...)
	}
	result, err := Options{RelayImage: DefaultRelayImage}.Run(t.Context(), documents)
	if err != nil {
		t.Fatal(err)
	}
	for i, v := range verdicts {
		var got strings.Builder
		for _, note := range result.Notes {
			if rest, ok := strings.CutPrefix(note.String(), v.name+":"); ok {
				fmt.Fprintln(&got, rest)
			}
		}
		printed := false
		for j, job := range result.Jobs {
			if job.GetLabels()["case"] == fmt.Sprintf("n%d", i) {
				printed = display.Manifests["yaml"](&got, result.Jobs[j:j+1]) == nil
			}
		}
		good := printed != v.refused
		for _, text := range v.has {
			good = good && strings.Contains(got.String(), text)
		}
		for _, text := range v.lacks {
			good = good && !strings.Contains(got.String(), text)
		}
		if !good {
			t.Errorf("%s: want refused=%t with %q and without %q, got\n%s", v.name, v.refused, v.has, v.lacks, &got)
		}
	}
}

func TestRefusalsPointToTheField(t *testing.T) {
	trainJob := func(trainer string) string {
		return edit(plain, "Name: main", "Name: node", jobSpec, `{apiVersion: trainer.kubeflow.org/v1alpha1, kind: TrainJob, `+
			`spec: {runtimeRef: {name: torch}, trainer: {args: ["${trialParameters.rate}"]`+trainer+`}}}`)
	}
	expect(t,
		refused("name", edit(plain, "tune", "Tune"), "3: error: metadata.name: "),
		refused("unknown field", edit(plain, "image:", "imagee: x, image:"),
			"12: error: spec.trialTemplate.trialSpec.spec.template.spec.containers[0].imagee: the trial's kind has no such field"),
		refused("trainer's resources", trainJob(", resources: {limits: {cpu: 1}}"), "write resourcesPerNode"),
		accepted("trainer's name", edit(trainJob(""), "Name: node", "Name: torch"), "unless its runtime also has a container torch"),
		refused("indentation", edit(plain, "train, command:", "train}], imagePullSecrets: [{name: key, command:"), "check the indentation"),
		refused("reference", edit(plain, "reference: lr", "reference: LR"), "use one of lr, ${trialSpec.Name}"),
	)
}
