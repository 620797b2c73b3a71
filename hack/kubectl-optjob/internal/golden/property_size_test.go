package golden_test

import (
	"fmt"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/optjob/optjob/hack/internal/admit"
)

// repeated lists n items, with the index in place of each #.
func repeated(n int, item string) string {
	items := make([]string, n)
	for i := range items {
		items[i] = strings.ReplaceAll(item, "#", fmt.Sprint(i))
	}
	return "[" + strings.Join(items, ", ") + "]"
}

func scriptOf(bytes int, end string) string {
	const line = `echo $(date) $$ ${HOME} $(KUBEFLOW_TRAINER_OPT_lr) >log; python train.py --epochs 3; `
	return `["` + strings.Repeat(line, bytes/len(line)) + end + `"]`
}

func containersWith(variable string) edit {
	return edit{podSpec + ".containers", repeated(64, `{name: c#, image: a, args: ["$(KUBEFLOW_TRAINER_OPT_lr)"], `+
		`resources: {requests: {cpu: 1, memory: 1Gi}, limits: {memory: 2Gi, nvidia.com/gpu: 1}}, env: *env}`)}.
		with("env", repeated(128, variable))
}

// with puts a value in place of each *name.
func (e edit) with(name, value string) edit {
	e.value = strings.ReplaceAll(e.value, "*"+name, value)
	return e
}

const tooLarge = "the template has at most 262144 characters"

// These are too large for the files of cases. An empty denial means that the job is admitted.
var _ = DescribeTable("Property: a large template gets a verdict within the cost budget",
	func(base, denial string, edits ...edit) {
		job := edited(base, edits...)
		job.SetNamespace("default")
		result := chain.Admit(ctx, admit.Request{Object: job})
		Expect(result.Errors).To(BeEmpty())
		err := newPropertyClient().Create(ctx, job, client.DryRunAll)
		if denial == "" {
			Expect(result.Denials).To(BeEmpty())
			Expect(err).NotTo(HaveOccurred())
		} else {
			Expect(result.Faults()).To(ConsistOf(HaveField("Message", ContainSubstring(denial))))
			Expect(err).To(MatchError(ContainSubstring(denial)))
		}
	},
	Entry("a script of 120 KB", "trainjob", "", edit{trainJobSpec + ".trainer.args", scriptOf(120_000, "")}),
	Entry("a mistake at its end", "job", "$(OPTJOB_NAME)", edit{containerSpec + ".args", scriptOf(120_000, "$(OPTJOB_NAME)")}),
	Entry("a script at the limit", "job", "", edit{containerSpec + ".args", scriptOf(261_000, "")}),
	Entry("a script of 1 MB", "job", tooLarge, edit{containerSpec + ".args", scriptOf(1_000_000, "")}),
	Entry("2,000 labels", "job", "", edit{"spec.jobTemplate.metadata", `{labels: {` + strings.Trim(repeated(2000, "example.com/l#: a"), "[]") + `}}`}),
	Entry("40,000 labels", "job", tooLarge, edit{"spec.jobTemplate.metadata", `{labels: {` + strings.Trim(repeated(40_000, "l#: a"), "[]") + `}}`}),
	Entry("2,000 resources", "job", "", edit{containerSpec + ".resources", `{limits: {` + strings.Trim(repeated(2000, "a.b/r#: 1"), "[]") + `}}`}),
	Entry("a typo among 1,100 variables", "job", "$(KUBEFLOW_TRAINER_OPT_rl)", edit{containerSpec + ".env",
		`[{name: TYPO, value: $(KUBEFLOW_TRAINER_OPT_rl)}, ` + repeated(1100, "{name: V#, value: $(KUBEFLOW_TRAINER_OPT_lr)}")[1:]}),
	Entry("nothing but references, up to the limit", "job", "names no variable", edit{containerSpec + ".args", `["` + strings.Repeat("$(OPTJOB_A)", 23_000) + `"]`}),
	Entry("500 mounts of 500 volumes", "job", "", edit{podSpec + ".volumes", repeated(500, "{name: v#}")},
		edit{containerSpec + ".volumeMounts", repeated(500, "{name: v#, mountPath: /v#}")}),
	Entry("2,000 references beside 1,000 variables", "job", "names no variable", edit{containerSpec + ".env", repeated(1000, "{name: V#}")},
		edit{containerSpec + ".args", repeated(2000, `"$(OPTJOB_#)"`)}),
	Entry("200 groups of pods", "jobset", "", edit{workloadSpec + ".replicatedJobs",
		repeated(200, `{name: j#, template: {spec: {template: {spec: {containers: [{name: c, image: a, args: [$(date)]}]}}}}}`)}),
	Entry("20,000 groups of pods", "jobset", "at most", edit{workloadSpec + ".replicatedJobs", repeated(20_000, `{name: j#}`)}),
	Entry("64 containers of 128 variables", "job", tooLarge, containersWith(`{name: V#, value: "$(OPTJOB_TRIAL_NAME)"}`)),
	Entry("all of them without a value", "job", "", containersWith(`{name: V#}`)),
	Entry("2,000 reserved variables", "job", "the controller owns", edit{containerSpec + ".env", repeated(2000, `{name: KUBEFLOW_TRAINER_OPT_#}`)}),
	Entry("100 parameters of 100 choices with when", "job", "", edit{"spec.parameters",
		`[{name: lr, searchSpace: *space}, ` + repeated(99, `{name: p#, searchSpace: *space, when: {parameter: lr, values: *values}}`)[1:]}.
		with("space", `{categorical: {choices: `+repeated(100, strings.Repeat("c", 62)+"#")+`}}`).
		with("values", repeated(64, strings.Repeat("c", 62)+"#"))),
	Entry("16 patches of 8 jobs", "trainjob", "", edit{trainJobSpec + ".runtimePatches",
		repeated(16, `{manager: example.com/m#, trainingRuntimeSpec: {template: {spec: {replicatedJobs: *jobs}}}}`)}.
		with("jobs", repeated(8, `{name: j#, template: {spec: {template: {metadata: {labels: {a: b}}, spec: {containers: *containers}}}}}`)).
		with("containers", repeated(4, `{name: c#, env: [{name: A, value: $HOME}], resources: {limits: {cpu: 1}}}`))),
)
