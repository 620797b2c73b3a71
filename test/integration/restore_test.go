package integration_test

import (
	"os"
	"path/filepath"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gbytes"
	"github.com/onsi/gomega/gexec"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/optjob/optjob/api/v1alpha1"
)

var _ = Describe("A restored job", func() {
	var audit *auditor
	BeforeEach(func() { audit = startAudit() })
	tune := func() *job { return newJob().named("tune").trials(6, 2).gated(reportX) }
	// midway returns once two trials have succeeded and two are running.
	midway := func(j *job) *job {
		GinkgoHelper()
		j.create().release(0, 1)
		Eventually(j.history).Should(HaveExactElements(ContainSubstring("Succeeded"), ContainSubstring("Succeeded"), HaveSuffix("Running"), HaveSuffix("Running")))
		Eventually(j.runs).Should(HaveLen(4))
		return j
	}
	// lose deletes a job with all that it has made, and forgets which trials have run.
	lose := func(j *job) {
		GinkgoHelper()
		audit.check(j)
		Eventually(func() map[string]string { return j.refresh().Annotations }).Should(HaveKeyWithValue(v1alpha1.AnnotationHistory, j.Name))
		k8s.kubectl("delete", "optjob", j.Name, "--namespace", namespace, "--cascade=foreground")
		Expect(os.Truncate(filepath.Join(j.dir, "runs"), 0)).To(Succeed())
	}
	successor := func(old *job) *job {
		GinkgoHelper()
		j := existingJob(old.Name)
		j.scratch = old.scratch
		Expect(j.UID).NotTo(Equal(old.UID))
		return j
	}
	restore := func(old *job) *job {
		GinkgoHelper()
		Expect(os.Symlink(filepath.Join(buildPlugin(), "kubectl-optjob"), filepath.Join(old.dir, "kubectl-optjob"))).To(Succeed())
		Expect(followManual("restore", old.dir)).To(ContainSubstring("/tune restored with %d trials", len(old.Status.Trials)))
		return successor(old)
	}
	// recreate makes the object as a backup tool does, without its status.
	recreate := func(old *job) *job {
		GinkgoHelper()
		j := &v1alpha1.OptimizationJob{Spec: old.Spec}
		j.Namespace, j.Name, j.Annotations = old.Namespace, old.Name, old.Annotations
		Expect(k8s.Create(ctx, j)).To(Succeed())
		return successor(old)
	}
	putStatus := func(j, old *job) error {
		patch := client.MergeFrom(j.refresh().DeepCopy())
		j.Status = old.Status
		return k8s.Status().Patch(ctx, &j.OptimizationJob, patch)
	}
	interrupted := []string{
		"x=1 Succeeded loss=1", "x=2 Succeeded loss=2", "x=3 Failed/TrainJobDeleted", "x=4 Failed/TrainJobDeleted",
		"x=5 Succeeded loss=5", "x=6 Succeeded loss=6",
	}

	DescribeTable("keeps its history and continues, without the trials that were running", func(kind trialKind) {
		old := midway(tune().as(kind))
		followManual("backup", old.dir)
		lose(old)
		j := restore(old)
		j.release(4, 5)
		Expect(audit.ending(j)).To(Equal("Complete/MaxTrialsReached"))
		Expect(j.history()).To(Equal(interrupted))
		Expect(j.Status.Trials[:2]).To(Equal(old.Status.Trials[:2]))
		Expect(j.Status.Result).To(Equal(old.Status.Result))
		Expect(j.runs()).To(ConsistOf(4, 5))
	}, eachKind)

	It("loses no trial if it was suspended for the backup, and draws the points that it would have drawn", func() {
		old := midway(tune().random(nil, ints("x", 1, 1_000_000)))
		followManual("suspend", old.dir)
		followManual("backup", old.dir)
		Eventually(old.children).Should(ConsistOf(0, 1))
		lose(old)
		j := restore(old)
		j.settle()
		Expect(j.state()).To(Equal("Suspended"))
		j.update(suspend(false))
		j.release(2, 3, 4, 5)
		Expect(audit.ending(j)).To(Equal("Complete/MaxTrialsReached"))
		Expect(j.Status.Succeeded).To(BeEquivalentTo(6))
		Expect(j.runs()).To(ConsistOf(2, 3, 4, 5))

		twin := newJob().random(old.Status.Seed, ints("x", 1, 1_000_000)).trials(6, 2).create()
		twin.ending()
		Expect(j.history()).To(Equal(twin.history()))
	})

	It("stays as it was if it had finished", func() {
		old := newJob().named("tune").trials(2, 2).create()
		audit.expectWhole(old)
		followManual("backup", old.dir)
		lose(old)
		j := restore(old)
		j.settle()
		audit.expectWhole(j)
		Expect(j.Status.Trials).To(Equal(old.Status.Trials))
		Expect(j.Status.CompletionTime).To(Equal(old.Status.CompletionTime))
		Expect(j.children()).To(BeEmpty())
	})

	It("is restored by hand as well", func() {
		old := midway(tune())
		followManual("backup", old.dir)
		lose(old)
		followManual("restore-by-hand", old.dir)
		j := successor(old)
		j.release(4, 5)
		Expect(audit.ending(j)).To(Equal("Complete/MaxTrialsReached"))
		Expect(j.history()).To(Equal(interrupted))
	})

	It("takes Velero's requests while the controller runs: a create, and an update of that version's status", func() {
		old := midway(tune())
		lose(old)
		created := &v1alpha1.OptimizationJob{Spec: old.Spec}
		created.Namespace, created.Name, created.Annotations = old.Namespace, old.Name, old.Annotations
		Expect(k8s.Create(ctx, created)).To(Succeed())
		By("letting the controller get to a job that is created later")
		Eventually(newJob().with(suspend(true)).create().state).Should(Equal("Suspended"))
		created.Status = old.Status
		Expect(k8s.Status().Update(ctx, created)).To(Succeed())
		j := successor(old)
		j.release(4, 5)
		Expect(audit.ending(j)).To(Equal("Complete/MaxTrialsReached"))
		Expect(j.history()).To(Equal(interrupted))
		Expect(j.runs()).To(ConsistOf(4, 5))
	})

	It("takes more records than its budget only while the budget is raised", func() {
		budget := func(n int32) func(*jobSpec) { return func(s *jobSpec) { s.NumTrials = n } }
		old := newJob().named("tune").trials(2, 1).create()
		audit.expectWhole(old)
		old.update(budget(1))
		followManual("backup", old.dir)
		lose(old)
		j := recreate(old.with(suspend(true)))
		Expect(putStatus(j, old)).To(MatchError(ContainSubstring("no record can be added beyond spec.numTrials")))
		j = restore(old)
		Expect(j.Spec.NumTrials).To(BeEquivalentTo(1))
		Expect(audit.ending(j)).To(Equal("Complete/MaxTrialsReached"))
		Expect(j.history()).To(Equal(successes(2)))
	})

	When("it is created without its status", func() {
		var old, j *job
		BeforeEach(func() {
			old = newJob().named("tune").trials(3, 2).create()
			audit.expectWhole(old)
			followManual("backup", old.dir)
			lose(old)
			j = recreate(old)
			Eventually(j.state).Should(Equal("Blocked"))
			Expect(j.conditions()).To(ContainElement("Created=False/HistoryMissing"))
			Expect(j.history()).To(BeEmpty())
		})

		It("waits until the status is back, and runs nothing", func() {
			j = restore(old)
			j.settle()
			Expect(audit.ending(j)).To(Equal("Complete/MaxTrialsReached"))
			Expect(j.Status.Trials).To(Equal(old.Status.Trials))
			Expect(j.runs()).To(BeEmpty())
			Expect(followManual("restore", old.dir)).To(ContainSubstring("left alone"))
		})

		It("gets no history once its template has changed", func() {
			j.update(func(s *jobSpec) { s.JobTemplate.Spec.Template.Spec.Containers[0].Image = "another" })
			refused := startKubectl(buildPlugin(), "optjob", "restore", filepath.Join(old.dir, "tune.yaml"), "--kubeconfig", k8s.writeKubeconfig(old.dir))
			Eventually(refused).Should(gexec.Exit(1))
			Expect(refused.Err).To(gbytes.Say("has another spec"))
			Expect(j.history()).To(BeEmpty())
		})

		It("starts afresh once the mark is removed, and is then no place for the saved history", func() {
			followManual("afresh", old.dir)
			audit.expectWhole(j)
			Expect(j.runs()).To(ConsistOf(upTo(3)))
			Expect(putStatus(j, old)).To(MatchError(ContainSubstring("no record can be removed from the history")))
			refused := startKubectl(buildPlugin(), "optjob", "restore", filepath.Join(old.dir, "tune.yaml"), "--kubeconfig", k8s.writeKubeconfig(old.dir))
			Eventually(refused).Should(gexec.Exit(1))
			Expect(refused.Err).To(gbytes.Say("another job has that name"))
		})
	})

	It("is a new search under another name", func() {
		j := newJob().trials(2, 2)
		j.Annotations = map[string]string{v1alpha1.AnnotationHistory: "the-original"}
		audit.expectWhole(j.create())
		Eventually(func() map[string]string { return j.refresh().Annotations }).Should(HaveKeyWithValue(v1alpha1.AnnotationHistory, j.Name))
	})
})

var _ = It("The manual's clean-up deletes the finished jobs, and no other", func() {
	done, failed := newJob().named("done").create(), newJob().named("failed").grid(choices("x", "nan")).create()
	held := newJob().with(suspend(true)).create()
	Eventually(done.state).Should(Equal("Complete"))
	Eventually(failed.state).Should(Equal("Failed"))
	Eventually(held.state).Should(Equal("Suspended"))
	followManual("clean-up", held.dir)
	Expect(k8s.kubectl("get", "optjob", "--namespace", namespace, "--output", "jsonpath={.items[*].metadata.name}")).To(Equal(held.Name))
})
