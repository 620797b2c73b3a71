package convert

import (
	"cmp"

	"github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/plan"
)

const (
	maxTrials = plan.MaxTrials
	// failureStreak is how many trials may fail at the start of a job without maxFailedTrials.
	failureStreak = 10
)

func (c *conversion) budget() {
	from := c.from.Spec
	trials, parallel := *cmp.Or(from.MaxTrialCount, new(int32(maxTrials))), *cmp.Or(from.ParallelTrialCount, new(int32(3)))
	if trials < 1 {
		c.refuse("spec.maxTrialCount", "must be 1 or more")
	}
	if from.Algorithm.AlgorithmName == "darts" {
		if trials > 1 {
			c.warn("spec.maxTrialCount", "every darts trial gets the same settings, so only one is run")
		}
		trials = 1
	}
	if trials > 1 {
		c.spec.NumTrials = trials
	}
	if parallel = min(parallel, trials); parallel != 1 {
		c.spec.ParallelTrials = &parallel
	}
	if from.MaxFailedTrialCount != nil && c.goTemplate != nil {
		c.spec.MaxFailedTrials = from.MaxFailedTrialCount
	} else if from.MaxFailedTrialCount != nil {
		// Katib fails at that count, and a job, like v1alpha3, only beyond it.
		c.spec.MaxFailedTrials = new(max(*from.MaxFailedTrialCount-1, 0))
	} else if trials > failureStreak {
		c.warn("spec.maxFailedTrialCount", "unset, yet the job fails if its first %d trials all do; set maxFailedTrials to change that", failureStreak)
	}
	if !from.TrialTemplate.Retain {
		c.spec.RetainTrials = v1alpha1.RetainNone
	}
	switch from.ResumePolicy {
	case "", "Never":
	case "LongRunning", "FromVolume":
		c.warn("spec.resumePolicy", "not needed; raising numTrials resumes any job that has used up its budget")
	default:
		c.refuse("spec.resumePolicy", "%q is unknown; remove it", from.ResumePolicy)
	}
}
