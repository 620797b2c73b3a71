package v1alpha1

// StartingPoint is a point to try before the algorithm chooses any more. It is never pruned.
type StartingPoint struct {
	// parameters has a value for every parameter that exists at this point.
	// +listType=map
	// +listMapKey=name
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=100
	// +required
	Parameters []ParameterAssignment `json:"parameters,omitempty"`
}

// PriorTrial is a result from elsewhere.
type PriorTrial struct {
	// parameters has a value for every parameter that exists at this point, and no other.
	// +listType=map
	// +listMapKey=name
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=100
	// +required
	Parameters []ParameterAssignment `json:"parameters,omitempty"`

	// metrics has a value for every objective, and for any metric that a constraint reads.
	// +listType=map
	// +listMapKey=name
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=8
	// +cel:itemRule=self.value.matches($number)
	// +cel:messageExpression='"%s" is not a finite number; write it like "0.31", or leave this trial out'
	// +    .format([self.value])
	// +required
	Metrics []Metric `json:"metrics,omitempty"`

	// pruned says that a pruner stopped the trial, so that its values are from an earlier step.
	// Samplers then treat it as they do a pruned trial of this job.
	// +optional
	Pruned bool `json:"pruned,omitempty"`
}

// Constraint is a rule that a trial must keep.
type Constraint struct {
	// rule is a CEL expression over the parameters, as in "hidden % heads == 0". Each is an
	// int, a double or a string, and ints and doubles may be mixed. A rule that names a
	// parameter which a point lacks holds there. One that reads a metric, as in
	// "metrics['latency'] <= 20", is judged when the trial ends.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=512
	// +required
	Rule string `json:"rule,omitempty"`
}
