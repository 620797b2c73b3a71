package integration_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/optjob/optjob/api/v1alpha1"
)

var _ = DescribeTable("The result says where the best model is", func(patterns []string, script string) {
	j := newJob().grid(choices("x", "2", "1")).trials(2, 2).running("x=$KUBEFLOW_TRAINER_OPT_x; " + script).with(func(s *jobSpec) {
		s.Metrics = &v1alpha1.MetricsSpec{Patterns: patterns, Outputs: []v1alpha1.OutputSpec{{Name: "model"}}}
	}).create()
	Expect(j.ending()).To(Equal("Complete/MaxTrialsReached"))
	Expect(j.history()).To(Equal([]string{"x=2 Succeeded loss=2", "x=1 Succeeded loss=1"}))
	Expect(j.Status.Result.Outputs).To(Equal([]v1alpha1.Output{{Name: "model", Value: "s3://models/x=1"}}))
},
	Entry("from the built-in grammar", nil, `echo "model=s3://models/x=$x loss=$x"`),
	Entry("from patterns, which replace it", []string{`final (\w+) is (\S+)`}, `echo "final loss is $x, final model is s3://models/x=$x" | tr -d ,; echo loss=9`),
)
