package plan

import (
	"strings"
	"time"
	"unicode"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	api "github.com/optjob/optjob/api/v1alpha1"
)

// maxMessageBytes bounds a message that comes from elsewhere, such as a webhook. It is also an Event's limit.
const maxMessageBytes = 1024

// conclude sets the job's state, with the conditions and times that go with it.
func (p *pass) conclude() {
	before, state := p.Job.Status.State, api.JobRunning
	end := p.ending()
	switch {
	case end != nil && int(p.finished) == len(p.Status.Trials):
		state = api.JobState(end.condition)
	case ptr.Deref(p.spec.Suspend, false):
		state = api.JobSuspended
	case meta.IsStatusConditionFalse(p.Status.Conditions, api.ConditionCreated):
		state = api.JobBlocked
	}
	p.Status.State = state
	// A foreign CRD hides all of the status but its conditions, so one must show that there is more.
	if meta.FindStatusCondition(p.Status.Conditions, api.ConditionCreated) == nil {
		p.setCondition(api.ConditionCreated, metav1.ConditionUnknown, api.ReasonNoTrialYet, "No trial has been created yet")
	}

	// A pause is over when the job goes on, or goes from suspended to finished or back.
	if state != before && (!state.Finished() || !before.Finished()) {
		p.Status.InactiveSeconds += int64(max(0, p.currentPause()) / time.Second)
		p.Status.CompletionTime = nil
	}
	p.markSuspended(state == api.JobSuspended)
	for _, condition := range []string{api.ConditionComplete, api.ConditionFailed} {
		if condition != string(state) {
			meta.RemoveStatusCondition(&p.Status.Conditions, condition)
		}
	}

	p.markForKstatus(state, end)
	if state.Finished() {
		p.markFinished(end)
		return
	}
	if before.Finished() {
		p.Events = append(p.Events, Event{Reason: api.ReasonReopened, Message: "The limit that ended the search no longer holds"})
	}
	if state != api.JobSuspended {
		if p.Status.StartTime == nil {
			p.Status.StartTime = p.now
		}
		if p.spec.ActiveDeadlineSeconds != nil {
			p.wakeAfter(p.timeLeft())
		}
		p.wakeForGPUs()
	}
}

func (p *pass) markSuspended(suspended bool) {
	switch was := meta.IsStatusConditionTrue(p.Status.Conditions, api.ConditionSuspended); {
	case suspended && !was:
		p.announce(api.ConditionSuspended, metav1.ConditionTrue, api.ReasonSuspended, "The search is suspended", false)
	case was && !suspended:
		p.announce(api.ConditionSuspended, metav1.ConditionFalse, api.ReasonResumed, "The search is no longer suspended", false)
	}
}

func (p *pass) markForKstatus(state api.JobState, end *end) {
	var holds, reason, message string
	switch created := meta.FindStatusCondition(p.Status.Conditions, api.ConditionCreated); {
	case state == api.JobFailed:
		holds, reason, message = api.ConditionStalled, end.reason, end.message
	// A refused trial often gets through on a later try. The other blocks last until someone acts.
	case state == api.JobBlocked && created.Reason != api.ReasonTrialCreationFailed:
		holds, reason, message = api.ConditionStalled, created.Reason, created.Message
	case state == api.JobRunning || state == api.JobBlocked:
		holds, reason, message = api.ConditionReconciling, api.ReasonRunning, "The search is under way"
	}
	for _, condition := range []string{api.ConditionReconciling, api.ConditionStalled} {
		if condition == holds {
			p.setCondition(condition, metav1.ConditionTrue, reason, message)
		} else {
			meta.RemoveStatusCondition(&p.Status.Conditions, condition)
		}
	}
}

func (p *pass) markFinished(end *end) {
	if p.Status.CompletionTime == nil {
		p.Status.CompletionTime = p.now
	}
	p.announce(end.condition, metav1.ConditionTrue, end.reason, end.message, end.condition == api.ConditionFailed)
}

func (p *pass) block(reason, message string) {
	p.announce(api.ConditionCreated, metav1.ConditionFalse, reason, Shorten(message), true)
}

// Shorten makes a message from elsewhere fit for a condition or an Event, and harmless to a terminal.
func Shorten(message string) string {
	message = strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Cc, unicode.Cf) {
			return ' '
		}
		return r
	}, message)
	return strings.ToValidUTF8(message[:min(len(message), maxMessageBytes)], "")
}

// announce sets a condition, with an Event if its status or reason is new.
func (p *pass) announce(conditionType string, status metav1.ConditionStatus, reason, message string, warning bool) {
	if old := meta.FindStatusCondition(p.Status.Conditions, conditionType); old == nil || old.Status != status || old.Reason != reason {
		p.Events = append(p.Events, Event{Warning: warning, Reason: reason, Message: message})
	}
	p.setCondition(conditionType, status, reason, message)
}

func (p *pass) setCondition(conditionType string, status metav1.ConditionStatus, reason, message string) {
	meta.SetStatusCondition(&p.Status.Conditions, metav1.Condition{
		Type: conditionType, Status: status, Reason: reason, Message: message, LastTransitionTime: *p.now,
	})
}

// currentPause is how long a job that has started has now been finished or suspended.
// It is negative on a clock that is behind, which keeps such a clock from giving the job more time.
func (p *pass) currentPause() time.Duration {
	suspended := meta.FindStatusCondition(p.Status.Conditions, api.ConditionSuspended)
	switch {
	case p.Status.StartTime == nil:
		return 0
	case p.Status.CompletionTime != nil:
		return p.now.Sub(p.Status.CompletionTime.Time)
	case suspended != nil && suspended.Status == metav1.ConditionTrue:
		return p.now.Sub(suspended.LastTransitionTime.Time)
	default:
		return 0
	}
}

// UntilDeadline returns how much longer a job may run, if it has a deadline.
func UntilDeadline(job *api.OptimizationJob, now time.Time) (left time.Duration, limited bool) {
	if job.Spec.ActiveDeadlineSeconds == nil {
		return 0, false
	}
	return max(0, newPass(Input{Job: job, Now: now}).timeLeft()), true
}

// timeLeft is the time until the deadline, which must be set.
func (p *pass) timeLeft() time.Duration {
	left := time.Duration(*p.spec.ActiveDeadlineSeconds) * time.Second
	if p.Status.StartTime != nil {
		left -= p.now.Sub(p.Status.StartTime.Time) - time.Duration(p.Status.InactiveSeconds)*time.Second - p.currentPause()
	}
	return left
}
