package integration_test

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	coordinationv1 "k8s.io/api/coordination/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/optjob/optjob/api/v1alpha1"
)

func retainNone(s *jobSpec) { s.RetainTrials = v1alpha1.RetainNone }

var _ = Describe("Under faults of the controller", func() {
	var audit *auditor
	var first *controller
	BeforeEach(func() {
		audit, first = startAudit(), k8s.controller
		first.restartWith()
	})
	// editUnseen changes a job's spec while no controller runs.
	editUnseen := func(j *job, edit func(*jobSpec)) {
		GinkgoHelper()
		patch := client.MergeFrom(j.refresh().DeepCopy())
		Expect(k8s.Patch(ctx, &j.with(edit).OptimizationJob, patch)).To(Succeed())
	}
	// crashAt runs the controller until a request meets the answer, and then kills it.
	crashAt := func(request string, answer answer) {
		GinkgoHelper()
		f := first.inject(request, answer)
		first.start()
		f.awaitHits(1)
		first.kill()
		first.lift()
	}

	DescribeTable("a search survives kill -9 just before and just after each kind of request", func(kind trialKind) {
		first.kill()
		j := newJob().trials(100, 3).with(retainNone).as(kind).create()
		children := strings.ToLower(string(kind)) + "s"
		const save = "PATCH optimizationjobs/status"
		for _, answer := range []answer{withhold, hang} {
			for _, request := range []string{"POST " + children, save, "GET pods/log", save, "DELETE " + children, save} {
				crashAt(request, answer)
				audit.check(j)
			}
		}
		editUnseen(j, func(s *jobSpec) { s.NumTrials = int32(len(j.Status.Trials)) + 3 })
		first.start()
		audit.expectWhole(j)
		Eventually(j.children).Should(BeEmpty())
	}, eachKind)

	It("children go although the controller was killed between stopping their trials and deleting them", func() {
		j := newJob().objective(v1alpha1.Objective{Goal: "1"}).trials(9, 3).gated(reportX).create()
		Eventually(j.runs).Should(HaveLen(3))
		first.kill()
		j.release(0)
		crashAt("DELETE jobs", hang)
		Expect(audit.ledgerOf(j).outstanding()).To(ConsistOf("the child of trial 1 outlives its record", "the child of trial 2 outlives its record"))
		first.start()
		Expect(audit.ending(j)).To(Equal("Complete/GoalReached"))
		Expect(j.history()).To(Equal([]string{"x=1 Succeeded loss=1", "x=2 EarlyStopped/GoalReached", "x=3 EarlyStopped/GoalReached"}))
	})

	It("a suspension that a kill interrupts costs no trial", func() {
		j := newJob().trials(2, 2).gated(reportX).create()
		Eventually(j.history).Should(Equal([]string{"x=1 Running", "x=2 Running"}))
		Eventually(j.runs).Should(HaveLen(2))
		first.kill()
		editUnseen(j, suspend(true))
		crashAt("DELETE jobs", withhold)
		first.start()
		Eventually(j.children).Should(BeEmpty())
		j.update(suspend(false))
		Eventually(j.runs).Should(HaveLen(4))
		// A script on its way out may take a release with it.
		j.release(0, 0, 1, 1)
		audit.expectWhole(j)
	})

	It("two controllers without leader election run each trial once", func() {
		second := startController(k8s.ControlPlane)
		// Neither gets ahead for being the first to start: both are about to save the same version.
		const save = "PATCH optimizationjobs/status"
		held := []*fault{first.inject(save, hang), second.inject(save, hang)}
		all := []*job{newJob().named("a").trials(15, 3).create(), newJob().named("b").trials(15, 3).as(trainJobs).create()}
		for _, f := range held {
			f.awaitHits(len(all))
		}
		for _, f := range held {
			f.heal()
		}
		for _, j := range all {
			audit.expectWhole(j)
		}
	})

	// This is the limit that docs/architecture.md states: no create can be made conditional on another object.
	It("a create that arrives after another controller has finished and deleted the trial is undone", func() {
		late := first.inject("POST jobs", hang)
		j := newJob().with(retainNone).gated(reportX).create()
		late.awaitHits(1)
		startController(k8s.ControlPlane)
		j.release(0)
		audit.expectWhole(j)
		Eventually(j.children).Should(BeEmpty())

		late.heal()
		violations := func() []string { return audit.ledgerOf(j).violations }
		Eventually(violations).ShouldNot(BeEmpty())
		Eventually(j.children).Should(BeEmpty())
		Expect(violations()).To(ConsistOf("trial 0 gets a child while its record is Succeeded"))
		Expect(j.history()).To(Equal(successes(1)))
	})

	It("a standby does nothing until the leader is killed, and then finishes the search", func() {
		lease := &coordinationv1.Lease{ObjectMeta: metav1.ObjectMeta{Namespace: "optjob-system", Name: "optjob-controller"}}
		DeferCleanup(func() error { return client.IgnoreNotFound(k8s.Delete(ctx, lease)) })
		elect := []string{"--leader-elect", "--leader-election-namespace=" + lease.Namespace}
		first.restartWith(elect...)
		j := newJob().trials(6, 2).gated(reportX).create()
		Eventually(j.runs).Should(HaveLen(2))
		standby := startController(k8s.ControlPlane, elect...)
		Eventually(standby.logAbout).WithArguments("leader lease").ShouldNot(BeEmpty())
		j.release(0, 1)
		Eventually(j.runs).Should(HaveLen(4))
		Expect(standby.writesIn(namespace)).To(BeEmpty())

		first.kill()
		j.release(2, 3, 4, 5)
		// This spares waiting out the dead leader's 15 seconds.
		k8s.kubectl("patch", "lease", lease.Name, "--namespace", lease.Namespace, "--patch", `{"spec": {"leaseDurationSeconds": 1}}`)
		audit.expectWhole(j)
		Expect(countOf(standby.writesIn(namespace))).To(HaveKeyWithValue("POST jobs", 2))
	})
})
