package main

import (
	"archive/tar"
	"bytes"
	"debug/buildinfo"
	"debug/elf"
	"encoding/binary"
	"errors"
	"io"
	"log"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-containerregistry/pkg/name"
	"github.com/google/go-containerregistry/pkg/registry"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/remote"
	"github.com/google/go-containerregistry/pkg/v1/tarball"
	"github.com/google/go-containerregistry/pkg/v1/validate"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func succeed(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// build returns the path of an empty program named tiny.
func build(t *testing.T, architecture string) string {
	t.Helper()
	dir := t.TempDir()
	succeed(t, os.WriteFile(filepath.Join(dir, "tiny.go"), []byte("package main\nfunc main() {}\n"), 0o600))
	cmd := exec.CommandContext(t.Context(), "go", "build", "-o", filepath.Join(dir, "tiny"), filepath.Join(dir, "tiny.go"))
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS=linux", "GOARCH="+architecture)
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	return filepath.Join(dir, "tiny")
}

// startRegistry returns the address of a registry on loopback, and hides the user's credentials.
func startRegistry(t *testing.T) string {
	t.Helper()
	config := t.TempDir()
	succeed(t, os.WriteFile(filepath.Join(config, "config.json"), []byte("{}"), 0o600))
	t.Setenv("DOCKER_CONFIG", config)
	server := httptest.NewServer(registry.New(registry.Logger(log.New(io.Discard, "", 0))))
	t.Cleanup(server.Close)
	return server.Listener.Addr().String()
}

func expectOnlyProgram(t *testing.T, image v1.Image, entrypoint, architecture string) {
	t.Helper()
	config := must(image.ConfigFile())
	if config.OS != "linux" || config.Architecture != architecture || config.Config.User != "65532:65532" ||
		!slices.Equal(config.Config.Entrypoint, []string{entrypoint}) || !config.Created.IsZero() {
		t.Errorf("got the configuration %+v", config)
	}
	content := mutate.Extract(image)
	defer content.Close()
	files := tar.NewReader(content)
	if file := must(files.Next()); "/"+file.Name != entrypoint || file.Mode != 0o555 || file.ModTime.Unix() != 0 {
		t.Errorf("got the file %+v", file)
	}
	settings := must(buildinfo.Read(bytes.NewReader(must(io.ReadAll(files))))).Settings
	if !slices.Contains(settings, debug.BuildSetting{Key: "GOARCH", Value: architecture}) {
		t.Errorf("the program for %s was built with %v", architecture, settings)
	}
	if file, err := files.Next(); !errors.Is(err, io.EOF) {
		t.Errorf("after the program come %+v, %v", file, err)
	}
}

func TestPush(t *testing.T) {
	tag := must(name.NewTag(startRegistry(t) + "/team/tiny:v1"))
	var out strings.Builder
	succeed(t, run([]string{"--push", "--tag", tag.String(), "--platform", "linux/amd64,linux/arm64", build(t, "amd64"), build(t, "arm64")}, &out))

	index := must(remote.Index(tag))
	succeed(t, validate.Index(index))
	if want := "Pushed " + tag.String() + "@" + must(index.Digest()).String() + "\n"; out.String() != want {
		t.Errorf("printed %q, want %q", &out, want)
	}
	for _, architecture := range []string{"amd64", "arm64"} {
		image := must(remote.Image(tag, remote.WithPlatform(v1.Platform{OS: "linux", Architecture: architecture})))
		expectOnlyProgram(t, image, "/tiny", architecture)
	}
}

func TestTarball(t *testing.T) {
	program := build(t, "arm64")
	write := func() string {
		output := filepath.Join(t.TempDir(), "new", "image.tar")
		succeed(t, run([]string{"--output", output, "--tag", "tiny:dev", "--platform", "linux/arm64", "--entrypoint", "/manager", program}, io.Discard))
		return output
	}
	first := write()
	image := must(tarball.ImageFromPath(first, new(must(name.NewTag("tiny:dev")))))
	succeed(t, validate.Image(image))
	expectOnlyProgram(t, image, "/manager", "arm64")

	succeed(t, os.Chtimes(program, time.Time{}, time.Now().Add(time.Hour)))
	if !bytes.Equal(must(os.ReadFile(first)), must(os.ReadFile(write()))) {
		t.Error("the same program gave two different tarballs")
	}
}

func TestSecondProgramIsOnPath(t *testing.T) {
	program, output := build(t, "amd64"), filepath.Join(t.TempDir(), "image.tar")
	succeed(t, os.Link(program, filepath.Join(filepath.Dir(program), "helper")))
	succeed(t, run([]string{"--output", output, "--tag", "tiny:dev", "--with", "helper", program}, io.Discard))

	image := must(tarball.ImageFromPath(output, nil))
	if config := must(image.ConfigFile()).Config; !slices.Equal(config.Entrypoint, []string{"/tiny"}) || !slices.Equal(config.Env, []string{"PATH=/"}) {
		t.Errorf("got the configuration %+v", config)
	}
	content := mutate.Extract(image)
	defer content.Close()
	files := tar.NewReader(content)
	names := []string{must(files.Next()).Name, must(files.Next()).Name}
	if slices.Sort(names); !slices.Equal(names, []string{"helper", "tiny"}) {
		t.Errorf("got the files %q", names)
	}
}

func TestLicensesAreReadable(t *testing.T) {
	output := filepath.Join(t.TempDir(), "image.tar")
	succeed(t, run([]string{"--output", output, "--tag", "tiny:dev", "--license", "../../../LICENSE", build(t, "amd64")}, io.Discard))

	content := mutate.Extract(must(tarball.ImageFromPath(output, nil)))
	defer content.Close()
	files := tar.NewReader(content)
	if file := must(files.Next()); file.Name != "licenses/LICENSE" || file.Mode != 0o444 {
		t.Errorf("got the file %+v", file)
	}
	if !bytes.Equal(must(io.ReadAll(files)), must(os.ReadFile("../../../LICENSE"))) {
		t.Error("the license has changed on its way into the image")
	}
}

func TestRefusals(t *testing.T) {
	static := build(t, "amd64")
	// Linking a real dynamic program would need a C compiler, so the first segment becomes the loader's name.
	program := must(os.ReadFile(static))
	var header elf.Header64
	must(binary.Decode(program, binary.LittleEndian, &header))
	binary.LittleEndian.PutUint32(program[header.Phoff:], uint32(elf.PT_INTERP))
	dynamic := filepath.Join(t.TempDir(), "dynamic")
	succeed(t, os.WriteFile(dynamic, program, 0o600))

	output := filepath.Join(t.TempDir(), "image.tar")
	for want, args := range map[string][]string{
		"either --output or --push":    {"--push", static},
		"one binary for each platform": {},
		"a tarball holds one platform": {"--platform", "linux/amd64,linux/arm64", static, static},
		"--tag: ":                      {"--tag", "No Name", static},
		"REGISTRY/REPOSITORY:TAG":      {"--output=", "--push", "--tag", startRegistry(t) + "/tiny", static},
		"absolute path":                {"--entrypoint", "tiny", static},
		`"darwin/amd64" is not one of`: {"--platform", "darwin/amd64", static},
		"not for linux/arm64":          {"--platform", "linux/arm64", static},
		"absent: no such file":         {"--with", "absent", static},
		"NOTICE: no such file":         {"--license", "NOTICE", static},
		"not a Linux program":          {"main.go"},
		"CGO_ENABLED=0":                {dynamic},
	} {
		err := run(append([]string{"--output", output, "--tag", "tiny:dev"}, args...), io.Discard)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", args, err, want)
		}
	}
	if _, err := os.Stat(output); err == nil {
		t.Error("a refused image was written")
	}
}
