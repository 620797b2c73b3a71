package plan

import (
	"cmp"
	"math"
	"slices"
	"time"

	"k8s.io/utils/ptr"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/observed"
	"github.com/optjob/optjob/controller/search"
)

// gpuSecondsLeft counts the running trials as if they were stopped now. maxGPUHours must be set.
func (p *pass) gpuSecondsLeft() float64 {
	left := observed.ParseValue(string(p.spec.MaxGPUHours)).Number * 3600
	for i := range p.Status.Trials {
		left -= float64(p.Status.Trials[i].GPUSeconds)
	}
	return left
}

// wakeForGPUs asks for a pass when the running trials could have spent what is left.
func (p *pass) wakeForGPUs() {
	var rate int64
	for _, trial := range p.unfinished() {
		rate += p.tracked[trial.TrainJobName].GPUs
	}
	if p.spec.MaxGPUHours != "" && rate > 0 {
		p.wakeAfter(time.Duration(min(max(math.Ceil(p.gpuSecondsLeft()/float64(rate)), 1), 3600)) * time.Second)
	}
}

// sinceImprovement counts the trials that have finished since the last one that no earlier one matches in every objective.
// Those that the job's own end stopped do not count, so that any raise of the limit reopens it.
// Nor does a pruned trial that had no result to beat, or no chance to.
func (p *pass) sinceImprovement() (count int32) {
	var front [][]float64
	for _, trial := range slices.SortedFunc(slices.Values(p.current()), func(a, b api.Trial) int {
		return cmp.Compare(ptr.Deref(a.CompletionIndex, 0), ptr.Deref(b.CompletionIndex, 0))
	}) {
		values := Losses(p.spec.Objectives, &trial)
		switch matched := func(other []float64) bool { return slices.Equal(other, values) || search.Dominates(other, values) }; {
		case trial.Feasible() && values != nil && !slices.ContainsFunc(front, matched):
			front, count = append(slices.DeleteFunc(front, func(other []float64) bool { return search.Dominates(values, other) }), values), 0
		case trial.State == api.TrialEarlyStopped && trial.Reason != api.ReasonPruned && trial.Reason != api.ReasonStoppedByUser:
		case trial.Reason == api.ReasonPruned && (front == nil || p.isScout(&trial)):
		case trial.State.Finished():
			count++
		}
	}
	return count
}
