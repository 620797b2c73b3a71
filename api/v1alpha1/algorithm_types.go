package v1alpha1

// SearchAlgorithm selects one algorithm. None of them tries a point twice.
// +kubebuilder:validation:XValidation:rule=`[has(self.random), has(self.grid)].exists_one(set, set)`,message="set exactly one of random and grid, as in random: {}"
type SearchAlgorithm struct {
	// random draws each point independently of the results so far.
	// +optional
	Random *RandomAlgorithm `json:"random,omitempty"`

	// grid tries every combination in order, the last parameter changing fastest.
	// +optional
	Grid *GridAlgorithm `json:"grid,omitempty"`
}

// RandomAlgorithm configures random search.
type RandomAlgorithm struct {
	// seed makes the search repeatable. Unset, it is derived from the job's UID.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=4294967295
	// +optional
	Seed *int64 `json:"seed,omitempty"`
}

// GridAlgorithm configures grid search.
type GridAlgorithm struct{}
