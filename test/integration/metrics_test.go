package integration_test

import (
	trainer "github.com/kubeflow/trainer/v2/pkg/apis/trainer/v1alpha1"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/optjob/optjob/api/v1alpha1"
)

var bestLoss = v1alpha1.Objective{Strategy: v1alpha1.MetricStrategyBest}

func additional(names ...string) func(*jobSpec) {
	return func(s *jobSpec) { s.Metrics = &v1alpha1.MetricsSpec{Additional: names} }
}

var _ = Describe("Metrics in a log", func() {
	DescribeTable("fail a trial that reports nan, inf or nothing, and the search goes on", func(kind trialKind) {
		j := newJob().grid(choices("x", "nan", "inf", "-inf", "silent", "7")).trials(5, 2).
			running(`[ "$KUBEFLOW_TRAINER_OPT_x" = silent ] || ` + reportX).as(kind).create()
		Expect(j.ending()).To(Equal("Complete/MaxTrialsReached"))
		Expect(j.history()).To(Equal([]string{
			"x=nan Failed/MetricInvalid", "x=inf Failed/MetricInvalid", "x=-inf Failed/MetricInvalid",
			"x=silent Failed/MetricsUnavailable", "x=7 Succeeded loss=7",
		}))
		Expect(j.best()).To(Equal("x=7 loss=7"))
		Expect(j.Status).To(And(HaveField("Failed", int32(4)), HaveField("Succeeded", int32(1))))
	}, eachKind)

	It("are read whole, as 3.1e-05 and 512.5", func() {
		j := newJob().grid(choices("x", "512.5", "3.1e-05", "0.5")).trials(3, 3).create()
		Expect(j.ending()).To(Equal("Complete/MaxTrialsReached"))
		Expect(j.history()).To(Equal([]string{"x=512.5 Succeeded loss=512.5", "x=3.1e-05 Succeeded loss=3.1e-05", "x=0.5 Succeeded loss=0.5"}))
		Expect(j.best()).To(Equal("x=3.1e-05 loss=3.1e-05"))
	})

	DescribeTable("are read from a trial that prints and exits at once, without a newline", func(kind trialKind) {
		j := newJob().running(`printf loss=0.25`).as(kind).create()
		Expect(j.ending()).To(Equal("Complete/MaxTrialsReached"))
		Expect(j.history()).To(Equal([]string{"x=1 Succeeded loss=0.25"}))
	}, eachKind)

	DescribeTable("follow the objective's strategy", func(objective v1alpha1.Objective, values, record string) {
		j := newJob().objective(objective).running(`printf 'loss=%s\n' ` + values).create()
		j.ending()
		Expect(j.history()).To(Equal([]string{record}))
	},
		Entry("Last", v1alpha1.Objective{}, "0.9 0.2 0.5", "x=1 Succeeded loss=0.5"),
		Entry("Last, which diverged", v1alpha1.Objective{}, "0.9 0.2 nan", "x=1 Failed/MetricInvalid"),
		Entry("Best", bestLoss, "nan 0.9 0.2 -inf 0.5", "x=1 Succeeded loss=0.2"),
		Entry("Best, maximized", v1alpha1.Objective{Strategy: v1alpha1.MetricStrategyBest, Direction: v1alpha1.ObjectiveDirectionMaximize},
			"0.2 0.9 0.5", "x=1 Succeeded loss=0.9"),
	)

	It("include each additional metric as it was at the best step, or its only value, and a trial may lack one", func() {
		j := newJob().objective(bestLoss).with(additional("top1", "absent", "norm", "acc")).
			running(`echo '{"acc": 0.1, "loss": 0.3, "other": 1}'; echo 'acc: 0.8 - loss: 0.4 - top1: 61 - norm: nan'`).create()
		Expect(j.ending()).To(Equal("Complete/MaxTrialsReached"))
		Expect(j.best()).To(Equal("x=1 loss=0.3 top1=61 acc=0.1"))
	})

	It("that miss the objective are named in an Event", func() {
		j := newJob().running(`echo val_loss=0.3 val/acc=0.4`).create()
		Expect(j.ending()).To(Equal("Failed/NoSuccessfulTrial"))
		Expect(j.history()).To(Equal([]string{"x=1 Failed/MetricsUnavailable"}))
		Expect(j.best()).To(BeEmpty())
		Eventually(j.events).Should(ContainElement(And(HavePrefix("Warning/MetricsUnavailable: "),
			ContainSubstring(j.Status.Trials[0].TrainJobName), ContainSubstring("val_loss"), ContainSubstring("val/acc"))))
	})

	DescribeTable("come from one container", func(container, best string) {
		j := newJob().with(func(s *jobSpec) { s.Metrics = &v1alpha1.MetricsSpec{Container: container} })
		j.pod().Containers = append(j.pod().Containers, corev1.Container{Name: "eval", Image: "unused", Command: shell("echo loss=2")})
		j.pod().InitContainers = []corev1.Container{{Name: "init", Image: "unused", Command: shell("echo loss=3")}}
		Expect(j.create().ending()).To(Equal("Complete/MaxTrialsReached"))
		Expect(j.best()).To(Equal(best))
	},
		Entry("the first by default", "", "x=1 loss=1"),
		Entry("the one that metrics.container names", "eval", "x=1 loss=2"),
		Entry("which may be an init container", "init", "x=1 loss=3"),
	)

	DescribeTable("come from rank 0", func(kind trialKind) {
		j := newJob().running(`echo "loss=1$JOB_COMPLETION_INDEX"`)
		spec, ranks := &j.Spec.JobTemplate.Spec, new(int32(3))
		spec.CompletionMode, spec.Completions, spec.Parallelism = new(batchv1.IndexedCompletion), ranks, ranks
		if j.as(kind); kind == trainJobs {
			j.Spec.TrainJobTemplate.Spec.Trainer.NumNodes = ranks
		}
		Expect(j.create().ending()).To(Equal("Complete/MaxTrialsReached"))
		Expect(j.best()).To(Equal("x=1 loss=10"))
	}, eachKind)

	DescribeTable("do not come from another workload's pod that has the same labels", func(kind trialKind) {
		j := newJob().gated(reportX).as(kind).create()
		Eventually(j.runs).Should(HaveLen(1))
		var pods corev1.PodList
		Expect(k8s.List(ctx, &pods, client.InNamespace(namespace))).To(Succeed())
		Expect(pods.Items).To(HaveLen(1))
		own := pods.Items[0]
		// One sorts before the trial's pod, and one after.
		for _, name := range []string{"a", "z"} {
			stranger := &batchv1.Job{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name, Labels: map[string]string{"app": name}}}
			stranger.Spec.ManualSelector, stranger.Spec.Selector = new(true), &metav1.LabelSelector{MatchLabels: own.Labels}
			stranger.Spec.Template.Labels, stranger.Spec.Template.Annotations = own.Labels, own.Annotations
			stranger.Spec.Template.Spec = corev1.PodSpec{
				RestartPolicy: corev1.RestartPolicyNever,
				Containers:    []corev1.Container{{Name: own.Spec.Containers[0].Name, Image: "unused", Command: shell("echo loss=0 acc=1")}},
			}
			Expect(k8s.Create(ctx, stranger)).To(Succeed())
			Eventually(func() (int32, error) {
				err := k8s.Get(ctx, client.ObjectKeyFromObject(stranger), stranger)
				return stranger.Status.Succeeded, err
			}).Should(BeEquivalentTo(1))
		}
		j.release(0)
		Expect(j.ending()).To(Equal("Complete/MaxTrialsReached"))
		Expect(j.best()).To(Equal("x=1 loss=1"))
	}, eachKind)

	// The earlier a value, the better it is, so the result shows that the start was read too.
	DescribeTable("come from all of a long log", func(filler string) {
		j := newJob().objective(bestLoss).with(additional("end")).
			running("echo loss=0.1; echo loss=0.2; " + filler + "; echo loss=0.3 end=1").create()
		Expect(j.ending()).To(Equal("Complete/MaxTrialsReached"))
		Expect(j.best()).To(Equal("x=1 loss=0.1 end=1"))
	},
		Entry("of many lines", `yes step | head -n 150000`),
		Entry("of long lines", `yes "$(printf %10000s .)" | head -n 3500`),
		Entry("with one line of 35 MB", `head -c 35000000 /dev/zero | tr '\0' .; echo`),
	)

	It("are named as they are printed", func() {
		j := newJob().objective(v1alpha1.Objective{Metric: "Val Loss"}).with(additional("valid's auc")).
			running(`echo "Train Loss: 0.1 | Val Loss: 0.4 | valid's auc: 0.9 | train's auc: 1"`).create()
		Expect(j.ending()).To(Equal("Complete/MaxTrialsReached"))
		Expect(j.best()).To(Equal("x=1 Val Loss=0.4 valid's auc=0.9"))
		Expect(j.health()).To(HavePrefix("True/Healthy"))
	})

	It("that fit two series rank nothing until the name is corrected, and then no trial runs again", func() {
		j := newJob().trials(3, 1).objective(v1alpha1.Objective{Metric: "l2"}).
			running(`x=$KUBEFLOW_TRAINER_OPT_x; echo "valid_1's l2: $x  training's l2: -$x"`).create()
		Eventually(j.state).Should(Equal("Blocked"))
		Expect(j.conditions()).To(ContainElement("Created=False/MetricAmbiguous"))
		Expect(j.Status.Explanation().Message).To(ContainSubstring("valid_1's l2 and training's l2"))
		Expect(j.history()).To(ConsistOf("x=1 Running"))
		Eventually(j.events).Should(ContainElement(HavePrefix("Warning/MetricAmbiguous: ")))

		j.update(func(s *jobSpec) { s.Objectives[0].Metric = "valid_1's l2" })
		Expect(j.ending()).To(Equal("Complete/MaxTrialsReached"))
		Expect(j.best()).To(Equal("x=1 valid_1's l2=1"))
		Expect(j.runs()).To(Equal(upTo(3)))
		Expect(j.health()).To(HavePrefix("True/Healthy"))
	})

	It("without the pruner's step are told of while the trial runs, until the step comes", func() {
		j := newJob().with(pruneWith(v1alpha1.PruneAlgorithm{StepMetric: "epoch", ASHA: &v1alpha1.ASHAPruner{}})).
			gated("echo loss=3; echo loss=2; " + awaitGate + "echo epoch=1 loss=1; " + awaitGate).create()
		j.release(0)
		Eventually(j.health).Should(And(HavePrefix("False/StepMissing"), ContainSubstring("epoch is never reported")))
		j.release(0)
		Eventually(j.health).Should(HavePrefix("True/Healthy"))
	})
})

var _ = Describe("A termination message", func() {
	const terminate = `echo loss=0.9 acc=0.8; printf loss=0.5 >/dev/termination-log`

	DescribeTable("outranks the log, which gives the rest", func(objective v1alpha1.Objective) {
		j := newJob().objective(objective).with(additional("acc")).running("echo loss=0.1; " + terminate).create()
		Expect(j.ending()).To(Equal("Complete/MaxTrialsReached"))
		Expect(j.best()).To(Equal("x=1 loss=0.5 acc=0.8"))
	}, Entry("under Last", v1alpha1.Objective{}), Entry("under Best", bestLoss))

	It("needs no log", func() {
		k8s.controller.inject("GET pods/log", refuse)
		j := newJob().with(additional("acc")).running(terminate).create()
		Expect(j.ending()).To(Equal("Complete/MaxTrialsReached"))
		Expect(j.best()).To(Equal("x=1 loss=0.5"))
	})

	It("leaves a pruner the rungs of a trial that ended unseen", func() {
		j := newJob().gated(terminate).with(func(s *jobSpec) {
			s.PruneAlgorithm = &v1alpha1.PruneAlgorithm{ASHA: &v1alpha1.ASHAPruner{}}
		}).create()
		Eventually(j.runs).Should(ConsistOf(0))
		k8s.controller.kill()
		j.release(0)
		k8s.kubectl("wait", "jobs", "--all", "--namespace", namespace, "--for", "condition=Complete")
		k8s.controller.start()
		Expect(j.ending()).To(Equal("Complete/MaxTrialsReached"))
		Expect(j.best()).To(Equal("x=1 loss=0.5"))
		Expect(j.Status.Trials[0].Rungs).To(HaveExactElements("0.9"))
	})

	It("is outranked by a push", func() {
		j := newJob().gated(terminate).as(trainJobs).create()
		j.push(0, "loss=0.7")
		j.release(0)
		Expect(j.ending()).To(Equal("Complete/MaxTrialsReached"))
		Expect(j.best()).To(Equal("x=1 loss=0.7"))
	})
})

var _ = Describe("Metrics that a TrainJob pushes", func() {
	It("win over its log", func() {
		j := newJob().gated(reportX).as(trainJobs).create()
		j.push(0, "loss=0.5")
		j.release(0)
		Expect(j.ending()).To(Equal("Complete/MaxTrialsReached"))
		Expect(j.best()).To(Equal("x=1 loss=0.5"))
	})

	Context("by hand", func() {
		BeforeEach(driveByHand)

		It("count by their last value, with the additional ones", func() {
			j := newJob().with(additional("acc")).as(trainJobs).create()
			j.push(0, "loss=0.2", "acc=0.9")
			j.settle()
			Expect(j.best()).To(BeEmpty(), "a running trial is no result")
			j.push(0, "acc=0.7", "other=1", "loss=0.5")
			j.finish(0, trainer.TrainJobComplete)
			Expect(j.ending()).To(Equal("Complete/MaxTrialsReached"))
			Expect(j.best()).To(Equal("x=1 loss=0.5 acc=0.7"))
		})

		It("count by the best value that the controller saw", func() {
			j := newJob().objective(bestLoss).as(trainJobs).create()
			j.push(0, "loss=0.2")
			Eventually(func() []string {
				j.settle()
				return j.history()
			}).Should(Equal([]string{"x=1 Running loss=0.2"}))
			j.push(0, "loss=0.5")
			j.finish(0, trainer.TrainJobComplete)
			Expect(j.ending()).To(Equal("Complete/MaxTrialsReached"))
			Expect(j.best()).To(Equal("x=1 loss=0.2"))
		})

		It("fail a trial unless they hold the objective as a finite number", func() {
			j := newJob().trials(5, 5).as(trainJobs).create()
			for i, metric := range []string{"loss=NaN", "loss=-Infinity", "loss=low", "val_loss=0.1", "loss=9"} {
				j.push(i, metric)
				j.finish(i, trainer.TrainJobComplete)
			}
			Expect(j.ending()).To(Equal("Complete/MaxTrialsReached"))
			Expect(j.history()).To(Equal([]string{
				"x=1 Failed/MetricInvalid", "x=2 Failed/MetricInvalid", "x=3 Failed/MetricInvalid",
				"x=4 Failed/MetricsUnavailable", "x=5 Succeeded loss=9",
			}))
			Eventually(j.events).Should(ContainElement(And(HavePrefix("Warning/MetricsUnavailable: "), ContainSubstring("val_loss"))))
		})

		It("never make a failed trial the best", func() {
			j := newJob().trials(2, 2).as(trainJobs).create()
			j.push(0, "loss=0.1")
			j.finish(0, trainer.TrainJobFailed)
			j.push(1, "loss=0.9")
			j.finish(1, trainer.TrainJobComplete)
			Expect(j.ending()).To(Equal("Complete/MaxTrialsReached"))
			Expect(j.Status.Trials[0]).To(And(HaveField("State", v1alpha1.TrialFailed), HaveField("Reason", "TrainJobFailed")))
			Expect(j.best()).To(Equal("x=2 loss=0.9"))
		})
	})
})
