package commands

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"
	"k8s.io/cli-runtime/pkg/genericiooptions"

	"github.com/optjob/optjob/hack/kubectl-optjob/internal/convert"
)

// releaseVersion is linked in by make dist.
var releaseVersion string

type versionInfo struct {
	Version string `json:"version"`
	// Kubernetes is the release whose API server code gives the verdicts of check and test.
	Kubernetes string `json:"kubernetes"`
	RelayImage string `json:"relayImage"`
	Go         string `json:"go"`
	Platform   string `json:"platform"`
}

func versionOf(build *debug.BuildInfo) versionInfo {
	info := versionInfo{
		Version:    cmp.Or(releaseVersion, build.Main.Version),
		RelayImage: convert.DefaultRelayImage,
		Go:         build.GoVersion,
		Platform:   runtime.GOOS + "/" + runtime.GOARCH,
	}
	for _, module := range build.Deps {
		// Kubernetes v1.N publishes its libraries as v0.N.
		if module.Path == "k8s.io/apiserver" {
			info.Kubernetes = "v1." + strings.TrimPrefix(module.Version, "v0.")
		}
	}
	return info
}

func newVersionCommand(streams genericiooptions.IOStreams) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "version",
		Short: "Show the plugin's version",
		Long: `Version shows the plugin's version, the release of Kubernetes whose code gives its offline verdicts, and the image that
convert takes for the relay. It needs no cluster.`,
		Args: cobra.NoArgs,
	}
	format := addFormatFlag(cmd, map[string]func(io.Writer, versionInfo) error{
		"text": func(out io.Writer, info versionInfo) error {
			_, err := fmt.Fprintf(out, "Version:     %s\nKubernetes:  %s\nRelay image: %s\nGo:          %s\nPlatform:    %s\n",
				info.Version, info.Kubernetes, info.RelayImage, info.Go, info.Platform)
			return err
		},
		"json": func(out io.Writer, info versionInfo) error { return json.NewEncoder(out).Encode(info) },
	}, "text")
	cmd.RunE = func(*cobra.Command, []string) error {
		build, ok := debug.ReadBuildInfo()
		if !ok {
			return errors.New("this program was built without a record of its modules")
		}
		return format.writer()(streams.Out, versionOf(build))
	}
	return cmd
}
