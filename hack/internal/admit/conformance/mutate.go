package conformance

import (
	"context"
	"fmt"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/optjob/optjob/hack/internal/admit"
)

// witness is a case that has passed, with its request.
type witness struct {
	Outcome
	request admit.Request
}

// Survivors returns the mutants with which every case that passed still passes. The outcomes must be this runner's own.
func (o *Offline) Survivors(ctx context.Context, mutants []admit.Mutant, outcomes []Outcome) ([]admit.Mutant, error) {
	var witnesses []witness
	for _, outcome := range outcomes {
		if !outcome.Passed() {
			continue
		}
		request, err := o.Request(ctx, outcome.Case)
		if err != nil {
			return nil, err
		}
		witnesses = append(witnesses, witness{outcome, request})
	}

	caught := make([]bool, len(mutants))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, mutant := range mutants {
		group.Go(func() (err error) {
			if caught[i], err = o.catches(ctx, mutant, likeliestFirst(mutant, witnesses)); err != nil {
				return fmt.Errorf("changing %s: %w", mutant.Rule.ID, err)
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	var survivors []admit.Mutant
	for i, mutant := range mutants {
		if !caught[i] {
			survivors = append(survivors, mutant)
		}
	}
	return survivors, nil
}

func (o *Offline) catches(ctx context.Context, mutant admit.Mutant, witnesses []witness) (bool, error) {
	changed, err := mutant.Apply(o.objects)
	if err != nil {
		return false, err
	}
	chain, err := admit.New(changed...)
	if err != nil {
		return false, err
	}
	return slices.ContainsFunc(witnesses, func(w witness) bool {
		outcome := w.Case.Judge(chain.Admit(ctx, w.request))
		return !outcome.Passed() || o.overshadowing(outcome) != nil
	}), ctx.Err()
}

// likeliestFirst returns the cases that could notice a mutant. Those that trip its rule come first, then those
// in the same files, and then those in the files that trip any rule of its CRD or policy.
func likeliestFirst(mutant admit.Mutant, witnesses []witness) []witness {
	rule := mutant.Rule
	spoke := func(w witness, matches func(admit.Finding) bool) bool {
		return slices.ContainsFunc(slices.Concat(w.Result.Denials, w.Result.Warnings, w.Result.Audits), matches)
	}
	ofRule := func(f admit.Finding) bool { return f.Rule == rule.ID }
	ruleFiles, policyFiles := map[string]bool{}, map[string]bool{}
	for _, w := range witnesses {
		ruleFiles[w.Case.File] = ruleFiles[w.Case.File] || spoke(w, ofRule)
		policyFiles[w.Case.File] = policyFiles[w.Case.File] || spoke(w, func(f admit.Finding) bool { return f.Policy == rule.Source })
	}
	var ranks [4][]witness
	for _, w := range witnesses {
		switch {
		case spoke(w, ofRule):
			ranks[0] = append(ranks[0], w)
		case mutant.Condition == "":
			// Where the whole rule was true anyway, nothing changes.
		case rule.OfPolicy() && !slices.Contains(w.Result.Evaluated, rule.Source) && (rule.List != "matchConditions" || !slices.Contains(w.Result.Bypassed, rule.Source)):
		case ruleFiles[w.Case.File]:
			ranks[1] = append(ranks[1], w)
		case policyFiles[w.Case.File]:
			ranks[2] = append(ranks[2], w)
		default:
			ranks[3] = append(ranks[3], w)
		}
	}
	return slices.Concat(ranks[:]...)
}
