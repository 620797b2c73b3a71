// Package plan decides what becomes of a job. It does no I/O and reads no clock:
// from the job, what was observed of its trials and the time, it computes the
// next status and the actions that are safe once that status is saved.
package plan

import (
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/observed"
)

// Input is all that a decision rests on.
type Input struct {
	Job *api.OptimizationJob
	// Children holds the job's children by name. An unfinished record that has
	// no entry here must be known to have no child.
	Children map[string]observed.Child
	// GPUs is the number of GPUs that one trial holds.
	GPUs int64
	Now  time.Time
	// Unplaced marks the trials that are known to have had no pod on a node.
	Unplaced map[string]bool
	// Unsaved is that of the last plan. With Save, it is worth a write.
	Unsaved map[string]api.Trial
	Save    bool
}

// Plan is a decision. Status is to be saved first, if it has changed; only then may the rest be done.
type Plan struct {
	Status api.OptimizationJobStatus
	// Changed says whether Status is worth a write.
	Changed bool
	// Unsaved holds, by name, the running records that have made progress which is not worth a write by itself.
	Unsaved map[string]api.Trial
	// Create lists the trials whose children are to be created.
	Create []api.Trial
	// Delete names the children to delete.
	Delete []string
	// Events tell of the changes in Status.
	Events []Event
	// WakeAfter, unless zero, is when to decide again even if nothing happens.
	WakeAfter time.Duration
}

// Event is something that the job's owner should hear of.
type Event struct {
	Warning bool
	Reason  string
	Message string
	// Trial names the child that it concerns, if any.
	Trial string
}

// pass is one decision in the making.
type pass struct {
	Input
	Plan
	spec *api.OptimizationJobSpec
	now  *metav1.Time
	// space compiles the parameters and constraints when they are first needed.
	space func() (compiledSpace, error)
	// finished is the number of finished records, and so the next completion index.
	finished int32
	// full and exhausted say that a record was due, but found no room or no point.
	full, exhausted bool
	// invalid says that the spec allows no record.
	invalid bool
	// healthMessage, if any, is newer than that of TrialsHealthy, for the same reason.
	healthMessage string
	// spare is the room for the messages of failures, once it has been measured.
	spare *int
}

// Next decides the job's next status and actions. It does not change its input.
func Next(in Input) Plan {
	p := newPass(in)
	p.Status.StartingPointsTaken = new(p.startingPointsTaken())
	p.followChildren()
	switch end := p.ending(); {
	case end != nil:
		p.stopUnfinished(end.stopReason)
	case ptr.Deref(p.spec.Suspend, false):
		p.requeueRunning()
	default:
		p.startTrials()
	}
	p.noteCreation()
	p.assessHealth()
	p.conclude()
	p.chooseDeletions()
	return p.finish()
}

// Block reports on the job that its trials cannot be created, and changes no record.
func Block(job *api.OptimizationJob, reason, message string, now time.Time) Plan {
	p := newPass(Input{Job: job, Now: now})
	p.block(reason, message)
	p.conclude()
	return p.finish()
}

func newPass(in Input) *pass {
	// Stored times have no fraction, and decisions must not differ before and after a round trip.
	p := &pass{Input: in, spec: &in.Job.Spec, now: new(metav1.NewTime(in.Now.Truncate(time.Second)))}
	p.space = sync.OnceValues(func() (compiledSpace, error) { return compileSpace(p.spec) })
	in.Job.Status.DeepCopyInto(&p.Status)
	for i, trial := range p.Status.Trials {
		if trial.State.Finished() {
			p.finished++
		} else if unsaved, ok := in.Unsaved[trial.TrainJobName]; ok {
			unsaved.DeepCopyInto(&p.Status.Trials[i])
		}
	}
	return p
}

func (p *pass) finish() Plan {
	p.summarize()
	return p.seal()
}

// seal decides whether to write. Each write stores the whole history again, so a trial's progress waits for other news.
func (p *pass) seal() Plan {
	progress := map[int]api.Trial{}
	for i, stored := range p.Job.Status.Trials {
		if trial := &p.Status.Trials[i]; !p.Save && onlyProgressed(stored, *trial) {
			progress[i], *trial = *trial, stored
		}
	}
	p.Changed, p.Plan.Unsaved = !equality.Semantic.DeepEqual(p.Status, p.Job.Status), map[string]api.Trial{}
	for i, trial := range progress {
		if p.Status.Trials[i] = trial; !p.Changed {
			p.Plan.Unsaved[trial.TrainJobName] = trial
		}
	}
	if p.Changed {
		p.noteProgress()
		p.noteHealth()
	}
	return p.Plan
}

// onlyProgressed reports whether a running record has changed, but only by rungs after its first or by the start of its first pod.
func onlyProgressed(stored, trial api.Trial) bool {
	return stored.State == api.TrialRunning && trial.State == api.TrialRunning && stored.StartTime != nil && trial.StartTime != nil &&
		stored.GPUSeconds == trial.GPUSeconds && len(stored.Rungs) <= len(trial.Rungs) && (len(stored.Rungs) > 0 || len(trial.Rungs) == 0) &&
		(len(stored.Rungs) < len(trial.Rungs) || !stored.StartTime.Equal(trial.StartTime))
}

// unfinished returns the Pending and Running records, in order. Appending a record invalidates them.
func (p *pass) unfinished() []*api.Trial {
	var trials []*api.Trial
	for i := range p.Status.Trials {
		if !p.Status.Trials[i].State.Finished() {
			trials = append(trials, &p.Status.Trials[i])
		}
	}
	return trials
}
