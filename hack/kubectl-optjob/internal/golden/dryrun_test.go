package golden_test

import (
	"bytes"
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"
	"sync"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/types"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/yaml"

	"github.com/optjob/optjob/hack/internal/admit/conformance"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/check"
	"github.com/optjob/optjob/hack/localcluster/controlplane"
)

var installPeers = sync.OnceFunc(func() {
	Expect(controlPlane.InstallTrainer(ctx)).To(Succeed())
	trainer, err := controlplane.TrainerDir(ctx)
	Expect(err).NotTo(HaveOccurred())
	runtimes := trainer + "/manifests/base/crds/trainer.kubeflow.org_clustertrainingruntimes.yaml"
	kubectl("apply", "--server-side", "--filename", runtimes)
	Eventually(func() error {
		return controlPlane.Kubectl(ctx, "apply", "--server-side", "--filename", "testdata/runtime.yaml").Run()
	}).Should(Succeed())
	Expect(controlPlane.Install(ctx, "testdata/peers")).To(Succeed())
})

// trialNamespace returns a new namespace in which pods can be made.
func trialNamespace(labels map[string]string) string {
	installPeers()
	server, namespace := newPropertyClient(), &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{GenerateName: "trials-", Labels: labels}}
	Expect(server.Create(ctx, namespace)).To(Succeed())
	Expect(server.Create(ctx, &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Namespace: namespace.Name, Name: "default"}})).To(Succeed())
	return namespace.Name
}

// checkOnCluster runs check --cluster, or with no config the offline check, and fails if that could store anything.
func checkOnCluster(config *rest.Config, namespace string, objects ...*unstructured.Unstructured) []check.Result {
	GinkgoHelper()
	var input bytes.Buffer
	for _, object := range objects {
		text, err := yaml.Marshal(object.Object)
		Expect(err).NotTo(HaveOccurred())
		fmt.Fprintf(&input, "---\n%s", text)
	}
	if config != nil {
		config = rest.CopyConfig(config)
		config.Wrap(func(next http.RoundTripper) http.RoundTripper {
			return roundTripper(func(request *http.Request) (*http.Response, error) {
				if request.Method != http.MethodGet && request.URL.Query().Get("dryRun") != "All" {
					return nil, fmt.Errorf("%s %s is no dry run", request.Method, request.URL)
				}
				return next.RoundTrip(request)
			})
		})
	}
	report, err := check.Run(ctx, check.Options{Paths: []string{"-"}, Stdin: &input, Cluster: config, DefaultNamespace: namespace})
	Expect(err).NotTo(HaveOccurred())
	return report.Results
}

func object(text string) *unstructured.Unstructured {
	parsed := &unstructured.Unstructured{}
	Expect(yaml.Unmarshal([]byte(text), parsed)).To(Succeed())
	return parsed
}

func says(severity check.Severity, field, text string) types.GomegaMatcher {
	return And(HaveField("Severity", severity), HaveField("Field", field), HaveField("Message", ContainSubstring(text)))
}

var _ = Describe("check --cluster", func() {
	const (
		container = podSpec + ".containers[train]"
		patches   = trainJobSpec + ".runtimePatches"
		patch     = `[{manager: example.com/a, trainingRuntimeSpec: {template: {spec: {replicatedJobs: [{name: node, template: {spec: {template: {spec: %s}}}}]}}}}]`
		patched   = patches + "[example.com/a].trainingRuntimeSpec.template.spec.replicatedJobs[node].template.spec.template.spec"
	)
	restricted := map[string]string{"pod-security.kubernetes.io/enforce": "restricted"}

	It("refuses each mistake that admission leaves to Kubernetes, at a field of the job", func() {
		later, err := conformance.Load(conformance.Folder{FS: os.DirFS("testdata/later")}, conformance.BuiltIn())
		Expect(err).NotTo(HaveOccurred())
		var jobs []*unstructured.Unstructured
		var names []string
		// Before 1.34, resource claims are off by default, and the server drops them from a pod unread.
		groups, err := discovery.NewDiscoveryClientForConfigOrDie(controlPlane.Config).ServerGroups()
		Expect(err).NotTo(HaveOccurred())
		hasClaims := slices.ContainsFunc(groups.Groups, func(group metav1.APIGroup) bool { return group.Name == "resource.k8s.io" })
		for _, c := range later {
			if strings.HasPrefix(c.File, conformance.BuiltIn().Name) || !hasClaims && strings.HasPrefix(c.Name, "a claim ") {
				continue
			}
			Expect(problem(offline.Run(ctx, c))).To(BeEmpty(), c.Name)
			request, err := offline.Request(ctx, c)
			Expect(err).NotTo(HaveOccurred())
			request.Object.SetNamespace("")
			jobs, names = append(jobs, request.Object), append(names, c.Name)
		}
		var passed []string
		for i, result := range checkOnCluster(controlPlane.Config, trialNamespace(nil), jobs...) {
			located := And(HaveField("Severity", check.Error), HaveField("Field", MatchRegexp(`^spec\.(metrics|constraints|startingPoints|\w+Template\.(spec|metadata))\b`)))
			if ok, _ := ContainElement(located).Match(result.Findings); !ok {
				passed = append(passed, fmt.Sprint(names[i], result.Findings))
			}
		}
		Expect(names).NotTo(BeEmpty())
		Expect(passed).To(BeEmpty())
	})

	DescribeTable("names the user's own field and line", func(base string, change edit, field, message, line string) {
		job := edited(base, change)
		findings := checkOnCluster(controlPlane.Config, trialNamespace(nil), job)[0].Findings
		Expect(findings).To(ConsistOf(says(check.Error, field, message)))
		text, err := yaml.Marshal(job.Object)
		Expect(err).NotTo(HaveOccurred())
		Expect(strings.Split("\n---\n"+string(text), "\n")[findings[0].Line]).To(ContainSubstring(line))
	},
		Entry("in a volume", "job", edit{podSpec + ".volumes", `[{name: data, nfs: {server: files, path: datasets}}]`},
			podSpec+".volumes[data].nfs.path", "absolute", "path: datasets"),
		Entry("in a variable that stands after the trial's own", "job", edit{containerSpec + ".env", `[{name: A, valueFrom: {fieldRef: {fieldPath: spec.x}}}]`},
			container+".env[A].valueFrom.fieldRef.fieldPath", "spec.x", "fieldPath: spec.x"),
		Entry("of a runtime class", "job", edit{podSpec + ".runtimeClassName", "nvidia"}, podSpec+".runtimeClassName", `"nvidia" not found`, "nvidia"),
		Entry("of a service account", "pod", edit{workloadSpec + ".serviceAccountName", "absent"},
			workloadSpec+".serviceAccountName", "no ServiceAccount absent", "absent"),
		Entry("of a queue", "job", edit{"spec.jobTemplate.metadata", `{labels: {kueue.x-k8s.io/queue-name: absent}}`},
			"spec.jobTemplate.metadata.labels[kueue.x-k8s.io/queue-name]", "no LocalQueue absent", "absent"),
		Entry("of a runtime", "trainjob", edit{trainJobSpec + ".runtimeRef", `{name: absent}`},
			trainJobSpec+".runtimeRef.name", "no ClusterTrainingRuntime absent;", "absent"),
		Entry("in a trainer", "trainjob", edit{trainJobSpec + ".trainer.env", `[{name: A, valueFrom: {secretKeyRef: {name: a, key: a/b}}}]`},
			trainJobSpec+".trainer.env[A].valueFrom.secretKeyRef.key", "a/b", "key: a/b"),
		Entry("in a patch", "trainjob", edit{patches, fmt.Sprintf(patch, `{volumes: [{name: data, hostPath: {path: /a/../b}}]}`)},
			patched+".volumes[data].hostPath.path", "..", "/a/../b"),
		Entry("in another kind's pod", "jobset", edit{workloadSpec + ".replicatedJobs.0.template.spec.template.spec.hostname", "a.b"},
			workloadSpec+".replicatedJobs[workers].template.spec.template.spec.hostname", "a.b", "hostname"),
		Entry("of a kind that is not installed", "rayjob", edit{"spec.numTrials", "4"}, "spec.workloadTemplate.kind", "does not serve RayJob", "kind: RayJob"),
	)

	It("passes legal jobs, one that exists, and what the input itself would create", func() {
		namespace, stored := trialNamespace(nil), edited("job")
		stored.SetNamespace(namespace)
		Expect(newPropertyClient().Create(ctx, stored)).To(Succeed())
		withAccount := edited("job", edit{podSpec + ".serviceAccountName", "new"})
		withAccount.SetName("other")
		account := object(`{apiVersion: v1, kind: ServiceAccount, metadata: {name: new}}`)
		Expect(checkOnCluster(controlPlane.Config, namespace, stored, withAccount, account)).To(HaveExactElements(HaveField("Findings", BeEmpty()), HaveField("Findings", BeEmpty())))
		Expect(checkOnCluster(controlPlane.Config, namespace, edited("job", edit{"spec.searchAlgorithm", "{sobol: {}}"}))[0].Findings).
			To(ContainElement(HaveField("Message", ContainSubstring("immutable"))))
		Expect(checkOnCluster(controlPlane.Config, trialNamespace(nil), edited("pod"), edited("trainjob"), edited("jobset"))).To(HaveEach(HaveField("Findings", BeEmpty())))
	})

	It("agrees with the offline check on Pod Security", func() {
		namespace := trialNamespace(restricted)
		given := object(`{apiVersion: v1, kind: Namespace, metadata: {name: ` + namespace + `}}`)
		given.SetLabels(restricted)
		secure := func(added string) *unstructured.Unstructured {
			return edited("job", edit{containerSpec + ".securityContext",
				`{runAsNonRoot: true, allowPrivilegeEscalation: false, seccompProfile: {type: RuntimeDefault}, capabilities: {drop: [ALL], add: [` + added + `]}}`})
		}
		for _, results := range [][]check.Result{
			checkOnCluster(controlPlane.Config, namespace, secure("IPC_LOCK"), secure("NET_BIND_SERVICE")),
			checkOnCluster(nil, namespace, secure("IPC_LOCK"), secure("NET_BIND_SERVICE"), given),
		} {
			Expect(results[0].Findings).To(ConsistOf(And(says(check.Error, podSpec, "violates PodSecurity"), HaveField("Message", ContainSubstring("IPC_LOCK")))))
			Expect(results[1].Findings).To(BeEmpty())
		}
	})

	It("says what it lacked the rights to ask", func() {
		namespace := trialNamespace(nil)
		kubectl("create", "role", "searcher", "-n", namespace, "--verb=create,get", "--resource=optimizationjobs,jobs,pods/log")
		kubectl("create", "rolebinding", "searcher", "-n", namespace, "--role=searcher", "--user=searcher")
		config := rest.CopyConfig(controlPlane.Config)
		config.Impersonate.UserName = "searcher"
		Eventually(checkOnCluster).WithArguments(config, namespace, edited("job", edit{podSpec + ".serviceAccountName", "a"})).Should(ConsistOf(And(
			HaveField("Verdict", check.Admitted),
			HaveField("Findings", ConsistOf(
				says(check.Warning, podSpec+".serviceAccountName", "you may not get serviceaccounts"),
				says(check.Warning, jobSpec+".template", "you may not create a Pod"))))))
	})
})
