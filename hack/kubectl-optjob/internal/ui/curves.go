package ui

import (
	"context"
	"io"
	"math"
	"slices"
	"sync"

	corev1 "k8s.io/api/core/v1"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/plan"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/pages"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/reading"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/report/chart"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/results"
)

const (
	// maxCurves is how many logs a search's own page reads.
	maxCurves = 20
	// stretches is how finely a long curve is drawn.
	stretches = 250
)

// notable returns the best trial, then running ones for up to half of the curves, and then the next best.
func notable(job *api.OptimizationJob) []api.Trial {
	var first, rest []api.Trial
	for i, trial := range results.Ranked(job) {
		if i == 0 || trial.State == api.TrialRunning && len(first) <= maxCurves/2 {
			first = append(first, trial)
		} else {
			rest = append(rest, trial)
		}
	}
	return slices.Concat(first, rest)[:min(maxCurves, len(job.Status.Trials))]
}

func (l *logs) curves(ctx context.Context, job *api.OptimizationJob, trials []api.Trial) []pages.Curve {
	curves := make([]pages.Curve, len(trials))
	var reads sync.WaitGroup
	for i, trial := range trials {
		reads.Go(func() { curves[i] = l.curve(ctx, job, trial) })
	}
	reads.Wait()
	return curves
}

func (l *logs) curve(ctx context.Context, job *api.OptimizationJob, trial api.Trial) pages.Curve {
	curve, err := digest(ctx, l, job, trial, corev1.PodLogOptions{}, func(log io.Reader) (pages.Curve, error) {
		series, counted, err := reading.Series(log, plan.Wants(&job.Spec))
		curve := pages.Curve{Points: map[string][]chart.Point{}, Counted: counted}
		for name, reports := range series {
			var all []chart.Point
			for _, report := range reports {
				if !math.IsNaN(report.Step) {
					all = append(all, chart.Point{X: report.Step, Y: report.Value})
				}
			}
			if len(all) > 0 {
				curve.Points[name] = thin(all)
			}
		}
		return curve, err
	})
	if curve.Trial = trial; err != nil {
		curve.Caveat = caveat(err)
	} else if len(curve.Points) == 0 {
		curve.Caveat = "The log holds no metric with a step."
	}
	if len(curve.Points) == 0 && trial.Curve != nil {
		stored := pages.StoredCurve(job, trial)
		stored.Caveat = curve.Caveat + " The curve is the sample that the record keeps."
		return stored
	}
	return curve
}

// thin keeps the ends of a long curve, and the lowest and highest point of each stretch, so that a spike still shows.
func thin(points []chart.Point) []chart.Point {
	if len(points) <= 2*stretches {
		return points
	}
	keep := []int{0, len(points) - 1}
	for s := range stretches {
		low := s * len(points) / stretches
		high := low
		for i := low; i < (s+1)*len(points)/stretches; i++ {
			if y := points[i].Y; y < points[low].Y || math.IsNaN(points[low].Y) {
				low = i
			}
			if y := points[i].Y; y > points[high].Y || math.IsNaN(points[high].Y) {
				high = i
			}
		}
		keep = append(keep, low, high)
	}
	slices.Sort(keep)
	var kept []chart.Point
	for _, i := range slices.Compact(keep) {
		kept = append(kept, points[i])
	}
	return kept
}
