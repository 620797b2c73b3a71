package bench_test

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
)

// BenchmarkMetricsMemory lists all series of the largest log that the command takes, with every report as JSON.
func BenchmarkMetricsMemory(b *testing.B) {
	program := build(b, "../../hack/kubectl-optjob")
	file, err := os.Create(filepath.Join(b.TempDir(), "train.log"))
	must(b, err)
	out := bufio.NewWriter(file)
	for step, size := 0, 0; size < 255<<20; step++ {
		n, _ := fmt.Fprintf(out, "2026-01-01T00:00:00Z INFO trainer - step=%d loss=0.%d accuracy=0.%[1]d\n", step, step%997)
		size += n
	}
	must(b, errors.Join(out.Flush(), file.Close()))
	cmd := exec.CommandContext(b.Context(), program, "metrics", "-o", "json", file.Name())
	must(b, cmd.Run())
	atMost(b, "peak MiB", float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)/1024, 128)
}
