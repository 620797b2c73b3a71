package conformance

import (
	"context"
	"fmt"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/optjob/optjob/policies/admit"
)

// Survivors replaces each of the rules with `true` in turn, and returns those without which every case that passed
// still passes. The outcomes must be this runner's own.
func (o *Offline) Survivors(ctx context.Context, rules []admit.Rule, outcomes []Outcome) ([]admit.Rule, error) {
	caught := make([]bool, len(rules))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, rule := range rules {
		group.Go(func() (err error) {
			if caught[i], err = o.catches(ctx, rule, outcomes); err != nil {
				return fmt.Errorf("replacing %s with true: %w", rule.ID, err)
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	var survivors []admit.Rule
	for i, rule := range rules {
		if !caught[i] {
			survivors = append(survivors, rule)
		}
	}
	return survivors, nil
}

func (o *Offline) catches(ctx context.Context, rule admit.Rule, outcomes []Outcome) (bool, error) {
	// Where the rule was true anyway, nothing changes.
	affected := slices.DeleteFunc(slices.Clone(outcomes), func(outcome Outcome) bool {
		findings := slices.Concat(outcome.Result.Denials, outcome.Result.Warnings, outcome.Result.Audits)
		return !outcome.Passed() || !slices.ContainsFunc(findings, func(f admit.Finding) bool { return f.Rule == rule.ID })
	})
	if len(affected) == 0 {
		return false, nil
	}
	changed, err := admit.Neutralize(o.objects, rule.ID)
	if err != nil {
		return false, err
	}
	mutant, err := admit.New(changed...)
	if err != nil {
		return false, err
	}
	for _, outcome := range affected {
		request, err := o.Request(ctx, outcome.Case)
		if err != nil {
			return false, err
		}
		if !outcome.Case.Judge(mutant.Admit(ctx, request)).Passed() {
			return true, ctx.Err()
		}
	}
	return false, nil
}
