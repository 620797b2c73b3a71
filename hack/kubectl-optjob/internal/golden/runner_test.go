package golden_test

import (
	"context"
	"io"
	"net/http"
	"os"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/client-go/rest"

	"github.com/optjob/optjob/hack/internal/admit"
	"github.com/optjob/optjob/hack/internal/admit/conformance"
)

var _ = Describe("On a user's cluster, the runner", func() {
	storing := func(cases ...*conformance.Case) *conformance.Cluster {
		GinkgoHelper()
		runner, err := conformance.NewCluster(controlPlane.Config, conformance.ClusterOptions{ThrowawayNamespaces: true})
		Expect(err).NotTo(HaveOccurred())
		DeferCleanup(runner.Close, ctx)
		Expect(runner.Store(ctx, cases)).To(Succeed())
		runner.Settle(ctx)
		return runner
	}

	It("sends only reads and dry runs unless it may store", func() {
		var dryRuns int
		config := rest.CopyConfig(controlPlane.Config)
		config.Wrap(func(next http.RoundTripper) http.RoundTripper {
			return roundTripper(func(request *http.Request) (*http.Response, error) {
				if request.Method == http.MethodGet {
					return next.RoundTrip(request)
				}
				dryRuns++
				if request.Method == http.MethodDelete {
					body, err := request.GetBody()
					Expect(err).NotTo(HaveOccurred())
					Expect(io.ReadAll(body)).To(ContainSubstring(`"dryRun":["All"]`))
				} else {
					Expect(request.URL.Query().Get("dryRun")).To(Equal("All"))
				}
				// Each answer is checked elsewhere.
				return &http.Response{StatusCode: http.StatusTeapot, Body: http.NoBody}, nil
			})
		})
		runner, err := conformance.NewCluster(config, conformance.ClusterOptions{})
		Expect(err).NotTo(HaveOccurred())
		Expect(runner.Store(ctx, cases)).To(Succeed())
		runner.Settle(ctx)
		var skipped int
		for _, c := range cases {
			if runner.Run(ctx, c).Skipped != "" {
				skipped++
			}
		}
		Expect(runner.Close(ctx)).To(Succeed())
		Expect(skipped).To(BeNumerically(">", 0))
		Expect(dryRuns).To(And(BeNumerically(">", 0), Equal(len(cases)-skipped)))
	})

	It("hands the jobs that it stores to no controller, and removes its namespaces after an interrupt", func() {
		c := parseCase(`{name: n1, base: job, old: {metadata: {name: parked}}, expect: {verdict: admit, object: {spec: {managedBy: null}}}}`)
		runner := storing(c)
		Expect(problem(runner.Run(ctx, c))).To(BeEmpty())
		namespace, manager, _ := strings.Cut(kubectl("get", "optimizationjobs", "--all-namespaces", "--field-selector=metadata.name=parked",
			"--output=jsonpath={.items[0].metadata.namespace} {.items[0].spec.managedBy}"), " ")
		Expect(manager).To(Equal("trainer.kubeflow.org/conformance-test"))

		interrupted, cancel := context.WithCancel(ctx)
		cancel()
		Expect(runner.Close(interrupted)).To(Succeed())
		// The namespaces of the suite's own runner must stay.
		Expect(kubectl("get", "namespace", namespace, "--output=jsonpath={.status.phase}")).To(Equal("Terminating"))
		Expect(problem(cluster.Run(ctx, probe))).To(BeEmpty())
	})

	It("waits for the parameters that it stores", func() {
		c := parseCase(`{name: n1, base: job, expect: {verdict: deny, field: spec.numTrials, message: team}, parameters: [
			{apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxTrials: 1}}]}`)
		Expect(problem(storing(c).Run(ctx, c))).To(BeEmpty())
	})

	Context("with a team's own CRD and policies", Ordered, func() {
		var team *conformance.Offline
		folder := conformance.Folder{FS: os.DirFS("testdata/team/cases")}
		widget := func(rest string) *conformance.Case {
			return parseCase(`{name: n1, object: {apiVersion: example.com/v1, kind: Widget, metadata: {name: one}, spec: {}}, ` + rest + `}`)
		}
		BeforeAll(func() {
			Expect(controlPlane.Install(ctx, "testdata/team")).To(Succeed())
			objects, err := admit.Render("testdata/team")
			Expect(err).NotTo(HaveOccurred())
			team, err = conformance.NewOffline(objects...)
			Expect(err).NotTo(HaveOccurred())
		})

		It("agrees with the offline one", func() {
			theirs, err := conformance.Load(folder)
			Expect(err).NotTo(HaveOccurred())
			runner := storing(theirs...)
			for _, c := range theirs {
				predicted, actual := team.Run(ctx, c), runner.Run(ctx, c)
				Expect(problem(predicted)+problem(actual)).To(BeEmpty(), c.Name)
				expectAgreement(predicted.Result, actual.Result)
			}
		})

		It("skips a case whose old object a policy refuses", func() {
			c := widget(`old: {spec: {deny: 2}}, patch: {spec: {deny: 1}}, expect: {verdict: admit}`)
			Expect(problem(team.Run(ctx, c))).To(BeEmpty())
			Expect(storing(c).Run(ctx, c).Skipped).To(ContainSubstring("a policy refuses"))
		})

		DescribeTable("fails a case that expects the text of an evaluation error", func(field, verdict string) {
			c := widget(`patch: {spec: {` + field + `: 0}}, expect: {verdict: ` + verdict + `, message: division by zero}`)
			for _, outcome := range []conformance.Outcome{team.Run(ctx, c), storing().Run(ctx, c)} {
				Expect(outcome.Failure).To(ContainSubstring("got an error"))
				Expect(outcome.Result.Errors).To(ConsistOf(HaveField("Message", ContainSubstring("division by zero"))))
			}
		},
			Entry("in a CRD rule", "rule", "deny"),
			Entry("in a policy that denies", "deny", "deny"),
			Entry("in a policy that warns", "warn", "warn"),
		)

		It("does not take a missing namespace for a denial", func() {
			c := widget(`patch: {metadata: {namespace: absent}}, expect: {verdict: deny, message: absent}`)
			Expect(storing().Run(ctx, c).Failure).To(ContainSubstring("got an error"))
		})
	})
})

type roundTripper func(*http.Request) (*http.Response, error)

func (f roundTripper) RoundTrip(request *http.Request) (*http.Response, error) { return f(request) }

func kubectl(args ...string) string {
	GinkgoHelper()
	out, err := controlPlane.Kubectl(ctx, args...).CombinedOutput()
	Expect(err).NotTo(HaveOccurred(), "%s", out)
	return string(out)
}
