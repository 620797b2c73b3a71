package pages

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/plan"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/results"
)

// summary is the top of the page.
type summary struct {
	Name, Namespace, State, Started string
	// Message is the job's own account of its state.
	Message string
	// Front is the number of trials on the Pareto front.
	Front  int
	Facts  []fact
	Winner *winner
	// NoWinner and Reasons say why there is none.
	NoWinner string
	Reasons  []fact
	// Failures group the failed trials by cause.
	Failures []results.Failure
}

// fact is a labelled value. Exact is a number as it was recorded, if Value has rounded it.
type fact struct{ Name, Value, Note, Exact string }

func factOf(name string, c cell) fact { return fact{Name: name, Value: c.Text, Exact: c.Exact} }

func (s *study) parameterFacts(t *api.Trial) (facts []fact) {
	for _, p := range t.Parameters {
		facts = append(facts, factOf(p.Name, s.parameterCell(t, p.Name)))
	}
	return facts
}

type winner struct {
	Heading, Name string
	Objectives    []fact
	Parameters    []fact
	// Others are the additional metrics and the outputs.
	Others []fact
	Notes  []string
}

func (s *study) summary() summary {
	job := s.job
	result := summary{Name: job.Name, Namespace: job.Namespace, State: s.state(), Started: timestamp(s.start), Facts: s.facts()}
	result.Front, result.Failures = s.counts()[&front], results.Failures(job.Status.Trials)
	if c := job.Status.Explanation(); c != nil {
		result.Message = cmp.Or(c.Message, c.Reason)
	}
	t := s.winner()
	if t == nil {
		result.NoWinner, result.Reasons = s.noWinner(), s.reasons()
		return result
	}

	w := &winner{Heading: "Best trial", Name: t.TrainJobName, Parameters: s.parameterFacts(t), Notes: results.Notes(job)}
	if state := job.Status.State; state != "" && !state.Finished() {
		w.Heading += " so far"
	}
	if len(s.objectives) > 1 {
		w.Heading += " by " + s.objectives[0].Metric
	}
	for i, name := range job.Spec.MetricNames() {
		value, found := s.points.Describe(t, name)
		if metric := factOf(name, numberCell(value, found)); i < len(s.objectives) {
			metric.Note = s.objectives[i].aim()
			w.Objectives = append(w.Objectives, metric)
		} else if found {
			w.Others = append(w.Others, metric)
		}
	}
	if s.points != nil {
		w.Objectives = append(w.Objectives, fact{Name: "Runs", Value: fmt.Sprint(s.points.Runs(t)), Note: "values are their mean ± its standard error"})
	}
	for _, output := range t.Outputs {
		w.Others = append(w.Others, fact{Name: output.Name, Value: output.Value})
	}
	result.Winner = w
	return result
}

func (s *study) state() string {
	if status := s.job.Status; status.State == "" && status.Result == nil && len(s.trials) == 0 {
		return "Not started"
	}
	return string(s.job.Status.State)
}

func timestamp(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.UTC().Format("2006-01-02 15:04 UTC")
}

// budget is how many trials there may be.
func (s *study) budget() int { return max(len(s.trials), int(s.job.Spec.NumTrials)) }

// progress is a text such as "12 of 60".
func (s *study) progress() string {
	if len(s.trials) == 0 && s.job.Status.Result != nil {
		return "not on record"
	}
	return fmt.Sprintf("%d of %d", len(s.finished), s.budget())
}

func (s *study) noWinner() string {
	switch {
	case len(s.trials) == 0:
		return "The job has no trials."
	case s.counts()[&infeasible] > 0:
		return "Every trial that succeeded broke a constraint."
	default:
		return "No trial has succeeded with a value for every objective."
	}
}

// reasons counts the trials that ended for each reason, and that broke each rule.
func (s *study) reasons() []fact {
	counts := map[string]int{}
	for _, t := range s.finished {
		if len(t.broken) == 0 {
			counts[cmp.Or(t.Reason, string(t.State))]++
		}
		for _, rule := range t.broken {
			counts["Broke "+rule]++
		}
	}
	var facts []fact
	for _, reason := range slices.Sorted(maps.Keys(counts)) {
		facts = append(facts, fact{Name: reason, Value: fmt.Sprint(counts[reason])})
	}
	return facts
}

func (o objective) aim() string {
	if o.Goal != "" {
		return o.better() + ", goal " + string(o.Goal)
	}
	return o.better()
}

func (s *study) facts() []fact {
	counts := s.counts()
	counts[&succeeded] += counts[&best] + counts[&front]
	var states []string
	for _, l := range []*look{&succeeded, &infeasible, &pruned, &stopped, &failed, &unfinished} {
		if counts[l] > 0 {
			states = append(states, fmt.Sprint(counts[l], " ", strings.ToLower(l.Label)))
		}
	}
	facts := []fact{
		{Name: "Trials finished", Value: s.progress(), Note: strings.Join(states, ", ")},
		{Name: "Algorithm", Value: plan.AlgorithmOf(s.job).Name},
	}
	if seed := s.job.Status.Seed; seed != nil {
		facts[1].Note = fmt.Sprint("seed ", *seed)
	}
	if !s.start.IsZero() {
		facts = append(facts, fact{Name: "Time", Value: s.end.Sub(s.start).Truncate(time.Second).String()})
	}
	if hours := s.job.Status.GPUHours; number(hours) > 0 {
		facts = append(facts, fact{Name: "GPU hours", Value: hours})
		if limit := s.job.Spec.MaxGPUHours; limit != "" {
			facts[len(facts)-1].Note = "of at most " + string(limit)
		}
	}
	if priors := len(s.job.Spec.PriorTrials); priors > 0 {
		facts = append(facts, fact{Name: "Prior trials", Value: fmt.Sprint(priors), Note: "not shown"})
	}
	for _, constraint := range s.job.Spec.Constraints {
		facts = append(facts, fact{Name: "Constraint", Note: constraint.Rule})
	}
	return facts
}
