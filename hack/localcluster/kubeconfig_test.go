package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	. "github.com/onsi/gomega"
)

func TestClaimKubeconfig(t *testing.T) {
	dead := exec.CommandContext(t.Context(), "true")
	NewWithT(t).Expect(dead.Run()).To(Succeed())
	for name, test := range map[string]struct{ content, refusal string }{
		"a user's":            {"apiVersion: v1\n", "not localcluster's to overwrite"},
		"an empty file":       {"", "not localcluster's to overwrite"},
		"a running cluster's": {fmt.Sprintf(header, os.Getppid()), "stop that one"},
		"a dead cluster's":    {fmt.Sprintf(header, dead.Process.Pid) + "apiVersion: v1\n", ""},
	} {
		t.Run(name, func(t *testing.T) {
			g, path := NewWithT(t), filepath.Join(t.TempDir(), "config")
			g.Expect(os.WriteFile(path, []byte(test.content), 0o600)).To(Succeed())
			if test.refusal == "" {
				g.Expect(claimKubeconfig(path)).To(Succeed())
				g.Expect(path).NotTo(BeAnExistingFile())
				return
			}
			g.Expect(claimKubeconfig(path)).To(MatchError(ContainSubstring(test.refusal)))
			g.Expect(os.ReadFile(path)).To(BeEquivalentTo(test.content))
		})
	}
}

func TestPublishKubeconfig(t *testing.T) {
	g, dir := NewWithT(t), t.TempDir()
	source, path := filepath.Join(t.TempDir(), "source"), filepath.Join(dir, "config")
	g.Expect(os.WriteFile(source, []byte("ours\n"), 0o600)).To(Succeed())

	remove, err := publishKubeconfig(source, path)
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(os.ReadFile(path)).To(HaveSuffix("\nours\n"))
	g.Expect(os.Stat(path)).To(HaveField("Mode()", os.FileMode(0o600)))
	g.Expect(remove()).To(Succeed())
	g.Expect(os.ReadDir(dir)).To(BeEmpty())

	g.Expect(os.WriteFile(path, []byte("theirs"), 0o600)).To(Succeed())
	g.Expect(publishKubeconfig(source, path)).Error().To(MatchError(os.ErrExist))
	g.Expect(remove()).To(Succeed())
	g.Expect(os.ReadFile(path)).To(BeEquivalentTo("theirs"))
}
