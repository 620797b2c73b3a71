package main

import (
	"context"
	"slices"

	"github.com/optjob/optjob/hack/kubectl-optjob/internal/testreport"
	"github.com/optjob/optjob/policies/admit"
	"github.com/optjob/optjob/policies/admit/conformance"
)

// gate adds the checks of --min-coverage and --mutate.
func (o testOptions) gate(ctx context.Context, report *testreport.Report, offline *conformance.Offline, outcomes []conformance.Outcome, ownCases bool) (err error) {
	rules := offline.Chain().Rules()
	if ownCases && (o.mutate || o.minCoverage > 0) {
		if rules, err = withoutBuiltIn(rules); err != nil {
			return err
		}
	}
	if o.minCoverage > 0 {
		report.RequireCoverage(rules, conformance.Untripped(rules, outcomes), o.minCoverage)
	}
	if !o.mutate {
		return nil
	}
	if report.Summary.Failed > 0 {
		report.Warnings = append(report.Warnings, "no rule was replaced, because a case fails as it is")
		return nil
	}
	survivors, err := offline.Survivors(ctx, rules, outcomes)
	report.AddMutants(rules, survivors)
	return err
}

// withoutBuiltIn leaves out the rules that optjob's own cases answer for, unless there is no other.
func withoutBuiltIn(rules []admit.Rule) ([]admit.Rule, error) {
	objects, err := admit.EmbeddedWithQuota()
	if err != nil {
		return nil, err
	}
	chain, err := admit.New(objects...)
	if err != nil {
		return nil, err
	}
	builtIn := chain.Rules()
	if own := slices.DeleteFunc(slices.Clone(rules), func(rule admit.Rule) bool { return slices.Contains(builtIn, rule) }); len(own) > 0 {
		return own, nil
	}
	return rules, nil
}
