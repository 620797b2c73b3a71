package plan

import (
	"k8s.io/apimachinery/pkg/util/sets"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/observed"
)

// chooseDeletions lists the children that their records no longer want. It
// looks at states, not at changes, so a deletion lost in a crash is made again.
func (p *pass) chooseDeletions() {
	best := sets.New(p.paretoFront()...)
	if result := p.result(); result != nil {
		best.Insert(result.TrainJobName)
	}
	// The order of the repeated points is open until their runs have ended.
	if !p.Status.State.Finished() {
		_, top := repeatsOf(p.spec)
		for _, point := range p.repeated() {
			if top > 0 || !point.Complete {
				best.Insert(point.Runs[0].TrainJobName)
			}
		}
	}
	for i := range p.Status.Trials {
		trial := &p.Status.Trials[i]
		child, exists := p.Children[trial.TrainJobName]
		if exists && !child.Terminating && !p.keeps(trial, child, best.Has(trial.TrainJobName)) {
			p.Delete = append(p.Delete, trial.TrainJobName)
		}
	}
}

func (p *pass) keeps(trial *api.Trial, child observed.Child, best bool) bool {
	switch {
	case trial.State == api.TrialRunning, trial.State == api.TrialPending && p.tracked[trial.TrainJobName].Unread:
		return true
	// A record that has a child is Pending only if the job is suspended, or the trial is to run again.
	case trial.State == api.TrialPending, trial.State == api.TrialEarlyStopped, child.Phase == observed.Active:
		return false
	case p.spec.RetainTrials == api.RetainBest:
		return best
	default:
		return p.spec.RetainTrials != api.RetainNone
	}
}
