package integration_test

import (
	"os/exec"
	"strconv"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/optjob/optjob/api/v1alpha1"
)

// plainJob describes a Job that runs a script.
func plainJob(name, script string) *batchv1.Job {
	job := &batchv1.Job{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name}}
	job.Spec.Template.Spec = corev1.PodSpec{
		RestartPolicy: corev1.RestartPolicyNever,
		Containers:    []corev1.Container{{Name: "main", Image: "unused", Command: shell(script)}},
	}
	return job
}

// Here the spec plays a bad controller.
var _ = Describe("The auditor of faults", func() {
	var audit *auditor
	var j *job
	name := func(i int) string { return "trial-" + strconv.Itoa(i) }
	save := func(edit func(*v1alpha1.OptimizationJobStatus)) {
		GinkgoHelper()
		edit(&j.refresh().Status)
		Expect(k8s.Status().Update(ctx, &j.OptimizationJob)).To(Succeed())
	}
	add := func(i int, state v1alpha1.TrialState) {
		save(func(s *v1alpha1.OptimizationJobStatus) {
			s.Trials = append(s.Trials, v1alpha1.Trial{TrainJobName: name(i), Index: int32(i), State: state})
		})
	}
	mark := func(state v1alpha1.TrialState) {
		save(func(s *v1alpha1.OptimizationJobStatus) {
			s.Trials[0].State, s.Trials[0].Metrics = state, []v1alpha1.Metric{{Name: "loss", Value: "1"}}
		})
	}
	start := func(i int) {
		GinkgoHelper()
		child := plainJob(name(i), "true")
		child.OwnerReferences = []metav1.OwnerReference{*metav1.NewControllerRef(j, v1alpha1.GroupVersion.WithKind("OptimizationJob"))}
		Expect(k8s.Create(ctx, child)).To(Succeed())
	}
	run := func(i int) {
		GinkgoHelper()
		script := exec.CommandContext(ctx, "sh", "-c", noteRun)
		script.Env = []string{"SCRATCH=" + j.dir, "OPTJOB_TRIAL_INDEX=" + strconv.Itoa(i)}
		Expect(script.Run()).To(Succeed())
	}
	edit := func(change func(*jobSpec)) {
		GinkgoHelper()
		Expect(k8s.Update(ctx, &j.refresh().with(change).OptimizationJob)).To(Succeed())
	}
	// forge enters a status that the CRD would refuse.
	forge := func(edit func(*v1alpha1.OptimizationJobStatus)) {
		edit(&j.refresh().Status)
		audit.ledgerOf(j).enterJob(j.DeepCopy())
	}

	BeforeEach(func() {
		driveByHand()
		audit = startAudit()
		j = newJob().trials(3, 1).with(func(s *jobSpec) { s.ManagedBy = new("example.com/spec") }).create()
		add(0, v1alpha1.TrialPending)
		start(0)
		mark(v1alpha1.TrialRunning)
		audit.check(j)
	})

	DescribeTable("finds that", func(violation string, misbehave func()) {
		misbehave()
		Expect(audit.violations(j)).To(ContainElement(violation))
	},
		func(violation string, _ func()) string { return violation },
		Entry(nil, "record 1 has index 2", func() { add(2, v1alpha1.TrialPending) }),
		Entry(nil, "child trial-1 has no record", func() { start(1); add(1, v1alpha1.TrialPending) }),
		Entry(nil, "trial 0 gets a child while its record is Running", func() { j.deleteChild(0); start(0) }),
		Entry(nil, "running trial 0 is to run again", func() { mark(v1alpha1.TrialPending) }),
		Entry(nil, "trial 1 starts beyond the parallelism", func() { add(1, v1alpha1.TrialPending); start(1); j.deleteChild(1) }),
		Entry(nil, "trial 1 starts beyond the budget", func() { add(1, v1alpha1.TrialPending); edit(func(s *jobSpec) { s.NumTrials = 1 }); start(1) }),
		Entry(nil, "trial 1 starts while the job is suspended", func() { add(1, v1alpha1.TrialPending); edit(suspend(true)); start(1) }),
		Entry(nil, "the result is not the best record", func() { mark(v1alpha1.TrialSucceeded) }),
		Entry(nil, "trial 0 succeeded without running", func() { mark(v1alpha1.TrialSucceeded) }),
		Entry(nil, "trial 0 ran 2 times", func() { run(0); run(0) }),
		Entry(nil, "trial 1 ran without a record", func() { run(1) }),
		Entry(nil, "a record is removed", func() { forge(func(s *v1alpha1.OptimizationJobStatus) { s.Trials = nil }) }),
		Entry(nil, "a record is added beyond the budget", func() {
			forge(func(s *v1alpha1.OptimizationJobStatus) { s.Trials = make([]v1alpha1.Trial, 4) })
		}),
		Entry(nil, "finished record 0 changes", func() {
			mark(v1alpha1.TrialFailed)
			forge(func(s *v1alpha1.OptimizationJobStatus) { s.Trials[0].Reason = "Other" })
		}),
	)

	It("waits for the job to end, and for the child of a stopped trial to go", func() {
		Expect(audit.ledgerOf(j).outstanding()).To(ConsistOf("the job has not ended", "trial 0 has not ended"))
		mark(v1alpha1.TrialEarlyStopped)
		save(func(s *v1alpha1.OptimizationJobStatus) {
			s.State, s.ObservedGeneration = v1alpha1.JobFailed, j.Generation
		})
		Expect(audit.ledgerOf(j).outstanding()).To(ConsistOf("the child of trial 0 outlives its record"))
		j.deleteChild(0)
		Expect(audit.ledgerOf(j).outstanding()).To(BeEmpty())
	})
})
