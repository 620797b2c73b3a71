package integration_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/optjob/optjob/hack/kubectl-optjob/convert"
	"github.com/optjob/optjob/policies/admit/manifest"
)

var _ = Describe("A converted Experiment", func() {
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

	It("runs to completion, with the results that Katib would record", func() {
		documents, errs := manifest.Parse("experiment.yaml", []byte(experiment))
		Expect(errs).To(BeEmpty())
		result, err := convert.Run(ctx, documents)
		Expect(err).NotTo(HaveOccurred())
		Expect(result.Jobs).To(HaveLen(1), "%v", result.Notes)
		result.Jobs[0].SetNamespace(namespace)
		Expect(k8s.Create(ctx, result.Jobs[0])).To(Succeed())

		j := existingJob("converted")
		Expect(j.ending()).To(Equal("Complete/MaxTrialsReached"))
		Expect(j.history()).To(Equal([]string{
			"num_layers=2 Succeeded top-1=20", "num_layers=4 Succeeded top-1=40", "num_layers=6 Succeeded top-1=60",
		}))
		Expect(j.best()).To(Equal("num_layers=6 top-1=60"))
		Eventually(j.children).Should(BeEmpty())
	})
})
