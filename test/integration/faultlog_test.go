package integration_test

import (
	"io"
	"net/http"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

// breakOff sends the start of a log, with a better loss than any trial ends on.
func breakOff(f *fault, w http.ResponseWriter, _ *http.Request, _ http.Handler) {
	f.hits.Add(1)
	_, _ = io.WriteString(w, "loss=0\n")
	_ = http.NewResponseController(w).Flush()
	panic(http.ErrAbortHandler)
}

var _ = Describe("Under faults of a log", func() {
	var audit *auditor
	BeforeEach(func() { audit = startAudit() })

	DescribeTable("a trial keeps its child and waits, across a restart, until the log can be read", func(answer answer) {
		k8s.controller.restartWith()
		f := k8s.controller.inject("GET pods/log", answer)
		j := newJob().trials(3, 2).with(retainNone).create()
		Eventually(j.events).Should(ContainElement(HavePrefix("Warning/LogUnreadable: ")))
		k8s.controller.kill()
		k8s.controller.start()
		f.awaitHits(int(f.hits.Load()) + 4)
		j.settle()
		Expect(j.history()).To(Equal([]string{"x=1 Running", "x=2 Running"}))
		Expect(j.children()).To(ConsistOf(0, 1))
		f.heal()
		audit.expectWhole(j)
	}, Entry("when it is refused", answer(refuse)), Entry("when the connection breaks", answer(breakOff)))

	DescribeTable("the metric is read", func(filler string) {
		audit.expectWhole(newJob().running("echo loss=0; " + filler + "; " + reportX).create())
	},
		Entry("at the end of a log of 100 MB", `yes "$(printf %999s .)" | head -n 100000`),
		Entry("at the end of a line of 10 MB", `yes step | head -c 10000000 | tr '\n' ' '`),
	)
})
