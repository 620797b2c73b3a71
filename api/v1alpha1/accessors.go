package v1alpha1

import (
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// MetricNames lists the metrics that a record holds: the objectives, then metrics.additional.
func (s *OptimizationJobSpec) MetricNames() []string {
	var names []string
	for _, objective := range s.Objectives {
		names = append(names, objective.Metric)
	}
	if s.Metrics != nil {
		names = append(names, s.Metrics.Additional...)
	}
	return names
}

// ParameterNames lists the parameters.
func (s *OptimizationJobSpec) ParameterNames() []string {
	var names []string
	for _, parameter := range s.Parameters {
		names = append(names, parameter.Name)
	}
	return names
}

// OutputNames lists metrics.outputs.
func (s *OptimizationJobSpec) OutputNames() []string {
	var names []string
	if s.Metrics != nil {
		for _, output := range s.Metrics.Outputs {
			names = append(names, output.Name)
		}
	}
	return names
}

// IsJSON reports whether the parameter's values are JSON choices.
func (p *Parameter) IsJSON() bool {
	return p.SearchSpace.Categorical != nil && p.SearchSpace.Categorical.Type == ChoiceTypeJSON
}

// Explanation returns the condition that says why the job is in its state, or nil.
func (s *OptimizationJobStatus) Explanation() *metav1.Condition {
	if s.State == JobBlocked {
		return meta.FindStatusCondition(s.Conditions, ConditionCreated)
	}
	return meta.FindStatusCondition(s.Conditions, string(s.State))
}

// Trial returns a prior trial in the form of a record, which has no name.
func (t PriorTrial) Trial() Trial {
	if t.Pruned {
		return Trial{State: TrialEarlyStopped, Reason: ReasonPruned, Parameters: t.Parameters, Metrics: t.Metrics}
	}
	return Trial{State: TrialSucceeded, Parameters: t.Parameters, Metrics: t.Metrics}
}

// Feasible reports whether a trial has succeeded and kept the constraints, and so may be the result.
func (t *Trial) Feasible() bool {
	return t.State == TrialSucceeded && t.Reason != ReasonConstraintViolated
}

// Metric returns the recorded value of a metric.
func (t *Trial) Metric(name string) (value string, found bool) {
	for _, metric := range t.Metrics {
		if metric.Name == name {
			return metric.Value, true
		}
	}
	return "", false
}

// Parameter returns the value of a parameter, unless its condition did not hold in this trial.
func (t *Trial) Parameter(name string) (value string, found bool) {
	for _, parameter := range t.Parameters {
		if parameter.Name == name {
			return parameter.Value, true
		}
	}
	return "", false
}

// Output returns the recorded text of an output.
func (t *Trial) Output(name string) (value string, found bool) {
	for _, output := range t.Outputs {
		if output.Name == name {
			return output.Value, true
		}
	}
	return "", false
}
