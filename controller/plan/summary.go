package plan

import (
	"fmt"
	"iter"
	"math"
	"slices"
	"strconv"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/search"
)

// summarize derives the rest of the status from the records.
func (p *pass) summarize() {
	status := &p.Status
	p.observeGeneration()
	status.Selector = api.LabelOptimizationJob + "=" + p.Job.Name
	status.Active = p.count(api.TrialRunning)
	status.Succeeded = p.count(api.TrialSucceeded)
	status.Failed = p.count(api.TrialFailed)
	status.EarlyStopped = p.count(api.TrialEarlyStopped)
	status.Progress = fmt.Sprintf("%d/%d", p.finished, max(int(p.spec.NumTrials), len(status.Trials)))

	if !p.isEditable() {
		status.TemplateHash, status.MetricsHash = "", ""
	}
	status.GPUHours = gpuHours(status.Trials)
	status.ParetoFront = p.paretoFront()
	if best := p.best(); best != nil {
		status.Result = &api.Result{TrainJobName: best.TrainJobName, Parameters: best.Parameters, Metrics: best.Metrics, Outputs: best.Outputs}
	}
}

func gpuHours(trials []api.Trial) string {
	var seconds int64
	for i := range trials {
		seconds += trials[i].GPUSeconds
	}
	// Four decimals show a single GPU second.
	return strconv.FormatFloat(math.Round(float64(seconds)/3600*1e4)/1e4, 'f', -1, 64)
}

func (p *pass) observeGeneration() {
	p.Status.ObservedGeneration = p.Job.Generation
	for i := range p.Status.Conditions {
		p.Status.Conditions[i].ObservedGeneration = p.Job.Generation
	}
}

func (p *pass) count(state api.TrialState) int32 {
	var n int32
	for i := range p.Status.Trials {
		if p.Status.Trials[i].State == state {
			n++
		}
	}
	return n
}

// succeeded yields each succeeded record that keeps the constraints, with its losses.
func (p *pass) succeeded() iter.Seq2[*api.Trial, []float64] {
	return func(yield func(*api.Trial, []float64) bool) {
		for i := range p.Status.Trials {
			if trial := &p.Status.Trials[i]; trial.Feasible() {
				if values := Losses(p.spec.Objectives, trial); values != nil && !yield(trial, values) {
					return
				}
			}
		}
	}
}

func (p *pass) best() *api.Trial {
	var best *api.Trial
	var lowest []float64
	for trial, values := range p.succeeded() {
		if best == nil || slices.Compare(values, lowest) < 0 {
			best, lowest = trial, values
		}
	}
	return best
}

// paretoFront names the succeeded trials that no other dominates, if there are several objectives.
func (p *pass) paretoFront() []string {
	if len(p.spec.Objectives) < 2 {
		return nil
	}
	type member struct {
		name   string
		values []float64
	}
	var front []member
	for trial, values := range p.succeeded() {
		if !slices.ContainsFunc(front, func(m member) bool { return search.Dominates(m.values, values) }) {
			front = slices.DeleteFunc(front, func(m member) bool { return search.Dominates(values, m.values) })
			front = append(front, member{trial.TrainJobName, values})
		}
	}
	var names []string
	for _, m := range front {
		names = append(names, m.name)
	}
	return names
}
