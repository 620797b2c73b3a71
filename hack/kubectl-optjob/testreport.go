package main

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/optjob/optjob/hack/kubectl-optjob/display"
	"github.com/optjob/optjob/policies/admit"
	"github.com/optjob/optjob/policies/admit/conformance"
)

// report prints the failures, the reasons for skipping, the coverage and the totals, and returns the command's error.
func (o testOptions) report(out io.Writer, outcomes []conformance.Outcome, rules []admit.Rule) error {
	var passed, failed int
	skipped := map[string]int{}
	for _, outcome := range outcomes {
		// A case's name is the user's text, and a failure may quote an object or the server.
		title := display.Printable(outcome.Case.String())
		switch {
		case outcome.Failure != "":
			failed++
			fmt.Fprintf(out, "FAIL %s\n  %s\n", title, strings.ReplaceAll(display.PrintableLines(outcome.Failure), "\n", "\n  "))
		case outcome.Skipped != "":
			skipped[outcome.Skipped]++
			if o.verbose {
				fmt.Fprintf(out, "SKIP %s\n  %s\n", title, outcome.Skipped)
			}
		default:
			passed++
			if o.verbose {
				fmt.Fprintf(out, "PASS %s\n", title)
			}
		}
	}
	o.reportCoverage(out, rules, conformance.Untripped(rules, outcomes))
	for _, reason := range slices.Sorted(maps.Keys(skipped)) {
		fmt.Fprintf(out, "Skipped %d: %s\n", skipped[reason], reason)
	}
	fmt.Fprintf(out, "%d passed, %d failed, %d skipped\n", passed, failed, len(outcomes)-passed-failed)
	switch {
	case failed > 0:
		return errFailed
	case passed == 0:
		return errors.New("every case was skipped")
	}
	return nil
}

func (o testOptions) reportCoverage(out io.Writer, rules, untripped []admit.Rule) {
	fmt.Fprintf(out, "Rules tripped: %d of %d\n", len(rules)-len(untripped), len(rules))
	all, left := bySource(rules), bySource(untripped)
	for _, source := range slices.Sorted(maps.Keys(all)) {
		fmt.Fprintf(out, "  %s: %d of %d\n", source, len(all[source])-len(left[source]), len(all[source]))
		if o.verbose {
			for _, rule := range left[source] {
				fmt.Fprintf(out, "    not tripped: %s\n", rule.ID)
			}
		}
	}
}

func bySource(rules []admit.Rule) map[string][]admit.Rule {
	sources := map[string][]admit.Rule{}
	for _, rule := range rules {
		sources[rule.Source] = append(sources[rule.Source], rule)
	}
	return sources
}
