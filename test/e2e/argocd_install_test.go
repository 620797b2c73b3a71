package e2e_test

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/optjob/optjob/test/internal/manual"
)

const gitURL = "git://127.0.0.1/optjob"

// gitOps is Argo CD and the reader's copy of this repository, which it watches. Argo CD's programs run as plain
// processes in the node's network namespace, since its image cannot be pulled.
type gitOps struct {
	repository string
	env        []string
}

func manualBlock(name string) string {
	GinkgoHelper()
	block, err := manual.Named(".", name)
	Expect(err).NotTo(HaveOccurred())
	return block
}

func startGitOps() *gitOps {
	GinkgoHelper()
	home := GinkgoT().TempDir()
	g := &gitOps{repository: filepath.Join(home, "optjob"), env: append(os.Environ(),
		"HOME="+home, "TMPDIR="+home, "ARGOCD_ASK_PASS_SOCK="+home+"/ask.sock", "ARGOCD_GPG_ENABLED=false", "ARGOCD_FAKE_IN_CLUSTER=true",
		"ARGOCD_SERVER=127.0.0.1:8080", "ARGOCD_OPTS=--plaintext",
		// Argo CD looks at Git every few minutes unless told otherwise.
		"ARGOCD_RECONCILIATION_TIMEOUT=10s", "ARGOCD_RECONCILIATION_JITTER=0s",
	)}
	for _, dir := range []string{"crds", "policies", "kustomize"} {
		Expect(os.CopyFS(filepath.Join(g.repository, dir), os.DirFS(dir))).To(Succeed())
	}
	g.replace("kustomize/examples/argocd/applications.yaml",
		"https://git.example.com/ml/optjob.git", gitURL, "registry.example.com/optjob-controller:dev", *image)
	g.run("git config --global user.name optjob; git config --global user.email optjob@example.com; git init --initial-branch main")
	g.commit()

	Expect(os.CopyFS(home+"/argocd/theirs", os.DirFS(*modules["argocd"]+"/manifests"))).To(Succeed())
	g.write("../argocd/kustomization.yaml", "namespace: argocd\nresources: [theirs/crds, theirs/base/config]\n"+manualBlock("argocd-overlay"))
	kubectl("create", "namespace", "argocd")
	Expect(tryOverlay(home+"/argocd", "apply", "--server-side")).To(Succeed())
	Eventually(tryKubectl).WithArguments("", "get", "applications,applicationsets,appprojects", "--all-namespaces").Should(BeEmpty())

	g.serve("git", "daemon", "--listen=127.0.0.1", "--export-all", "--base-path="+home)
	g.serve("redis-server", "--bind", "127.0.0.1", "--save", "")
	g.serve("argocd-repo-server", "--address=127.0.0.1", "--redis=127.0.0.1:6379", "--revision-cache-expiration=5s")
	peers := []string{"--namespace=argocd", "--redis=127.0.0.1:6379", "--repo-server=127.0.0.1:8081"}
	g.serve("argocd-server", append(peers, "--address=127.0.0.1", "--insecure", "--disable-auth")...)
	Eventually(g.try).WithArguments("argocd proj get default").Should(ContainSubstring("default"))
	g.serve("argocd-application-controller", append(peers, "--persist-resource-health")...)
	return g
}

// serve runs a program until the specs end. Its log goes beside the node's.
func (g *gitOps) serve(name string, args ...string) {
	GinkgoHelper()
	ctx, stop := context.WithCancel(context.Background())
	program := name
	if strings.HasPrefix(name, "argocd-") {
		program = "argocd"
	}
	log, err := os.Create("/var/log/" + name + ".log")
	Expect(err).NotTo(HaveOccurred())
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = g.repository, append([]string{"ARGOCD_BINARY_NAME=" + name}, g.env...), log, log
	Expect(cmd.Start()).To(Succeed())
	DeferCleanup(func() {
		stop()
		_ = cmd.Wait() // It was killed.
		Expect(log.Close()).To(Succeed())
	})
}

// try runs a script in the repository.
func (g *gitOps) try(script string) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	cmd := exec.CommandContext(ctx, "bash", "-e", "-o", "pipefail", "-c", script)
	cmd.Dir, cmd.Env = g.repository, g.env
	return output(cmd)
}

func (g *gitOps) run(script string) string {
	GinkgoHelper()
	printed, err := g.try(script)
	Expect(err).NotTo(HaveOccurred(), printed)
	return printed
}

func (g *gitOps) commit() {
	GinkgoHelper()
	g.run("git add --all; git commit --message Change")
}

func (g *gitOps) read(file string) string {
	GinkgoHelper()
	text, err := os.ReadFile(filepath.Join(g.repository, file))
	Expect(err).NotTo(HaveOccurred())
	return string(text)
}

func (g *gitOps) write(file, text string) {
	GinkgoHelper()
	path := filepath.Join(g.repository, file)
	Expect(os.MkdirAll(filepath.Dir(path), 0o700)).To(Succeed())
	Expect(os.WriteFile(path, []byte(text), 0o600)).To(Succeed())
}

// replace takes pairs of an old text, which the file must have, and a new one.
func (g *gitOps) replace(file string, pairs ...string) {
	GinkgoHelper()
	text := g.read(file)
	for i := 0; i < len(pairs); i += 2 {
		Expect(text).To(ContainSubstring(pairs[i]))
	}
	g.write(file, strings.NewReplacer(pairs...).Replace(text))
}
