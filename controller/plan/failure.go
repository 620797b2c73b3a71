package plan

import (
	"cmp"
	"fmt"
	"strings"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/observed"
)

const (
	maxCauseBytes = 200
	// causeOverhead is what a record's message and exitCode take beside the text.
	causeOverhead = len(`"message":,"exitCode":-2147483648,`)
)

// fail makes a record final, with its cause if there is room. The detail goes only into the Event.
func (p *pass) fail(trial *api.Trial, reason, cause, detail string) {
	p.end(trial, api.TrialFailed, reason)
	what := cause
	if reason == api.ReasonTrainJobFailed {
		what = "failed: " + cause
	}
	p.Events = append(p.Events, Event{Warning: true, Reason: reason, Trial: trial.TrainJobName, Message: fmt.Sprintf("Trial %s %s%s", trial.TrainJobName, what, detail)})

	if message := shortCause(cause); p.takeSpare(causeOverhead + encodedSize(message)) {
		trial.Message = message
	}
}

func shortCause(cause string) string {
	if cause = Shorten(cause); len(cause) > maxCauseBytes {
		return strings.ToValidUTF8(cause[:maxCauseBytes-len(cutMark)], "") + cutMark
	}
	return cause
}

// failWithChild prefers what the pods showed to the child's own account, unless that is a deadline which killed them.
func (p *pass) failWithChild(trial *api.Trial, child observed.Child) {
	failure := p.tracked[trial.TrainJobName].Failure
	if child.PastDeadline && (failure.ExitCode == 0 || failure.ExitCode > 128) {
		failure = observed.Failure{}
	}
	p.fail(trial, api.ReasonTrainJobFailed, cmp.Or(failure.Message, child.Message, "see its pods"), "")
	if failure.ExitCode != 0 && trial.Message != "" {
		trial.ExitCode = &failure.ExitCode
	}
}
