package integration_test

import (
	"path/filepath"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	kstatus "sigs.k8s.io/cli-utils/pkg/kstatus/status"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/hack/localcluster/controlplane"
)

var _ = Describe("Argo CD's health check", func() {
	const waiting = "Progressing | Waiting for the controller to report on this spec"
	var cm argoCM
	BeforeEach(func() { cm = renderArgoCM() })

	// conclude writes a status as another controller would.
	conclude := func(j *job, condition metav1.Condition, result *v1alpha1.Result) {
		GinkgoHelper()
		patch := client.MergeFrom(j.refresh().DeepCopy())
		condition.Status = metav1.ConditionTrue
		meta.SetStatusCondition(&j.Status.Conditions, condition)
		j.Status.Result = result
		Expect(k8s.Status().Patch(ctx, &j.OptimizationJob, patch)).To(Succeed())
	}

	It("follows a search, and never trusts a status that answers an older spec", func() {
		j := newJob().trials(2, 1).gated(reportX)
		withoutController(func() {
			Expect(cm.health(j.create())).To(Equal(waiting))
			Expect(cm.offered(j)).To(ConsistOf("suspend"))
		})
		Eventually(cm.health).WithArguments(j).Should(Equal("Progressing | Running; 0/2 trials"))

		best := "; best loss=1 in " + j.child(0).GetName()
		j.release(0)
		Eventually(j.history).Should(Equal([]string{"x=1 Succeeded loss=1", "x=2 Running"}))
		Expect(cm.health(j)).To(Equal("Progressing | Running; 1/2 trials" + best))
		j.release(1)
		Expect(j.ending()).To(Equal("Complete/MaxTrialsReached"))
		Expect(cm.health(j)).To(Equal("Healthy | MaxTrialsReached; 2/2 trials" + best))

		withoutController(func() {
			j.edit(func(s *jobSpec) { s.NumTrials = 4 })
			Expect(j.state()).To(Equal("Complete"))
			Expect(cm.health(j)).To(Equal(waiting))
		})
		Eventually(j.history).Should(ContainElement("x=3 Running"))

		By("draining it")
		j.update(parallel(0))
		Expect(cm.health(j)).To(Equal("Progressing | Running; 2/4 trials" + best))
		j.release(2)
		Eventually(cm.health).WithArguments(j).Should(Equal("Suspended | parallelTrials is 0; 3/4 trials" + best))
		j.update(suspend(true))
		Expect(cm.health(j)).To(Equal("Suspended | Suspended; 3/4 trials" + best))
	})

	It("gives the reason of a failure, until an edit may have lifted it", func() {
		j := newJob().trials(2, 1).running("exit 1").with(func(s *jobSpec) { s.MaxFailedTrials = new(int32(0)) }).create()
		Expect(j.ending()).To(Equal("Failed/TooManyFailedTrials"))
		Expect(cm.health(j)).To(Equal("Degraded | TooManyFailedTrials: 1 of the trials failed, and maxFailedTrials is 0; 1/2 trials"))
		Expect(cm.offered(j)).To(BeEmpty())
		withoutController(func() {
			j.edit(func(s *jobSpec) { s.MaxFailedTrials = nil })
			Expect(cm.health(j)).To(Equal(waiting))
		})
	})

	It("says why a trial is in trouble", func() {
		j := newJob().gated(reportX).create()
		j.addPod(0, noImage)
		Eventually(cm.health).WithArguments(j).Should(And(
			HavePrefix("Progressing | Running; 0/1 trials; ContainerNotStarting: "), ContainSubstring("absent:1")))
	})

	It("waits for the controller that managedBy names, and goes by its conditions", func() {
		const waitingForOther = "Progressing | Waiting for example.com/other to report on this spec"
		j := newJob().with(func(s *jobSpec) { s.ManagedBy = new("example.com/other") }).create()
		Expect(cm.health(j)).To(Equal(waitingForOther))
		conclude(j, metav1.Condition{Type: "Complete", Reason: "Done", ObservedGeneration: 1}, nil)
		Expect(cm.health(j)).To(Equal("Healthy | Done"))
		j.edit(func(s *jobSpec) { s.NumTrials = 2 })
		Expect(cm.health(j)).To(Equal(waitingForOther))
		conclude(j, metav1.Condition{Type: "Failed", Reason: "GaveUp", ObservedGeneration: 2}, nil)
		Expect(cm.health(j)).To(Equal("Degraded | GaveUp"))
	})

	It("reads a job that Trainer finished", func() {
		j := newJob().as(trainJobs)
		withoutController(func() {
			conclude(j.create(), metav1.Condition{Type: "Complete", Reason: "OptimizationJobCompleted"}, &v1alpha1.Result{TrainJobName: "theirs"})
		})
		j.awaitObserved()
		Expect(cm.health(j)).To(Equal("Healthy | OptimizationJobCompleted; best theirs"))
		Expect(cm.offered(j)).To(BeEmpty())
	})

	It("is Progressing while a trial is refused, and Degraded under Trainer's CRD", func() {
		own := startCluster()
		own.install()
		enter(own)
		portableJob := func(name string) *job {
			return newJob().named(name).random(new(int64(1)), choices("x", "1", "2")).as(trainJobs)
		}
		j := portableJob("refused").create()
		Eventually(j.state).Should(Equal("Blocked"))
		why := meta.FindStatusCondition(j.Status.Conditions, "Created").Message
		Expect(cm.health(j)).To(And(HavePrefix("Progressing | TrialCreationFailed: "+why), ContainSubstring("TrainJob")))
		Expect(j.readiness()).To(Equal(kstatus.InProgressStatus))

		Expect(k8s.InstallTrainer(ctx)).To(Succeed())
		dir, err := controlplane.TrainerDir(ctx)
		Expect(err).NotTo(HaveOccurred())
		k8s.kubectl("annotate", "crd", crdKey.Name, "trainer.kubeflow.org/allow-history-loss=true")
		k8s.kubectl("apply", "--server-side", "--filename", filepath.Join(dir, "manifests/base/crds", crdFile))
		Eventually(j.state).Should(BeEmpty())
		Eventually(cm.health).WithArguments(portableJob("fresh").create()).Should(HavePrefix("Degraded | IncompatibleCRD: the installed"))
	})
})
