package integration_test

import (
	"os"
	"os/exec"
	"path/filepath"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/plan"
)

func expectBlocked(j *job, message string) {
	GinkgoHelper()
	Eventually(j.state).Should(Equal("Blocked"))
	Expect(meta.FindStatusCondition(j.Status.Conditions, "Created").Message).To(ContainSubstring(message))
}

var _ = Describe("Under faults of the cluster", func() {
	It("searches survive a restart of the API server, during which trials finish", func() {
		own := startCluster()
		Expect(own.InstallTrainer(ctx)).To(Succeed())
		own.install()
		enter(own)
		audit := startAudit()
		all := []*job{
			newJob().named("a").trials(8, 3).gated(reportX).create(),
			newJob().named("b").trials(8, 3).gated(reportX).as(trainJobs).create(),
		}
		for _, j := range all {
			j.release(0)
			Eventually(j.runs).Should(HaveLen(4))
		}
		// One trial of each job ends as the server goes down, one while it is down, and one runs throughout.
		release := func(indexes ...int) {
			for _, j := range all {
				j.release(indexes...)
			}
		}
		release(1)
		Expect(own.RestartAPIServer(func() {
			Expect(k8s.List(ctx, &corev1.NamespaceList{})).NotTo(Succeed())
			release(2, 4, 5, 6, 7)
			audit.check(all[0])
		})).To(Succeed())
		for _, j := range all {
			Eventually(j.runs).Should(HaveLen(8))
			j.release(3)
			audit.expectWhole(j)
		}
	})

	It("a namespace that is being deleted starts nothing, and no job holds it up", func() {
		manager := filepath.Join(os.Getenv("KUBEBUILDER_ASSETS"), "kube-controller-manager")
		audit := startAudit()
		midway := func(name string) *job {
			j := newJob().named(name).trials(9, 2).gated(reportX)
			// The namespace controller would pause for half of this.
			j.pod().TerminationGracePeriodSeconds = new(int64(0))
			j.create().release(0)
			Eventually(j.history).Should(Equal([]string{"x=1 Succeeded loss=1", "x=2 Running", "x=3 Running"}))
			Eventually(j.runs).Should(HaveLen(3))
			return j
		}
		bereft, busy := midway("bereft"), midway("busy")
		doomed := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: namespace}}
		Expect(k8s.Delete(ctx, doomed)).To(Succeed())
		Eventually(func() error { return k8s.Create(ctx, plainJob("probe", "true"), client.DryRunAll) }).Should(MatchError(ContainSubstring("being terminated")))

		By("deleting one job's children before the job, which is the worse order")
		Expect(k8s.DeleteAllOf(ctx, &batchv1.Job{}, client.InNamespace(namespace), client.MatchingLabels{v1alpha1.LabelOptimizationJob: bereft.Name},
			client.PropagationPolicy(metav1.DeletePropagationBackground))).To(Succeed())
		Eventually(bereft.history).Should(Equal([]string{
			"x=1 Succeeded loss=1", "x=2 Failed/TrainJobDeleted", "x=3 Failed/TrainJobDeleted", "x=4 Pending", "x=5 Pending",
		}))
		expectBlocked(bereft, "being terminated")
		audit.check(bereft)

		By("leaving the rest to the real namespace controller")
		if _, err := exec.LookPath(manager); err != nil {
			Skip("the rest needs kube-controller-manager, which setup-envtest does not fetch")
		}
		process := exec.CommandContext(ctx, manager, "--kubeconfig", k8s.Kubeconfig(), "--controllers=namespace", "--leader-elect=false", "--secure-port=0")
		process.Stderr = GinkgoWriter
		Expect(process.Start()).To(Succeed())
		DeferCleanup(func() {
			Expect(process.Process.Kill()).To(Succeed())
			Expect(process.Wait()).To(MatchError("signal: killed"))
		})
		Eventually(func() error { return k8s.Get(ctx, client.ObjectKeyFromObject(doomed), doomed) }).Should(MatchError(apierrors.IsNotFound, "IsNotFound"))
		for _, j := range []*job{bereft, busy} {
			audit.check(j)
			Expect(audit.ledgerOf(j).active).To(BeEmpty())
			Expect(j.runs()).To(ConsistOf(upTo(3)))
		}

		By("using the names again")
		Expect(k8s.Create(ctx, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: namespace}})).To(Succeed())
		Eventually(func() error { return k8s.Create(ctx, plainJob("probe", "true"), client.DryRunAll) }).Should(Succeed())
		audit.expectWhole(newJob().named(busy.Name).trials(2, 2).create())
	})

	Context("a stranger's object at a trial's name", func() {
		var audit *auditor
		BeforeEach(func() { audit = startAudit() })
		// intrude runs a Job that has the job's label and the best loss, and returns it once it has finished.
		intrude := func(j *job, index int) *batchv1.Job {
			GinkgoHelper()
			stranger := plainJob(plan.TrialName(&j.OptimizationJob, index), "echo loss=0")
			stranger.Labels = map[string]string{v1alpha1.LabelOptimizationJob: j.Name}
			Expect(k8s.Create(ctx, stranger)).To(Succeed())
			Eventually(func() (int32, error) {
				err := k8s.Get(ctx, client.ObjectKeyFromObject(stranger), stranger)
				return stranger.Status.Succeeded, err
			}).Should(BeEquivalentTo(1))
			return stranger
		}
		deleteUntouched := func(stranger *batchv1.Job) {
			GinkgoHelper()
			Expect(k8s.Delete(ctx, stranger, client.PropagationPolicy(metav1.DeletePropagationBackground),
				client.Preconditions{ResourceVersion: &stranger.ResourceVersion})).To(Succeed())
		}

		It("is left alone, and holds up only that trial until it is gone", func() {
			j := newJob().trials(4, 0).with(retainNone).create()
			stranger := intrude(j, 1)
			j.update(parallel(2))
			Eventually(j.history).Should(Equal([]string{"x=1 Succeeded loss=1", "x=2 Pending", "x=3 Succeeded loss=3", "x=4 Succeeded loss=4"}))
			expectBlocked(j, "belongs to something else")
			audit.check(j)
			deleteUntouched(stranger)
			// An edit spares waiting for the next retry.
			j.settle()
			audit.expectWhole(j)
		})

		It("is not taken for the running child that it has replaced", func() {
			k8s.controller.restartWith()
			j := newJob().trials(2, 1).with(retainNone).gated(reportX).create()
			Eventually(j.history).Should(Equal([]string{"x=1 Running"}))
			k8s.controller.kill()
			j.deleteChild(0)
			stranger := intrude(j, 0)
			j.release(1)
			k8s.controller.start()
			Expect(audit.ending(j)).To(Equal("Complete/MaxTrialsReached"))
			Expect(j.history()).To(Equal([]string{"x=1 Failed/TrainJobDeleted", "x=2 Succeeded loss=2"}))
			j.settle()
			deleteUntouched(stranger)
		})
	})
})
