package integration_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/optjob/optjob/test/internal/manual"
)

func manualBlock(name string) string {
	GinkgoHelper()
	block, err := manual.Named(root, name)
	Expect(err).NotTo(HaveOccurred())
	return block
}

// followManual runs the block of the manual that has this name, in dir and in the spec's namespace.
// Programs in dir are on its PATH.
func followManual(name, dir string) string {
	GinkgoHelper()
	kubectl := k8s.Kubectl(ctx)
	script := exec.CommandContext(ctx, "bash", "-e", "-o", "pipefail", "-c", manualBlock(name))
	script.Dir = dir
	script.Env = append(kubectl.Env, "KUBECONFIG="+k8s.writeKubeconfig(dir), "PATH="+dir+":"+filepath.Dir(kubectl.Path)+":"+os.Getenv("PATH"))
	out, err := script.CombinedOutput()
	Expect(err).NotTo(HaveOccurred(), "%s", out)
	return string(out)
}

var _ = It("The tutorial leads from a script to its best parameters", func() {
	dependOn("docs/tutorial.md")
	dir := buildPlugin()
	for file, block := range map[string]string{"train.py": "tutorial-script", "job.yaml": "tutorial-job"} {
		text := strings.ReplaceAll(manualBlock(block), "/tmp", dir)
		Expect(os.WriteFile(filepath.Join(dir, file), []byte(text), 0o600)).To(Succeed())
	}
	Expect(followManual("tutorial-metrics", dir)).To(MatchRegexp(`val_loss +8\.\d+ +8\.\d+ +9\.\d+ +20`))
	Expect(followManual("tutorial-run", dir)).To(And(HavePrefix("1 admitted"), ContainSubstring("All 24 trials have finished")))
	Expect(followManual("tutorial-result", dir)).To(And(MatchRegexp(`val_loss\W+0\.\d+`), ContainSubstring("momentum")))
	report, err := os.ReadFile(filepath.Join(dir, "first.html"))
	Expect(err).NotTo(HaveOccurred())
	Expect(string(report)).To(And(ContainSubstring("Which parameters mattered"), Not(ContainSubstring("Too few trials"))))
})
