package plan

import (
	"cmp"
	"slices"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/observed"
)

const maxCurvePoints = 16

// keepCurve gives a record that has just ended a sample of its objective's values, if there is room for that.
func (p *pass) keepCurve(trial *api.Trial) {
	all := p.tracked[trial.TrainJobName].Curve
	if len(all) == 0 || len(all) == 1 && trial.Reason != api.ReasonPruned {
		return
	}
	points := observed.Thin(all, maxCurvePoints)
	objective := p.spec.Objectives[0]
	if best := p.value(trial, objective.Metric); objective.Strategy == api.MetricStrategyBest && best.HasStep && !all[0].Counted {
		points = withValue(all, best)
	}
	curve := &api.Curve{Counted: points[len(points)-1].Counted}
	for _, point := range points {
		if !point.Value.Finite {
			point.Value.Text = notFinite
		}
		curve.Steps, curve.Values = append(curve.Steps, formatStep(point.Step)), append(curve.Values, point.Value.Text)
	}
	if p.takeRoomForCurve(len(`"curve":,`) + encodedSize(curve)) {
		trial.Curve = curve
	}
}

// withValue thins a curve so that it passes through a value.
func withValue(all []observed.Point, value observed.Value) []observed.Point {
	atValue := func(p observed.Point) bool { return p.Step == value.Step }
	points := slices.Clone(observed.Thin(all, maxCurvePoints))
	if !slices.ContainsFunc(points, atValue) {
		points = slices.Clone(observed.Thin(all, maxCurvePoints-1))
	}
	points = append(slices.DeleteFunc(points, atValue), observed.Point{Step: value.Step, Value: value})
	slices.SortFunc(points, func(a, b observed.Point) int { return cmp.Compare(a.Step, b.Step) })
	return points
}

// curveUpTo cuts a curve at a rung's value. Where that has no step of its own, the rung's stands for it.
func curveUpTo(curve []observed.Point, value observed.Value, rungStep float64) []observed.Point {
	last := observed.Point{Step: rungStep, Value: value, Counted: !value.HasStep}
	if value.HasStep {
		last.Step = value.Step
	}
	return append(slices.DeleteFunc(slices.Clone(curve), func(p observed.Point) bool { return p.Step >= last.Step }), last)
}
