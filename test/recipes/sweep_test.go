package recipes_test

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/optjob/optjob/api/v1alpha1"
)

var wandb = flag.String("wandb", "", "The directory of a Python that has wandb.")

const sweep = `name: %s
method: grid
metric: {name: val/loss}
parameters:
  model.lr: {values: [1e-5, 2e-5]}
  net: {parameters: {sizes: {value: [10, 20]}, bias: {value: no}}}
  epochs: {value: 3}
command: [%q, %q]
`

// testSweep runs a converted sweep with the real wandb, which stays offline.
func testSweep(t *testing.T, k8s client.Client) {
	g := NewWithT(t)
	program, err := filepath.Abs("programs/train_wandb.py")
	g.Expect(err).NotTo(HaveOccurred())
	trials := func(name string, env ...corev1.EnvVar) []v1alpha1.Trial {
		convert := exec.Command("../../bin/kubectl-optjob", "convert", "-", "--image", "train")
		convert.Stdin = strings.NewReader(fmt.Sprintf(sweep, name, filepath.Join(*wandb, "python"), program))
		manifest, err := convert.Output()
		g.Expect(err).NotTo(HaveOccurred())
		var job v1alpha1.OptimizationJob
		g.Expect(yaml.UnmarshalStrict(manifest, &job)).To(Succeed())
		train := &job.Spec.JobTemplate.Spec.Template.Spec.Containers[0]
		train.Env = append(append(train.Env, env...), corev1.EnvVar{Name: "WANDB_ERROR_REPORTING", Value: "false"})
		manifest, err = yaml.Marshal(job)
		g.Expect(err).NotTo(HaveOccurred())
		path := filepath.Join(t.TempDir(), "job.yaml")
		g.Expect(os.WriteFile(path, manifest, 0o600)).To(Succeed())
		return run(t, k8s, path, t.TempDir()).Status.Trials
	}

	g.Expect(trials("sweep")).To(HaveExactElements(
		And(HaveField("Metrics", ConsistOf(HaveField("Value", "31.5"))), HaveField("Curve.Values", Equal([]string{"34.0", "33.0", "32.0", "31.5"}))),
		HaveField("Metrics", ConsistOf(HaveField("Value", "32.5"))),
	))
	// In neither of these may the program train on its defaults.
	g.Expect(trials("disabled", corev1.EnvVar{Name: "RECIPE_MODE", Value: "disabled"})).To(HaveEach(
		HaveField("Message", ContainSubstring(`ConfigError: Attempted to change value of key "model.lr"`))))
	g.Expect(trials("scrubbed", corev1.EnvVar{Name: "RECIPE_UNSET", Value: "WANDB_SWEEP_PARAM_PATH"})).To(HaveEach(
		HaveField("Message", ContainSubstring("wandb.config lacks the trial's"))))
}
