package bench_test

import (
	"bytes"
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/hack/localcluster/node"
)

// longLogTrial prints the training log, says so, and waits at the gate. Its last line has a result that no other line or trial has.
const longLogTrial = `cat "$DIR/training.log"
: >"$DIR/printed-$OPTJOB_TRIAL_INDEX"
read _ <"$DIR/gate"
echo "2026-01-05 23:59:59,000 INFO epoch=100 step=100000 loss=0.0$((1000 + OPTJOB_TRIAL_INDEX))1 lr=0.000e+00"`

// BenchmarkLongLogs ends 200 trials together, each with a log of 10 MB.
func BenchmarkLongLogs(b *testing.B) {
	controller := buildController(b)
	b.Run("read at the end", func(b *testing.B) { endTogether(b, controller, nil) })
	// This pruner follows every log, and never has enough other trials to stop one.
	pruner := &api.PruneAlgorithm{StepMetric: "epoch", Median: &api.MedianPruner{MinTrials: 200}}
	b.Run("followed by a pruner", func(b *testing.B) { endTogether(b, controller, pruner) })
}

func endTogether(b *testing.B, controller func(*testing.B, *cluster) contender, pruner *api.PruneAlgorithm) {
	ctx, dir, trials := b.Context(), b.TempDir(), 200 / *shrink
	must(b, os.WriteFile(filepath.Join(dir, "training.log"), trainingLog(10_000_000), 0o600))
	must(b, syscall.Mkfifo(filepath.Join(dir, "gate"), 0o600))
	gate, err := os.OpenFile(filepath.Join(dir, "gate"), os.O_RDWR, 0)
	must(b, err)
	b.Cleanup(func() { must(b, gate.Close()) })

	c := startCluster(b)
	standIn, err := node.Start(ctx, c.ControlPlane, node.Options{})
	must(b, err)
	b.Cleanup(func() { must(b, standIn.Stop()) })
	runner := controller(b, c)

	job := parseJob(b, fmt.Sprintf(jobHead, 0, trials)+jobTemplate)
	job.Spec.Objectives[0].Metric, job.Spec.ParallelTrials, job.Spec.PruneAlgorithm = "loss", new(int32(trials)), pruner
	container := &job.Spec.JobTemplate.Spec.Template.Spec.Containers[0]
	container.Command, container.Env = []string{"sh", "-c", longLogTrial}, []corev1.EnvVar{{Name: "DIR", Value: dir}}
	must(b, c.admin.Create(ctx, job))
	must(b, await(ctx, func(context.Context) (bool, error) {
		printed, err := filepath.Glob(filepath.Join(dir, "printed-*"))
		return len(printed) == trials, err
	}))

	began := time.Now()
	_, err = gate.Write(bytes.Repeat([]byte("\n"), trials))
	must(b, err)
	status, err := awaitStatus(ctx, c.admin, job, func(status api.OptimizationJobStatus) bool { return status.State.Finished() })
	must(b, err)
	b.Logf("%.1f s from the end of the trials to the end of the job", time.Since(began).Seconds())

	var right float64
	for _, trial := range status.Trials {
		if value, _ := trial.Metric("loss"); trial.State == api.TrialSucceeded && value == fmt.Sprintf("0.0%d1", 1000+trial.Index) {
			right++
		}
	}
	atLeast(b, "trials recorded with their last value", right, float64(trials))
	atMost(b, "peak MiB", runner.stop(b), 96)
}

// trainingLog returns at least size bytes of lines such as a training loop writes through Python's logging.
func trainingLog(size int) []byte {
	var log []byte
	start := time.Date(2026, 1, 5, 10, 0, 0, 0, time.UTC)
	for step := 1; len(log) < size; step++ {
		at, noise := start.Add(time.Duration(step)*437*time.Millisecond), math.Sin(float64(step))
		log = fmt.Appendf(log, "%s INFO epoch=%d step=%d loss=%.4f lr=%.3e grad_norm=%.3f samples_per_second=%.1f\n",
			at.Format("2006-01-02 15:04:05,000"), 1+step/1000, step, 0.5+200/float64(100+step)+noise/20, 3e-4*(1-float64(step)/1e5), 1+noise/2, 1500+40*noise)
	}
	return log
}
