package results

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	api "github.com/optjob/optjob/api/v1alpha1"
)

// Failure is one cause, and the trials that failed of it.
type Failure struct {
	// Cause is as the first of them has it.
	Cause  string
	Trials []string
}

// figure matches what differs between two crashes of one kind, such as a size or an address.
var figure = regexp.MustCompile(`0x[0-9a-f]+|\d[\d.e+-]*`)

// Failures groups the failed trials by cause, the commonest first.
func Failures(trials []api.Trial) []Failure {
	var failures []Failure
	byKey := map[string]int{}
	for _, trial := range trials {
		if trial.State != api.TrialFailed {
			continue
		}
		cause := cmp.Or(trial.Message, trial.Reason)
		words := slices.DeleteFunc(strings.Fields(cause), func(word string) bool { return strings.Contains(word, trial.TrainJobName) })
		key := figure.ReplaceAllString(strings.Join(words, " "), "")
		if code := trial.ExitCode; code != nil {
			if key += fmt.Sprint("/", *code); !strings.HasSuffix(cause, fmt.Sprint("code ", *code)) {
				cause += fmt.Sprintf(" (exit code %d)", *code)
			}
		}
		if _, known := byKey[key]; !known {
			byKey[key], failures = len(failures), append(failures, Failure{Cause: cause})
		}
		failures[byKey[key]].Trials = append(failures[byKey[key]].Trials, trial.TrainJobName)
	}
	slices.SortStableFunc(failures, func(a, b Failure) int { return len(b.Trials) - len(a.Trials) })
	return failures
}

// String is a line such as "40 trials failed, such as tune-3: ValueError: no (exit code 1)".
func (f Failure) String() string {
	if len(f.Trials) == 1 {
		return fmt.Sprintf("Trial %s failed: %s", f.Trials[0], f.Cause)
	}
	return fmt.Sprintf("%d trials failed, such as %s: %s", len(f.Trials), f.Trials[0], f.Cause)
}
