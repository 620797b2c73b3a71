// Command image packs static Linux binaries into container images, with no daemon and no base image.
//
//	image --tag REF --platform linux/amd64 --output FILE BINARY
//	image --tag REF --platform linux/amd64,linux/arm64 --push BINARY BINARY
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/google/go-containerregistry/pkg/authn"
	"github.com/google/go-containerregistry/pkg/name"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/remote"
	"github.com/google/go-containerregistry/pkg/v1/tarball"
)

func main() {
	if err := run(os.Args[1:], os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "image:", err)
		os.Exit(1)
	}
}

func run(args []string, stdout io.Writer) error {
	flags := flag.NewFlagSet("image", flag.ExitOnError)
	reference := flags.String("tag", "", "The name of the image.")
	platformList := flags.String("platform", "linux/amd64", "The platforms of the binaries, in their order, separated by commas.")
	entrypoint := flags.String("entrypoint", "", "The binary's path in the image. Unset means its base name, in the root.")
	var others, licenses []string
	flags.Func("with", "Also pack the program of this `NAME` that stands beside each binary. May be repeated.", func(name string) error {
		others = append(others, name)
		return nil
	})
	flags.Func("license", "Also pack this `FILE`, into /licenses. May be repeated.", func(path string) error {
		licenses = append(licenses, path)
		return nil
	})
	output := flags.String("output", "", "Write a tarball for docker load or ctr images import to this file.")
	push := flags.Bool("push", false, "Push an index of all platforms to the registry, with Docker's stored credentials.")
	if err := flags.Parse(args); err != nil {
		return err
	}
	platforms, binaries := strings.Split(*platformList, ","), flags.Args()
	switch {
	case *push == (*output != ""):
		return errors.New("give either --output or --push")
	case len(platforms) != len(binaries):
		return fmt.Errorf("give one binary for each platform: got %q for %q", binaries, platforms)
	case !*push && len(platforms) > 1:
		return errors.New("a tarball holds one platform: name one, or push to a registry")
	}
	tag, err := name.NewTag(*reference)
	if err != nil {
		return fmt.Errorf("--tag: %w", err)
	}
	// A short name would go to Docker Hub, which whoever typed it may not expect.
	if _, err := name.NewTag(*reference, name.StrictValidation); *push && err != nil {
		return fmt.Errorf("to push, spell the name out as REGISTRY/REPOSITORY:TAG, not %q", *reference)
	}
	if *entrypoint == "" {
		*entrypoint = "/" + filepath.Base(binaries[0])
	}

	images := make([]v1.Image, len(binaries))
	for i, binary := range binaries {
		if images[i], err = newImage(binary, platforms[i], *entrypoint, others, licenses); err != nil {
			return err
		}
	}
	if *push {
		return pushIndex(tag, images, stdout)
	}
	if err := os.MkdirAll(filepath.Dir(*output), 0o750); err != nil {
		return err
	}
	if err := tarball.WriteToFile(*output, tag, images[0]); err != nil {
		return err
	}
	_, err = fmt.Fprintf(stdout, "Wrote %s for %s to %s\n", tag, platforms[0], *output)
	return err
}

func pushIndex(tag name.Tag, images []v1.Image, stdout io.Writer) error {
	index, err := newIndex(images)
	if err != nil {
		return err
	}
	digest, err := index.Digest()
	if err != nil {
		return err
	}
	if err := remote.WriteIndex(tag, index, remote.WithAuthFromKeychain(authn.DefaultKeychain)); err != nil {
		return fmt.Errorf("pushing %s: %w", tag, err)
	}
	_, err = fmt.Fprintf(stdout, "Pushed %s@%s\n", tag, digest)
	return err
}
