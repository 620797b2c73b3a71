package e2e_test

import (
	"fmt"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/api/meta"

	api "github.com/optjob/optjob/api/v1alpha1"
)

// train is the inside of a container that prints a loss of 4.
const train = `image: IMAGE-trial, args: ["-x=$(KUBEFLOW_TRAINER_OPT_x)"]`

// startOne starts a search of one trial, at x=1, which is deleted when the spec ends.
func startOne(name, template string) search {
	GinkgoHelper()
	Expect(tryApply(withImages(fmt.Sprintf(`
apiVersion: trainer.kubeflow.org/v1alpha1
kind: OptimizationJob
metadata: {name: %s}
spec: {objectives: [{metric: loss}], parameters: [{name: x, searchSpace: {discrete: {values: ["1"]}}}], %s}`, name, template)))).To(Succeed())
	DeferCleanup(func() { kubectl("delete", "optjob", name) })
	return search(name)
}

func inJob(pod string) string { return `jobTemplate: {spec: {template: {spec: {` + pod + `}}}}` }

func (s search) health() string {
	if c := meta.FindStatusCondition(s.status().Conditions, api.ConditionTrialsHealthy); c != nil {
		return c.Reason + ": " + c.Message
	}
	return ""
}

func (s search) says(reason, text string) {
	GinkgoHelper()
	Eventually(s.health).Should(And(HavePrefix(reason+": Trial "+string(s)), ContainSubstring(text)))
	Expect(kubectl("get", "optjob", string(s))).To(ContainSubstring(reason))
	Eventually(kubectl).WithArguments("events", "--for", "optjob/"+string(s), "--types", "Warning").Should(ContainSubstring(text))
}

func (s search) failure() string {
	GinkgoHelper()
	Eventually(s.status).Should(HaveField("State", api.JobFailed))
	trial := s.status().Trials[0]
	if trial.ExitCode != nil {
		return fmt.Sprintf("%s, %d", trial.Message, *trial.ExitCode)
	}
	return trial.Message
}

// troubleSpecs need Trainer.
func troubleSpecs() {
	It("says what keeps trials from running or ending, and goes on when the cause is gone", func() {
		account := startOne("no-account", inJob(`serviceAccountName: late, containers: [{name: train, `+train+`}]`))
		node := startOne("no-node", inJob(`nodeSelector: {example.com/pool: late}, containers: [{name: train, `+train+`}]`))
		variable := startOne("no-secret", inJob(`containers: [{name: train, envFrom: [{secretRef: {name: late}}], `+train+`}]`))
		volume := startOne("no-volume", inJob(`volumes: [{name: v, secret: {secretName: late}}], containers: [{name: train, volumeMounts: [{name: v, mountPath: /v}], `+train+`}]`))
		image := startOne("no-image", inJob(`containers: [{name: train, image: "absent:1", imagePullPolicy: Never}]`))
		outlived := startOne("outlived", inJob(`containers: [{name: train, `+train+`}, {name: uploader, image: IMAGE-trial, args: [-hold]}]`))

		account.says("PodsRefused", `serviceaccount "late" not found`)
		node.says("Unschedulable", "node affinity/selector")
		variable.says("ContainerNotStarting", `secret "late" not found`)
		volume.says("ContainerNotStarting", "FailedMount")
		image.says("ContainerNotStarting", "absent:1")
		outlived.says("ChildNotEnding", "uploader")

		kubectl("create", "serviceaccount", "late")
		kubectl("create", "secret", "generic", "late")
		kubectl("label", "nodes", "--all", "example.com/pool=late")
		DeferCleanup(func() { kubectl("label", "nodes", "--all", "example.com/pool-") })
		kubectl("exec", outlived.pods()[0].Name, "--container", "uploader", "--", "/trial", "-release")
		for _, s := range []search{account, node, variable, volume, outlived} {
			expectOutcomes(s.complete(), "x=1 loss=4")
			Expect(s.health()).To(HavePrefix("Healthy"))
		}
	})

	It("records why a trial failed, and the result of one that a proxy keeps alive", func() {
		// This runtime's training job is not called node, and Kubernetes deletes its pod at the first restart.
		Expect(tryApply(strings.NewReplacer("name: late", "name: brief", "- name: node\n          template", "- name: learner\n          template",
			"            spec:\n              template:", "            spec:\n              backoffLimit: 1\n              template:").Replace(manifest("late-runtime.yaml")))).To(Succeed())
		const brief = `trainJobTemplate: {spec: {runtimeRef: {name: brief, kind: TrainingRuntime}, trainer: {args: [%q]}}}`
		crashed, renamed := startOne("crashed", fmt.Sprintf(brief, "-report=crash")), startOne("renamed", fmt.Sprintf(brief, "-x=$(KUBEFLOW_TRAINER_OPT_x)"))
		starved := startOne("starved", inJob(`containers: [{name: train, image: IMAGE-trial, args: [-report=oom], resources: {limits: {memory: 32Mi}}}]`))
		late := startOne("late", `jobTemplate: {spec: {activeDeadlineSeconds: 3, template: {spec: {containers: [{name: train, image: IMAGE-trial, args: [-hold]}]}}}}`)
		meshed := startOne("meshed", inJob(`containers: [{name: train, `+train+`}, {name: istio-proxy, image: IMAGE-trial, args: [-hold]}]`))

		Expect(crashed.failure()).To(Equal("ValueError: no data, 3"))
		Eventually(crashed.pods).Should(BeEmpty())
		Expect(starved.failure()).To(Equal("OOMKilled: container train ran out of memory, 137"))
		Expect(late.failure()).To(HavePrefix("DeadlineExceeded"))
		expectOutcomes(renamed.complete(), "x=1 loss=4")
		expectOutcomes(meshed.complete(), "x=1 loss=4")
		Eventually(meshed.pods).Should(BeEmpty())
	})
}
