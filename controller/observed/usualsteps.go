package observed

import (
	"strings"

	"github.com/optjob/optjob/controller/metriclog"
)

// usualStepNames give the step where no pruner says which name does. The first that a log has counts.
var usualStepNames = [...]string{"epoch", "step"}

// usualSteps holds what was last printed under each of usualStepNames.
type usualSteps [len(usualStepNames)]struct {
	last  Value
	moved bool
}

// take returns the step of a line's values, which is not finite if there is none, and whether the line itself has it. A number from
// an earlier line counts only once it has changed, since it may be a setting, as in "steps per epoch: 100".
func (u *usualSteps) take(line []metriclog.Report) (step Value, hasStep bool) {
	// The relay gives an event's own step under both names. That is exact, where an epoch is only another scalar.
	if len(line) > 1 && line[0].Name == metriclog.Index && line[1].Name == "step" && line[1].Form == metriclog.Key {
		return ParseValue(line[0].Value), true
	}
	for i, name := range usualStepNames {
		inLine := false
		for _, report := range line {
			if lastWord := report.Name[strings.LastIndexByte(report.Name, ' ')+1:]; strings.EqualFold(lastWord, name) {
				value := ParseValue(report.Value)
				u[i].moved = u[i].moved || u[i].last.Finite && value.Number != u[i].last.Number
				u[i].last, inLine = value, true
			}
		}
		if !step.Finite && (inLine || u[i].moved) {
			step, hasStep = u[i].last, inLine
		}
	}
	return step, hasStep
}

// NamesStep reports whether the stream has had one of the usual names of a step, even if no value has been given that step.
func (a *Accumulator) NamesStep() bool {
	for _, step := range a.usual {
		if step.last.Finite {
			return true
		}
	}
	return false
}
