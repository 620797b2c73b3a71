package main

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/optjob/optjob/controller/metriclog"
)

func build(t *testing.T) (program string) {
	program = filepath.Join(t.TempDir(), "optjob-relay")
	if out, err := exec.CommandContext(t.Context(), "go", "build", "-o", program).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	return program
}

func TestSidecar(t *testing.T) {
	program, path := build(t), filepath.Join(t.TempDir(), "m.jsonl")
	probe := func() error { return exec.CommandContext(t.Context(), program, "--ready").Run() }
	if probe() == nil {
		t.Error("the probe passes without a relay")
	}

	must(t, os.WriteFile(path, []byte(`{"loss":2}`+"\n"+`{"loss":1}`), 0o600))
	cmd := exec.CommandContext(t.Context(), program, path)
	pipe, err := cmd.StdoutPipe()
	must(t, err)
	cmd.Stderr = cmd.Stdout
	must(t, cmd.Start())
	log := bufio.NewReader(pipe)
	first, err := log.ReadString('\n')
	must(t, err)
	must(t, probe())
	must(t, cmd.Process.Signal(syscall.SIGTERM))
	rest, err := io.ReadAll(log)
	must(t, err)
	must(t, cmd.Wait())
	if first != `{"loss":2}`+"\n" || string(rest) != `{"loss":1}`+"\n" {
		t.Errorf("printed %q, and after SIGTERM %q", first, rest)
	}

	complaint, err := exec.CommandContext(t.Context(), program).CombinedOutput()
	if err == nil || !strings.HasPrefix(string(complaint), "Usage:") {
		t.Errorf("without a path: %v, %s", err, complaint)
	}
	must(t, metriclog.Grammar{}.Scan(strings.NewReader(string(complaint)), func(reports []metriclog.Report) {
		t.Errorf("the usage reads as %v", reports)
	}))
}

func TestLinksNothingOfKubernetes(t *testing.T) {
	packages, err := exec.CommandContext(t.Context(), "go", "list", "-deps").Output()
	if err != nil || strings.Contains(string(packages), "k8s.io/") {
		t.Errorf("%v: %s", err, packages)
	}
}
