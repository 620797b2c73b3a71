package integration_test

import (
	"io"
	"net"
	"net/http"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var _ = Describe("A controller with --namespaces", func() {
	It("works only there, and its metrics count what it did", func() {
		outside := namespace
		enterNamespace("test-")
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		Expect(err).NotTo(HaveOccurred())
		address := listener.Addr().String()
		Expect(listener.Close()).To(Succeed())
		k8s.controller.restartWith("--namespaces=default,"+namespace, "--metrics-secure=false", "--metrics-bind-address="+address)
		scrape := func() (string, error) {
			response, err := http.Get("http://" + address + "/metrics")
			if err != nil {
				return "", err
			}
			defer response.Body.Close()
			text, err := io.ReadAll(response.Body)
			return string(text), err
		}

		ignored := newJob()
		ignored.Namespace = outside
		ignored.create()
		j := newJob().grid(choices("x", "1", "2", "nan")).trials(3, 3).create()
		Expect(j.ending()).To(Equal("Complete/MaxTrialsReached"))
		Expect(ignored.refresh().Status).To(BeZero())
		Eventually(scrape).Should(And(
			ContainSubstring(`optjob_jobs{state="Complete"} 1`),
			ContainSubstring(`optjob_jobs{state="Running"} 0`),
			ContainSubstring(`optjob_trials_finished_total{reason="",state="Succeeded"} 2`),
			ContainSubstring(`optjob_trials_finished_total{reason="MetricInvalid",state="Failed"} 1`),
			ContainSubstring(`optjob_suggestion_duration_seconds_count{algorithm="grid"} 3`),
		))
		Expect(k8s.Delete(ctx, &j.OptimizationJob)).To(Succeed())
		Eventually(scrape).Should(ContainSubstring(`optjob_jobs{state="Complete"} 0`))
	})
})
