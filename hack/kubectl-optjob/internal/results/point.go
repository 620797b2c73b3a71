package results

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/stat"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/observed"
	"github.com/optjob/optjob/controller/plan"
)

// Points holds, by the name of each trial, the point that it is a run of. It is nil for a job that repeats nothing.
type Points map[string]plan.Point

// PointsOf groups a job's trials.
func PointsOf(job *api.OptimizationJob) Points {
	points, repeats := Points{}, job.Spec.Repeats != nil
	for _, point := range plan.Points(job) {
		for _, run := range point.Runs {
			points[run.TrainJobName], repeats = point, repeats || run.Repeat > 0
		}
	}
	if !repeats {
		return nil
	}
	return points
}

// Runs is how many runs of a trial's point have succeeded.
func (p Points) Runs(t *api.Trial) int { return len(p[t.TrainJobName].Succeeded()) }

// Mean returns the mean of a metric over those runs.
func (p Points) Mean(t *api.Trial, metric string) (_ string, known bool) {
	if p.Runs(t) == 0 {
		return "", false
	}
	return (&api.Trial{Metrics: p[t.TrainJobName].Metrics}).Metric(metric)
}

// StandardError returns that of the mean. It takes two runs.
func (p Points) StandardError(t *api.Trial, metric string) (_ string, known bool) {
	var values []float64
	for _, run := range p[t.TrainJobName].Succeeded() {
		if text, reported := run.Metric(metric); reported {
			values = append(values, observed.ParseValue(text).Number)
		}
	}
	if len(values) < 2 {
		return "", false
	}
	return rounded(stat.StdErr(stat.StdDev(values, nil), float64(len(values))), 4), true
}

// Describe returns a text such as "0.3 ± 0.058" for a point with several runs, and otherwise the trial's own value.
func (p Points) Describe(t *api.Trial, metric string) (_ string, known bool) {
	spread, known := p.StandardError(t, metric)
	if !known {
		return t.Metric(metric)
	}
	mean, _ := p.Mean(t, metric)
	return fmt.Sprintf("%s ± %s", rounded(observed.ParseValue(mean).Number, 6), rounded(observed.ParseValue(spread).Number, 2)), true
}

// Readable cuts a long fraction to six digits. It leaves any other text as it is.
func Readable(text string) string {
	if value := observed.ParseValue(text); value.Finite && len(text) > 8 && strings.Contains(text, ".") {
		return rounded(value.Number, 6)
	}
	return text
}

// rounded keeps so many significant digits, and writes a whole number as one.
func rounded(number float64, digits int) string {
	short, _ := strconv.ParseFloat(strconv.FormatFloat(number, 'g', digits, 64), 64)
	if size := math.Abs(short); 1 <= size && size < 1e15 {
		return strconv.FormatFloat(short, 'f', -1, 64)
	}
	return strconv.FormatFloat(short, 'g', -1, 64)
}
