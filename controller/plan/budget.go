package plan

import (
	"math"
	"time"

	"github.com/optjob/optjob/controller/observed"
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
