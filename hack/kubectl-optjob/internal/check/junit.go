package check

import (
	"fmt"
	"io"
	"slices"

	"github.com/optjob/optjob/hack/kubectl-optjob/internal/ci"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/display"
)

// writeJUnit makes a test case of each result, and of each warning about the run. They fail as the command does.
func writeJUnit(w io.Writer, report *Report) error {
	const suite = "kubectl optjob check"
	var cases []ci.Case
	add := func(c ci.Case, verdict Verdict, problem ci.Problem) {
		switch {
		case verdict == Errored:
			c.Error = &problem
		case verdict == Refused || report.strict && problem.Text != "":
			c.Failure = &problem
		default:
			c.Output = problem.Text
		}
		cases = append(cases, c)
	}
	for _, result := range report.Results {
		var problem ci.Problem
		for _, finding := range result.Findings {
			problem.Text += describe(result, finding)
		}
		if len(result.Findings) > 0 {
			first := max(0, slices.IndexFunc(result.Findings, func(f Finding) bool { return f.Severity == Error }))
			problem.Message = display.Printable(result.Findings[first].sentence())
		}
		// Viewers merge cases of the same name, and a name that moved with its line would lose its history.
		name := join(" in ", result.subject(), result.Namespace)
		if name == "" {
			name = fmt.Sprintf("line %d", result.Line)
		}
		add(ci.Case{Name: name, ClassName: result.File, File: result.File, Line: result.Line}, result.Verdict, problem)
	}
	for _, warning := range report.Warnings {
		add(ci.Case{Name: warning, ClassName: suite}, Admitted, ci.Problem{Message: warning, Text: warning})
	}
	return ci.WriteJUnit(w, suite, cases)
}
