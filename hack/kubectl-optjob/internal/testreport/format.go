package testreport

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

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
	for _, result := range slices.Concat(report.Cases, report.Checks) {
		if result.Status != Failed && !report.Verbose {
			continue
		}
		// A case's name is the user's text, and a failure may quote an object or the server.
		title := strings.TrimPrefix(fmt.Sprintf("%s: %s", result.Place, result.Name), ": ")
		fmt.Fprintf(&out, "%s %s\n", map[Status]string{Passed: "PASS", Failed: "FAIL", Skipped: "SKIP"}[result.Status], display.Printable(title))
		if result.Message != "" {
			fmt.Fprintf(&out, "  %s\n", strings.ReplaceAll(display.PrintableLines(result.Message), "\n", "\n  "))
		}
	}
	report.writeCoverage(&out)
	for _, line := range report.skips() {
		fmt.Fprintln(&out, display.Printable(line))
	}
	for _, warning := range report.Warnings {
		fmt.Fprintf(&out, "warning: %s\n", display.Printable(warning))
	}
	_, err := fmt.Fprintf(w, "%s%s\n", &out, report.Summary)
	return err
}

func (r *Report) writeCoverage(out io.Writer) {
	fmt.Fprintf(out, "Rules tripped: %d of %d\n", r.Summary.Tripped, r.Summary.Rules)
	owned := map[string][]Rule{}
	for _, rule := range r.Rules {
		owned[rule.Owner] = append(owned[rule.Owner], rule)
	}
	for _, owner := range slices.Sorted(maps.Keys(owned)) {
		all := len(owned[owner])
		left := slices.DeleteFunc(owned[owner], func(rule Rule) bool { return rule.Tripped })
		fmt.Fprintf(out, "  %s: %d of %d\n", display.Printable(owner), all-len(left), all)
		for _, rule := range left {
			if r.Verbose {
				fmt.Fprintf(out, "    not tripped: %s\n", display.Printable(rule.ID))
			}
		}
	}
	for _, line := range r.gates {
		fmt.Fprintln(out, line)
	}
}

// skips returns a line for each reason why cases were skipped.
func (r *Report) skips() (lines []string) {
	counts := map[string]int{}
	for _, result := range r.Cases {
		if result.Status == Skipped {
			counts[result.Message]++
		}
	}
	for _, reason := range slices.Sorted(maps.Keys(counts)) {
		lines = append(lines, fmt.Sprintf("Skipped %d: %s", counts[reason], reason))
	}
	return lines
}

func writeGitHub(w io.Writer, report *Report) error {
	var out strings.Builder
	for _, r := range slices.Concat(report.Cases, report.Checks) {
		if r.Status == Failed {
			fmt.Fprint(&out, ci.Annotation{Level: "error", File: r.File, Line: r.Line, Source: r.Source, Title: r.Name, Lines: strings.Split(r.Message, "\n")})
		}
	}
	for _, line := range report.skips() {
		fmt.Fprint(&out, ci.Annotation{Level: "notice", Lines: []string{line}})
	}
	for _, warning := range report.Warnings {
		fmt.Fprint(&out, ci.Annotation{Level: "warning", Lines: []string{warning}})
	}
	report.writeCoverage(&out)
	_, err := fmt.Fprintf(w, "%s%s\n", &out, report.Summary)
	return err
}

// writeJUnit makes a test case of each case, check and warning.
func writeJUnit(w io.Writer, report *Report) error {
	const suite = "kubectl optjob test"
	var cases []ci.Case
	for _, result := range slices.Concat(report.Cases, report.Checks) {
		c := ci.Case{Name: display.Printable(result.Name), ClassName: cmp.Or(result.Source, result.File, suite), File: result.File, Line: result.Line}
		problem := &ci.Problem{Text: display.PrintableLines(result.Message)}
		problem.Message, _, _ = strings.Cut(problem.Text, "\n")
		switch result.Status {
		case Failed:
			c.Failure = problem
		case Skipped:
			c.Skipped = problem
		}
		cases = append(cases, c)
	}
	for _, warning := range report.Warnings {
		cases = append(cases, ci.Case{Name: warning, ClassName: suite, Output: warning})
	}
	return ci.WriteJUnit(w, suite, cases)
}
