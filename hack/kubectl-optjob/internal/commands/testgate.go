package commands

import (
	"context"
	"slices"
	"strings"

	"github.com/optjob/optjob/hack/internal/admit"
	"github.com/optjob/optjob/hack/internal/admit/conformance"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/testreport"
)

// gate adds the checks of --min-coverage and --mutate.
func (o testOptions) gate(ctx context.Context, report *testreport.Report, offline *conformance.Offline, outcomes []conformance.Outcome, ownCases bool) error {
	if !o.mutate && o.minCoverage == 0 {
		return nil
	}
	mutants, err := offline.Chain().Mutants()
	if err == nil && ownCases {
		mutants, err = withoutBuiltIn(mutants)
	}
	if err != nil {
		return err
	}
	if o.minCoverage > 0 {
		rules := rulesOf(mutants, offline.Chain().Rules())
		report.RequireCoverage(rules, conformance.Untripped(rules, outcomes), o.minCoverage)
	}
	if !o.mutate {
		return nil
	}
	if report.Summary.Failed > 0 {
		report.Warnings = append(report.Warnings, "no rule was replaced, because a case fails as it is")
		return nil
	}
	survivors, err := offline.Survivors(ctx, mutants, outcomes)
	report.AddMutants(mutants, survivors)
	return err
}

// rulesOf returns the rules that have one of the mutants.
func rulesOf(mutants []admit.Mutant, rules []admit.Rule) []admit.Rule {
	return slices.DeleteFunc(rules, func(rule admit.Rule) bool {
		return !slices.ContainsFunc(mutants, func(mutant admit.Mutant) bool { return mutant.Rule == rule })
	})
}

// withoutBuiltIn leaves out the expressions that optjob's own cases answer for, unless there is no other.
func withoutBuiltIn(mutants []admit.Mutant) ([]admit.Mutant, error) {
	objects, err := admit.EmbeddedWithQuota()
	if err != nil {
		return nil, err
	}
	chain, err := admit.New(objects...)
	if err != nil {
		return nil, err
	}
	ours, err := chain.Mutants()
	builtIn := map[string]bool{}
	for _, mutant := range ours {
		builtIn[meaning(mutant.Rule)] = true
	}
	if own := slices.DeleteFunc(slices.Clone(mutants), func(mutant admit.Mutant) bool { return builtIn[meaning(mutant.Rule)] }); len(own) > 0 {
		return own, err
	}
	return mutants, err
}

// meaning is the same for a rule that has only moved in its list, or whose lines a tool has folded anew.
func meaning(rule admit.Rule) string {
	return strings.Join(strings.Fields(strings.Join([]string{rule.Source, rule.Path, rule.List, rule.Expression, rule.Message, rule.MessageExpression}, " | ")), " ")
}
