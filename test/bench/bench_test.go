// Package bench_test measures the built programs against a real API server. Targets are ratios within one run,
// and a benchmark that misses one fails. README.md has the method, and docs/performance.md the figures.
package bench_test

import (
	"context"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/log/zap"
)

// patience bounds each wait.
const patience = 15 * time.Minute

func TestMain(m *testing.M) {
	log.SetLogger(zap.New(zap.WriteTo(io.Discard)))
	os.Exit(m.Run())
}

// build links a program as a release does. The result is kept, to spare the next benchmark the linking.
func build(b *testing.B, dir string) (program string) {
	b.Helper()
	program = filepath.Join("../../bin/bench", filepath.Base(dir))
	measure(b, exec.CommandContext(b.Context(), "go", "build", "-ldflags=-s -w", "-o", program, dir), "", 0)
	return program
}

// atMost and atLeast log their figure, because a failed benchmark prints no metrics.
func atMost(b *testing.B, what string, got, target float64) {
	b.Helper()
	judge(b, got <= target, "%s: %.3g, target at most %g", what, got, target)
}

func atLeast(b *testing.B, what string, got, target float64) {
	b.Helper()
	judge(b, got >= target, "%s: %.3g, target at least %g", what, got, target)
}

func judge(b *testing.B, met bool, format string, args ...any) {
	b.Helper()
	b.ReportMetric(0, "ns/op")
	if met {
		b.Logf(format, args...)
	} else {
		b.Errorf(format+": MISSED", args...)
	}
}

func median(samples []time.Duration) time.Duration {
	return slices.Sorted(slices.Values(samples))[len(samples)/2]
}

func ratio(a, b time.Duration) float64 { return a.Seconds() / b.Seconds() }

func await(ctx context.Context, done wait.ConditionWithContextFunc) error {
	return wait.PollUntilContextTimeout(ctx, 50*time.Millisecond, patience, true, done)
}

func must(b *testing.B, err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}
