package conformance

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
)

// RunSuite runs the chosen cases of a suite. A case that is admitted because every policy passed it over shows an
// exemption only if a policy judges some other case of its kind, chosen or not. Otherwise it fails.
func (o *Offline) RunSuite(ctx context.Context, chosen, suite []*Case) []Outcome {
	done := map[*Case]Outcome{}
	run := func(c *Case) Outcome {
		if _, ok := done[c]; !ok {
			done[c] = o.Run(ctx, c)
		}
		return done[c]
	}
	judged := func(kind schema.GroupKind) bool {
		return slices.ContainsFunc(suite, func(c *Case) bool { return kindOf(c.base) == kind && len(run(c).Result.Evaluated) > 0 })
	}
	outcomes := make([]Outcome, len(chosen))
	for i, c := range chosen {
		outcome, kind := run(c), kindOf(c.base)
		bypassed := outcome.Result.Bypassed
		// Where no policy covers the request, a case is about the CRD alone.
		aboutCRD := len(bypassed) == 0 && (o.crds[kind] != nil || kind == crdKind)
		if outcome.Passed() && c.Expect.Verdict == Admit && len(outcome.Result.Evaluated) == 0 && !aboutCRD && !judged(kind) {
			outcome.Failure = fmt.Sprintf("no policy judges this or any other case of a %s, so its admission shows nothing; ", kind.Kind)
			if len(bypassed) == 0 {
				outcome.Failure += "no resource rule covers the request"
			} else {
				outcome.Failure += "look at the bindings, selectors, match conditions and parameters of " + strings.Join(bypassed, ", ")
			}
		}
		outcomes[i] = outcome
	}
	return outcomes
}

// Unreached returns the policies whose resource rules cover a case, and that judged none.
func Unreached(outcomes []Outcome) []string {
	var bypassed, evaluated []string
	for _, outcome := range outcomes {
		bypassed, evaluated = append(bypassed, outcome.Result.Bypassed...), append(evaluated, outcome.Result.Evaluated...)
	}
	slices.Sort(bypassed)
	return slices.DeleteFunc(slices.Compact(bypassed), func(policy string) bool { return slices.Contains(evaluated, policy) })
}
