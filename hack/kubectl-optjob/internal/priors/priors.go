// Package priors turns earlier results into the priorTrials of a new job.
package priors

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/observed"
	"github.com/optjob/optjob/controller/plan"
	"github.com/optjob/optjob/controller/search"
)

// maxPriors is the API's limit.
const maxPriors = 200

// Selection is what became of some results.
type Selection struct {
	Taken []api.PriorTrial
	// LeftOut holds the origins of the others, by the reason.
	LeftOut map[string][]string
	// Dropped names the parameters that taken results had, and that the job lacks.
	Dropped []string
}

// Select takes the results that the job's sampler can learn from.
func Select(job *api.OptimizationJob, results []Result) (Selection, error) {
	s := Selection{LeftOut: map[string][]string{}}
	study, err := plan.StudyOf(job)
	if err != nil {
		return s, err
	}
	type entry struct {
		Result
		api.PriorTrial
		losses []float64
	}
	var entries []entry
	seen := map[string]bool{}
	// A pruned trial gives way to one that ran to its end, at the same point or where there are too many.
	results = slices.SortedStableFunc(slices.Values(results), prunedLast)
	for _, result := range results {
		point, why := pointOf(&job.Spec, study.Space, result)
		e := entry{Result: result, PriorTrial: api.PriorTrial{Parameters: point, Metrics: metricsOf(&job.Spec, result), Pruned: result.Pruned}}
		e.losses = plan.Losses(job.Spec.Objectives, &api.Trial{Metrics: e.PriorTrial.Metrics})
		switch identity := fmt.Sprintf("%q", point); {
		case result.State != "":
			why = "its state is " + result.State
		case why != "":
		case e.losses == nil:
			why = "it has no finite value for " + strings.Join(job.Spec.MetricNames()[:len(job.Spec.Objectives)], " and ")
		case !study.Legal(asPoint(point)):
			why = plan.Breaks(job, point).Error()
		case seen[identity]:
			why = "an earlier result has the same point"
		default:
			seen[identity], entries = true, append(entries, e)
			continue
		}
		s.LeftOut[why] = append(s.LeftOut[why], result.Origin)
	}

	// A model needs the best results, and a sample of the poor ones to tell them from.
	if len(entries) > maxPriors {
		slices.SortStableFunc(entries, func(a, b entry) int {
			return cmp.Or(prunedLast(a.Result, b.Result), slices.Compare(a.losses, b.losses))
		})
	}
	const best = maxPriors / 2
	dropped, rest := map[string]bool{}, len(entries)-best
	for i, e := range entries {
		if k := i - best; k >= 0 && rest > best && k*best/rest == (k+1)*best/rest {
			why := fmt.Sprintf("a job holds %d: the best %d and a sample of the rest", maxPriors, best)
			s.LeftOut[why] = append(s.LeftOut[why], e.Origin)
			continue
		}
		s.Taken = append(s.Taken, e.PriorTrial)
		for name, cell := range e.Result.Parameters {
			if cell.Text != "" {
				dropped[name] = true
			}
		}
	}
	s.Dropped = slices.DeleteFunc(slices.Sorted(maps.Keys(dropped)), func(name string) bool { return slices.Contains(job.Spec.ParameterNames(), name) })
	return s, nil
}

func prunedLast(a, b Result) int {
	switch {
	case a.Pruned == b.Pruned:
		return 0
	case a.Pruned:
		return 1
	default:
		return -1
	}
}

// pointOf returns a result's values as the job would spell them, or says why it is outside the space.
func pointOf(spec *api.OptimizationJobSpec, space search.Space, result Result) (point []api.ParameterAssignment, why string) {
	for i, parameter := range space {
		if when := parameter.When; when != nil && !slices.ContainsFunc(point, func(a api.ParameterAssignment) bool {
			return a.Name == when.Parameter && slices.Contains(when.Values, a.Value)
		}) {
			continue
		}
		cell, has := result.Parameters[parameter.Name]
		choices := spec.Parameters[i].SearchSpace.Categorical
		if cell.Text == "" && (!has || choices == nil || choiceOf(choices.Choices, cell) == "") {
			return nil, "it has no value for " + parameter.Name
		}
		// Optuna's steps have the errors of binary arithmetic, such as 0.30000000000000004.
		spellings := []string{cell.Value, strconv.FormatFloat(observed.ParseValue(cell.Value).Number, 'g', 15, 64)}
		if choices != nil {
			spellings = []string{choiceOf(choices.Choices, cell)}
		} else if !observed.ParseValue(cell.Value).Finite {
			return nil, fmt.Sprintf("its %s is not a number", parameter.Name)
		}
		alone := search.Space{{Name: parameter.Name, Domain: parameter.Domain}}
		at := slices.IndexFunc(spellings, func(value string) bool { return alone.Contains(search.Point{parameter.Name: value}) })
		if at < 0 {
			return nil, fmt.Sprintf("its %s is outside the search space", parameter.Name)
		}
		point = append(point, api.ParameterAssignment{Name: parameter.Name, Value: alone.Respell(search.Point{parameter.Name: spellings[at]})[parameter.Name]})
	}
	return point, ""
}

func metricsOf(spec *api.OptimizationJobSpec, result Result) (metrics []api.Metric) {
	for _, name := range spec.MetricNames() {
		if value := observed.ParseValue(result.Metrics[name].Value); value.Finite {
			metrics = append(metrics, api.Metric{Name: name, Value: strconv.FormatFloat(value.Number, 'g', -1, 64)})
		}
	}
	return metrics
}

func asPoint(assignments []api.ParameterAssignment) search.Point {
	point := search.Point{}
	for _, a := range assignments {
		point[a.Name] = a.Value
	}
	return point
}

// Summary says how many results were taken, and has a line for each reason why others were not.
func (s Selection) Summary() []string {
	total, lines := len(s.Taken), []string{""}
	for _, why := range slices.SortedFunc(maps.Keys(s.LeftOut), func(a, b string) int {
		return cmp.Or(len(s.LeftOut[b])-len(s.LeftOut[a]), cmp.Compare(a, b))
	}) {
		origins := s.LeftOut[why]
		total, lines = total+len(origins), append(lines, fmt.Sprintf("Left out %d, such as %s: %s.", len(origins), origins[0], why))
	}
	lines[0] = fmt.Sprintf("Took %d of %d results.", len(s.Taken), total)
	if pruned := slices.DeleteFunc(slices.Clone(s.Taken), func(t api.PriorTrial) bool { return !t.Pruned }); len(pruned) > 0 {
		lines[0] += fmt.Sprintf(" The pruned ones, %d in all, are marked so.", len(pruned))
	}
	if len(s.Dropped) > 0 {
		lines = append(lines, fmt.Sprintf("The job does not search %s, so its sampler will take their effect for noise.", strings.Join(s.Dropped, ", ")))
	}
	return lines
}
