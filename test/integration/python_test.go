package integration_test

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/optjob/optjob/api/v1alpha1"
)

var _ = Describe("The Python package", Ordered, ContinueOnFailure, func() {
	var source, programs, installed, plugin string

	python := func(ctx context.Context, stdin string, args ...string) string {
		GinkgoHelper()
		cmd := exec.CommandContext(ctx, filepath.Join(programs, "python"), append([]string{"-B", "-s"}, args...)...)
		cmd.Dir = GinkgoT().TempDir()
		git, err := exec.LookPath("git")
		Expect(err).NotTo(HaveOccurred())
		cmd.Env = []string{"PYTHONPATH=" + installed, "KUBECONFIG=" + shared.writeKubeconfig(cmd.Dir), "HOME=" + cmd.Dir,
			"PATH=" + plugin + ":" + filepath.Dir(shared.Kubectl(ctx).Path) + ":" + programs + ":" + filepath.Dir(git)}
		var stderr strings.Builder
		cmd.Stdin, cmd.Stderr = strings.NewReader(stdin), &stderr
		out, err := cmd.Output()
		Expect(err).NotTo(HaveOccurred(), "%s%s", out, &stderr)
		Expect(stderr.String()).NotTo(ContainSubstring("skipped="))
		return string(out)
	}

	expectRoundTrip := func(ctx context.Context, objects string) {
		GinkgoHelper()
		Expect(python(ctx, objects, "-c", `
import json, sys
from optjob import v1alpha1
print(json.dumps([getattr(v1alpha1, o["kind"]).from_dict(o).to_dict() for o in json.load(sys.stdin)]))
`)).To(MatchJSON(objects))
	}

	BeforeAll(func(ctx SpecContext) {
		dependOn("api/python", "hack/conda.sh")
		conda := exec.CommandContext(ctx, root+"/hack/conda.sh", "python")
		var stderr strings.Builder
		conda.Stderr = &stderr
		out, err := conda.Output()
		Expect(err).NotTo(HaveOccurred(), "%s", &stderr)
		programs, installed, plugin = strings.TrimSpace(string(out)), GinkgoT().TempDir(), buildPlugin()
		source, err = filepath.Abs(root + "/api/python")
		Expect(err).NotTo(HaveOccurred())
		python(ctx, "", "-m", "pip", "install", "--no-index", "--no-deps", "--no-build-isolation", "--no-cache-dir", "--target", installed, source)
	})

	It("passes its unit tests", func(ctx SpecContext) {
		// Since Python 3.12, finding no test is a failure.
		python(ctx, "", "-m", "unittest", "discover", "--start-directory", source+"/tests")
	})

	DescribeTable("tunes functions", func(ctx SpecContext, class string) {
		DeferCleanup(func() { k8s.kubectl("delete", "optjob", "--all", "--namespace", namespace) })
		python(ctx, "", "-m", "unittest", "discover", "--start-directory", source+"/tests/cluster", "-k", "."+class+".")
	},
		Entry("with the whole search language", "Language"),
		Entry("and passes on what the cluster answers", "Answers"),
		Entry("and waits for them", "Waiting"),
		Entry("of a project", "Project"),
		Entry("and steers them", "Steering"),
		Entry("of a notebook", "Notebook"),
	)

	It("runs the manual's code", func(ctx SpecContext) {
		script := filepath.Join(GinkgoT().TempDir(), "script.py")
		Expect(os.WriteFile(script, []byte(manualBlock("python-tune")+manualBlock("python-epochs")+`
import subprocess
subprocess.run(["kubectl", "optjob", "check", "--strict", "fit.yaml"], check=True, stdout=2)
`), 0o600)).To(Succeed())
		printed := python(ctx, "", "-W", "error::UserWarning", script)

		var list v1alpha1.OptimizationJobList
		Expect(k8s.List(ctx, &list, client.InNamespace(namespace))).To(Succeed())
		Expect(list.Items).To(HaveLen(1))
		stored := &list.Items[0]
		Expect(k8s.Delete(ctx, stored)).To(Succeed())
		Expect(stored.Spec.SearchAlgorithm.Bayesian).NotTo(BeNil())
		Expect(stored.Status.Succeeded).To(BeEquivalentTo(20))
		best := stored.Status.Result.Parameters
		line, table, _ := strings.Cut(printed, "\n")
		Expect(strings.ReplaceAll(line, "'", `"`)).To(MatchJSON(fmt.Sprintf(`{"lr": %s, "layers": %s}`, best[0].Value, best[1].Value)))
		Expect(table).To(ContainSubstring(stored.Status.Trials[19].TrainJobName))
	}, SpecTimeout(5*time.Minute))

	It("resumes the manual's function where it was stopped", func(ctx SpecContext) {
		Expect(python(ctx, "", "-c", manualBlock("python-resume")+`
import itertools, os
os.mkdir("undisturbed")
whole = list(resume(0.1, "undisturbed"))
first = list(itertools.islice(resume(0.1, "."), 4))
second = list(resume(0.1, "."))
print(len(whole), first == whole[:4], second == whole[3:], list(resume(0.1, ".")))
`)).To(Equal("9 True True []\n"))
	})

	It("has a json and a PyYAML beside it that read each parameter as the type that was meant", func(ctx SpecContext) {
		j := newJob().random(new(int64(1)),
			uniform("tiny", v1alpha1.UniformSpace{Min: "1e-9", Max: "1e-5"}), uniform("huge", v1alpha1.UniformSpace{Min: "1", Max: "1e20"}),
			uniform("half", v1alpha1.UniformSpace{Min: "0", Max: "1", Step: "0.5"}), uniform("batch", v1alpha1.UniformSpace{Min: "16", Max: "64", Step: "16"}),
		).trials(6, 6).with(func(s *jobSpec) {
			s.StartingPoints = []v1alpha1.StartingPoint{{Parameters: []v1alpha1.ParameterAssignment{
				{Name: "tiny", Value: "1e-5"}, {Name: "huge", Value: "1e20"}, {Name: "half", Value: "1"}, {Name: "batch", Value: "32.0"},
			}}}
		}).running(`echo "[$KUBEFLOW_TRAINER_OPT_tiny, $KUBEFLOW_TRAINER_OPT_huge, $KUBEFLOW_TRAINER_OPT_half, $KUBEFLOW_TRAINER_OPT_batch]" >>"$SCRATCH/values"
			echo loss=1`).create()
		Expect(j.ending()).To(Equal("Complete/MaxTrialsReached"))
		Expect(j.points()[0]).To(Equal("tiny=1.0e-05 huge=1.0e+20 half=1.0 batch=32"))
		Expect(python(ctx, strings.Join(j.lines("values"), "\n"), "-c", `
import json, sys, yaml
for line in sys.stdin:
    for load in json.loads, yaml.safe_load:
        print(*(type(value).__name__ for value in load(line)))
`)).To(Equal(strings.Repeat("float float float int\n", 12)))
	})

	DescribeTable("has a Python beside it whose programs get their arguments", func(program string, arguments []string, want string) {
		dir := GinkgoT().TempDir()
		Expect(os.WriteFile(filepath.Join(dir, "train.py"), []byte(program+`
with open(os.environ["SCRATCH"] + "/seen", "a") as file:
    print(json.dumps(seen), file=file)
print("loss=1")
`), 0o600)).To(Succeed())
		choices := [][]string{{"true", "false"}, {"[64, 32]"}, {"null"}, {`"$(HOME); -a b"`}}
		var parameters []v1alpha1.Parameter
		for i, name := range []string{"amp", "layers", "depth", "note"} {
			space := &v1alpha1.CategoricalSpace{Type: v1alpha1.ChoiceTypeJSON, Choices: choices[i]}
			parameters = append(parameters, v1alpha1.Parameter{Name: name, Argument: arguments[i], SearchSpace: v1alpha1.SearchSpace{Categorical: space}})
		}
		j := newJob().grid(parameters...).trials(2, 1).running("").with(func(s *jobSpec) {
			container := &s.JobTemplate.Spec.Template.Spec.Containers[0]
			container.Command, container.Args = []string{programs + "/python", dir + "/train.py"}, []string{"$(OPTJOB_ARGUMENTS)"}
		}).create()
		Expect(j.ending()).To(HavePrefix("Complete/"))
		Expect(j.lines("seen")).To(HaveExactElements(MatchJSON(want), MatchJSON(strings.Replace(want, "true", "false", 1))))
	},
		Entry("with argparse", `import argparse, json, os
parser = argparse.ArgumentParser()
parser.add_argument("--use-amp", action="store_true")
parser.add_argument("--layers", nargs="+", type=int)
parser.add_argument("--depth", type=int)
parser.add_argument("--note")
seen = vars(parser.parse_args())`, []string{"--use-amp", "", "", ""},
			`{"use_amp": true, "layers": [64, 32], "depth": null, "note": "$(HOME); -a b"}`),
		Entry("with Hydra", `import hydra, json, os, omegaconf
hydra.core.config_store.ConfigStore.instance().store("config", {"amp": None, "model": {"layers": [], "depth": 3}})
seen = {}
def main(config):
    seen.update(omegaconf.OmegaConf.to_container(config))
hydra.main(None, "config", version_base=None)(main)()`, []string{"amp=", "model.layers=", "model.depth=", "+note="},
			`{"amp": true, "model": {"layers": [64, 32], "depth": null}, "note": "$(HOME); -a b"}`),
	)

	It("writes every example back as it read it", func(ctx SpecContext) {
		overlays, err := filepath.Glob(root + "/kustomize/examples/*")
		Expect(err).NotTo(HaveOccurred())
		var ours []any
		for _, overlay := range overlays {
			objects := render(overlay)
			for _, object := range objects {
				if strings.HasPrefix(object.GetKind(), "Optimization") {
					ours = append(ours, object)
				}
			}
		}
		Expect(ours).NotTo(BeEmpty())
		data, err := json.Marshal(ours)
		Expect(err).NotTo(HaveOccurred())
		expectRoundTrip(ctx, string(data))
	})

	It("has an example that creates a job, waits for it and prints its trials", func(ctx SpecContext) {
		printed := python(ctx, "", source+"/examples/tune.py", namespace)

		var list v1alpha1.OptimizationJobList
		Expect(k8s.List(ctx, &list, client.InNamespace(namespace))).To(Succeed())
		Expect(list.Items).To(HaveLen(1))
		stored := &list.Items[0]
		DeferCleanup(func(ctx SpecContext) error { return k8s.Delete(ctx, stored) })
		Expect(stored.Status.Succeeded).To(BeEquivalentTo(6))
		want := "created " + stored.Name + "\n"
		for _, trial := range stored.Status.Trials {
			want += fmt.Sprintf("%s Succeeded lr=%s optimizer=%s val_loss=%s\n",
				trial.TrainJobName, trial.Parameters[0].Value, trial.Parameters[1].Value, trial.Metrics[0].Value)
		}
		Expect(printed).To(Equal(want + "best " + stored.Status.Result.TrainJobName + "\n"))

		By("writing the finished job back as it was read")
		expectRoundTrip(ctx, "["+k8s.kubectl("get", "optjob", stored.Name, "--namespace", namespace, "-o", "json", "--show-managed-fields")+"]")
	}, SpecTimeout(5*time.Minute))
})
