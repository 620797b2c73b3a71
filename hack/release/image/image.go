package main

import (
	"archive/tar"
	"bytes"
	"debug/elf"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/empty"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/tarball"
	"github.com/google/go-containerregistry/pkg/v1/types"
)

// user is numeric, because the kubelet cannot check runAsNonRoot against a name.
const user = "65532:65532"

var machines = map[string]elf.Machine{"linux/amd64": elf.EM_X86_64, "linux/arm64": elf.EM_AARCH64}

// newImage returns an image that holds only the binary, beside it and on PATH the others of the given names in its
// folder, and the licenses. It has no time in it, so the same files give the same digest.
func newImage(binary, platform, entrypoint string, others, licenses []string) (v1.Image, error) {
	if !path.IsAbs(entrypoint) || entrypoint != path.Clean(entrypoint) || entrypoint == "/" {
		return nil, fmt.Errorf("the entrypoint must be the plain, absolute path of a file, not %q", entrypoint)
	}
	layer, err := programLayer(binary, platform, entrypoint)
	if err != nil {
		return nil, err
	}
	layers, folder := []v1.Layer{layer}, path.Dir(entrypoint)
	for _, name := range others {
		if layer, err = programLayer(filepath.Join(filepath.Dir(binary), name), platform, path.Join(folder, name)); err != nil {
			return nil, err
		}
		layers = append(layers, layer)
	}
	for _, license := range licenses {
		text, err := os.ReadFile(license)
		if err != nil {
			return nil, err
		}
		if layer, err = newLayer("/licenses/"+filepath.Base(license), 0o444, text); err != nil {
			return nil, err
		}
		layers = append(layers, layer)
	}
	system, architecture, _ := strings.Cut(platform, "/")
	base, err := mutate.ConfigFile(empty.Image, &v1.ConfigFile{
		OS:           system,
		Architecture: architecture,
		RootFS:       v1.RootFS{Type: "layers"},
		Config:       v1.Config{User: user, Entrypoint: []string{entrypoint}, WorkingDir: "/", Env: []string{"PATH=" + folder}},
	})
	if err != nil {
		return nil, err
	}
	return mutate.AppendLayers(base, layers...)
}

// checkRuns finds now what a node would report only as "exec format error" or "no such file or directory".
func checkRuns(program []byte, platform string) error {
	machine, known := machines[platform]
	if !known {
		return fmt.Errorf("platform %q is not one of %q", platform, slices.Sorted(maps.Keys(machines)))
	}
	file, err := elf.NewFile(bytes.NewReader(program))
	if err != nil {
		return fmt.Errorf("not a Linux program: %w", err)
	}
	if file.Machine != machine {
		return fmt.Errorf("built for %s, not for %s", file.Machine, platform)
	}
	if slices.ContainsFunc(file.Progs, func(segment *elf.Prog) bool { return segment.Type == elf.PT_INTERP }) {
		return errors.New("needs a dynamic loader, which the image lacks: build it with CGO_ENABLED=0")
	}
	return nil
}

func programLayer(binary, platform, target string) (v1.Layer, error) {
	program, err := os.ReadFile(binary)
	if err != nil {
		return nil, err
	}
	if err := checkRuns(program, platform); err != nil {
		return nil, fmt.Errorf("%s: %w", binary, err)
	}
	return newLayer(target, 0o555, program)
}

func newLayer(target string, mode int64, content []byte) (v1.Layer, error) {
	var archive bytes.Buffer
	writer := tar.NewWriter(&archive)
	if err := writer.WriteHeader(&tar.Header{Name: target[1:], Mode: mode, Size: int64(len(content))}); err != nil {
		return nil, err
	}
	if _, err := writer.Write(content); err != nil {
		return nil, err
	}
	if err := writer.Close(); err != nil {
		return nil, err
	}
	open := func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(archive.Bytes())), nil }
	return tarball.LayerFromOpener(open, tarball.WithCompressedCaching)
}

func newIndex(images []v1.Image) (v1.ImageIndex, error) {
	index := mutate.IndexMediaType(empty.Index, types.DockerManifestList)
	for _, image := range images {
		config, err := image.ConfigFile()
		if err != nil {
			return nil, err
		}
		index = mutate.AppendManifests(index, mutate.IndexAddendum{Add: image, Descriptor: v1.Descriptor{Platform: config.Platform()}})
	}
	return index, nil
}
