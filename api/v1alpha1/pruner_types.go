package v1alpha1

// PruneAlgorithm selects one way to stop running trials that do worse than
// others did at the same step. Trials are compared at eight steps, the rungs.
//
// +cel:rule=has(self.median) != has(self.asha)
// +cel:message=set exactly one of median and asha, as in asha: {}
//
// +cel:rule=!has(self.maxSteps) || self.maxSteps > self.?median.minSteps.or(self.?asha.minSteps).orValue(0)
// +cel:fieldPath=.maxSteps
// +cel:messageExpression='trials would be done at step %d and first compared at step %d, so none could
// +    be pruned; raise maxSteps, or lower minSteps'
// +    .format([self.maxSteps, self.?median.minSteps.or(self.?asha.minSteps).orValue(0)])
type PruneAlgorithm struct {
	// stepMetric names a reported metric, such as epoch, that says how far a trial
	// has come. It is typed as it is printed. Unset, the step is a TrainJob's
	// progressPercentage if it pushes one, or a number such as [10] that leads the
	// line, or else the number of times that the objective has been reported.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=64
	// +cel:rule=self.matches(r'^[^\s\pC]([^\pC]*[^\s\pC])?$')
	// +cel:message=no trial would report this metric; remove the spaces around its name and any invisible
	// +    characters
	// +optional
	StepMetric string `json:"stepMetric,omitempty"`

	// median stops a trial that is worse than the median of the others. Each rung is twice the last.
	// +optional
	Median *MedianPruner `json:"median,omitempty"`

	// asha is asynchronous successive halving. It lets only the best few go on at each rung.
	// +optional
	ASHA *ASHAPruner `json:"asha,omitempty"`

	// maxSteps is the step at which a trial is done, such as the number of epochs.
	// No trial is pruned at or after it. It must be above minSteps.
	// +kubebuilder:validation:Minimum=1
	// +optional
	MaxSteps int32 `json:"maxSteps,omitempty"`
}

// MedianPruner configures the median rule.
type MedianPruner struct {
	// minSteps is the step of the first rung. No trial is stopped before it.
	// +kubebuilder:default=1
	// +kubebuilder:validation:Minimum=1
	// +optional
	MinSteps int32 `json:"minSteps,omitempty"`

	// minTrials is how many other trials must have reached a rung before one is stopped there.
	// +kubebuilder:default=3
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=1000
	// +optional
	MinTrials int32 `json:"minTrials,omitempty"`
}

// ASHAPruner configures asynchronous successive halving.
type ASHAPruner struct {
	// minSteps is the step of the first rung. No trial is stopped before it.
	// +kubebuilder:default=1
	// +kubebuilder:validation:Minimum=1
	// +optional
	MinSteps int32 `json:"minSteps,omitempty"`

	// reductionFactor n lets the best one in n trials go on, to a rung at n times the step.
	// +kubebuilder:default=3
	// +kubebuilder:validation:Minimum=2
	// +kubebuilder:validation:Maximum=100
	// +optional
	ReductionFactor int32 `json:"reductionFactor,omitempty"`
}
