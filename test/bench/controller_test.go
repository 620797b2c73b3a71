package bench_test

import (
	"cmp"
	"flag"
	"slices"
	"testing"
	"time"
)

var (
	shrink = flag.Int("shrink", 1, "Divide the sizes of the controller's benchmarks by this, to try them out. The targets are for 1.")
)

// BenchmarkNextChild times the gap between the trials of a job that runs one at a time.
func BenchmarkNextChild(b *testing.B) {
	// A trial outlasts what its start sets off, as a real one does.
	const trialTakes = 400 * time.Millisecond
	controller, c := buildController(b), startCluster(b)
	job := searches(b, 1, 3, int32(max(2, 20 / *shrink)), 1)
	var limit, ours []time.Duration
	for range 2 {
		limit = append(limit, c.race(b, startBare, job, trialTakes).gaps...)
		ours = append(ours, c.race(b, controller, job, trialTakes).gaps...)
	}
	b.Logf("median of %d gaps: controller %v, bare client %v", len(ours), median(ours), median(limit))
	atMost(b, "controller / bare client", ratio(median(ours), median(limit)), 2)
}

// BenchmarkManyJobs runs 50 jobs of 20 trials that finish at once, and then ten times as many jobs.
func BenchmarkManyJobs(b *testing.B) {
	controller, c := buildController(b), startCluster(b)
	jobs := searches(b, 500 / *shrink, 3, 20, 4)
	var limits, runs []outcome
	var peakMiB float64
	for i := range 3 {
		limits = append(limits, c.race(b, startBare, jobs[:len(jobs)/10], 0))
		runs = append(runs, c.race(b, controller, jobs[:len(jobs)/10], 0))
		peakMiB = max(peakMiB, runs[i].peakMiB)
		b.Logf("controller %v; bare client %v", runs[i], limits[i])
	}
	limit, ours := medianRun(limits), medianRun(runs)
	atLeast(b, "share of the bare client's throughput", ratio(limit.wall, ours.wall), 0.7)
	atMost(b, "writes a trial", ours.perTrial(ours.writes), 4)
	atMost(b, "peak MiB", peakMiB, 64)

	// The API server itself takes more than ten times as long, so the bare client's growth is the measure.
	bareTenfold, tenfold := c.race(b, startBare, jobs, 0), c.race(b, controller, jobs, 0)
	bareGrowth, growth := ratio(bareTenfold.wall, limit.wall), ratio(tenfold.wall, ours.wall)
	b.Logf("ten times the jobs: controller %v, %.3g times as long; bare client %v, %.3g times as long", tenfold, growth, bareTenfold, bareGrowth)
	atMost(b, "growth of the time, beside the bare client's", growth/bareGrowth, 1.2)
	atMost(b, "growth of the memory", tenfold.peakMiB/ours.peakMiB, 10)
}

func medianRun(runs []outcome) outcome {
	return slices.SortedFunc(slices.Values(runs), func(a, b outcome) int { return cmp.Compare(a.wall, b.wall) })[len(runs)/2]
}

// BenchmarkLargeJob runs one job of 1,000 trials and 10 parameters, 100 at a time.
func BenchmarkLargeJob(b *testing.B) {
	controller, c := buildController(b), startCluster(b)
	job := searches(b, 1, 10, int32(1000 / *shrink), int32(100 / *shrink))
	limit, ours := c.race(b, startBare, job, 0), c.race(b, controller, job, 0)
	b.Logf("controller %v; bare client %v", ours, limit)
	judge(b, ours.statusWrites < ours.trials, "%d status writes for %d trials, target under 1 each", ours.statusWrites, ours.trials)
}
