package bench_test

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"syscall"
	"testing"

	api "github.com/optjob/optjob/api/v1alpha1"
)

// process is the controller's binary, with the flags and the environment of its Deployment.
type process struct {
	cmd *exec.Cmd
	log bytes.Buffer
}

// buildController returns a function that starts the controller.
func buildController(b *testing.B) func(*testing.B, *cluster) contender {
	b.Helper()
	program := build(b, "../../controller")
	return func(b *testing.B, c *cluster) contender {
		b.Helper()
		p := &process{cmd: exec.CommandContext(b.Context(), program, "--kubeconfig", c.account, "--leader-elect",
			"--leader-election-namespace=optjob-system", "--metrics-bind-address=127.0.0.1:0", "--health-probe-bind-address=127.0.0.1:0")}
		p.cmd.Env, p.cmd.Stderr = append(os.Environ(), "GOMEMLIMIT=512MiB"), &p.log
		must(b, p.cmd.Start())
		return p
	}
}

// run has nothing to do: the controller finds jobs by itself.
func (*process) run(context.Context, *api.OptimizationJob) error { return nil }

var peakResident = regexp.MustCompile(`VmHWM:\s*(\d+) kB`)

// stop reads the peak from /proc, since the one that wait reports includes the parent's.
func (p *process) stop(b *testing.B) float64 {
	b.Helper()
	status, readErr := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.cmd.Process.Pid))
	must(b, p.cmd.Process.Signal(syscall.SIGTERM))
	if err := p.cmd.Wait(); err != nil {
		b.Fatalf("%s: %v\n%s", p.cmd.Path, err, &p.log)
	}
	peak := peakResident.FindSubmatch(status)
	if peak == nil {
		b.Fatalf("measuring memory needs Linux: %v", readErr)
	}
	kiB, err := strconv.ParseFloat(string(peak[1]), 64)
	must(b, err)
	return kiB / 1024
}
