package integration_test

import (
	"slices"
	"strconv"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/optjob/optjob/api/v1alpha1"
)

var _ = Describe("A search", func() {
	eight := []v1alpha1.Parameter{ints("x", 1, 4), choices("y", "a", "b")}
	eightPoints := []string{"x=1 y=a", "x=1 y=b", "x=2 y=a", "x=2 y=b", "x=3 y=a", "x=3 y=b", "x=4 y=a", "x=4 y=b"}
	wide := uniform("x", v1alpha1.UniformSpace{Min: "0", Max: "1"})

	DescribeTable("runs each of a grid's 8 points once, 3 at a time, and completes", func(kind trialKind) {
		j := newJob().grid(eight...).trials(8, 3).gated(reportX).as(kind).create()
		Eventually(j.history).Should(Equal([]string{"x=1 y=a Running", "x=1 y=b Running", "x=2 y=a Running"}))
		j.settle()
		Expect(j.children()).To(ConsistOf(0, 1, 2))
		Expect(j.conditions()).To(ConsistOf("Created=True/TrialsCreated", "TrialsHealthy=True/Healthy"))

		By("filling the one place that becomes free")
		j.release(1)
		Eventually(j.history).Should(Equal([]string{"x=1 y=a Running", "x=1 y=b Succeeded loss=1", "x=2 y=a Running", "x=2 y=b Running"}))
		Expect(j.Status).To(And(HaveField("State", v1alpha1.JobRunning), HaveField("Progress", "1/8"), HaveField("Active", int32(3))))
		Expect(j.best()).To(Equal("x=1 y=b loss=1"))

		j.release(0, 2, 3, 4, 5, 6, 7)
		Expect(j.ending()).To(Equal("Complete/MaxTrialsReached"))
		Expect(j.points()).To(Equal(eightPoints))
		Expect(j.runs()).To(ConsistOf(upTo(8)))
		Expect(j.best()).To(Equal("x=1 y=a loss=1"), "a tie goes to the earlier trial, though it finished later")
		Expect(j.Status).To(And(HaveField("Progress", "8/8"), HaveField("Active", int32(0)), HaveField("Succeeded", int32(8))))
		var order []int
		for i, trial := range j.Status.Trials {
			Expect(trial.Index).To(BeEquivalentTo(i))
			Expect(trial.CompletionTime.Time).To(BeTemporally(">=", trial.CreationTime.Time))
			order = append(order, int(*trial.CompletionIndex))
		}
		Expect(order).To(ConsistOf(upTo(8)))
		Expect(order[1]).To(BeZero())
	}, eachKind)

	DescribeTable("tries exactly the values of a grid, and ends when they run out", func(x v1alpha1.Parameter, values ...string) {
		j := newJob().grid(x).trials(10, 10).create()
		Expect(j.ending()).To(Equal("Complete/SearchSpaceExhausted"))
		var history []string
		for _, value := range values {
			history = append(history, "x="+value+" Succeeded loss="+value)
		}
		Expect(j.history()).To(Equal(history))
	},
		Entry("ints 1 to 4 include 4", ints("x", 1, 4), "1", "2", "3", "4"),
		Entry("0.1 to 0.7 by 0.1 is seven clean values", uniform("x", v1alpha1.UniformSpace{Min: "0.1", Max: "0.7", Step: "0.1"}),
			"0.1", "0.2", "0.3", "0.4", "0.5", "0.6", "0.7"),
		Entry("a range below zero", uniform("x", v1alpha1.UniformSpace{Min: "-1.5", Max: "-0.5", Step: "0.5"}), "-1.5", "-1.0", "-0.5"),
		Entry("discrete numbers as written",
			v1alpha1.Parameter{Name: "x", SearchSpace: v1alpha1.SearchSpace{Discrete: &v1alpha1.DiscreteSpace{Values: []string{"1e-3", "0.50"}}}},
			"1e-3", "0.50"),
	)

	It("runs all of 8 combinations at random with a budget of 8", func() {
		j := newJob().random(nil, eight...).trials(8, 4).create()
		Expect(j.ending()).To(Equal("Complete/MaxTrialsReached"))
		Expect(j.points()).To(ConsistOf(eightPoints))
		Expect(j.runs()).To(ConsistOf(upTo(8)))
	})

	It("draws the same points from a seed on every run, and a different one for every trial", func() {
		first := newJob().named("first").random(new(int64(7)), wide).trials(4, 4).create()
		again := newJob().named("again").random(new(int64(7)), wide).trials(4, 1).create()
		other := newJob().named("other").random(new(int64(8)), wide).trials(4, 4).create()
		for _, j := range []*job{first, again, other} {
			Expect(j.ending()).To(Equal("Complete/MaxTrialsReached"))
		}
		Expect(first.Status.Seed).To(HaveValue(BeEquivalentTo(7)))
		Expect(again.points()).To(Equal(first.points()))
		Expect(slices.Compact(slices.Sorted(slices.Values(append(first.points(), other.points()...))))).To(HaveLen(8))
	})

	It("is random by default, with a seed of its own that repeats it", func() {
		driveByHand()
		start := func(name string, edit func(*jobSpec)) *job {
			j := newJob().named(name).random(nil, wide).trials(3, 3).with(edit).create()
			Eventually(j.points).Should(HaveLen(3))
			return j
		}
		noAlgorithm := func(s *jobSpec) { s.SearchAlgorithm = nil }
		first, other := start("first", noAlgorithm), start("other", noAlgorithm)
		again := start("again", func(s *jobSpec) { s.SearchAlgorithm.Random.Seed = first.Status.Seed })
		Expect(again.points()).To(Equal(first.points()))
		Expect(other.points()).NotTo(Equal(first.points()))
	})

	DescribeTable("keeps continuous values in their range", func(space v1alpha1.SearchSpace, low, high float64) {
		driveByHand()
		j := newJob().random(new(int64(1)), v1alpha1.Parameter{Name: "x", SearchSpace: space}).trials(5, 5).create()
		Eventually(j.points).Should(HaveLen(5))
		for _, trial := range j.Status.Trials {
			Expect(strconv.ParseFloat(trial.Parameters[0].Value, 64)).To(And(BeNumerically(">=", low), BeNumerically("<=", high)))
		}
	},
		Entry("uniform below zero", v1alpha1.SearchSpace{Uniform: &v1alpha1.UniformSpace{Min: "-3", Max: "-2"}}, -3.0, -2.0),
		Entry("logUniform", v1alpha1.SearchSpace{LogUniform: &v1alpha1.LogUniformSpace{Min: "1e-5", Max: "1e-3"}}, 1e-5, 1e-3),
		Entry("normal", v1alpha1.SearchSpace{Normal: &v1alpha1.NormalSpace{Mean: "5", StdDev: "10", Min: "4", Max: "6"}}, 4.0, 6.0),
		Entry("logNormal", v1alpha1.SearchSpace{LogNormal: &v1alpha1.LogNormalSpace{Mean: "-6.9", StdDev: "0.1"}}, 5e-4, 2e-3),
	)

	It("ranks by number and not by text when it maximizes", func() {
		j := newJob().grid(choices("x", "9", "10", "-20")).trials(3, 3).
			objective(v1alpha1.Objective{Direction: v1alpha1.ObjectiveDirectionMaximize}).create()
		Expect(j.ending()).To(Equal("Complete/MaxTrialsReached"))
		Expect(j.best()).To(Equal("x=10 loss=10"))
	})
})
