package bench_test

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// BenchmarkCheck holds check to being 5 times faster than a dry run, and to growing no faster than its input.
func BenchmarkCheck(b *testing.B) {
	const few, many = 1_000, 10_000
	ctx := b.Context()
	program := build(b, "../../hack/kubectl-optjob")
	cluster := startServer(b)
	must(b, cluster.Install(ctx, "../../crds"))
	must(b, cluster.Install(ctx, "../../policies"))

	dirs := map[int]string{2: manifests(b, 2), few: manifests(b, few), many: manifests(b, many)}
	check := func(n int) cost {
		return measure(b, exec.CommandContext(ctx, program, "check", "--strict", dirs[n]), fmt.Sprintf("%d admitted, 0 refused\n", n), 1)
	}
	dryRun := func(n int) cost {
		before := scrape(b, cluster).cpu
		c := measure(b, cluster.Kubectl(ctx, "apply", "--server-side", "--dry-run=server", "-f", dirs[n]), "(server dry run)", n)
		c.cpu += scrape(b, cluster).cpu - before
		return c
	}
	// The first request compiles the rules and fills kubectl's cache, which a cluster in use has behind it.
	dryRun(2)
	check(2)

	var server, small, large cost
	for b.Loop() {
		server.add(dryRun(few))
		small.add(check(few))
		large.add(check(many))
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(small.wall.Seconds()/float64(b.N), "check-s")
	b.ReportMetric(server.wall.Seconds()/float64(b.N), "dryrun-s")
	b.ReportMetric(server.cpu.Seconds()/small.cpu.Seconds(), "dryrun/check-cpu")
	b.ReportMetric(large.cpu.Seconds()/small.cpu.Seconds(), "10k/1k-cpu")
	speedup, growth := server.wall.Seconds()/small.wall.Seconds(), large.wall.Seconds()/small.wall.Seconds()
	b.ReportMetric(speedup, "dryrun/check")
	b.ReportMetric(growth, "10k/1k")
	// A failed benchmark prints no metrics.
	b.Logf("dry run %v; check %v; ten times the input %v", server, small, large)
	if speedup < 5 {
		b.Errorf("check is %.1f times faster than the dry run, want at least 5", speedup)
	}
	if growth > 12 {
		b.Errorf("ten times the input takes %.1f times as long, want about 10", growth)
	}
}

type cost struct{ wall, cpu time.Duration }

func (c *cost) add(more cost) { c.wall, c.cpu = c.wall+more.wall, c.cpu+more.cpu }

func (c cost) String() string {
	return fmt.Sprintf("%.2f s (%.2f s of CPU)", c.wall.Seconds(), c.cpu.Seconds())
}

// measure runs a command, whose output must hold proof n times to show that it did all the work.
func measure(b *testing.B, cmd *exec.Cmd, proof string, n int) cost {
	b.Helper()
	start := time.Now()
	out, err := cmd.CombinedOutput()
	wall := time.Since(start)
	if err != nil || n > 0 && bytes.Count(out, []byte(proof)) != n {
		b.Fatalf("%s: %v\n%.2000s", cmd, err, out)
	}
	return cost{wall, cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()}
}

// manifests writes n files, each with a job of its own.
func manifests(b *testing.B, n int) (dir string) {
	b.Helper()
	dir = b.TempDir()
	for i := range n {
		text := fmt.Sprintf(jobHead, i, 20+i%200) + []string{trainJobTemplate, jobTemplate}[i%2]
		must(b, os.WriteFile(filepath.Join(dir, fmt.Sprintf("%05d.yaml", i)), []byte(text), 0o644))
	}
	return dir
}

// BenchmarkCheckTinyNodes checks a job that is nothing but tiny nodes: as many as check reads, and 15 MiB of them.
func BenchmarkCheckTinyNodes(b *testing.B) {
	program := build(b, "../../hack/kubectl-optjob")
	for _, c := range []struct {
		name, item, want string
		items            int
	}{
		{"a list at the limit", "0,", "0 admitted, 1 refused", 179_000},
		{"mappings at the limit", "{a},", "0 admitted, 1 refused", 89_000},
		{"15 MiB", "0,", "over the limit", 15 << 19},
	} {
		b.Run(c.name, func(b *testing.B) {
			path := filepath.Join(b.TempDir(), "job.yaml")
			must(b, os.WriteFile(path, fmt.Append(nil, fmt.Sprintf(jobHead, 0, 20), jobTemplate, "  nodes: [", strings.Repeat(c.item, c.items), "]\n"), 0o600))
			cmd := exec.CommandContext(b.Context(), program, "check", path)
			// It fails either way, and what it says is judged.
			out, _ := cmd.CombinedOutput()
			judge(b, strings.Contains(string(out), c.want), "it says %.200q, target %q", out, c.want)
			atMost(b, "peak MiB", float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)/1024, 256)
		})
	}
}

// BenchmarkCheckMemory checks a job in a file that also holds a ConfigMap of 14 MiB.
func BenchmarkCheckMemory(b *testing.B) {
	program := build(b, "../../hack/kubectl-optjob")
	for name, line := range map[string]string{"one-value": "    line %07d\n", "many-keys": "  k%07d: v\n"} {
		b.Run(name, func(b *testing.B) {
			// The file is written in pieces, since the peak that wait reports includes that of this process.
			file, err := os.Create(filepath.Join(b.TempDir(), "all.yaml"))
			must(b, err)
			out := bufio.NewWriter(file)
			size, _ := fmt.Fprint(out, fmt.Sprintf(jobHead, 0, 20), jobTemplate, "---\napiVersion: v1\ndata:\n  text: |\n")
			for i := 0; size < 14<<20; i++ {
				n, _ := fmt.Fprintf(out, line, i)
				size += n
			}
			fmt.Fprint(out, "kind: ConfigMap\nmetadata: {name: large}\n")
			must(b, errors.Join(out.Flush(), file.Close()))
			cmd := exec.CommandContext(b.Context(), program, "check", file.Name())
			measure(b, cmd, "1 admitted, 0 refused, 1 skipped", 1)
			atMost(b, "peak MiB", float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)/1024, 256)
		})
	}
}
