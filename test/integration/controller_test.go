package integration_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/optjob/optjob/hack/localcluster/controlplane"
)

// controller is the controller's process. One log and one proxy span its restarts.
type controller struct {
	*proxy
	kubeconfig string
	log        *os.File
	cmd        *exec.Cmd
}

func startController(cp *controlplane.ControlPlane, flags ...string) *controller {
	GinkgoHelper()
	kubeconfig, err := cp.ServiceAccountKubeconfig(ctx, "optjob-system", "optjob-controller")
	Expect(err).NotTo(HaveOccurred())
	log, err := os.Create(filepath.Join(GinkgoT().TempDir(), "controller.log"))
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(log.Close)

	c := &controller{proxy: interpose(kubeconfig), kubeconfig: kubeconfig, log: log}
	c.start(flags...)
	DeferCleanup(c.kill)
	return c
}

func (c *controller) start(flags ...string) {
	GinkgoHelper()
	c.cmd = exec.CommandContext(ctx, controllerBinary, "--kubeconfig", c.kubeconfig, "--metrics-bind-address=0", "--health-probe-bind-address=0")
	c.cmd.Args = append(c.cmd.Args, flags...)
	c.cmd.Stdout, c.cmd.Stderr = c.log, c.log
	Expect(c.cmd.Start()).To(Succeed())
}

// restartWith runs the controller with more flags until the spec ends. Then it runs as usual, even if it was left dead.
func (c *controller) restartWith(flags ...string) {
	GinkgoHelper()
	c.kill()
	c.start(flags...)
	DeferCleanup(func() {
		c.kill()
		c.start()
	})
}

// kill gives the process no chance to tidy up, and fails if it had already ended by itself.
func (c *controller) kill() {
	GinkgoHelper()
	if c.cmd.ProcessState != nil {
		return
	}
	Expect(c.cmd.Process.Kill()).To(Succeed())
	Expect(c.cmd.Wait()).To(MatchError("signal: killed"), func() string { return c.logAbout("") })
}

// logAbout returns the lines of the log that hold text.
func (c *controller) logAbout(text string) string {
	GinkgoHelper()
	log, err := os.ReadFile(c.log.Name())
	Expect(err).NotTo(HaveOccurred())
	var lines strings.Builder
	for line := range strings.Lines(string(log)) {
		if strings.Contains(line, text) {
			lines.WriteString(line)
		}
	}
	return lines.String()
}

func withoutController(do func()) {
	k8s.controller.kill()
	defer k8s.controller.start()
	do()
}
