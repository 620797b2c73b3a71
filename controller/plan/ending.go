package plan

import (
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"

	api "github.com/optjob/optjob/api/v1alpha1"
)

// probationTrials is how many trials may fail from the start when maxFailedTrials is unset.
const probationTrials = 10

// end is a way for a job to finish.
type end struct {
	condition, reason, message string
	// stopReason is recorded on the trials that it stops.
	stopReason string
}

// ending returns why the job has to end, or nil. Nothing marks a job as over
// but these limits, so raising the one that holds reopens it. While the limit
// that ended it still holds, it stays the reason.
func (p *pass) ending() *end {
	ends := p.limitsReached()
	if len(ends) == 0 {
		return nil
	}
	earlier := slices.IndexFunc(ends, func(e end) bool {
		condition := meta.FindStatusCondition(p.Status.Conditions, e.condition)
		return condition != nil && condition.Reason == e.reason
	})
	return &ends[max(0, earlier)]
}

// limitsReached lists the limits that hold, the most telling first.
func (p *pass) limitsReached() []end {
	var ends []end
	fail := func(reason, message string) { ends = append(ends, end{api.ConditionFailed, reason, message, reason}) }
	var spent []end
	if p.spec.ActiveDeadlineSeconds != nil && p.timeLeft() <= 0 {
		spent = append(spent, p.complete(api.ReasonDeadlineExceeded, fmt.Sprintf("The deadline of %d seconds has passed", *p.spec.ActiveDeadlineSeconds)))
	}
	if p.spec.MaxGPUHours != "" && p.gpuSecondsLeft() <= 0 {
		spent = append(spent, p.complete(api.ReasonGPUHoursExceeded, fmt.Sprintf("The %s GPU hours of maxGPUHours are spent", p.spec.MaxGPUHours)))
	}
	confirming := p.isConfirming()
	if stale := p.withoutImprovement(); stale != nil && !confirming {
		spent = append(spent, *stale)
	}
	drained := int(p.finished) == len(p.Status.Trials)
	cutShort := slices.ContainsFunc(spent, func(e end) bool {
		return slices.ContainsFunc(p.Status.Trials, func(t api.Trial) bool { return t.Reason == e.stopReason })
	})

	if reached := p.goalReached(); reached != nil && !confirming {
		ends = append(ends, *reached)
	}
	if message := p.tooManyFailures(); message != "" {
		fail(api.ReasonTooManyFailedTrials, message)
	}
	// Trials that another limit stopped do not make numTrials the reason.
	switch {
	case !drained || cutShort || p.hasRunsToStart():
	case p.finished == 1 && p.spec.NumTrials == 1:
		ends = append(ends, p.complete(api.ReasonMaxTrialsReached, "The only trial has finished"))
	case p.finished >= p.spec.NumTrials:
		ends = append(ends, p.complete(api.ReasonMaxTrialsReached, fmt.Sprintf("All %d trials have finished", p.finished)))
	case p.pointsLeft() == 0:
		ends = append(ends, p.complete(api.ReasonMaxTrialsReached, fmt.Sprintf("After %d trials, numTrials has no room for another point with its repeats", p.finished)))
	case !p.spaceExhausted():
	case p.finished == 0:
		fail(api.ReasonNoSuccessfulTrial, "No point was found that keeps spec.constraints and is not among spec.priorTrials")
	default:
		ends = append(ends, p.complete(api.ReasonSearchSpaceExhausted, fmt.Sprintf("The search space has no point left after %d trials", p.finished)))
	}
	ends = append(ends, spent...)
	if drained && p.full {
		fail(api.ReasonTrialHistoryExhausted, fmt.Sprintf("The object has no room for more than %d records", p.finished))
	}
	return ends
}

// complete is an end that counts as a success if there is a result.
func (p *pass) complete(reason, message string) end {
	switch {
	case p.count(api.TrialSucceeded) == 0:
		return end{api.ConditionFailed, api.ReasonNoSuccessfulTrial, message + ", and no trial succeeded", reason}
	case p.result() == nil:
		return end{api.ConditionFailed, api.ReasonNoSuccessfulTrial, message + ", and no trial kept the constraints on its metrics", reason}
	default:
		return end{api.ConditionComplete, reason, message, reason}
	}
}

func (p *pass) spaceExhausted() bool {
	if int(p.startingPointsTaken()) < len(p.spec.StartingPoints) {
		return false
	}
	study, err := p.study()
	return p.exhausted || err == nil && AlgorithmOf(p.Job).exhausts(study)
}

func (p *pass) tooManyFailures() string {
	if limit := p.spec.MaxFailedTrials; limit != nil {
		if failed := p.count(api.TrialFailed); failed > *limit {
			return fmt.Sprintf("%d of the trials failed, and maxFailedTrials is %d", failed, *limit)
		}
		return ""
	}
	trials := p.current()
	if len(trials) < probationTrials || slices.ContainsFunc(trials[:probationTrials], func(t api.Trial) bool { return t.State != api.TrialFailed }) {
		return ""
	}
	return fmt.Sprintf("The first %d trials all failed; mend the template, or set maxFailedTrials to go on regardless", probationTrials)
}
