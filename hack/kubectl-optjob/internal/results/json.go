package results

import (
	"io"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/metriclog"
	"github.com/optjob/optjob/controller/workload"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/display"
)

// record is a trial as a script would want it: values by name, and numbers as numbers.
type record struct {
	Name            string            `json:"name"`
	Index           int32             `json:"index"`
	State           api.TrialState    `json:"state"`
	Reason          string            `json:"reason,omitempty"`
	Message         string            `json:"message,omitempty"`
	ExitCode        *int32            `json:"exitCode,omitempty"`
	Pareto          *bool             `json:"pareto,omitempty"`
	ParentTrial     string            `json:"parentTrial,omitempty"`
	Metrics         map[string]any    `json:"metrics"`
	Parameters      map[string]any    `json:"parameters"`
	Outputs         map[string]string `json:"outputs,omitempty"`
	StartTime       *metav1.Time      `json:"startTime,omitempty"`
	CompletionTime  *metav1.Time      `json:"completionTime,omitempty"`
	DurationSeconds *int64            `json:"durationSeconds,omitempty"`
	GPUSeconds      int64             `json:"gpuSeconds"`
	Curve           []curvePoint      `json:"curve,omitempty"`
	*runs
}

// curvePoint has no value where that was not finite.
type curvePoint struct {
	Step  any `json:"step"`
	Value any `json:"value"`
}

// runs describes a trial's point, in a job with repeats.
type runs struct {
	Repeat        int32          `json:"repeat"`
	Runs          int            `json:"runs"`
	Mean          map[string]any `json:"mean"`
	StandardError map[string]any `json:"standardError"`
}

func curveOf(curve *api.Curve) (points []curvePoint) {
	for i := 0; curve != nil && i < min(len(curve.Steps), len(curve.Values)); i++ {
		point := curvePoint{Step: workload.JSONNumber(curve.Steps[i])}
		if _, finite := metriclog.Parse(curve.Values[i]); finite {
			point.Value = workload.JSONNumber(curve.Values[i])
		}
		points = append(points, point)
	}
	return points
}

func (p Points) runsOf(trial *api.Trial, metrics []string) *runs {
	if p == nil {
		return nil
	}
	r := &runs{trial.Repeat, p.Runs(trial), map[string]any{}, map[string]any{}}
	for _, metric := range metrics {
		if mean, known := p.Mean(trial, metric); known {
			r.Mean[metric] = workload.JSONNumber(mean)
		}
		if spread, known := p.StandardError(trial, metric); known {
			r.StandardError[metric] = workload.JSONNumber(spread)
		}
	}
	return r
}

func writeJSON(w io.Writer, l List) error {
	records, points := []record{}, PointsOf(l.Job)
	for _, trial := range l.Trials {
		r := record{
			Name: trial.TrainJobName, Index: trial.Index, State: trial.State, Reason: trial.Reason, ParentTrial: trial.ParentTrial,
			Message: trial.Message, ExitCode: trial.ExitCode,
			Metrics: map[string]any{}, Parameters: workload.TypedPoint(&l.Job.Spec, trial), Outputs: map[string]string{},
			StartTime: trial.StartTime, CompletionTime: trial.CompletionTime, GPUSeconds: trial.GPUSeconds,
			Curve: curveOf(trial.Curve), runs: points.runsOf(&trial, l.Job.Spec.MetricNames()),
		}
		if len(l.Job.Spec.Objectives) > 1 {
			r.Pareto = new(OnFront(l.Job, trial))
		}
		if d, known := Duration(trial, l.Now); known {
			r.DurationSeconds = new(int64(d / time.Second))
		}
		for _, metric := range trial.Metrics {
			r.Metrics[metric.Name] = workload.JSONNumber(metric.Value)
		}
		for _, output := range trial.Outputs {
			r.Outputs[output.Name] = output.Value
		}
		records = append(records, r)
	}
	return display.JSON(w, records)
}
