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
	// Trials holds what is known of the unfinished trials. For one that has no entry, that is what its record says.
	Trials map[string]observed.Trial
	Now    time.Time
}

// Plan is a decision. Status is to be saved first, if it has changed; only then may the rest be done.
type Plan struct {
	Status api.OptimizationJobStatus
	// Changed says whether Status is worth a write. If not, it may still be ahead in the progress of running trials.
	Changed bool
	// Create lists the trials whose children are to be created.
	Create []api.Trial
	// Delete names the children to delete.
	Delete []string
	// Forget says that all that is tracked of the job's trials is to be dropped, before Status is saved.
	Forget bool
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
	// tracked has an entry for every record that was unfinished when the pass began.
	tracked map[string]observed.Trial
	// space compiles the parameters and constraints when they are first needed.
	space func() (compiledSpace, error)
	// finished is the number of finished records, and so the next completion index.
	finished int32
	// full and exhausted say that a record was due, but found no room or no point.
	full, exhausted bool
	// invalid says that the spec allows no trial to start or to be judged.
	invalid bool
	// healthMessage, if any, is newer than that of TrialsHealthy, for the same reason.
	healthMessage string
	// spare is the room for what the size formula does not count, once it has been measured.
	spare *int
}

// Next decides the job's next status and actions. It does not change its input.
func Next(in Input) Plan {
	p := newPass(in)
	p.stopWaitingForHistory()
	p.Status.StartingPointsTaken = new(p.startingPointsTaken())
	if p.followEdits() {
		p.conclude()
		return p.finish()
	}
	p.setAsideAmbiguous()
	p.blockOnAmbiguity()
	p.followChildren()
	p.stopFirstRuns()
	switch end := p.ending(); {
	case end != nil:
		p.stopUnfinished(end.stopReason)
	case ptr.Deref(p.spec.Suspend, false):
		p.requeueRunning()
	case !p.invalid:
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
	p.tracked = map[string]observed.Trial{}
	for _, trial := range p.Status.Trials {
		if trial.State.Finished() {
			p.finished++
		} else if tracked, known := in.Trials[trial.TrainJobName]; known {
			p.tracked[trial.TrainJobName] = tracked
		} else {
			p.tracked[trial.TrainJobName] = Recall(in.Job, trial)
		}
	}
	return p
}

// finish decides whether to write. Each write stores the whole history again, so a trial's progress waits for other news where it can.
func (p *pass) finish() Plan {
	p.summarize()
	if !p.differs(p.withoutPatientProgress()) {
		return p.Plan
	}
	p.fitProgress()
	p.noteHealth()
	return p.seal()
}

func (p *pass) seal() Plan {
	p.Changed = p.differs(p.Status)
	return p.Plan
}

func (p *pass) differs(status api.OptimizationJobStatus) bool {
	return !equality.Semantic.DeepEqual(status, p.Job.Status)
}

// wakeAfter asks for another decision after a wait, unless one comes sooner.
func (p *pass) wakeAfter(wait time.Duration) {
	if wait > 0 && (p.WakeAfter == 0 || wait < p.WakeAfter) {
		p.WakeAfter = wait
	}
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
