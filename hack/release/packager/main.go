// Command packager writes the packages of a release. hack/release/dist.sh runs it from the root of the checkout.
//
//	packager notices --platform OS/ARCH,... --output FILE PACKAGE...
//	packager plugin --version VERSION --url URL --platform OS/ARCH,... --dir DIR FILE...
//	packager chart --version VERSION [--image IMAGE] --dir DIR
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"strings"

	"k8s.io/apimachinery/pkg/util/version"
)

const (
	summary  = "Hyperparameter tuning for Kubernetes"
	homepage = "https://github.com/optjob/optjob"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "packager:", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	if len(args) == 0 {
		return errors.New("give a command: notices, plugin or chart")
	}
	flags := flag.NewFlagSet("packager "+args[0], flag.ExitOnError)
	release := flags.String("version", "", "The release, such as v1.2.3.")
	platforms := flags.String("platform", "", "OS/ARCH pairs, separated by commas.")
	dir := flags.String("dir", "dist", "The folder of the release.")
	output := flags.String("output", "", "The file for the notices.")
	url := flags.String("url", "", "The address at which the release's folder will be served. Unset means its release on GitHub.")
	image := flags.String("image", "", "The chart's default image. Unset means that of kustomize/default.")
	if err := flags.Parse(args[1:]); err != nil {
		return err
	}
	switch args[0] {
	case "notices":
		return writeNotices(*output, strings.Split(*platforms, ","), flags.Args())
	case "plugin":
		return writePlugin(*dir, *release, *url, strings.Split(*platforms, ","), flags.Args())
	case "chart":
		return writeChart(*dir, *release, *image)
	default:
		return fmt.Errorf("the command is notices, plugin or chart, not %q", args[0])
	}
}

// checkVersion admits what both Krew and Helm take.
func checkVersion(release string) error {
	if parsed, err := version.ParseSemantic(release); err != nil || release != "v"+parsed.String() {
		return fmt.Errorf("the version must be like v1.2.3 or v1.2.3-rc.1, not %q", release)
	}
	return nil
}
