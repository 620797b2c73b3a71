package integration_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/optjob/optjob/api/v1alpha1"
)

var _ = Describe("An edit", func() {
	best := v1alpha1.Objective{Metric: "loss", Strategy: v1alpha1.MetricStrategyBest}

	It("of the template replaces a child, and nothing that the old one has reported counts", func() {
		j := newJob().objective(best).running(`echo loss=0.1; sleep 600`).create()
		Eventually(j.history).Should(ConsistOf("x=1 Running loss=0.1"))
		old := j.child(0).GetUID()

		mended := newJob().running(`echo loss=0.5`).Spec.JobTemplate
		j.update(func(s *jobSpec) { s.JobTemplate = mended })
		Expect(j.ending()).To(Equal("Complete/MaxTrialsReached"))
		Expect(j.history()).To(ConsistOf("x=1 Succeeded loss=0.5"))
		Expect(j.child(0).GetUID()).NotTo(Equal(old))
		Expect(j.Status.Trials[0].Interruptions).To(BeZero())

		j.Spec.JobTemplate.Labels = map[string]string{"too": "late"}
		Expect(k8s.Update(ctx, &j.OptimizationJob)).To(MatchError(ContainSubstring("cannot change once a trial has succeeded")))
	})

	It("mends a template that Kubernetes refuses, at no cost", func() {
		j := newJob().running(reportX)
		j.pod().Containers[0].Name = "no_such_name"
		j.create()
		Eventually(j.state).Should(HavePrefix("Blocked"))
		Expect(j.Status.Explanation().Message).To(ContainSubstring("no_such_name"))

		j.update(func(s *jobSpec) { s.JobTemplate.Spec.Template.Spec.Containers[0].Name = "main" })
		Expect(j.ending()).To(Equal("Complete/MaxTrialsReached"))
		Expect(j.history()).To(ConsistOf("x=1 Succeeded loss=1"))
	})

	It("of the metrics' names has the same child's log read again", func() {
		j := newJob().objective(best).running("echo loss=0.1 val_loss=0.3 size=7; echo loss=0.1 val_loss=0.4\n" + awaitGate)
		j.addGates()
		j.create()
		Eventually(j.history).Should(ConsistOf("x=1 Running loss=0.1"))
		child := j.child(0).GetUID()

		j.update(func(s *jobSpec) { s.Objectives[0].Metric = "val_loss" })
		Eventually(j.history).Should(ConsistOf("x=1 Running val_loss=0.3"))
		j.update(func(s *jobSpec) { s.Metrics = &v1alpha1.MetricsSpec{Additional: []string{"size"}} })
		j.release(0)
		Expect(j.ending()).To(Equal("Complete/MaxTrialsReached"))
		Expect(j.history()).To(ConsistOf("x=1 Succeeded val_loss=0.3 size=7"))
		Expect(j.child(0).GetUID()).To(Equal(child))
	})

	It("of a range lets a search go on beyond the edge", func() {
		j := newJob().grid(ints("x", 2, 3)).trials(9, 1).running(reportX).create()
		Expect(j.ending()).To(Equal("Complete/SearchSpaceExhausted"))
		j.update(func(s *jobSpec) { s.Parameters[0].SearchSpace.Uniform.Min = "1" })
		Expect(j.ending()).To(Equal("Complete/SearchSpaceExhausted"))
		Expect(j.history()).To(Equal([]string{"x=2 Succeeded loss=2", "x=3 Succeeded loss=3", "x=1 Succeeded loss=1"}))
	})
})
