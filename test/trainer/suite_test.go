// Package trainer_test runs the blocks of docs/trainer.md, as printed, with real kubectl and helm on a real API
// server that holds Trainer's manifests or chart. Neither project's controller runs.
package trainer_test

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/optjob/optjob/hack/localcluster/controlplane"
	"github.com/optjob/optjob/test/internal/manual"
)

const (
	upstreamURL = "https://github.com/kubeflow/trainer.git/manifests/overlays/manager?ref=v2.4.0"
	gatesOn     = "featureGates: {OptimizationJob: true, TrainJobStatus: true}\n"
)

var (
	ctx  = context.Background()
	root string
	// page holds the fenced blocks of docs/trainer.md, by the name in the comment above each.
	page = map[string]string{}
)

func TestTrainer(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Beside Trainer")
}

var _ = BeforeSuite(func() {
	log.SetLogger(GinkgoLogr)
	root = must(filepath.Abs("../.."))
	for _, block := range manual.Blocks(read(root + "/docs/trainer.md")) {
		Expect(block.Name).NotTo(BeEmpty(), "this block has no name, so nothing tests it:\n%s", block.Text)
		Expect(page).NotTo(HaveKey(block.Name))
		page[block.Name] = block.Text
	}
})

func must[T any](value T, err error) T {
	GinkgoHelper()
	Expect(err).NotTo(HaveOccurred())
	return value
}

func read(path string) string {
	GinkgoHelper()
	return string(must(os.ReadFile(path)))
}

func block(name string) string {
	GinkgoHelper()
	Expect(page).To(HaveKey(name))
	return page[name]
}

// workspace is the reader's working directory: a checkout of optjob, with Trainer's files beside it.
type workspace struct {
	dir string
	env []string
}

func newWorkspace() *workspace {
	w := &workspace{dir: GinkgoT().TempDir()}
	assets := os.Getenv("KUBEBUILDER_ASSETS")
	Expect(assets).NotTo(BeEmpty(), "KUBEBUILDER_ASSETS is not set; hack/assets.sh prints a value for it")
	w.env = append(os.Environ(), "KUBECONFIG="+w.dir+"/no-cluster", "KUBERC=off", "KUBECACHEDIR="+w.dir+"/cache",
		"PATH="+strings.Join([]string{w.dir + "/bin", must(filepath.Abs(assets)), os.Getenv("PATH")}, string(os.PathListSeparator)))
	Expect(os.Symlink(root+"/kustomize", w.dir+"/kustomize")).To(Succeed())
	w.copy("testdata", "testdata")
	return w
}

// addManifests writes the page's overlay over a copy of Trainer's manifests whose config turns the gate on.
func (w *workspace) addManifests() {
	w.copy(must(controlplane.TrainerDir(ctx))+"/manifests", "upstream")
	// JobSet comes from a URL, and nothing here touches it.
	w.replace("upstream/overlays/manager/kustomization.yaml", "- ../../third-party/jobset", "")
	w.replace("upstream/base/manager/controller_manager_config.yaml", "kind: Configuration\n", "kind: Configuration\n"+gatesOn)
	w.makeHeadless("upstream/base/manager/manager.yaml")
	w.shrinkOtherCRDs("upstream/base/crds")
	w.write("trainer/kustomization.yaml", block("overlay"))
	w.replace("trainer/kustomization.yaml", upstreamURL, "../upstream/overlays/manager")
}

// addChart puts helm on the path, and Trainer's chart where helm pull would.
func (w *workspace) addChart() {
	Expect(os.Mkdir(w.dir+"/bin", 0o755)).To(Succeed())
	Expect(os.Symlink(helmBinary(), w.dir+"/bin/helm")).To(Succeed())
	for _, home := range []string{"CACHE", "CONFIG", "DATA"} {
		w.env = append(w.env, "HELM_"+home+"_HOME="+w.dir+"/helm")
	}
	w.copy(must(controlplane.TrainerDir(ctx))+"/charts/kubeflow-trainer", "kubeflow-trainer")
	w.makeHeadless("kubeflow-trainer/templates/manager/service.yaml")
	w.shrinkOtherCRDs("kubeflow-trainer/templates/crd")
	jobSet := must(exec.CommandContext(ctx, "go", "list", "-f", "{{.Module.Dir}}", "sigs.k8s.io/jobset/api/jobset/v1alpha2").Output())
	w.copy(strings.TrimSpace(string(jobSet))+"/charts/jobset", "kubeflow-trainer/charts/jobset")
	Expect(os.RemoveAll(w.dir + "/kubeflow-trainer/charts/jobset/crds")).To(Succeed())
	// Helm wants every dependency present, even this one, which is off by default.
	w.write("kubeflow-trainer/charts/lws/Chart.yaml", "{apiVersion: v2, name: lws, version: 0.8.0}")
}

// makeHeadless leaves the webhook's Service without an address, so that a call fails at once and dials nothing.
func (w *workspace) makeHeadless(file string) {
	w.replace(file, "\n  ports:\n", "\n  clusterIP: None\n  ports:\n")
}

// shrinkOtherCRDs empties the schemas that no spec uses. Applying them would take most of the suite's time.
func (w *workspace) shrinkOtherCRDs(dir string) {
	schema := regexp.MustCompile(`(?s)openAPIV3Schema:\n.*\n    served:`)
	for _, plural := range []string{"trainjobs", "trainingruntimes", "clustertrainingruntimes"} {
		file := dir + "/trainer.kubeflow.org_" + plural + ".yaml"
		w.write(file, schema.ReplaceAllLiteralString(read(filepath.Join(w.dir, file)), "openAPIV3Schema: {type: object}\n    served:"))
	}
}

func (w *workspace) copy(from, to string) {
	GinkgoHelper()
	Expect(os.CopyFS(filepath.Join(w.dir, to), os.DirFS(from))).To(Succeed())
}

func (w *workspace) write(file, text string) {
	GinkgoHelper()
	path := filepath.Join(w.dir, file)
	Expect(os.MkdirAll(filepath.Dir(path), 0o755)).To(Succeed())
	Expect(os.WriteFile(path, []byte(text), 0o644)).To(Succeed())
}

func (w *workspace) replace(file, old, with string) {
	GinkgoHelper()
	text := read(filepath.Join(w.dir, file))
	Expect(text).To(ContainSubstring(old), file)
	w.write(file, strings.Replace(text, old, with, 1))
}

// try returns the script's standard output, or an error that holds its standard error.
func (w *workspace) try(script string) (string, error) {
	By(script)
	var stderr strings.Builder
	cmd := exec.CommandContext(ctx, "bash", "-euo", "pipefail", "-c", script)
	cmd.Dir, cmd.Env, cmd.Stderr = w.dir, w.env, &stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s", script, err, &stderr)
	}
	return string(out), nil
}

func (w *workspace) run(script string) string {
	GinkgoHelper()
	return must(w.try(script))
}

// helmBinary returns the helm on the path, or else conda-forge's, which it keeps under bin/.
func helmBinary() string {
	if path, err := exec.LookPath("helm"); err == nil {
		return path
	}
	link := root + "/bin/helm/helm"
	if _, err := os.Stat(link); err == nil {
		return link
	}
	if _, err := exec.LookPath("micromamba"); err != nil {
		const reason = "neither helm nor micromamba is on the path"
		if os.Getenv("CI") == "true" {
			Fail(reason)
		}
		Skip(reason)
	}
	Expect(os.RemoveAll(filepath.Dir(link))).To(Succeed())
	prefix := filepath.Dir(link) + "/env"
	out, err := exec.CommandContext(ctx, "micromamba", "create", "--yes", "--quiet", "--prefix", prefix,
		"--override-channels", "--channel", "conda-forge", "kubernetes-helm=4").CombinedOutput()
	Expect(err).NotTo(HaveOccurred(), "getting helm from conda-forge: %s", out)
	// The link appears only after a whole download.
	Expect(os.Symlink("env/bin/helm", link)).To(Succeed())
	return link
}
