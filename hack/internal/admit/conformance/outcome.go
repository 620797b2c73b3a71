package conformance

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/json"

	"github.com/optjob/optjob/hack/internal/admit"
)

// Outcome is how one case went. A case with neither Skipped nor Failure passed.
type Outcome struct {
	Case   *Case
	Result admit.Result
	// Skipped says why the case did not run.
	Skipped string
	// Failure says how the answer differs from the expectation, or why the request could not be made.
	Failure string
	// Unanswered says that the failure is that of a server that could not be reached.
	Unanswered bool
	// Tripped holds the IDs of the rules that gave an expected message in a case that passed. A cluster names none.
	Tripped []string
}

// Passed reports whether the case ran and got its answer.
func (o Outcome) Passed() bool { return o.Skipped == "" && o.Failure == "" }

// skip is the reason why a case cannot run where it was asked to.
type skip string

func (s skip) Error() string { return string(s) }

// notRun is the outcome of a case whose request could not be made.
func (c *Case) notRun(err error) Outcome {
	if reason, ok := errors.AsType[skip](err); ok {
		return Outcome{Case: c, Skipped: string(reason)}
	}
	_, unanswered := errors.AsType[*url.Error](err)
	return Outcome{Case: c, Failure: err.Error(), Unanswered: unanswered}
}

// Judge compares an answer with the case's expectation. An evaluation error fails every case, even beside the
// expected denial, and the field and the message must be those of one finding.
func (c *Case) Judge(result admit.Result) Outcome {
	outcome := Outcome{Case: c, Result: result}
	want := c.Expect
	verdict, findings := Admit, result.Warnings
	if result.Verdict == admit.Denied {
		verdict, findings = Deny, result.Denials
	} else if len(findings) > 0 {
		verdict = Warn
	}
	expected := slices.DeleteFunc(slices.Clone(findings), func(f admit.Finding) bool { return !want.matches(f) })
	switch {
	case len(result.Doubts) > 0:
		outcome.Failure = "cannot tell offline what the server would answer:" + list(result.Doubts)
	case result.Verdict == admit.Errored || len(result.Errors) > 0:
		outcome.Failure = fmt.Sprintf("want %s, got an error%s", want.summary(), list(result.Errors))
	case verdict != want.Verdict || verdict != Admit && len(expected) == 0:
		outcome.Failure = fmt.Sprintf("want %s, got %s%s", want.summary(), verdict, list(findings))
	case want.Object != nil && result.Object == nil:
		outcome.Failure = "want an object, got none"
	case want.Object != nil:
		outcome.Failure = missing("object", want.Object, result.Object.Object)
	}
	outcome.Failure = cmp.Or(outcome.Failure, want.auditDifference(result))
	if want.Audit != nil {
		expected = append(expected, result.Audits...)
	}
	for _, finding := range expected {
		if outcome.Passed() && finding.Rule != "" {
			outcome.Tripped = append(outcome.Tripped, finding.Rule)
		}
	}
	return outcome
}

func (e Expectation) matches(f admit.Finding) bool {
	return strings.Contains(f.Message, e.Message) && (e.Policy == "" || e.Policy == f.Policy) &&
		(e.Field == "" || e.Field == f.Field || startsWithPath(f, e.Field))
}

// startsWithPath reports whether the message names the field in the way that a policy does.
func startsWithPath(f admit.Finding, field string) bool {
	return strings.HasPrefix(f.Message, field+": ")
}

func (e Expectation) summary() string {
	text := string(e.Verdict)
	if e.Policy != "" {
		text += " by " + e.Policy
	}
	if e.Field != "" {
		text += " at " + e.Field
	}
	if e.Message != "" {
		text += fmt.Sprintf(" with %q", e.Message)
	}
	return text
}

func list(findings []admit.Finding) string {
	var text strings.Builder
	for _, finding := range findings {
		text.WriteString("\n  ")
		if finding.Field != "" && !startsWithPath(finding, finding.Field) {
			text.WriteString(finding.Field + ": ")
		}
		text.WriteString(finding.Message)
	}
	return text.String()
}

// missing describes the first part of want that got lacks, if any. Lists must be equally long, and null means absent.
func missing(path string, want, got any) string {
	switch want := want.(type) {
	case map[string]any:
		if got, ok := got.(map[string]any); ok {
			for _, key := range slices.Sorted(maps.Keys(want)) {
				if difference := missing(path+"."+key, want[key], got[key]); difference != "" {
					return difference
				}
			}
			return ""
		}
	case []any:
		if got, ok := got.([]any); ok && len(got) == len(want) {
			for i := range want {
				if difference := missing(fmt.Sprintf("%s[%d]", path, i), want[i], got[i]); difference != "" {
					return difference
				}
			}
			return ""
		}
	}
	// Both came from JSON, so they encode, and 1 equals 1.0.
	wanted, _ := json.Marshal(want)
	found, _ := json.Marshal(got)
	if string(wanted) == string(found) {
		return ""
	}
	return fmt.Sprintf("%s: want %s, got %s", path, wanted, found)
}

// Untripped returns the rules that gave no passing case its expected message.
func Untripped(rules []admit.Rule, outcomes []Outcome) []admit.Rule {
	tripped := map[string]bool{}
	for _, outcome := range outcomes {
		for _, id := range outcome.Tripped {
			tripped[id] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(rules), func(rule admit.Rule) bool { return tripped[rule.ID] })
}
