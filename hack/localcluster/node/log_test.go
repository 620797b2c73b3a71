package node_test

import (
	"bufio"
	"crypto/tls"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

var _ = Describe("A log", func() {
	const (
		lines    = `printf 'one\ntwo\n\nfour\n'`
		longLine = `echo first; printf '%0100000d\n' 7; echo last`
	)
	long := strings.Repeat("0", 99999) + "7\n"

	DescribeTable("is served", func(script string, opts corev1.PodLogOptions, want OmegaMatcher) {
		Eventually(conditions(create(shellJob(script)))).Should(ContainElement(jobComplete))
		Expect(logOf(onlyPod(), opts)).To(want)
	},
		Entry("empty", "true", corev1.PodLogOptions{TailLines: new(int64(1))}, Equal("")),
		Entry("from its last lines", lines, corev1.PodLogOptions{TailLines: new(int64(2))}, Equal("\nfour\n")),
		Entry("whole when it is short", lines, corev1.PodLogOptions{TailLines: new(int64(4))}, Equal("one\ntwo\n\nfour\n")),
		Entry("with an unfinished line", `printf 'a\nb\nc'`, corev1.PodLogOptions{TailLines: new(int64(1))}, Equal("b\nc")),
		Entry("with carriage returns", `printf '1%%\r2%%\r\n\r3%%'`, corev1.PodLogOptions{}, Equal("1%\r2%\r\n\r3%")),
		Entry("with an unfinished line of stderr after stdout", `printf '\rbar' >&2; echo last`, corev1.PodLogOptions{}, Equal("last\n\rbar")),
		Entry("up to a limit", lines, corev1.PodLogOptions{TailLines: new(int64(3)), LimitBytes: new(int64(6))}, Equal("two\n\nf")),
		Entry("with long lines", longLine, corev1.PodLogOptions{TailLines: new(int64(2))}, Equal(long+"last\n")),
		Entry("with time stamps", "echo one", corev1.PodLogOptions{Timestamps: true}, MatchRegexp(`^[\d-]{10}T[\d:]{8}\.\d{9}Z one\n$`)),
		Entry("since a past time", "echo one", corev1.PodLogOptions{SinceTime: new(metav1.NewTime(time.Now().Add(-time.Hour)))}, Equal("one\n")),
		Entry("since a future time", longLine, corev1.PodLogOptions{SinceTime: new(metav1.NewTime(time.Now().Add(time.Hour)))}, Equal("")),
	)

	It("is followed until the container ends", func() {
		job := shellJob(`echo old; echo one; until [ -e "$0" ]; do sleep 0.02; done; echo two; echo three`)
		gate := filepath.Join(GinkgoT().TempDir(), "gate")
		job.Spec.Template.Spec.Containers[0].Args = []string{gate}
		create(job)
		pod := onlyPod()
		Eventually(logOf).WithArguments(pod, corev1.PodLogOptions{}).Should(Equal("old\none\n"))

		stream, err := clientset.CoreV1().Pods(namespace).GetLogs(pod.Name, &corev1.PodLogOptions{Follow: true, TailLines: new(int64(1))}).Stream(ctx)
		Expect(err).NotTo(HaveOccurred())
		DeferCleanup(stream.Close)
		reader := bufio.NewReader(stream)
		Expect(reader.ReadString('\n')).To(Equal("one\n"))
		Expect(os.WriteFile(gate, nil, 0o600)).To(Succeed())
		Expect(io.ReadAll(reader)).To(BeEquivalentTo("two\nthree\n"))
	})

	It("is refused to a caller without the API server's certificate", func() {
		node := &corev1.Node{}
		Expect(k8s.Get(ctx, client.ObjectKey{Name: "localcluster"}, node)).To(Succeed())
		url := fmt.Sprintf("https://%s:%d/containerLogs/a/b/c", node.Status.Addresses[0].Address, node.Status.DaemonEndpoints.KubeletEndpoint.Port)
		get := func(certificates []tls.Certificate) (int, error) {
			config := &tls.Config{RootCAs: cp.KubeletTLS().ClientCAs, Certificates: certificates}
			request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
			Expect(err).NotTo(HaveOccurred())
			response, err := (&http.Transport{TLSClientConfig: config}).RoundTrip(request)
			if err != nil {
				return 0, err
			}
			return response.StatusCode, response.Body.Close()
		}
		Expect(get(cp.KubeletTLS().Certificates)).To(Equal(http.StatusNotFound))
		Expect(get(nil)).Error().To(HaveOccurred())
	})
})
