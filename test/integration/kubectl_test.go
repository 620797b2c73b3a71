package integration_test

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var _ = Describe("kubectl", func() {
	kubectl := func(args ...string) string {
		GinkgoHelper()
		return k8s.kubectl(append(args, "--namespace", namespace)...)
	}

	It("shows a job's columns under its short name", func() {
		j := newJob().grid(choices("x", "nan", "0.25", "3", "4")).trials(4, 1).gated(reportX).create()
		j.release(0, 1)
		Eventually(j.history).Should(Equal([]string{"x=nan Failed/MetricInvalid", "x=0.25 Succeeded loss=0.25", "x=3 Running"}))

		table := func(args ...string) string { return strings.Join(strings.Fields(kubectl(args...)), " ") }
		const header, row = `NAME STATE PROGRESS ACTIVE BEST AGE HEALTH`, `search Running 2/4 1 0\.25 \d+s Healthy`
		Expect(table("get", "optjob")).To(MatchRegexp("^%s %s$", header, row))
		Expect(table("get", "optjob", "-o", "wide")).To(
			MatchRegexp("^%s BEST TRIAL FAILED GPU HOURS %s %s 1 0$", header, row, j.Status.Trials[1].TrainJobName))
	})

	It("scales a job, whose selector finds its children", func() {
		j := newJob().trials(5, 0).gated(reportX).create()
		j.settle()
		Expect(j.history()).To(BeEmpty())

		kubectl("scale", "optjob/search", "--current-replicas=0", "--replicas=2")
		Eventually(j.history).Should(Equal([]string{"x=1 Running", "x=2 Running"}))
		Expect(kubectl("get", "optjob/search", "--subresource=scale", "-o", "jsonpath={.spec.replicas} {.status.replicas} {.status.selector}")).
			To(Equal("2 2 trainer.kubeflow.org/optimization-job=search"))
		Expect(strings.Fields(kubectl("get", "jobs", "--selector", j.Status.Selector, "-o", "jsonpath={.items[*].metadata.name}"))).
			To(ConsistOf(j.Status.Trials[0].TrainJobName, j.Status.Trials[1].TrainJobName))
	})
})
