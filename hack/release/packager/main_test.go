package main

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func succeed(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func expectError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got the error %v, want %q", err, want)
	}
}

func writeFiles(t *testing.T, dir string, files map[string]string) {
	t.Helper()
	for name, text := range files {
		path := filepath.Join(dir, name)
		succeed(t, os.MkdirAll(filepath.Dir(path), 0o700))
		succeed(t, os.WriteFile(path, []byte(text), 0o600))
	}
}

func TestSameSourcesGiveSamePackages(t *testing.T) {
	t.Chdir("../../..")
	dirs := []string{t.TempDir(), t.TempDir()}
	for _, dir := range dirs {
		writeFiles(t, dir, map[string]string{"kubectl-optjob-linux-amd64": "elf", "kubectl-optjob-windows-amd64.exe": "pe"})
		succeed(t, run([]string{"chart", "--dir", dir, "--version", "v1.2.3-rc.1"}))
		succeed(t, run([]string{"plugin", "--dir", dir, "--version", "v1.2.3-rc.1", "--platform", "linux/amd64,windows/amd64", "LICENSE"}))
	}
	const windows = "kubectl-optjob_v1.2.3-rc.1_windows_amd64.zip"
	for _, name := range []string{"optjob-1.2.3-rc.1.tgz", "optjob.yaml", "kubectl-optjob_v1.2.3-rc.1_linux_amd64.tar.gz", windows} {
		first, err := os.ReadFile(filepath.Join(dirs[0], name))
		succeed(t, err)
		if second, err := os.ReadFile(filepath.Join(dirs[1], name)); err != nil || !bytes.Equal(first, second) {
			t.Errorf("%s differs from run to run: %v", name, err)
		}
	}

	archive, err := zip.OpenReader(filepath.Join(dirs[0], windows))
	succeed(t, err)
	defer archive.Close()
	if program, err := fs.ReadFile(archive, "kubectl-optjob.exe"); string(program) != "pe" {
		t.Errorf("the zip file's program is %q, %v", program, err)
	}
	manifest, err := os.ReadFile(filepath.Join(dirs[0], "optjob.yaml"))
	if !strings.Contains(string(manifest), "uri: https://github.com/optjob/optjob/releases/download/v1.2.3-rc.1/"+windows+"\n") {
		t.Errorf("the manifest is %s, %v", manifest, err)
	}
}

func TestRefusals(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, release := range []string{"", "1.2.3", "v1.2", "v01.2.3", "v1.2.3 ", "v1.2.3/../x", "latest"} {
		for _, command := range []string{"chart", "plugin"} {
			expectError(t, run([]string{command, "--version", release}), "must be like v1.2.3")
		}
	}
	expectError(t, run([]string{"plugin", "--version", "v1.2.3", "--url", "example.com/files"}), "must start with https://")
	expectError(t, run([]string{"plugin", "--version", "v1.2.3", "--platform", "linux/arm64"}), "kubectl-optjob-linux-arm64: no such file")
	expectError(t, run([]string{"wheel"}), `not "wheel"`)
	expectError(t, run(nil), "give a command")
}
