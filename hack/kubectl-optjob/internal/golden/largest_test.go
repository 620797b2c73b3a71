package golden_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/dynamic"
	"sigs.k8s.io/yaml"

	"github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/hack/internal/admit"
)

// A rule can install and still run out of budget, so these are as large as each limit allows.
var _ = DescribeTable("The largest legal job", func(trials int, parameters []v1alpha1.Parameter, features ...feature) {
	spec := v1alpha1.OptimizationJobSpec{
		Objectives: []v1alpha1.Objective{{Metric: "val_loss"}}, Metrics: &v1alpha1.MetricsSpec{Additional: []string{"accuracy"}},
		NumTrials: int32(trials), Parameters: parameters,
	}
	for _, add := range features {
		add(&spec)
	}
	text, err := json.Marshal(spec)
	Expect(err).NotTo(HaveOccurred())
	job := &unstructured.Unstructured{}
	Expect(yaml.Unmarshal(fmt.Appendf(nil, `{apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationJob, metadata: {generateName: largest-},
		spec: %s}`, text), job)).To(Succeed())
	Expect(unstructured.SetNestedField(job.Object, "torch-distributed", "spec", "trainJobTemplate", "spec", "runtimeRef", "name")).To(Succeed())
	offline := chain.Admit(ctx, admit.Request{Object: job})
	Expect(append(offline.Errors, offline.Denials...)).To(BeEmpty())

	jobs := dynamic.NewForConfigOrDie(controlPlane.Config).Resource(v1alpha1.GroupVersion.WithResource("optimizationjobs")).Namespace(metav1.NamespaceDefault)
	stored, err := jobs.Create(ctx, job, metav1.CreateOptions{})
	Expect(err).NotTo(HaveOccurred())

	// The second write runs the rules that compare every record with its old self.
	for _, state := range []v1alpha1.TrialState{v1alpha1.TrialRunning, v1alpha1.TrialEarlyStopped} {
		stored.Object["status"] = widestStatus(&spec, state)
		stored, err = jobs.UpdateStatus(ctx, stored, metav1.UpdateOptions{})
		Expect(err).NotTo(HaveOccurred())
	}
	// The server drops managedFields from an object that does not fit otherwise. A history must not be the cause.
	if trials > 1 {
		Expect(stored.GetManagedFields()).NotTo(BeEmpty())
	}
	Expect(jobs.Delete(ctx, stored.GetName(), metav1.DeleteOptions{})).To(Succeed())
},
	Entry("with 1000 trials of 10 parameters has room for its history", 1000, repeat(10, 16, continuous)),
	Entry("with those and a pruner has room for its history", 1000, repeat(10, 27, continuous), pruner),
	Entry("with those and several objectives has room for its history", 1000, repeat(10, 46, continuous), secondObjective),
	Entry("with the most trials that admission allows 100 parameters has room for its history", 125, repeat(100, 64, continuous)),
	Entry("with 100 lists of 100 numbers is within budget", 20, repeat(100, 64, func(int) v1alpha1.Parameter {
		return v1alpha1.Parameter{SearchSpace: v1alpha1.SearchSpace{Discrete: &v1alpha1.DiscreteSpace{Values: texts(100, 24, "0")}}}
	}), startingAt(texts(20, 24, "0"))),
	Entry("with 100 stepped ranges is within budget", 20, repeat(100, 64, func(int) v1alpha1.Parameter {
		return v1alpha1.Parameter{SearchSpace: v1alpha1.SearchSpace{Uniform: &v1alpha1.UniformSpace{
			Min: "-1.000000000000000000000", Max: "1e9", Step: "1.0000000000000000000000"}}}
	}), startingAt(texts(20, 24, "0"))),
	Entry("with 100 starting points of 20 parameters is within budget", 100, repeat(20, 64, func(int) v1alpha1.Parameter {
		return v1alpha1.Parameter{SearchSpace: v1alpha1.SearchSpace{Discrete: &v1alpha1.DiscreteSpace{Values: texts(100, 24, "0")}}}
	}), startingAt(texts(100, 24, "0"))),
	Entry("with 1,000 of the longest choices is within budget", 1, repeat(10, 64, func(int) v1alpha1.Parameter {
		return v1alpha1.Parameter{SearchSpace: v1alpha1.SearchSpace{Categorical: &v1alpha1.CategoricalSpace{Choices: texts(100, 1024, "c")}}}
	})),
	Entry("with all prior trials and constraints is within budget", 1, repeat(100, 8, continuous), feature(func(spec *v1alpha1.OptimizationJobSpec) {
		prior := v1alpha1.PriorTrial{Parameters: allAt(spec.Parameters, "0.5"), Metrics: []v1alpha1.Metric{{Name: "val_loss", Value: "1"}}}
		spec.PriorTrials = slices.Repeat([]v1alpha1.PriorTrial{prior}, 200)
		spec.Constraints = slices.Repeat([]v1alpha1.Constraint{{Rule: "[1].all(v," + strings.Repeat("v+", 248) + "v>0)"}}, 16)
	})),
	Entry("with a chain of 100 conditions over 100 choices is within budget", 1, chained(56)),
	Entry("with such a chain and starting points is within budget", 20, chained(16), startingAt(texts(100, 16, "c")[80:])),
)

type feature func(*v1alpha1.OptimizationJobSpec)

var pruner feature = func(spec *v1alpha1.OptimizationJobSpec) {
	spec.PruneAlgorithm = &v1alpha1.PruneAlgorithm{ASHA: &v1alpha1.ASHAPruner{}}
}

var secondObjective feature = func(spec *v1alpha1.OptimizationJobSpec) {
	spec.Objectives = append(spec.Objectives, v1alpha1.Objective{Metric: "accuracy", Direction: v1alpha1.ObjectiveDirectionMaximize})
	spec.Metrics = nil
}

// startingAt adds a point for each value, which all parameters take there.
func startingAt(values []string) feature {
	return func(spec *v1alpha1.OptimizationJobSpec) {
		for _, value := range values {
			spec.StartingPoints = append(spec.StartingPoints, v1alpha1.StartingPoint{Parameters: allAt(spec.Parameters, value)})
		}
	}
}

func allAt(parameters []v1alpha1.Parameter, value string) (values []v1alpha1.ParameterAssignment) {
	for _, parameter := range parameters {
		values = append(values, v1alpha1.ParameterAssignment{Name: parameter.Name, Value: value})
	}
	return values
}

func chained(choiceLength int) []v1alpha1.Parameter {
	return repeat(100, 64, func(i int) v1alpha1.Parameter {
		choices := texts(100, choiceLength, "c")
		parameter := v1alpha1.Parameter{SearchSpace: v1alpha1.SearchSpace{Categorical: &v1alpha1.CategoricalSpace{Choices: choices}}}
		if i > 0 {
			parameter.When = &v1alpha1.ParameterCondition{Parameter: texts(100, 64, "p")[i-1], Values: choices[36:]}
		}
		return parameter
	})
}

func continuous(int) v1alpha1.Parameter {
	return v1alpha1.Parameter{SearchSpace: v1alpha1.SearchSpace{Uniform: &v1alpha1.UniformSpace{Min: "-1", Max: "1"}}}
}

// texts returns distinct strings of one length.
func texts(count, length int, filler string) []string {
	list := make([]string, count)
	for i := range list {
		list[i] = fmt.Sprintf("%s%03d", strings.Repeat(filler, length-3), i)
	}
	return list
}

func repeat(count, nameLength int, parameter func(int) v1alpha1.Parameter) []v1alpha1.Parameter {
	var parameters []v1alpha1.Parameter
	for i, name := range texts(count, nameLength, "p") {
		parameters = append(parameters, parameter(i))
		parameters[i].Name = name
	}
	return parameters
}

func widestStatus(spec *v1alpha1.OptimizationJobSpec, state v1alpha1.TrialState) (status v1alpha1.OptimizationJobStatus) {
	const widest = "-1.2345678901234567e-308"
	values, names := allAt(spec.Parameters, widest), texts(int(spec.NumTrials), 33, "t")
	var rungs []string
	if spec.PruneAlgorithm != nil {
		rungs = slices.Repeat([]string{widest}, 8)
	}
	if len(spec.Objectives) > 1 {
		status.ParetoFront = names
	}
	now := new(metav1.Now())
	for i, name := range names {
		status.Trials = append(status.Trials, v1alpha1.Trial{
			TrainJobName: name, Index: int32(i), CompletionIndex: new(int32(i)), State: state, Reason: v1alpha1.ReasonTooManyFailedTrials,
			Parameters: values, Metrics: []v1alpha1.Metric{{Name: "val_loss", Value: widest}, {Name: "accuracy", Value: widest}},
			Rungs: rungs, CreationTime: now, StartTime: now, CompletionTime: now, GPUSeconds: 9_999_999_999,
		})
	}
	return status
}
