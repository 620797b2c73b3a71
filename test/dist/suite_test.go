// Package dist_test uses the files of a release as someone without a checkout would, on a real node.
// hack/e2e-dist.sh makes the release and runs it.
package dist_test

import (
	_ "embed"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var (
	checkout   = flag.String("checkout", "", "The git repository that the release was made from.")
	release    = flag.String("release", "", "The folder of the release.")
	version    = flag.String("version", "", "Its version, which is also the tag of its image.")
	address    = flag.String("address", "", "Where its Krew manifest expects the folder to be served.")
	prometheus = flag.String("prometheus", "", "The directory of the Prometheus Operator's Go module.")
	python     = flag.String("python", "", "A Python that has the wheel's dependencies, pip, hatchling and scikit-learn.")
	torch      = flag.String("torch", "", "A Python that has torch and Lightning.")

	//go:embed testdata/search.yaml
	searchManifest string
	//go:embed testdata/tune_function.py
	tuneScript string
)

const patience = 3 * time.Minute

func TestDist(t *testing.T) {
	if *release == "" {
		t.Skip("this suite installs and uninstalls software on a cluster; run it with make e2e-dist")
	}
	home := t.TempDir()
	t.Chdir(home)
	for _, name := range []string{"HELM_CACHE_HOME", "HELM_CONFIG_HOME", "HELM_DATA_HOME", "GIT_CONFIG_GLOBAL"} {
		t.Setenv(name, filepath.Join(home, name))
	}
	t.Setenv("KREW_NO_UPGRADE_CHECK", "1")
	RegisterFailHandler(Fail)
	SetDefaultEventuallyTimeout(patience)
	SetDefaultEventuallyPollingInterval(500 * time.Millisecond)
	RunSpecs(t, "Release")
}

var _ = BeforeSuite(func() {
	run("ctr", "images", "tag", "docker.io/library/optjob-controller:dev", "docker.io/library/"+image())
	for _, kind := range []string{"servicemonitors", "prometheusrules"} {
		run("kubectl", "create", "--filename", *prometheus+"/example/prometheus-operator-crd/monitoring.coreos.com_"+kind+".yaml")
	}
})

// The throwaway node ends with the suite, so this is the only look at it that a failure gets.
var _ = JustAfterEach(func() {
	if CurrentSpecReport().Failed() {
		GinkgoWriter.Println(try("kubectl", "get", "pods,optimizationjobs", "--all-namespaces"))
		GinkgoWriter.Println(try("kubectl", "events", "--all-namespaces", "--types", "Warning"))
	}
})

func image() string { return "optjob-controller:" + *version }
func chart() string {
	return filepath.Join(*release, "optjob-"+strings.TrimPrefix(*version, "v")+".tgz")
}

// try returns what a program prints. Its complaints are in the error.
func try(program string, args ...string) (string, error) {
	var complaints strings.Builder
	cmd := exec.Command(program, args...)
	cmd.Stderr = &complaints
	printed, err := cmd.Output()
	if err != nil {
		err = fmt.Errorf("%s: %w\n%s", cmd, err, &complaints)
	}
	return string(printed), err
}

func run(program string, args ...string) string {
	GinkgoHelper()
	printed, err := try(program, args...)
	Expect(err).NotTo(HaveOccurred())
	return printed
}

// write returns the path of a file in a new folder.
func write(name, text string) string {
	GinkgoHelper()
	path := filepath.Join(GinkgoT().TempDir(), name)
	Expect(os.WriteFile(path, []byte(text), 0o600)).To(Succeed())
	return path
}

// searchFile returns the path of a job with three trials, of which x=3 is the best.
func searchFile(name string) string {
	return write("search.yaml", strings.ReplaceAll(searchManifest, "NAME", name))
}

func helmInstall(namespace, chart string, flags ...string) {
	GinkgoHelper()
	run("helm", append([]string{"upgrade", "--install", "optjob", chart, "--namespace", namespace, "--create-namespace",
		"--wait", "--timeout", patience.String()}, flags...)...)
}

// removeAfterwards has make undeploy remove what will be installed in this namespace, with any of the chart's components.
func removeAfterwards(namespace string) {
	dir := overlay(namespace, components...)
	DeferCleanup(func() {
		run("make", "-C", *checkout, "undeploy", "DELETE_JOBS=true", "OVERLAY="+dir)
		Expect(run("kubectl", "get", "crds,clusterroles,validatingadmissionpolicies", "--output", "name")).NotTo(MatchRegexp("optjob|optimization"))
	})
}

// overlay returns the folder of a kustomization for the release's image.
func overlay(namespace string, components ...string) string {
	GinkgoHelper()
	text := fmt.Sprintf("namespace: %q\nimages: [{name: optjob-controller, newTag: %s}]\nresources: [sources/default]\ncomponents:\n", namespace, *version)
	for _, name := range components {
		text += "  - sources/components/" + name + "\n"
	}
	dir := filepath.Dir(write("kustomization.yaml", text))
	Expect(os.Symlink(filepath.Join(*checkout, "kustomize"), filepath.Join(dir, "sources"))).To(Succeed())
	return dir
}
