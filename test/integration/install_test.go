package integration_test

import (
	"os"
	"path/filepath"

	trainer "github.com/kubeflow/trainer/v2/pkg/apis/trainer/v1alpha1"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/optjob/optjob/hack/localcluster/controlplane"
)

const crdFile = "trainer.kubeflow.org_optimizationjobs.yaml"

var crdKey = client.ObjectKey{Name: "optimizationjobs.trainer.kubeflow.org"}

var _ = Describe("A new cluster", Ordered, ContinueOnFailure, func() {
	var own *cluster
	BeforeAll(func() {
		own = startCluster()
		own.kubectl("apply", "--kustomize", defaultInstall)
		own.install()
	})
	BeforeEach(func() { enter(own) })

	It("takes kustomize/default from a client-side kubectl apply, since the CRD is under 256 KiB of JSON", func() {
		var crd apiextensionsv1.CustomResourceDefinition
		Expect(k8s.Get(ctx, crdKey, &crd)).To(Succeed())
		Expect(crd.Annotations[corev1.LastAppliedConfigAnnotation]).To(ContainSubstring("openAPIV3Schema"))
		Expect(len(crd.Annotations[corev1.LastAppliedConfigAnnotation])).To(BeNumerically("<", 256<<10))
	})

	It("runs Jobs without Trainer, and TrainJobs as soon as Trainer is installed", func() {
		waiting := newJob().named("waiting").trials(2, 1).as(trainJobs).create()
		Eventually(waiting.state).Should(Equal("Blocked"))
		Expect(waiting.conditions()).To(ConsistOf("Created=False/TrialCreationFailed"))
		Expect(meta.FindStatusCondition(waiting.Status.Conditions, "Created").Message).To(ContainSubstring("TrainJob"))
		Eventually(waiting.events).Should(ContainElement(HavePrefix("Warning/TrialCreationFailed: ")))
		Expect(newJob().create().ending()).To(Equal("Complete/MaxTrialsReached"))

		Expect(k8s.InstallTrainer(ctx)).To(Succeed())
		Expect(waiting.ending()).To(Equal("Complete/MaxTrialsReached"))
		Expect(waiting.history()).To(Equal([]string{"x=1 Succeeded loss=1", "x=2 Succeeded loss=2"}))
		Expect(waiting.conditions()).To(ContainElement("Created=True/TrialsCreated"))
	})

	Context("whose CRD Trainer's replaces", func() {
		var trainers string
		ours := filepath.Join(root, "crds", crdFile)
		// Both CRDs accept this job.
		portableJob := func() *job { return newJob().random(new(int64(1)), choices("x", "1", "2")).trials(2, 1).as(trainJobs) }
		useCRD := func(path string) {
			GinkgoHelper()
			text, err := os.ReadFile(path)
			Expect(err).NotTo(HaveOccurred())
			var wanted, crd apiextensionsv1.CustomResourceDefinition
			Expect(yaml.Unmarshal(text, &wanted)).To(Succeed())
			Expect(k8s.Get(ctx, crdKey, &crd)).To(Succeed())
			patch := client.MergeFrom(crd.DeepCopy())
			crd.Spec.Versions = wanted.Spec.Versions
			crd.Annotations["trainer.kubeflow.org/allow-history-loss"] = "true"
			Expect(k8s.Patch(ctx, &crd, patch)).To(Succeed())

			// Only our CRD has a default for retainTrials.
			Eventually(func() (bool, error) {
				probe := &portableJob().named("probe").OptimizationJob
				err := k8s.Create(ctx, probe, client.DryRunAll)
				return probe.Spec.RetainTrials != "", err
			}).Should(Equal(path == ours))
		}
		BeforeAll(func() {
			Expect(k8s.InstallTrainer(ctx)).To(Succeed())
			dir, err := controlplane.TrainerDir(ctx)
			Expect(err).NotTo(HaveOccurred())
			trainers = filepath.Join(dir, "manifests/base/crds", crdFile)
		})
		BeforeEach(driveByHand)
		AfterEach(func() { useCRD(ours) })

		It("starts nothing for a fresh job and says why, until our CRD is back", func() {
			useCRD(trainers)
			j := portableJob().create()
			Eventually(j.conditions).Should(ConsistOf("Created=False/IncompatibleCRD"))
			Eventually(j.events).Should(ContainElement(And(HavePrefix("Warning/IncompatibleCRD: "), ContainSubstring("status.trials"))))
			Expect(k8s.controller.writesIn(namespace)).NotTo(ContainElement("POST trainjobs"))

			useCRD(ours)
			Eventually(j.children).Should(ConsistOf(0))
			Eventually(j.conditions).Should(ConsistOf("Created=True/TrialsCreated", "TrialsHealthy=True/Healthy"))
		})

		It("leaves a hidden history unwritten, and goes on from it when our CRD is back", func() {
			j := portableJob().create()
			j.push(0, "loss=0.5")
			j.finish(0, trainer.TrainJobComplete)
			running := j.child(1).(*trainer.TrainJob)
			j.push(1, "loss=0.25")
			Eventually(j.history).Should(HaveExactElements(HaveSuffix(" Succeeded loss=0.5"), ContainSubstring(" Running")))
			j.settle()
			before := j.DeepCopy()

			useCRD(trainers)
			Eventually(j.history).Should(BeEmpty())
			editStatus(running, setCondition(trainer.TrainJobComplete))
			Eventually(j.events).Should(ContainElement(HavePrefix("Warning/IncompatibleCRD: ")))
			Expect(j.refresh().ResourceVersion).To(Equal(before.ResourceVersion))

			useCRD(ours)
			Expect(j.ending()).To(Equal("Complete/MaxTrialsReached"))
			Expect(j.Spec).To(Equal(before.Spec))
			Expect(j.Status.Trials[0]).To(Equal(before.Status.Trials[0]))
			Expect(j.history()).To(HaveExactElements(HaveSuffix(" Succeeded loss=0.5"), HaveSuffix(" Succeeded loss=0.25")))
			Expect(countOf(k8s.controller.writesIn(namespace))).To(HaveKeyWithValue("POST trainjobs", 2))
		})
	})
})
