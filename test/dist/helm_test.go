package dist_test

import (
	"crypto/tls"
	"encoding/base64"
	"io"
	"net/http"
	"path/filepath"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

const crd = "crd/optimizationjobs.trainer.kubeflow.org"

// earlierChart returns a chart from sources whose CRD has an annotation, and with the image's former tag.
func earlierChart(annotation string) string {
	GinkgoHelper()
	dir := GinkgoT().TempDir()
	run("sh", "-ec", `cd "$0"; cp -R LICENSE crds policies kustomize "$1"; cd "$1"
		printf 'commonAnnotations: {earlier: "%s"}\n' "$2" >>crds/kustomization.yaml
		"$0/bin/packager" chart --version v0.0.1 --dir .`, *checkout, dir, annotation)
	return filepath.Join(dir, "optjob-0.0.1.tgz")
}

var _ = Describe("The chart", Ordered, func() {
	// The jobs share the release's namespace, where an uninstall could hurt them most.
	const namespace = "tuning"
	kubectl := func(args ...string) string {
		GinkgoHelper()
		return run("kubectl", append([]string{"--namespace", namespace}, args...)...)
	}
	field := func(object, path string) string {
		GinkgoHelper()
		return kubectl("get", object, "--output", "jsonpath="+path)
	}
	states := func() []string { return strings.Fields(field("optjob/held", "{.status.trials[*].state}")) }
	var trials string

	BeforeAll(func() { removeAfterwards(namespace) })

	It("installs, and runs a search", func() {
		helmInstall(namespace, earlierChart("{{ .Values }} {{{"))
		Expect(field(crd, "{.metadata.annotations.earlier}")).To(Equal("{{ .Values }} {{{"))
		kubectl("apply", "--filename", searchFile("held"))
		Eventually(states).Should(ConsistOf("Succeeded", "Running", "Succeeded"))
		trials = field("jobs", "{.items[*].metadata.uid}")
	})

	It("upgrades the CRD and the image, and adds the components", func() {
		helmInstall(namespace, chart(), enable(components...)...)
		Expect(field(crd, "{.metadata.annotations.earlier}")).To(BeEmpty())
		Expect(field("deployment/optjob-controller", "{.spec.template.spec.containers[0].image} {.status.updatedReplicas}")).To(Equal(image() + " 1"))
		Eventually(field).WithArguments("clusterrole/optjob-workloads", "{.rules[*].resources}").Should(ContainSubstring("rayjobs"))
		kubectl("get", "optimizationpolicies")
	})

	It("fills less than half of the MiB that Helm's Secret may hold", func() {
		stored, err := base64.StdEncoding.DecodeString(field("secret/sh.helm.release.v1.optjob.v2", "{.data.release}"))
		Expect(err).NotTo(HaveOccurred())
		AddReportEntry("bytes", len(stored))
		Expect(len(stored)).To(BeNumerically("<", 1<<19))
	})

	It("gives the ServiceMonitor a token that reads the metrics, and no jobs", func() {
		// The Prometheus Operator looks this key up in the ServiceMonitor's namespace, and sends it as a bearer token.
		endpoint := strings.Fields(field("servicemonitor/optjob",
			"{range .spec.endpoints[*]}{.authorization.credentials.name} {.authorization.credentials.key} {.scheme} {.port} {.bearerTokenFile}{end}"))
		Expect(endpoint).To(HaveLen(4))
		url := endpoint[2] + "://" + field("service/optjob-metrics", `{.spec.clusterIP}:{.spec.ports[?(@.name=="`+endpoint[3]+`")].port}`) + "/metrics"
		client := http.Client{Timeout: patience, Transport: &http.Transport{TLSClientConfig: &tls.Config{InsecureSkipVerify: true}}}
		Eventually(func(g Gomega) {
			token, err := base64.StdEncoding.DecodeString(field("secret/"+endpoint[0], "{.data."+endpoint[1]+"}"))
			g.Expect(err).NotTo(HaveOccurred())
			request, err := http.NewRequest(http.MethodGet, url, nil)
			g.Expect(err).NotTo(HaveOccurred())
			request.Header.Set("Authorization", "Bearer "+string(token))
			response, err := client.Do(request)
			g.Expect(err).NotTo(HaveOccurred())
			defer response.Body.Close()
			g.Expect(io.ReadAll(response.Body)).To(ContainSubstring(`optjob_jobs{state="Running"} 1`))
		}).Should(Succeed())
		account := field("secret/"+endpoint[0], `{.metadata.annotations.kubernetes\.io/service-account\.name}`)
		Expect(try("kubectl", "get", "optjob", "--as", "system:serviceaccount:"+namespace+":"+account)).Error().To(MatchError(ContainSubstring("Forbidden")))
	})

	It("takes a component away again, but for its CRD", func() {
		helmInstall(namespace, chart(), enable("workloads")...)
		Expect(kubectl("get", "servicemonitors,validatingadmissionpolicies", "--output", "name")).NotTo(MatchRegexp("servicemonitor|quota"))
		kubectl("get", "optimizationpolicies")
	})

	It("loses no job or trial in an uninstall, and leaves them guarded", func() {
		before := field("optjob/held", "{.metadata.uid} {.status.trials}")
		run("helm", "uninstall", "optjob", "--namespace", namespace, "--wait")
		left := kubectl("get", "deployments,services,serviceaccounts,clusterroles,clusterrolebindings,validatingadmissionpolicies", "--output", "name")
		Expect(strings.Fields(left)).NotTo(ContainElement(And(ContainSubstring("optjob"), Not(HaveSuffix("/optjob-crd-guard")))))
		Expect(field("optjob/held", "{.metadata.uid} {.status.trials}")).To(Equal(before))
		Expect(field("namespace/"+namespace, "{.status.phase}")).To(Equal("Active"))
		Expect(try("kubectl", "delete", crd, "--dry-run=server")).Error().To(MatchError(ContainSubstring("optjob-crd-guard")))
	})

	It("installs again over what it left, and the search ends with the same trials", func() {
		helmInstall(namespace, chart())
		running := strings.TrimSpace(kubectl("get", "pods", "--selector", "job-name", "--field-selector", "status.phase=Running", "--output", "name"))
		// The end of the container may cut this command off.
		_, _ = try("kubectl", "exec", "--namespace", namespace, running, "--", "/bin/touch", "/go")
		kubectl("wait", "optjob/held", "--for", "condition=Complete", "--timeout", patience.String())
		Expect(field("optjob/held", "{.status.result.parameters[0].value}")).To(Equal("3"))
		Expect(field("jobs", "{.items[*].metadata.uid}")).To(Equal(trials))
		run("helm", "uninstall", "optjob", "--namespace", namespace, "--wait")
	})
})

var _ = Describe("The manifests", func() {
	DescribeTable("run a search, which Helm then takes over", func(source func() []string) {
		const namespace = "optjob-system"
		removeAfterwards(namespace)
		run("kubectl", append([]string{"apply", "--server-side"}, source()...)...)
		// The new kind takes a moment to be served.
		Eventually(try).WithArguments("kubectl", "apply", "--filename", searchFile("applied")).Should(ContainSubstring("created"))
		run("kubectl", "wait", "optimizationjob/applied", "--for", "condition=Complete", "--timeout", patience.String())

		Expect(try("helm", "install", "optjob", chart(), "--namespace", namespace)).Error().To(MatchError(ContainSubstring("ownership")))
		helmInstall(namespace, chart(), "--take-ownership", "--force-conflicts")
		run("helm", "uninstall", "optjob", "--namespace", namespace, "--wait")
		Expect(run("kubectl", "get", "optimizationjob/applied", "--output", "jsonpath={.status.result.parameters[0].value}")).To(Equal("3"))
	},
		Entry("from install.yaml", func() []string { return []string{"--filename", filepath.Join(*release, "install.yaml")} }),
		Entry("from a git URL", func() []string { return []string{"--kustomize", "file://" + *checkout + "//kustomize/default"} }),
	)
})
