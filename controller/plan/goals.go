package plan

import (
	"cmp"
	"fmt"
	"slices"

	"k8s.io/utils/ptr"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/observed"
	"github.com/optjob/optjob/controller/search"
)

// satisfied returns the end that the results call for, if any: a goal is met, or nothing better turns up.
func (p *pass) satisfied() *end { return cmp.Or(p.goalReached(), p.withoutImprovement()) }

func (p *pass) goalReached() *end {
	if !slices.ContainsFunc(p.spec.Objectives, func(o api.Objective) bool { return o.Goal != "" }) {
		return nil
	}
	points := p.points()
	_, top := repeatsOf(p.spec)
	if top == 0 {
		points = contenders(points)
	}
	repeated := p.repeated()
	for _, point := range points {
		losses := point.Losses
		if !point.Complete {
			losses = nil
			// Meeting the goal is what starts the other runs of a top point. Until they have all ended, its first run stands for it.
			if top > 0 && slices.ContainsFunc(repeated, func(t Point) bool { return t.Runs[0] == point.Runs[0] }) {
				losses = Losses(p.spec.Objectives, point.Runs[0])
			}
		}
		if losses != nil && p.meetsGoals(losses) {
			return new(p.complete(api.ReasonGoalReached, fmt.Sprintf("Trial %s met the goal", point.Runs[0].TrainJobName)))
		}
	}
	return nil
}

func (p *pass) meetsGoals(losses []float64) bool {
	for i, objective := range p.spec.Objectives {
		if goal := observed.ParseValue(string(objective.Goal)); goal.Finite && losses[i] > asLoss(objective, goal.Number) {
			return false
		}
	}
	return true
}

func (p *pass) withoutImprovement() *end {
	limit := p.spec.MaxTrialsWithoutImprovement
	if limit == nil || p.sinceImprovement() < *limit {
		return nil
	}
	return new(p.complete(api.ReasonNoImprovement, fmt.Sprintf("The last %d trials, as many as maxTrialsWithoutImprovement allows, found nothing better", *limit)))
}

// sinceImprovement counts the points that have ended since the last one that no earlier one matches in every objective.
// Those that the job's own end stopped do not count, so that any raise of the limit reopens it.
// Nor does a pruned trial that had no result to beat, or no chance to.
func (p *pass) sinceImprovement() (count int32) {
	trials := p.current()
	_, top := repeatsOf(p.spec)
	if top > 0 {
		trials = slices.DeleteFunc(slices.Clone(trials), func(t api.Trial) bool { return t.Repeat > 0 })
	}
	points := pointsOf(p.spec, trials)
	slices.SortStableFunc(points, func(a, b Point) int { return cmp.Compare(a.lastToEnd(), b.lastToEnd()) })
	var front [][]float64
	for _, point := range points {
		first, values := point.Runs[0], point.Losses
		switch matched := func(other []float64) bool { return slices.Equal(other, values) || search.Dominates(other, values) }; {
		case values != nil && !point.Complete && top == 0:
		case values != nil && !slices.ContainsFunc(front, matched):
			front, count = append(slices.DeleteFunc(front, func(other []float64) bool { return search.Dominates(values, other) }), values), 0
		case stoppedWithJob(first):
		case first.Reason == api.ReasonPruned && (front == nil || p.isScout(first)):
		case first.State.Finished():
			count++
		}
	}
	return count
}

func (t Point) lastToEnd() (completionIndex int32) {
	for _, run := range t.Runs {
		completionIndex = max(completionIndex, ptr.Deref(run.CompletionIndex, 0))
	}
	return completionIndex
}
