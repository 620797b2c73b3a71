package pages

import (
	"fmt"
	"math"
	"slices"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/report/chart"
)

// maxStoredCurves keeps a report's chart readable.
const maxStoredCurves = 100

// StoredCurve returns what a trial's record keeps of its first objective, which may be nothing.
func StoredCurve(job *api.OptimizationJob, trial api.Trial) Curve {
	c := Curve{Trial: trial}
	if trial.Curve == nil || len(job.Spec.Objectives) == 0 {
		return c
	}
	var points []chart.Point
	for i, step := range trial.Curve.Steps[:min(len(trial.Curve.Steps), len(trial.Curve.Values))] {
		if x := number(step); !math.IsNaN(x) {
			points = append(points, chart.Point{X: x, Y: number(trial.Curve.Values[i])})
		}
	}
	c.Points, c.Counted = map[string][]chart.Point{job.Spec.Objectives[0].Metric: points}, trial.Curve.Counted
	return c
}

// storedCurves is the report's section of learning curves, or nil.
func (s *study) storedCurves() *curvesPart {
	var curves []Curve
	for _, t := range slices.Backward(s.finished) {
		if t.Curve != nil {
			curves = append(curves, StoredCurve(s.job, t.Trial))
		}
	}
	if len(curves) == 0 {
		return nil
	}
	part := s.curves(curves[:min(len(curves), maxStoredCurves)], false)
	if part.Scope = "up to 16 points of each trial"; len(curves) > maxStoredCurves {
		part.Scope += fmt.Sprintf(", for the best %d", maxStoredCurves)
	}
	return &part
}
