package check

import (
	"encoding/xml"
	"fmt"
	"io"
	"slices"

	"github.com/optjob/optjob/hack/kubectl-optjob/display"
)

type junitSuite struct {
	XMLName  xml.Name    `xml:"testsuite"`
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Errors   int         `xml:"errors,attr"`
	Cases    []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name      string        `xml:"name,attr"`
	ClassName string        `xml:"classname,attr"`
	File      string        `xml:"file,attr,omitempty"`
	Line      int           `xml:"line,attr,omitempty"`
	Failure   *junitProblem `xml:"failure"`
	Error     *junitProblem `xml:"error"`
	Output    string        `xml:"system-out,omitempty"`
}

type junitProblem struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// writeJUnit makes a test case of each result, and of each warning about the run. They fail as the command does.
func writeJUnit(w io.Writer, report *Report) error {
	suite := junitSuite{Name: "kubectl optjob check"}
	add := func(c junitCase, verdict Verdict, problem junitProblem) {
		switch {
		case verdict == Errored:
			c.Error = &problem
			suite.Errors++
		case verdict == Refused || report.strict && problem.Text != "":
			c.Failure = &problem
			suite.Failures++
		default:
			c.Output = problem.Text
		}
		suite.Cases = append(suite.Cases, c)
		suite.Tests++
	}
	for _, result := range report.Results {
		var problem junitProblem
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
		add(junitCase{Name: name, ClassName: result.File, File: result.File, Line: result.Line}, result.Verdict, problem)
	}
	for _, warning := range report.Warnings {
		add(junitCase{Name: warning, ClassName: suite.Name}, Admitted, junitProblem{Message: warning, Text: warning})
	}
	text, err := xml.MarshalIndent(struct {
		XMLName xml.Name `xml:"testsuites"`
		Suite   junitSuite
	}{Suite: suite}, "", "  ")
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, text)
	return err
}
