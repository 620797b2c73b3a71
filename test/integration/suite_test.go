// Package integration_test runs the controller's binary, under its ServiceAccount, against a real API server with
// kustomize/default installed. Trials are shell scripts on the stand-in node, or children whose status a spec writes.
package integration_test

import (
	"context"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
)

const (
	root           = "../.."
	defaultInstall = root + "/kustomize/default"
	// handDrivenPrefix starts the names of the namespaces in which the node runs nothing.
	handDrivenPrefix = "hand-driven-"
)

var (
	ctx              = context.Background()
	controllerBinary string
	relayBinary      string
	// shared serves every spec that changes nothing cluster-wide.
	shared *cluster

	// k8s and namespace are where the current spec works.
	k8s       *cluster
	namespace string
)

func TestIntegration(t *testing.T) {
	RegisterFailHandler(Fail)
	SetDefaultEventuallyTimeout(time.Minute)
	SetDefaultEventuallyPollingInterval(25 * time.Millisecond)
	RunSpecs(t, "Integration")
}

var _ = BeforeSuite(func() {
	ctrl.SetLogger(GinkgoLogr)
	dependOn("controller", "crds", "kustomize", "hack/optjob-relay", "hack/internal/metricfile")
	dir := GinkgoT().TempDir()
	controllerBinary, relayBinary = filepath.Join(dir, "optjob-controller"), filepath.Join(dir, "optjob-relay")
	for binary, source := range map[string]string{controllerBinary: "/controller", relayBinary: "/hack/optjob-relay"} {
		out, err := exec.CommandContext(ctx, "go", "build", "-o", binary, root+source).CombinedOutput()
		Expect(err).NotTo(HaveOccurred(), "%s", out)
	}

	shared = startCluster()
	Expect(shared.InstallTrainer(ctx)).To(Succeed())
	shared.install()
})

var _ = BeforeEach(func() { enter(shared) })

// dependOn makes go test drop its cached result when a file under dirs changes. It cannot see what go build and
// kubectl read.
func dependOn(dirs ...string) {
	GinkgoHelper()
	for _, dir := range dirs {
		Expect(filepath.WalkDir(filepath.Join(root, dir), func(path string, _ fs.DirEntry, err error) error {
			if err == nil {
				_, err = os.Stat(path)
			}
			return err
		})).To(Succeed())
	}
}

// enter moves the spec to a fresh namespace of c.
func enter(c *cluster) {
	GinkgoHelper()
	k8s = c
	enterNamespace("test-")
}

// driveByHand moves the spec to a fresh namespace in which children have only the status that the spec gives them.
func driveByHand() {
	GinkgoHelper()
	enterNamespace(handDrivenPrefix)
}

func enterNamespace(prefix string) {
	GinkgoHelper()
	created := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{GenerateName: prefix}}
	Expect(k8s.Create(ctx, created)).To(Succeed())
	namespace = created.Name

	controller := k8s.controller
	DeferCleanup(func() {
		if CurrentSpecReport().Failed() {
			AddReportEntry("Controller log", controller.logAbout(created.Name))
		}
	})
}

func isHandDriven(namespace string) bool { return strings.HasPrefix(namespace, handDrivenPrefix) }
