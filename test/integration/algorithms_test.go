package integration_test

import (
	"fmt"
	"slices"
	"strconv"

	trainer "github.com/kubeflow/trainer/v2/pkg/apis/trainer/v1alpha1"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/optjob/optjob/api/v1alpha1"
)

func searchWith(algorithm v1alpha1.SearchAlgorithm, parameters ...v1alpha1.Parameter) func(*jobSpec) {
	return func(s *jobSpec) { s.SearchAlgorithm, s.Parameters = &algorithm, parameters }
}

func pruneWith(algorithm v1alpha1.PruneAlgorithm) func(*jobSpec) {
	return func(s *jobSpec) { s.PruneAlgorithm = &algorithm }
}

var _ = Describe("The algorithm", func() {
	seed := new(int64(1))
	const parabola = `x=$KUBEFLOW_TRAINER_OPT_x; echo "loss=$(( (x - 700) * (x - 700) ))"`

	// Twenty random points come within 3 of the optimum one time in eight.
	DescribeTable("starts from the starting point, repeats none, and nears the optimum", func(algorithm v1alpha1.SearchAlgorithm, within int) {
		j := newJob().with(searchWith(algorithm, ints("x", 0, 1000))).trials(20, 1).running(parabola).with(func(s *jobSpec) {
			s.StartingPoints = []v1alpha1.StartingPoint{{Parameters: []v1alpha1.ParameterAssignment{{Name: "x", Value: "5"}}}}
		}).create()
		Expect(j.ending()).To(Equal("Complete/MaxTrialsReached"))
		Expect(j.history()[0]).To(Equal("x=5 Succeeded loss=483025"))
		Expect(slices.Compact(slices.Sorted(slices.Values(j.points())))).To(HaveLen(20))
		Expect(strconv.Atoi(j.Status.Result.Parameters[0].Value)).To(BeNumerically("~", 700, within))
	},
		Entry("sobol", v1alpha1.SearchAlgorithm{Sobol: &v1alpha1.SobolAlgorithm{Seed: seed}}, 63),
		Entry("tpe", v1alpha1.SearchAlgorithm{TPE: &v1alpha1.TPEAlgorithm{Seed: seed}}, 20),
		Entry("bayesian", v1alpha1.SearchAlgorithm{Bayesian: &v1alpha1.BayesianAlgorithm{Seed: seed}}, 3),
		Entry("cmaes", v1alpha1.SearchAlgorithm{CMAES: &v1alpha1.CMAESAlgorithm{Seed: seed}}, 40),
	)

	It("hyperband reruns the best with more, in the same order whatever parallelTrials is", func() {
		run := func(name string, parallel int32) *job {
			return newJob().named(name).trials(13, parallel).with(searchWith(
				v1alpha1.SearchAlgorithm{Hyperband: &v1alpha1.HyperbandAlgorithm{Seed: seed, ResourceParameter: "epochs"}},
				ints("x", 0, 1000), ints("epochs", 1, 9))).create()
		}
		serial, parallel := run("serial", 1), run("parallel", 12)
		Expect([]string{serial.ending(), parallel.ending()}).To(HaveEach("Complete/MaxTrialsReached"))
		points := serial.points()
		Expect(parallel.points()).To(Equal(points))

		xs := make([]int, 9)
		for i := range xs {
			Expect(fmt.Sscanf(points[i], "x=%d epochs=1", &xs[i])).To(Equal(1))
		}
		slices.Sort(xs)
		rerun := func(x, epochs int) string { return fmt.Sprintf("x=%d epochs=%d", x, epochs) }
		Expect(points[9:12]).To(ConsistOf(rerun(xs[0], 3), rerun(xs[1], 3), rerun(xs[2], 3)))
		Expect(points[12]).To(Equal(rerun(xs[0], 9)))
	})

	It("tpe with two objectives reports the Pareto front", func() {
		j := newJob().with(searchWith(v1alpha1.SearchAlgorithm{TPE: &v1alpha1.TPEAlgorithm{Seed: seed, StartupTrials: 3}}, ints("x", 1, 6))).
			trials(6, 2).running(`x=$KUBEFLOW_TRAINER_OPT_x; echo "loss=$x speed=$(( x * (6 - x) ))"`).with(func(s *jobSpec) {
			s.Objectives = append(s.Objectives, v1alpha1.Objective{Metric: "speed", Direction: v1alpha1.ObjectiveDirectionMaximize})
		}).create()
		Expect(j.ending()).To(Equal("Complete/MaxTrialsReached"))
		var front []string
		for _, trial := range j.Status.Trials {
			if slices.Contains(j.Status.ParetoFront, trial.TrainJobName) {
				front = append(front, describePoint(trial.Parameters))
			}
		}
		Expect(front).To(ConsistOf("x=1", "x=2", "x=3"))
		Expect(j.best()).To(Equal("x=1 loss=1 speed=5"))
	})
})

var _ = Describe("A pruner", func() {
	pruners := func(stepMetric string) []TableEntry {
		return []TableEntry{
			Entry("asha", v1alpha1.PruneAlgorithm{StepMetric: stepMetric, ASHA: &v1alpha1.ASHAPruner{MinSteps: 2, ReductionFactor: 2}}),
			Entry("median", v1alpha1.PruneAlgorithm{StepMetric: stepMetric, Median: &v1alpha1.MedianPruner{MinSteps: 2, MinTrials: 1}}),
		}
	}
	rungs := func(j *job, index int) func() []string {
		return func() []string { return j.refresh().Status.Trials[index].Rungs }
	}

	logged := func(kind trialKind, pruner v1alpha1.PruneAlgorithm) {
		j := newJob().grid(choices("x", "2", "3", "1")).trials(3, 1).with(pruneWith(pruner)).
			gated(`for e in 1 2; do echo "epoch=$e loss=$KUBEFLOW_TRAINER_OPT_x.$((9 - e))"; done` + "\n" + awaitGate + `echo "epoch=3 loss=$KUBEFLOW_TRAINER_OPT_x"`).
			as(kind).create()
		j.release(0, 0, 1, 2)
		Eventually(j.history).Should(HaveLen(3))
		Eventually(rungs(j, 2)).Should(Equal([]string{"1.7"}))
		j.release(2)
		Expect(j.ending()).To(Equal("Complete/MaxTrialsReached"))
		Expect(j.history()).To(Equal([]string{"x=2 Succeeded loss=2", "x=3 EarlyStopped/Pruned loss=3.7", "x=1 Succeeded loss=1"}))
		Expect(j.children()).To(ConsistOf(0, 2))
	}
	DescribeTable("stops a Job by the step in its log", func(p v1alpha1.PruneAlgorithm) { logged(jobs, p) }, pruners("epoch"))
	DescribeTable("stops a TrainJob by the number of reports in its log", func(p v1alpha1.PruneAlgorithm) { logged(trainJobs, p) }, pruners(""))

	DescribeTable("stops a TrainJob by its pushes, and writes only at rungs", func(pruner v1alpha1.PruneAlgorithm) {
		driveByHand()
		j := newJob().trials(2, 2).with(pruneWith(pruner)).as(trainJobs).create()
		Eventually(j.history).Should(Equal([]string{"x=1 Running", "x=2 Running"}))
		statusWrites := func() int { return countOf(k8s.controller.writesIn(namespace))["PATCH optimizationjobs/status"] }
		before := statusWrites()
		Expect(before).To(BeNumerically(">", 0))
		for _, epoch := range []string{"0.1", "0.5", "1", "1.5"} {
			j.push(0, "epoch="+epoch, "loss=9")
		}
		j.push(0, "epoch=2", "loss=5")
		Eventually(rungs(j, 0)).Should(Equal([]string{"5"}))
		Expect(statusWrites()).To(Equal(before + 1))

		j.push(1, "epoch=2", "loss=6")
		Eventually(j.children).Should(ConsistOf(0))
		j.finish(0, trainer.TrainJobComplete)
		Expect(j.ending()).To(Equal("Complete/MaxTrialsReached"))
		Expect(j.history()).To(Equal([]string{"x=1 Succeeded loss=5", "x=2 EarlyStopped/Pruned loss=6"}))
	}, pruners("epoch"))
})
