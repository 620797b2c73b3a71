package check

import (
	"fmt"
	"io"
	"strings"

	"github.com/optjob/optjob/hack/internal/admit/manifest"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/ci"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/display"
)

// Formats are the ways to write a report, by name.
var Formats = map[string]func(io.Writer, *Report) error{
	"text":   writeText,
	"json":   func(w io.Writer, report *Report) error { return display.JSON(w, report) },
	"junit":  writeJUnit,
	"github": writeGitHub,
}

func writeText(w io.Writer, report *Report) error {
	var out strings.Builder
	for _, result := range report.Results {
		for _, finding := range result.Findings {
			out.WriteString(describe(result, finding))
		}
	}
	for _, warning := range report.Warnings {
		fmt.Fprintf(&out, "%s: %s\n", Warning, display.Printable(warning))
	}
	_, err := fmt.Fprintf(w, "%s%s\n", &out, report.Summary)
	return err
}

// describe writes a finding as compilers do, so that editors can jump to it.
func describe(result Result, finding Finding) string {
	position := manifest.Position{File: finding.File, Line: finding.Line}
	text := display.Printable(join(": ", position.String(), string(finding.Severity), result.subject(), finding.sentence())) + "\n"
	for _, note := range finding.notes() {
		text += "    " + display.Printable(note) + "\n"
	}
	return text
}

// writeGitHub writes workflow commands, which GitHub Actions shows beside the lines of a pull request.
func writeGitHub(w io.Writer, report *Report) error {
	var out strings.Builder
	for _, result := range report.Results {
		for _, finding := range result.Findings {
			fmt.Fprint(&out, ci.Annotation{
				Level: string(finding.Severity), File: finding.File, Line: finding.Line, Source: finding.Source,
				Title: result.subject(), Lines: append([]string{finding.sentence()}, finding.notes()...),
			})
		}
	}
	for _, warning := range report.Warnings {
		fmt.Fprint(&out, ci.Annotation{Level: string(Warning), Lines: []string{warning}})
	}
	_, err := fmt.Fprintf(w, "%s%s\n", &out, report.Summary)
	return err
}
