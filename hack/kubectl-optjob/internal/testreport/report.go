// Package testreport sums up a run of conformance cases, and writes it as text, JSON, JUnit or GitHub annotations.
package testreport

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/optjob/optjob/hack/internal/admit"
	"github.com/optjob/optjob/hack/internal/admit/conformance"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/policyset"
)

// Status is how a case or a check went.
type Status string

const (
	Passed  Status = "passed"
	Failed  Status = "failed"
	Skipped Status = "skipped"
)

// Report is the outcome of a run. Its JSON form is the output of -o json.
type Report struct {
	Cases []Result `json:"cases"`
	// Checks are about the policies and the suite as a whole: an inert policy, a mutant, the coverage.
	Checks   []Result `json:"checks"`
	Rules    []Rule   `json:"rules"`
	Warnings []string `json:"warnings"`
	Summary  Summary  `json:"summary"`

	// Verbose makes the text list every case, and every rule that no case trips.
	Verbose bool `json:"-"`
	// gates are the lines that sum up --mutate and --min-coverage.
	gates []string
	set   *policyset.Set
}

// Result is that of one case or check.
type Result struct {
	Name string `json:"name"`
	policyset.Place
	Status  Status `json:"status"`
	Message string `json:"message,omitempty"`
}

// Rule is a CRD's rule or a policy's validation.
type Rule struct {
	ID string `json:"id"`
	// Owner is the name of the CRD or policy.
	Owner string `json:"owner"`
	policyset.Place
	Tripped bool `json:"tripped"`
}

// Summary counts the cases by status, the checks that failed, and the rules.
type Summary struct {
	Passed       int `json:"passed"`
	Failed       int `json:"failed"`
	Skipped      int `json:"skipped"`
	FailedChecks int `json:"failedChecks"`
	Rules        int `json:"rules"`
	Tripped      int `json:"tripped"`
}

func (s Summary) String() string {
	text := fmt.Sprintf("%d passed, %d failed, %d skipped", s.Passed, s.Failed, s.Skipped)
	if s.FailedChecks > 0 {
		text += fmt.Sprintf("; other checks failed: %d", s.FailedChecks)
	}
	return text
}

// New reports on the outcomes of cases that ran against the chain of a set.
func New(set *policyset.Set, chain *admit.Chain, outcomes []conformance.Outcome) *Report {
	r := &Report{Checks: []Result{}, Rules: []Rule{}, Warnings: []string{}, set: set}
	for _, outcome := range outcomes {
		c := outcome.Case
		result := Result{Name: c.Name, Place: policyset.Place{File: c.File, Line: c.Line}, Status: Passed}
		switch {
		case outcome.Failure != "":
			result.Status, result.Message = Failed, outcome.Failure+r.origins(chain, outcome.Result)
			r.Summary.Failed++
		case outcome.Skipped != "":
			result.Status, result.Message = Skipped, outcome.Skipped
			r.Summary.Skipped++
		default:
			r.Summary.Passed++
		}
		r.Cases = append(r.Cases, result)
	}
	rules := chain.Rules()
	untripped := conformance.Untripped(rules, outcomes)
	for _, rule := range rules {
		r.Rules = append(r.Rules, Rule{rule.ID, rule.Source, set.FindRule(rule), !slices.Contains(untripped, rule)})
	}
	r.Summary.Rules, r.Summary.Tripped = len(rules), len(rules)-len(untripped)
	for _, inert := range chain.Inert() {
		r.check(inert.Kind+" "+inert.Name+" is in force", set.Find(inert.Kind, inert.Name, ""), false, "it "+inert.Reason)
	}
	return r
}

// origins says where the rules stand that spoke in a failed case.
func (r *Report) origins(chain *admit.Chain, result admit.Result) (text string) {
	findings := slices.Concat(result.Errors, result.Denials, result.Warnings, result.Audits)
	for _, rule := range chain.Rules() {
		if !slices.ContainsFunc(findings, func(f admit.Finding) bool { return f.Rule == rule.ID }) {
			continue
		}
		if place := r.set.FindRule(rule); place.File != "" {
			text += fmt.Sprintf("\nrule %s is in %s", rule.ID, place)
		}
	}
	return text
}

func (r *Report) check(name string, place policyset.Place, passed bool, failure string) {
	result := Result{Name: name, Place: place, Status: Passed}
	if !passed {
		result.Status, result.Message = Failed, failure
		r.Summary.FailedChecks++
	}
	r.Checks = append(r.Checks, result)
}

// WarnOfGaps says what offline outcomes leave open.
func (r *Report) WarnOfGaps(outcomes []conformance.Outcome) {
	for _, policy := range conformance.Unreached(outcomes) {
		r.Warnings = append(r.Warnings, fmt.Sprintf("policy %s judges no case, although its resource rules cover some", policy))
	}
	kinds := map[string]bool{}
	for _, outcome := range outcomes {
		if kind := outcome.Case.Kind(); outcome.Passed() && admit.IsBuiltIn(kind) {
			kinds[kind.Kind] = true
		}
	}
	if len(kinds) > 0 {
		r.Warnings = append(r.Warnings, "only --cluster runs Kubernetes' own validation and admission plugins for "+strings.Join(slices.Sorted(maps.Keys(kinds)), ", "))
	}
}

// AddMutants adds a check for each mutant.
func (r *Report) AddMutants(mutants, survivors []admit.Mutant) {
	for _, mutant := range mutants {
		name, failure := "a case needs rule "+mutant.Rule.ID, "every case passes with true in its place; add one that this rule alone refuses"
		if mutant.Condition != "" {
			name = fmt.Sprintf("a case needs the condition %s in %s", mutant.Condition, mutant.Rule.ID)
			failure = fmt.Sprintf("every case passes with %t in its place; add one that it decides, or remove it", mutant.Value)
		}
		r.check(name, r.set.FindRule(mutant.Rule), !slices.Contains(survivors, mutant), failure)
	}
	if len(mutants) == 0 {
		r.check("a case needs each rule", policyset.Place{}, false, "there is no rule to replace")
	}
	r.gates = append(r.gates, fmt.Sprintf("Mutants caught: %d of %d", len(mutants)-len(survivors), len(mutants)))
}

// RequireCoverage adds the check that the cases trip a percentage of the rules.
func (r *Report) RequireCoverage(rules, untripped []admit.Rule, percent float64) {
	tripped := len(rules) - len(untripped)
	reached := 100 * float64(tripped) / float64(max(len(rules), 1))
	// Rounding up could show a shortfall as the figure that was asked for.
	figure := fmt.Sprintf("%g%%, %d of %d rules", math.Floor(10*reached)/10, tripped, len(rules))
	failure := "they trip " + figure
	for _, rule := range untripped {
		failure += strings.TrimSuffix(fmt.Sprintf("\nnot tripped: %s in %s", rule.ID, r.set.FindRule(rule)), " in ")
	}
	r.check(fmt.Sprintf("the cases trip %g%% of the rules", percent), policyset.Place{}, reached >= percent, failure)
	r.gates = append(r.gates, "Coverage: "+figure)
}
