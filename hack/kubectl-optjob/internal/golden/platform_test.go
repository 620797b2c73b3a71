package golden_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/google/go-cmp/cmp"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	auditv1 "k8s.io/apiserver/pkg/apis/audit/v1"

	"github.com/optjob/optjob/hack/internal/admit"
	"github.com/optjob/optjob/hack/internal/admit/conformance"
	"github.com/optjob/optjob/hack/internal/admit/manifest"
	"github.com/optjob/optjob/hack/localcluster/controlplane"
)

// These policies would refuse the objects of other specs, so they get a server of their own.
var _ = Describe("With policies on built-in kinds", Ordered, ContinueOnFailure, func() {
	var (
		server   *controlplane.ControlPlane
		platform *conformance.Offline
		auditLog string
	)
	onServer := func(c *conformance.Case) conformance.Outcome {
		GinkgoHelper()
		runner, err := conformance.NewCluster(server.Config, conformance.ClusterOptions{ThrowawayNamespaces: true})
		Expect(err).NotTo(HaveOccurred())
		Expect(runner.Store(ctx, []*conformance.Case{c})).To(Succeed())
		runner.Settle(ctx)
		return runner.Run(ctx, c)
	}
	folder := conformance.Folder{FS: os.DirFS("testdata/platform/cases")}
	inline := func(text string) *conformance.Case { return parseCase("{name: n1, "+text+"}", folder) }
	BeforeAll(func() {
		var err error
		auditLog = filepath.Join(GinkgoT().TempDir(), "audit.log")
		server, err = controlplane.Start(ctx, controlplane.Options{AuditLog: auditLog})
		Expect(err).NotTo(HaveOccurred())
		DeferCleanup(server.Stop)
	})

	It("gives each kind the server's defaults", func() {
		// Each of these is left to the cluster, and a policy whose answer depends on one is in doubt.
		assigned := regexp.MustCompile(`^\w+\.(status|metadata\.(uid|creationTimestamp|generation|managedFields))\b|\.creationTimestamp$|` +
			`^Pod\.spec\.(priority|preemptionPolicy|tolerations)\b|^Service\.spec\.(clusterIP|ipFamil|ports\.\d\.nodePort)|` +
			`^Job\.(spec\.selector|.*labels\..*(job-name|controller-uid))|^DaemonSet\.metadata\.annotations|` +
			`^PersistentVolumeClaim\.metadata\.finalizers|^StatefulSet\..*\.maxUnavailable`)
		const file = "testdata/builtin.yaml"
		sent, errs := manifest.Read(nil, file)
		Expect(errs).To(BeEmpty())
		create := server.Kubectl(ctx, "create", "--dry-run=server", "--validate=false", "--output=json", "--filename", file)
		create.Stderr = GinkgoWriter
		out, err := create.Output()
		Expect(err).NotTo(HaveOccurred())
		stored, errs := manifest.Parse("server", out)
		Expect(errs).To(BeEmpty())
		Expect(stored).To(HaveLen(len(sent)))
		bare, err := admit.New()
		Expect(err).NotTo(HaveOccurred())
		var differences []string
		for i := range sent {
			result, kind := bare.Admit(ctx, admit.Request{Object: sent[i].Object()}), sent[i].Object().GetKind()
			Expect(result.Faults()).To(BeEmpty())
			predicted, actual := map[string]any{}, map[string]any{}
			leaves(kind, result.Object.Object, assigned, predicted)
			leaves(kind, stored[i].Value, assigned, actual)
			if diff := cmp.Diff(predicted, actual); diff != "" {
				differences = append(differences, sent[i].String()+": -offline +server\n"+diff)
			}
		}
		if differences != nil {
			Fail(strings.Join(differences, "\n"))
		}
	})

	Context("installed", func() {
		BeforeAll(func() {
			Expect(server.Install(ctx, "testdata/platform")).To(Succeed())
			// The offline runner is not told of these labels.
			Expect(server.Kubectl(ctx, "label", "namespace", "default", "tier=prod").Run()).To(Succeed())
			objects, err := admit.Render("testdata/platform")
			Expect(err).NotTo(HaveOccurred())
			platform, err = conformance.NewOffline(objects...)
			Expect(err).NotTo(HaveOccurred())
			Eventually(func() admit.Verdict { return onServer(inline(`base: debug, expect: {verdict: admit}`)).Result.Verdict }).Should(Equal(admit.Denied))
		})

		It("agrees with the server", func() {
			theirs, err := conformance.Load(folder)
			Expect(err).NotTo(HaveOccurred())
			for _, predicted := range platform.RunSuite(ctx, theirs, theirs) {
				actual := onServer(predicted.Case)
				Expect(problem(predicted)+problem(actual)).To(BeEmpty(), predicted.Case.Name)
				expectAgreement(predicted.Result, actual.Result)
			}
		})

		DescribeTable("does not pass what the server refuses", func(request, offline string) {
			c := inline(request + `, expect: {verdict: admit}`)
			Expect(onServer(c).Failure).To(ContainSubstring("got deny"))
			Expect(platform.Run(ctx, c).Failure).To(ContainSubstring(offline))
		},
			Entry("for a default", `base: pod, patch: {spec: {containers: [{name: a, image: a}]}}`, "no pull on every start"),
			Entry("for a value of the wrong type", `base: pod, patch: {spec: {hostPID: "no"}}`, "got deny"),
			Entry("for what an admission plugin adds", `base: pod, patch: {metadata: {labels: {intolerant: "true"}}}`, "what a cluster adds to a Pod"),
			Entry("for a kind whose defaults are unknown", `object: {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: a},
				spec: {maxReplicas: 3, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: a}}}`, "only a server has all the defaults"),
			Entry("for a namespace selector", `base: debug`, "depends on the Namespace default"),
			Entry("for a label that an expression reads", `object: {apiVersion: v1, kind: ServiceAccount, metadata: {name: a}}`, "depends on the Namespace default"),
			Entry("for the labels of the namespace that a throwaway one stands for", `base: debug, old: {}`, "depends on the Namespace default"),
		)

		DescribeTable("skips on a cluster what a throwaway namespace cannot show", func(request, message, reason string) {
			c := inline(request + `, expect: {verdict: deny, message: ` + message + `}`)
			Expect(problem(platform.Run(ctx, c))).To(BeEmpty())
			Expect(onServer(c).Skipped).To(ContainSubstring(reason))
		},
			Entry("a selector on the name", `object: {apiVersion: v1, kind: Secret, metadata: {name: a, namespace: limits}}, old: {}`, "no opaque", "by name"),
			Entry("a parameter in a fixed namespace", `object: {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: a}},
				parameters: [{apiVersion: v1, kind: ConfigMap, metadata: {name: claims, namespace: limits}, data: {b: ""}}]`, "not listed", "its binding names"),
		)

		It("expects what the server's audit log holds", func() {
			c := inline(`base: budget, expect: {verdict: admit, audit: [name an owner], auditAnnotations: {owners/floor: "1"}}`)
			predicted := platform.Run(ctx, c)
			Expect(problem(predicted)).To(BeEmpty())
			Expect(predicted.Tripped).To(ConsistOf("owners#0"))
			Expect(onServer(c).Skipped).To(ContainSubstring("audit log"))

			Expect(problem(onServer(inline(`base: budget, expect: {verdict: admit}`)))).To(BeEmpty())
			Eventually(func() (logged map[string]string, err error) {
				text, err := os.ReadFile(auditLog)
				for line := range bytes.Lines(text) {
					var event auditv1.Event
					if json.Unmarshal(line, &event) == nil && event.Annotations["owners/floor"] != "" {
						logged = event.Annotations
					}
				}
				return logged, err
			}).Should(And(
				HaveKeyWithValue("owners/floor", predicted.Result.AuditAnnotations["owners/floor"]),
				HaveKeyWithValue("validation.policy.admission.k8s.io/validation_failure", ContainSubstring(`"message":%q`, predicted.Result.Audits[0].Message)),
			))
		})
	})
})

// leaves collects the scalars and empty mappings of a value by their paths, except those to be left out.
func leaves(path string, value any, leftOut *regexp.Regexp, found map[string]any) {
	if leftOut.MatchString(path) {
		return
	}
	switch value := value.(type) {
	case map[string]any:
		// Metadata may hold only what is left out.
		if len(value) == 0 && filepath.Ext(path) != ".metadata" {
			found[path] = value
		}
		for key, child := range value {
			leaves(path+"."+key, child, leftOut, found)
		}
	case []any:
		for i, child := range value {
			leaves(path+"."+strconv.Itoa(i), child, leftOut, found)
		}
	default:
		found[path] = value
	}
}
