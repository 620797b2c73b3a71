package mounts

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	. "github.com/onsi/gomega"
)

func shell(t testing.TB, start Starter, script string, mounts ...Mount) string {
	t.Helper()
	var out bytes.Buffer
	cmd := exec.CommandContext(t.Context(), "sh", "-c", script)
	cmd.Dir, cmd.SysProcAttr, cmd.Stdout, cmd.Stderr = t.TempDir(), &syscall.SysProcAttr{}, &out, &out
	NewWithT(t).Expect(start(cmd, mounts)).To(Succeed())
	NewWithT(t).Expect(cmd.Wait()).To(Succeed(), out.String())
	return out.String()
}

func namespaces(t testing.TB) Starter {
	t.Helper()
	start, refusal := Probe(t.TempDir())
	if refusal != nil {
		t.Skip("This system allows no mount namespace:", refusal)
	}
	return start
}

func TestWritesReachTheSourceOnly(t *testing.T) {
	for name, starter := range map[string]func(testing.TB) Starter{
		"namespace": namespaces,
		"replaced":  func(testing.TB) Starter { return startReplaced },
	} {
		t.Run(name, func(t *testing.T) {
			g := NewWithT(t)
			outer, inner, covering, made, machine := t.TempDir(), t.TempDir(), t.TempDir(), t.TempDir(), t.TempDir()
			file := filepath.Join(t.TempDir(), "file")
			g.Expect(os.WriteFile(file, nil, 0o600)).To(Succeed())
			g.Expect(os.WriteFile(machine+"/kept", []byte("kept\n"), 0o600)).To(Succeed())
			g.Expect(os.Mkdir(machine+"/exists", 0o700)).To(Succeed())

			out := shell(t, starter(t), `set -e; m=`+machine+`; cat $m/kept 2>/dev/null
				echo 1 >/optjob-out/a; echo 2 >/optjob-out/inner/a; echo 3 >/dev/optjob-file
				echo 4 >`+machine+`/exists/a; echo 5 >`+machine+`/new/deep/a`,
				Mount{Source: inner, Target: "/optjob-out/inner"}, Mount{Source: outer, Target: "/optjob-out"}, Mount{Source: file, Target: "/dev/optjob-file"},
				Mount{Source: covering, Target: machine + "/exists"}, Mount{Source: made, Target: machine + "/new/deep"})

			g.Expect(out).To(Equal("kept\n"))
			for path, want := range map[string]string{outer + "/a": "1\n", inner + "/a": "2\n", file: "3\n", covering + "/a": "4\n", made + "/a": "5\n"} {
				g.Expect(os.ReadFile(path)).To(BeEquivalentTo(want))
			}
			for _, path := range []string{"/optjob-out", "/dev/optjob-file", machine + "/exists/a", machine + "/new"} {
				g.Expect(path).NotTo(BeAnExistingFile())
			}
		})
	}
}

func TestNamespaceServesPathsThatAProgramBuilds(t *testing.T) {
	volume := t.TempDir()
	shell(t, namespaces(t), `set -e; touch here "$PWD/there"; cd /; echo 1 >optjob-out/a`,
		Mount{Source: volume, Target: "/optjob-out"}, Mount{Source: t.TempDir(), Target: os.TempDir()})
	NewWithT(t).Expect(os.ReadFile(volume + "/a")).To(BeEquivalentTo("1\n"))
}

func TestReadOnlyMountRefusesWritesButNotThoseToAMountInside(t *testing.T) {
	g := NewWithT(t)
	outer, inner := t.TempDir(), t.TempDir()
	out := shell(t, namespaces(t), `touch /optjob-out/a; touch /optjob-out/inner/a`,
		Mount{Source: outer, Target: "/optjob-out", ReadOnly: true}, Mount{Source: inner, Target: "/optjob-out/inner"})
	g.Expect(out).To(ContainSubstring("/optjob-out/a"))
	g.Expect(outer + "/a").NotTo(BeAnExistingFile())
	g.Expect(inner + "/a").To(BeAnExistingFile())
}

func TestReplaceTakesWholeNames(t *testing.T) {
	got := replace(`/out /output ./out /x/out /out.csv --dir=/out/a "/out"`, []Mount{{Source: "/v", Target: "/out"}})
	NewWithT(t).Expect(got).To(Equal(`/v /output ./out /x/out /out.csv --dir=/v/a "/v"`))
}
