package trainer_test

import (
	"fmt"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/optjob/optjob/hack/localcluster/controlplane"
)

const (
	trainerNamespace = "kubeflow-system"
	trainerName      = "kubeflow-trainer-controller-manager"
	configName       = "kubeflow-trainer-config"
	crdName          = "optimizationjobs.trainer.kubeflow.org"
	entryName        = "validator.optimizationjob.trainer.kubeflow.org"
	release          = " kubeflow-trainer ./kubeflow-trainer -n " + trainerNamespace
	patience         = 30 * time.Second
)

var _ = Describe("A cluster with Trainer's own OptimizationJob in use", func() {
	DescribeTable("switches from manifests, survives them, and goes back", func(side, apply string) {
		w := newWorkspace()
		w.addManifests()
		c := start(w)
		plain := apply + " -k upstream/overlays/manager"
		c.run(plain)
		c.useTrainer()

		c.run(block("protect"))
		c.run(block("trainer-" + side))
		c.switchOver(side)

		Expect(c.try(plain)).Error().To(MatchError(And(ContainSubstring("optjob-crd-guard"), ContainSubstring("trainer-webhook-guard"))))
		c.expectOptjob()
		c.run(block("trainer-" + side))
		c.expectOptjob()
		Expect(c.gates()).To(ConsistOf("TrainJobStatus"))

		c.replace("trainer/kustomization.yaml", "components:\n  - ../kustomize/components/trainer\n", "")
		c.goBack("trainer-" + side)
	},
		Entry("applied on the client", "client", "kubectl apply"),
		Entry("applied on the server", "server", "kubectl apply --server-side"),
	)

	DescribeTable("switches from Helm, survives it, and goes back", func(side string) {
		w := newWorkspace()
		w.addChart()
		// Helm 3 has no such flag, and applies on the client.
		mode := fmt.Sprintf(" --server-side=%t", side == "server")
		if strings.HasPrefix(w.run("helm version --short"), "v3.") {
			if mode = ""; side == "server" {
				Skip("applying on the server needs Helm 4")
			}
		}
		c := start(w)
		// With crds.keep=false, nothing but the page's commands keeps Helm from deleting the CRDs.
		c.run("helm install" + release + mode + " --create-namespace --set crds.keep=false" +
			" --set manager.config.featureGates.OptimizationJob=true,manager.config.featureGates.TrainJobStatus=true")
		c.useTrainer()

		c.run(block("trainer-helm"))
		c.switchOver(side)

		c.run(block("upgrade-helm"))
		c.expectOptjob()
		Expect(c.gates()).To(ConsistOf("TrainJobStatus"))
		Expect(c.try("helm upgrade" + release + " --reset-values")).Error().To(MatchError(ContainSubstring("invalid ownership metadata")))
		if side == "client" {
			Expect(c.try("helm upgrade" + release + " --reset-values --take-ownership")).Error().To(MatchError(ContainSubstring("optjob-crd-guard")))
		} else {
			c.run("helm uninstall kubeflow-trainer -n " + trainerNamespace)
			c.run("kubectl get crd {trainjobs,trainingruntimes,clustertrainingruntimes}.trainer.kubeflow.org")
			c.run(block("reinstall-helm"))
		}
		c.expectOptjob()

		c.goBack("restore-helm")
	},
		Entry("applied on the client", "client"),
		Entry("applied on the server", "server"),
	)
})

type cluster struct {
	*workspace
	client client.Client
	// stored holds the jobs that must survive, as they were written.
	stored []*unstructured.Unstructured
}

func start(w *workspace) *cluster {
	controlPlane := must(controlplane.Start(ctx, controlplane.Options{}))
	DeferCleanup(controlPlane.Stop)
	w.env = append(w.env, "KUBECONFIG="+controlPlane.Kubeconfig())
	return &cluster{workspace: w, client: must(client.New(controlPlane.Config, client.Options{}))}
}

// useTrainer stores what Trainer's controller would have.
func (c *cluster) useTrainer() {
	GinkgoHelper()
	// With no Trainer to admit the jobs, the entry has to fail open while they are created.
	setFailurePolicy := func(policy admissionv1.FailurePolicyType) {
		patch := fmt.Appendf(nil, `{"webhooks": [{"name": %q, "failurePolicy": %q}]}`, entryName, policy)
		Expect(c.client.Patch(ctx, webhooks(), client.RawPatch(types.StrategicMergePatchType, patch))).To(Succeed())
	}
	setFailurePolicy(admissionv1.Ignore)
	c.store("stored.yaml")
	setFailurePolicy(admissionv1.Fail)
	c.run("kubectl create -f testdata/leftovers.yaml")
	c.expectTrainer()
}

// switchOver follows the page from step 2, and stores a job of ours.
func (c *cluster) switchOver(side string) {
	GinkgoHelper()
	Expect(c.gates()).To(ConsistOf("TrainJobStatus"))
	// No controller manager runs to finish the rollout.
	trainer := c.trainer()
	trainer.Status = appsv1.DeploymentStatus{
		ObservedGeneration: trainer.Generation, Replicas: 1, UpdatedReplicas: 1, ReadyReplicas: 1, AvailableReplicas: 1,
	}
	Expect(c.client.Status().Update(ctx, trainer)).To(Succeed())
	c.run(block("let-go"))
	Expect(c.run("kubectl get deployment,service -o name -l trainer.kubeflow.org/optimization-job")).To(Equal("service/dashboard\n"))

	c.run(block("optjob-" + side))
	Eventually(func() (string, error) {
		return c.try("kubectl delete crd --dry-run=server " + crdName + " 2>&1 || true")
	}, patience).
		Should(ContainSubstring("optjob-crd-guard"))
	c.store("ours.yaml")
	c.expectOptjob()
}

func (c *cluster) goBack(restore string) {
	GinkgoHelper()
	for _, name := range []string{"save", "remove", restore, "finish"} {
		c.run(block(name))
	}
	ours := c.stored[len(c.stored)-1]
	saved := decode[unstructured.UnstructuredList](read(c.dir + "/optimizationjobs.yaml"))
	Expect(saved.Items).To(ContainElement(HaveField("Object", HaveKeyWithValue("status", ours.Object["status"]))))

	unstructured.RemoveNestedField(ours.Object, "spec", "maxFailedTrials")
	unstructured.RemoveNestedField(ours.Object, "status", "trials")
	c.expectTrainer()
	Expect(c.run("kubectl get validatingadmissionpolicy,validatingadmissionpolicybinding,clusterrole,clusterrolebinding,deployment -A -o name")).
		NotTo(Or(ContainSubstring("optjob"), ContainSubstring("guard")))
}

func (c *cluster) expectTrainer() {
	GinkgoHelper()
	Eventually(c.createJob, patience).Should(MatchError(And(ContainSubstring(entryName), ContainSubstring("failed calling webhook"))))
	Expect(c.gates()).To(ConsistOf("OptimizationJob", "TrainJobStatus"))
	Eventually(c.expectStored, patience).Should(Succeed())
}

func (c *cluster) expectOptjob() {
	GinkgoHelper()
	// The server acts on a changed entry a moment late, so an admitted job alone would prove too little.
	configuration := webhooks()
	Expect(c.client.Get(ctx, client.ObjectKeyFromObject(configuration), configuration)).To(Succeed())
	Expect(configuration.Webhooks).To(HaveLen(4))
	for _, entry := range configuration.Webhooks {
		Expect(strings.Contains(entry.ObjectSelector.String(), "disarmed")).To(Equal(entry.Name == entryName), entry.Name)
	}
	Eventually(c.createJob, patience).Should(Succeed())
	c.expectStored(Default)
}

// expectStored writes to each job, because a write is what makes a narrower schema's loss final.
func (c *cluster) expectStored(g Gomega) {
	for _, want := range c.stored {
		got := want.DeepCopy()
		touch := fmt.Appendf(nil, `{"metadata": {"annotations": {"touched": %q}}}`, time.Now())
		g.Expect(c.client.Patch(ctx, got, client.RawPatch(types.MergePatchType, touch))).To(Succeed())
		g.Expect(got.GetUID()).To(Equal(want.GetUID()))
		g.Expect(got.Object["status"]).To(Equal(want.Object["status"]))
		g.Expect(got.Object["spec"]).To(includes(want.Object["spec"]))
	}
}

// includes matches want with fields added at any depth, because each CRD adds defaults of its own.
func includes(want any) OmegaMatcher {
	var parts []OmegaMatcher
	switch want := want.(type) {
	case map[string]any:
		for key, value := range want {
			parts = append(parts, HaveKeyWithValue(key, includes(value)))
		}
		return And(parts...)
	case []any:
		for _, item := range want {
			parts = append(parts, includes(item))
		}
		return HaveExactElements(parts)
	default:
		return Equal(want)
	}
}

func readJobs(file string) (jobs []*unstructured.Unstructured) {
	for document := range strings.SplitSeq(read("testdata/"+file), "\n---\n") {
		job := decode[unstructured.Unstructured](document)
		job.SetNamespace(metav1.NamespaceDefault)
		jobs = append(jobs, job)
	}
	return jobs
}

func (c *cluster) store(file string) {
	GinkgoHelper()
	for _, job := range readJobs(file) {
		spec, status := job.Object["spec"], job.Object["status"]
		// The server serves a new schema a moment late, and strict validation fails until it does.
		Eventually(func() error { return c.client.Create(ctx, job, client.FieldValidation("Strict")) }, patience).Should(Succeed())
		job.Object["status"] = status
		Expect(c.client.Status().Update(ctx, job)).To(Succeed())
		Expect(job.Object["status"]).To(Equal(status))
		job.Object["spec"] = spec
		c.stored = append(c.stored, job)
	}
}

func (c *cluster) createJob() error {
	job := readJobs("ours.yaml")[0]
	job.SetName("probe")
	return c.client.Create(ctx, job, client.DryRunAll, client.FieldValidation("Ignore"))
}

func (c *cluster) trainer() *appsv1.Deployment {
	GinkgoHelper()
	deployment := &appsv1.Deployment{}
	Expect(c.client.Get(ctx, client.ObjectKey{Namespace: trainerNamespace, Name: trainerName}, deployment)).To(Succeed())
	return deployment
}

func (c *cluster) gates() []string {
	GinkgoHelper()
	config := &corev1.ConfigMap{}
	Expect(c.client.Get(ctx, client.ObjectKey{Namespace: trainerNamespace, Name: configName}, config)).To(Succeed())
	return gates(c.trainer(), config)
}

func webhooks() *admissionv1.ValidatingWebhookConfiguration {
	return &admissionv1.ValidatingWebhookConfiguration{ObjectMeta: metav1.ObjectMeta{Name: "validator.trainer.kubeflow.org"}}
}
