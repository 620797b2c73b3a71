package v1alpha1

// Repeats runs a point several times, so that its value is a mean and not one lucky draw.
// Each run is a trial, counts towards numTrials, and finds its number in OPTJOB_REPEAT.
// Only a first run can be pruned, and the others start once it has succeeded.
type Repeats struct {
	// count is how often a point runs.
	// +kubebuilder:validation:Minimum=2
	// +kubebuilder:validation:Maximum=20
	// +required
	Count int32 `json:"count,omitempty"`

	// top limits the repeats to so many points, those with the best first runs. Each point then runs once,
	// and the end of the budget goes to the other runs. Those ignore a goal and maxTrialsWithoutImprovement.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=500
	// +optional
	Top int32 `json:"top,omitempty"`
}
