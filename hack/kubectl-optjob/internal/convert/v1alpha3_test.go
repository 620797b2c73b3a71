package convert

import (
	"strings"
	"testing"
)

func TestV1alpha3(t *testing.T) {
	const (
		flags     = `{{- range .HyperParameters}}, "{{.Name}}={{.Value}}"{{end}}`
		container = `{spec: {containers: [{name: {{.Trial}}, image: train, command: [train` + flags + `]}]}}`
		job       = `{apiVersion: batch/v1, kind: Job, metadata: {name: {{.Trial}}, namespace: {{.NameSpace}}}, spec: {template: ` + container + `}}`
		reference = "$(KUBEFLOW_TRAINER_OPT_lr)"
	)
	start := edit(head, "v1beta1", "v1alpha3", "name: lr", "name: --lr")
	old := start + "    goTemplate:\n      rawTemplate: |\n        " + job + "\n"
	configMap := func(name, key string) string {
		return "---\n{apiVersion: v1, kind: ConfigMap, metadata: {name: " + name + "}, data: {" + key + ": '" + job + "'}}\n"
	}
	expect(t,
		accepted("job", old, "- --lr="+reference, "- name: trial\n", "retainTrials: None").without("left out", "container:"),
		accepted("failures", old+"  maxFailedTrialCount: 3\n", "maxFailedTrials: 3"),
		accepted("names", edit(old, "[train", "[train, {{.Experiment}}/{{.Trial}}, {{.NameSpace}}"), "- tune/$(OPTJOB_TRIAL_NAME)", "- $(OPTJOB_TRIAL_NAMESPACE)"),
		accepted("choice by name", edit(old, flags, `{{range .HyperParameters}}{{if eq .Name "--lr"}}, --rate, {{printf "%q" .Value}}{{end}}{{end}}`),
			"- --rate\n                - "+reference),
		accepted("TFJob", edit(old, "batch/v1", "kubeflow.org/v1", "Job,", "TFJob,", "{template: "+container+"}",
			"{tfReplicaSpecs: {Worker: {template: "+edit(container, "{{.Trial}}", "tensorflow")+"}}}"), "container: tensorflow", reference),
		accepted("ConfigMap", start+"    goTemplate: {templateSpec: {configMapName: mine, configMapNamespace: ml, templatePath: job}}\n"+configMap("mine", "job"), reference),
		accepted("default ConfigMap", strings.TrimSuffix(start, "  trialTemplate:\n")+configMap("trial-template", "defaultTrialTemplate.yaml"), reference).
			without("retainTrials"),
		accepted("early stopping", edit(old, "random", "random, earlyStopping: {earlyStoppingAlgorithmName: medianstop}"), "never acted on it"),
		refused("choice by value", edit(old, "{{.Value}}", `{{if eq .Value "1"}}a{{end}}{{.Value}}`), "not decide by them", fieldsThatChange),
		refused("values compared", edit(old, "{{.Value}}", `{{if eq .Value $.Trial}}a{{end}}{{.Value}}`), "not decide by them"),
		refused("value cut", edit(old, "{{.Value}}", `{{printf "%.3s" .Value}}`), "never prints the value of --lr"),
		refused("no values", edit(old, flags, ""), "11: error: spec.trialTemplate.goTemplate.rawTemplate: the template never prints"),
		refused("trial in an image", edit(old, "image: train", "image: {{.Trial}}"), "containers[0].image: {{.Trial}} cannot vary here"),
		refused("endless", edit(old, flags, "{{range 9000000000}}"+strings.Repeat("x", 100)+"{{end}}"), "more than 2 MiB"),
		refused("unclosed", edit(old, "{{end}}", ""), "unexpected EOF"),
		refused("unknown kind", edit(old, "Job,", "Study,"), "which container", fieldsThatChange),
		refused("goTemplate in v1beta1", edit(old, "v1alpha3", "v1beta1"), "set apiVersion to that", fieldsThatChange),
		refused("trialSpec in v1alpha3", edit(plain, "v1beta1", "v1alpha3"), "set apiVersion to kubeflow.org/v1beta1"),
		refused("both", old+"    trialSpec: "+jobSpec+"\n", "goes with no trialSpec"),
		refused("v1alpha2", edit(old, "v1alpha3", "v1alpha2")+"  retainHistoricalData: true\n", "set apiVersion to kubeflow.org/v1alpha3", "spec.retainHistoricalData"),
		refused("v1", edit(plain, "v1beta1", "v1"), "set apiVersion to kubeflow.org/v1beta1"),
	)
}
