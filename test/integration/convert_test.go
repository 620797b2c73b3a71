package integration_test

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"
)

var _ = Describe("A converted Experiment", Ordered, ContinueOnFailure, func() {
	// The command works only under a shell, and prints a decoy that Katib would not read.
	const experiment = `
apiVersion: kubeflow.org/v1beta1
kind: Experiment
metadata: {name: converted}
spec:
  objective: {type: maximize, objectiveMetricName: top-1}
  algorithm: {algorithmName: grid}
  maxTrialCount: 3
  parameters:
    - {name: num-layers, parameterType: int, feasibleSpace: {min: "2", max: "6", step: "2"}}
  trialTemplate:
    primaryContainerName: train
    trialParameters: [{name: layers, reference: num-layers}]
    trialSpec:
      apiVersion: batch/v1
      kind: Job
      spec:
        template:
          spec:
            restartPolicy: Never
            containers:
              - name: train
                image: unused
                command: [echo, "top-1=$((${trialParameters.layers} * 10))", "&&", echo, "top-1: 99", "&&", echo, top-1=1]
`

	var plugin string
	BeforeAll(func() { plugin = filepath.Join(buildPlugin(), "kubectl-optjob") })

	run := func(experiment string) {
		GinkgoHelper()
		convert := exec.CommandContext(ctx, plugin, "convert", "-")
		convert.Stdin, convert.Stderr = strings.NewReader(experiment), GinkgoWriter
		manifest, err := convert.Output()
		Expect(err).NotTo(HaveOccurred())
		job := &unstructured.Unstructured{}
		Expect(yaml.Unmarshal(manifest, job)).To(Succeed())
		job.SetNamespace(namespace)
		Expect(k8s.Create(ctx, job)).To(Succeed())
	}
	// collected has the trial run a script, whose own output Katib would not read.
	collected := func(collector, script string) string {
		head, _, _ := strings.Cut(experiment, "command:")
		return fmt.Sprintf("%scommand: [sh, -c, %q]\n  metricsCollectorSpec: %s\n", head, script+"; echo top-1=99", collector)
	}

	DescribeTable("reads a file through the relay", func(source, script string) {
		run(collected("{collector: {kind: File}, source: "+source+"}", script))
		j := existingJob("converted")
		Expect(j.ending()).To(Equal("Complete/MaxTrialsReached"))
		Expect(j.history()).To(Equal([]string{
			"num_layers=2 Succeeded top-1=2", "num_layers=4 Succeeded top-1=4", "num_layers=6 Succeeded top-1=6",
		}))
	},
		Entry("as text", "{}", "printf 'top-1=1\ntop-1: 99\ntop-1=%s' ${trialParameters.layers} >/var/log/katib/metrics.log"),
		Entry("with a filter", `{fileSystemPath: {path: /katib/m.log}, filter: {metricsFormat: ['"(.+)" is (\d+)']}}`,
			`echo '"top-1" is ${trialParameters.layers}' >/katib/m.log`),
		Entry("as JSON", "{fileSystemPath: {path: /katib/m.json, format: JSON}}", `echo '{"top-1": "${trialParameters.layers}"}' >/katib/m.json`),
	)

	It("reads one of Keras' event folders through the relay", func() {
		events, err := filepath.Abs(root + "/hack/internal/metricfile/testdata/events")
		Expect(err).NotTo(HaveOccurred())
		script := fmt.Sprintf(": ${trialParameters.layers}; cp -R '%s/train' '%[1]s/validation' /var/log/katib/tfevent", events)
		run(strings.Replace(collected("{collector: {kind: TensorFlowEvent}}", script), "top-1}", "validation/epoch_loss}", 1))
		j := existingJob("converted")
		Expect(j.ending()).To(Equal("Complete/MaxTrialsReached"))
		Expect(j.history()).To(HaveEach(HaveSuffix(" Succeeded validation/epoch_loss=1.8654792308807373")))
	})

	It("runs a v1alpha3 Experiment, whose objective has a name that Katib's format would cut short", func() {
		run(`
apiVersion: kubeflow.org/v1alpha3
kind: Experiment
metadata: {name: converted}
spec:
  objective: {type: maximize, objectiveMetricName: val/top-1}
  algorithm: {algorithmName: grid}
  maxTrialCount: 2
  parameters:
    - {name: --num-layers, parameterType: int, feasibleSpace: {min: "2", max: "3"}}
  trialTemplate:
    goTemplate:
      rawTemplate: |
        apiVersion: batch/v1
        kind: Job
        metadata: {name: {{.Trial}}, namespace: {{.NameSpace}}}
        spec:
          template:
            spec:
              containers:
                - name: {{.Trial}}
                  image: unused
                  command:
                    - test -n {{.Trial}} && echo
                    {{- range .HyperParameters}}
                    - "{{.Name}} val/top-1={{.Value}}0"
                    {{- end}}
`)
		j := existingJob("converted")
		Expect(j.ending()).To(Equal("Complete/MaxTrialsReached"))
		Expect(j.history()).To(Equal([]string{"num_layers=2 Succeeded val/top-1=20", "num_layers=3 Succeeded val/top-1=30"}))
	})

	It("runs to completion, with the results that Katib would record", func() {
		run(experiment)
		j := existingJob("converted")
		Expect(j.ending()).To(Equal("Complete/MaxTrialsReached"))
		Expect(j.history()).To(Equal([]string{
			"num_layers=2 Succeeded top-1=20", "num_layers=4 Succeeded top-1=40", "num_layers=6 Succeeded top-1=60",
		}))
		Expect(j.best()).To(Equal("num_layers=6 top-1=60"))
		Eventually(j.children).Should(BeEmpty())
	})
})
