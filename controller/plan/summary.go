package plan

import (
	"fmt"
	"math"
	"strconv"

	api "github.com/optjob/optjob/api/v1alpha1"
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
	// A point's later run can put it out. But a job that Trainer's controller ran may have a result and no records.
	if len(status.Trials) > 0 {
		status.Result = p.result()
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
