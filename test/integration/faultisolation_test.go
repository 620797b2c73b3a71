package integration_test

import (
	"strconv"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var _ = DescribeTable("Under faults of many jobs, another job finishes, and so do they afterwards",
	func(request string, answer answer) {
		audit := startAudit()
		f := k8s.controller.inject(request, answer)
		var troubled []*job
		for i := range 20 {
			troubled = append(troubled, newJob().named("troubled-"+strconv.Itoa(i)).create())
		}
		f.awaitHits(len(troubled))

		enter(k8s)
		audit.expectWhole(newJob().trials(3, 1).create())
		for _, j := range troubled {
			Expect(j.refresh().Status.Succeeded).To(BeZero())
		}

		f.heal()
		for _, j := range troubled {
			audit.expectWhole(j)
		}
	},
	Entry("when their logs hang", "GET pods/log", answer(hang)),
	Entry("when their creates are refused", "POST jobs", answer(refuse)),
	Entry("when their creates hang", "POST jobs", answer(hang)),
	Entry("when their status writes hang", "PATCH optimizationjobs/status", answer(hang)),
)
