package results

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/plan"
	"github.com/optjob/optjob/controller/search/gp"
)

const (
	// minNoiseResults is the number of results below which noise cannot be told from the effect of the parameters.
	minNoiseResults = 10
	// leastNoise is the share of the results' range below which noise is the regression's rounding.
	leastNoise = 0.01
	// deviations span nine tenths of a normal distribution.
	deviations = 1.645
	// modelSettings counts what is fitted beside a length scale for each parameter: the mean, the variance, the noise and the warp.
	modelSettings = 4
)

// Rerun is what to expect of training again with the winner's parameters. The winner was chosen for its value, so
// on a noisy objective it was lucky as well as good.
type Rerun struct {
	Metric string
	// Ties counts the best trials, the winner included, whose values lie within the noise of each other.
	Ties                       int
	Noise, Expected, Low, High float64
}

// RerunOf returns nil if the winner stands out from the noise, or if that cannot be judged: with several objectives,
// too few results, or under pbt, where a value depends on more than the trial's parameters.
func RerunOf(job *api.OptimizationJob) *Rerun {
	study, err := plan.StudyOf(job)
	if err != nil || len(job.Spec.Objectives) != 1 || job.Status.Result == nil || plan.AlgorithmOf(job).Name == "pbt" {
		return nil
	}
	type result struct {
		x        []float64
		loss     float64
		feasible bool
	}
	var results []result
	ranked := plan.RankedPoints(job)
	for _, point := range plan.Points(job) {
		first := point.Runs[0]
		losses := plan.Losses(job.Spec.Objectives, first)
		if x, ok := study.Space.Features(plan.PointOf(first.Parameters)); ok && first.State == api.TrialSucceeded && losses != nil {
			results = append(results, result{x, losses[0], point.Losses != nil && point.Standing == ranked[0].Standing})
		}
	}
	slices.SortStableFunc(results, func(a, b result) int { return cmp.Compare(a.loss, b.loss) })
	winner := slices.IndexFunc(results, func(r result) bool { return r.feasible })
	if len(results) < minNoiseResults || winner < 0 {
		return nil
	}
	// A trial that diverged is no evidence of noise among the good ones.
	best, lower, upper := results[0].loss, results[len(results)/4].loss, results[3*len(results)/4].loss
	results = slices.DeleteFunc(results, func(r result) bool { return r.loss > max(upper+3*(upper-lower), results[winner].loss) })
	span := results[len(results)-1].loss - best
	if !(span > 0) || math.IsInf(span, 0) {
		return nil
	}
	data := gp.Data{Unordered: study.Space.Unordered(), Warp: true}
	for _, r := range results {
		data.X, data.Y = append(data.X, r.x), append(data.Y, (r.loss-best)/span)
	}
	model, objective := gp.Fit(data), job.Spec.Objectives[0]
	noise := model.Noise(data.Y[winner])
	rerun := &Rerun{Metric: objective.Metric, Noise: noise * span}
	for i, r := range results {
		if r.feasible && data.Y[i]-data.Y[winner] < deviations*math.Sqrt2*noise {
			rerun.Ties++
		}
	}
	if rerun.Ties < 2 || noise < leastNoise {
		return nil
	}
	value := func(deviations float64) float64 {
		loss := best + span*model.Observation(data.X[winner], deviations)
		if objective.Direction == api.ObjectiveDirectionMaximize {
			return -loss
		}
		return loss
	}
	// The model's settings were fitted to these same results, so it is too sure of itself by Akaike's final prediction error.
	n := float64(len(results))
	fitted := min(float64(len(data.Unordered)+modelSettings), n/2)
	width := deviations * math.Sqrt((n+fitted)/(n-fitted))
	rerun.Expected, rerun.Low, rerun.High = value(0), min(value(-width), value(width)), max(value(-width), value(width))
	return rerun
}

// String rounds to two digits of the noise.
func (r *Rerun) String() string {
	text := func(value float64) string {
		return strconv.FormatFloat(value, 'f', max(0, 1-int(math.Floor(math.Log10(r.Noise)))), 64)
	}
	return fmt.Sprintf("The best %d trials cannot be told apart, since %s varies by about %s beyond what the parameters explain. "+
		"Expect about %s from a rerun of the winner, most likely %s to %s.", r.Ties, r.Metric, text(r.Noise), text(r.Expected), text(r.Low), text(r.High))
}
