package dist_test

import (
	"encoding/base64"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gexec"

	"github.com/optjob/optjob/test/internal/manual"
)

// gpuSearch would hold 12 GPUs for an hour.
const gpuSearch = `
apiVersion: trainer.kubeflow.org/v1alpha1
kind: OptimizationJob
metadata: {name: %s, namespace: vision}
spec:
  objectives: [{metric: loss}]
  parameters: [{name: x, searchSpace: {uniform: {min: "0", max: "1"}}}]
  numTrials: 3
  parallelTrials: 3
  jobTemplate: {spec: {template: {spec: {terminationGracePeriodSeconds: 1, containers: [
    {name: train, image: "busybox:realnode", command: [/bin/sleep, "3600"], resources: {limits: {nvidia.com/gpu: 4}}}]}}}}
`

func manualBlock(name string) string {
	GinkgoHelper()
	block, err := manual.Named(*checkout, name)
	Expect(err).NotTo(HaveOccurred())
	return block
}

var _ = Describe("A cluster of several teams", Ordered, func() {
	const (
		home   = "operated"
		server = "127.0.0.1:9090"
	)
	field := func(object, path string) string {
		GinkgoHelper()
		return run("kubectl", "get", object, "--namespace", home, "--output", "jsonpath="+path)
	}
	team := func(args ...string) (string, error) {
		return try("kubectl", append([]string{"--namespace", "vision"}, args...)...)
	}
	runningPods := func() ([]string, error) {
		names, err := team("get", "pods", "--field-selector", "status.phase=Running", "--output", "name")
		return strings.Fields(names), err
	}
	query := func(expression string) (string, error) {
		return try("promtool", "query", "instant", "http://"+server, expression)
	}

	BeforeAll(func() {
		removeAfterwards(home)
		helmInstall(home, chart(), enable("monitoring", "quota")...)
		run("kubectl", "create", "namespace", "vision")
		node := strings.TrimSpace(run("kubectl", "get", "nodes", "--output", "name"))
		run("kubectl", "patch", node, "--subresource", "status", "--patch", `{"status": {"capacity": {"nvidia.com/gpu": "32"}}}`)
	})

	DescribeTable("has rules that promtool finds right", func(rule func() string, cases string) {
		dir := filepath.Dir(write("rules.yaml", run("kubectl", "create", "--dry-run=client", "--filename", write("rule.yaml", rule()), "--output", "jsonpath={.spec}")))
		text, err := os.ReadFile(filepath.Join(*checkout, "test/dist/testdata", cases))
		Expect(err).NotTo(HaveOccurred())
		Expect(os.WriteFile(filepath.Join(dir, cases), text, 0o600)).To(Succeed())
		run("promtool", "test", "rules", filepath.Join(dir, cases))
	},
		Entry("in the chart", func() string { return field("prometheusrule/optjob", "{@}") }, "alerts.yaml"),
		Entry("in the manual", func() string { return manualBlock("month-rule") }, "month.yaml"),
	)

	It("holds a team to 8 GPUs across its searches", func() {
		run("sh", "-ec", manualBlock("team-quota"))
		run("kubectl", "wait", "quota/gpus", "--namespace", "vision", "--for", "jsonpath={.status.hard}")
		run("kubectl", "apply", "--filename", write("first.yaml", fmt.Sprintf(gpuSearch, "first")))
		Eventually(runningPods).Should(HaveLen(2))
		run("kubectl", "apply", "--filename", write("second.yaml", fmt.Sprintf(gpuSearch, "second")))
		Eventually(team).WithArguments("get", "optjob").Should(MatchRegexp(`first .*PodsRefused\nsecond .*PodsRefused`))
		Expect(runningPods()).To(HaveExactElements(HavePrefix("pod/first-"), HavePrefix("pod/first-")))
	})

	It("shows a real Prometheus the stuck searches, the team's GPU time and a leader", func() {
		token, err := base64.StdEncoding.DecodeString(field("secret/optjob-metrics-scraper", "{.data.token}"))
		Expect(err).NotTo(HaveOccurred())
		// The Prometheus Operator gives a target the label of its own namespace.
		config := write("prometheus.yaml", fmt.Sprintf(`scrape_configs: [{job_name: optjob, scrape_interval: 2s, scheme: https, honor_labels: %s,
  authorization: {credentials: %s}, tls_config: {insecure_skip_verify: true}, static_configs: [{targets: ["%s"], labels: {namespace: %s}}]}]`,
			field("servicemonitor/optjob", "{.spec.endpoints[0].honorLabels}"), token, field("service/optjob-metrics", "{.spec.clusterIP}:{.spec.ports[0].port}"), home))
		process, err := gexec.Start(exec.Command("prometheus", "--config.file", config, "--storage.tsdb.path", GinkgoT().TempDir(), "--web.listen-address", server), GinkgoWriter, GinkgoWriter)
		Expect(err).NotTo(HaveOccurred())
		DeferCleanup(func() { process.Kill().Wait(patience) })

		expression := func(alert string) string {
			return field("prometheusrule/optjob", `{.spec.groups[0].rules[?(@.alert=="`+alert+`")].expr}`)
		}
		Eventually(query).WithArguments(expression("OptimizationJobStuck")).Should(ContainSubstring(`{name="second", namespace="vision", reason="PodsRefused"} => 1`))
		Eventually(query).WithArguments(`sum by (namespace) (optjob_gpu_seconds_total) >= 80`).Should(HavePrefix(`{namespace="vision"}`))
		Expect(query(expression("OptjobControllerSilent"))).To(MatchRegexp(`^\s*$`))

		By("giving the GPUs to the other search, and forgetting a job that is gone")
		Expect(team("delete", "optjob", "first", "--cascade=foreground")).Error().NotTo(HaveOccurred())
		Eventually(query).WithArguments(expression("OptimizationJobStuck")).ShouldNot(ContainSubstring("first"))
		Eventually(runningPods).Should(ContainElement(HavePrefix("pod/second-")))
	})

	It("names the way back for a job that was scaled to 0 under maxResources", func() {
		run("kubectl", "apply", "--filename", write("policy.yaml",
			`{apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team, namespace: vision}, spec: {maxResources: {nvidia.com/gpu: 8}}}`))
		Expect(team("scale", "optjob", "second", "--replicas", "0")).Error().NotTo(HaveOccurred())
		var refusal error
		Eventually(func() error {
			_, refusal = team("scale", "optjob", "second", "--replicas", "2", "--dry-run=server")
			return refusal
		}).Should(HaveOccurred())
		run("sh", "-ec", regexp.MustCompile(`kubectl patch .*`).FindString(refusal.Error()))
		Expect(team("get", "optjob", "second", "--output", "jsonpath={.spec.parallelTrials}")).To(Equal("2"))
	})

	It("keeps the teams' limits through kubectl delete -k, and through make undeploy unless it is told otherwise", func() {
		dir := overlay(home, components...)
		_, err := try("kubectl", "delete", "--kustomize", dir, "--dry-run=server", "--ignore-not-found")
		Expect(err).To(MatchError(ContainSubstring("deletes the OptimizationPolicies of every namespace")))
		Expect(team("delete", "optjob", "second", "--cascade=foreground")).Error().NotTo(HaveOccurred())
		run("make", "-C", *checkout, "undeploy", "OVERLAY="+dir)
		Expect(team("get", "optimizationpolicy", "team")).Error().NotTo(HaveOccurred())
	})
})
