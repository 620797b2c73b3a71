package integration_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"sync/atomic"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/optjob/optjob/api/v1alpha1"
)

// breakOff sends the start of a log, with a better loss than any trial ends on.
func breakOff(f *fault, w http.ResponseWriter, _ *http.Request, _ http.Handler) {
	f.hits.Add(1)
	_, _ = io.WriteString(w, "loss=0\n")
	_ = http.NewResponseController(w).Flush()
	panic(http.ErrAbortHandler)
}

// endEarly is a node's connection that breaks after some bytes. The API server then ends the log as if it were whole.
func endEarly(bytes int) answer {
	return func(f *fault, w http.ResponseWriter, req *http.Request, server http.Handler) {
		whole := httptest.NewRecorder()
		server.ServeHTTP(whole, req)
		f.hits.Add(1)
		_, _ = w.Write(whole.Body.Next(bytes))
	}
}

func answerWith(code int, text string) answer {
	return func(f *fault, w http.ResponseWriter, _ *http.Request, _ http.Handler) {
		f.hits.Add(1)
		w.WriteHeader(code)
		_, _ = io.WriteString(w, text)
	}
}

// rotated serves an empty file, but to a reader that was following the old one.
func rotated(f *fault, w http.ResponseWriter, req *http.Request, server http.Handler) {
	if req.URL.Query().Has("follow") {
		f.hits.Add(1)
		server.ServeHTTP(w, req)
	}
}

var _ = Describe("When the end of a log is lost", func() {
	asha := pruneWith(v1alpha1.PruneAlgorithm{ASHA: &v1alpha1.ASHAPruner{}})

	It("a value that a pruner has seen is no result", func() {
		k8s.controller.inject("GET pods/log", func(_ *fault, w http.ResponseWriter, req *http.Request, _ http.Handler) {
			if req.URL.Query().Has("follow") {
				_, _ = io.WriteString(w, "loss=0.9\n")
			}
		})
		j := newJob().with(asha).gated("echo loss=0.9; echo loss=0.1").create()
		Eventually(func() []string { return j.refresh().history() }).Should(Equal([]string{"x=1 Running loss=0.9"}))
		j.release(0)
		Expect(j.ending()).To(Equal("Failed/NoSuccessfulTrial"))
		Expect(j.history()).To(Equal([]string{"x=1 Failed/MetricsUnavailable"}))
		Expect(j.health()).To(And(HavePrefix("False/LogUnreadable"), ContainSubstring("its log is empty")))
	})

	It("a number that breaks off is no result, nor is the one before it", func() {
		k8s.controller.inject("GET pods/log", endEarly(len("loss=0.9\nloss=0.")))
		j := newJob().running("echo loss=0.9; echo loss=0.7").create()
		Expect(j.ending()).To(Equal("Failed/NoSuccessfulTrial"))
		Expect(j.history()).To(Equal([]string{"x=1 Failed/MetricInvalid"}))
	})

	It("a read that stops at the end of a line is made again", func() {
		f := k8s.controller.inject("GET pods/log", endEarly(len("loss=0.9\n")))
		j := newJob().running("echo loss=0.9; seq 50; echo loss=0.7").create()
		Eventually(j.health).Should(ContainSubstring("broke off"))
		f.heal()
		Expect(j.ending()).To(Equal("Complete/MaxTrialsReached"))
		Expect(j.best()).To(Equal("x=1 loss=0.7"))
		Expect(j.health()).To(HavePrefix("True/Healthy"))
	})

	DescribeTable("a rotation after the last line takes nothing", func(edit func(*jobSpec)) {
		f := k8s.controller.inject("GET pods/log", rotated)
		j := newJob().with(edit).gated("echo loss=0.9; seq 100000; echo loss=0.1").create()
		f.awaitHits(1)
		j.release(0)
		Expect(j.ending()).To(Equal("Complete/MaxTrialsReached"))
		Expect(j.best()).To(Equal("x=1 loss=0.1"))
	}, Entry("with a pruner", asha), Entry("without one", func(*jobSpec) {}))

	DescribeTable("a follower ends with its trial", func(end func(*job)) {
		var open atomic.Int32
		f := k8s.controller.inject("GET pods/log", func(f *fault, w http.ResponseWriter, req *http.Request, server http.Handler) {
			if !req.URL.Query().Has("follow") {
				server.ServeHTTP(w, req)
				return
			}
			open.Add(1)
			defer open.Add(-1)
			f.wait(req)
		})
		j := newJob().with(asha).gated(reportX).create()
		f.awaitHits(1)
		end(j)
		Eventually(open.Load).Should(BeZero())
	},
		Entry("that succeeds", func(j *job) { j.release(0) }),
		Entry("whose child is deleted", func(j *job) { j.deleteChild(0) }),
		Entry("whose job is deleted", func(j *job) { Expect(k8s.Delete(ctx, &j.OptimizationJob)).To(Succeed()) }),
	)
})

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
	},
		Entry("when it is refused", answer(refuse)),
		Entry("when the connection breaks", answer(breakOff)),
		Entry("when the kubelet answers 400", answerWith(http.StatusBadRequest, "container is not available")),
		Entry("when the kubelet answers 404", answerWith(http.StatusNotFound, "pod does not exist")),
		Entry("when the kubelet writes its error in a 200", answerWith(http.StatusOK, "unable to retrieve container logs for containerd://4f2a")),
		Entry("when it does so after a part of the log", answerWith(http.StatusOK, "loss=0\nfailed to read log file \"/var/log/pods/0.log\": input/output error")),
	)

	DescribeTable("the metric is read", func(filler string) {
		audit.expectWhole(newJob().running("echo loss=0; " + filler + "; " + reportX).create())
	},
		Entry("at the end of a log of 100 MB", `yes "$(printf %999s .)" | head -n 100000`),
		Entry("at the end of a line of 10 MB", `yes step, | head -c 10200000 | tr '\n' ' '`),
	)
})
