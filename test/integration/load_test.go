package integration_test

import (
	"fmt"
	"strconv"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

func countOf(writes []string) map[string]int {
	counts := map[string]int{}
	for _, write := range writes {
		counts[write]++
	}
	return counts
}

var _ = Describe("Under load", func() {
	It("the controller averages at most 4 writes a trial, Events included and deletions aside", func() {
		const jobCount, budget = 4, 20
		var all []*job
		for i := range jobCount {
			// Every fifth trial fails, which takes an Event.
			all = append(all, newJob().named("load-"+strconv.Itoa(i)).trials(budget, 5).
				running(`case $KUBEFLOW_TRAINER_OPT_x in *[05]) exit 1; esac; `+reportX).create())
		}
		for _, j := range all {
			Expect(j.ending()).To(Equal("Complete/MaxTrialsReached"))
			Expect(j.Status).To(And(HaveField("Succeeded", int32(16)), HaveField("Failed", int32(4))))
			Expect(j.runs()).To(ConsistOf(upTo(budget)))
			// Events are sent in the background, and this one comes last.
			Eventually(j.events).Should(ContainElement(HavePrefix("Normal/MaxTrialsReached: ")))
		}

		writes := k8s.controller.writesIn(namespace)
		counts := countOf(writes)
		perTrial := float64(len(writes)-counts["DELETE jobs"]) / (jobCount * budget)
		AddReportEntry("Writes", fmt.Sprintf("%.2f a trial: %v", perTrial, counts))
		Expect(counts["POST jobs"]).To(BeNumerically(">=", jobCount*budget))
		Expect(perTrial).To(BeNumerically("<=", 4))
	})
})
