package v1alpha1

// SearchAlgorithm selects one algorithm. Only pbt tries a point twice.
//
// +cel:rule=[has(self.random), has(self.grid), has(self.sobol), has(self.tpe), has(self.bayesian),
// +    has(self.cmaes), has(self.hyperband), has(self.pbt), has(self.reinforce)].exists_one(set, set)
// +cel:message=set exactly one of random, grid, sobol, tpe, bayesian, cmaes, hyperband, pbt and reinforce,
// +    as in random: {}
type SearchAlgorithm struct {
	// random draws each point independently of the results so far.
	// +optional
	Random *RandomAlgorithm `json:"random,omitempty"`

	// grid tries every combination in order, the last parameter changing fastest.
	// +optional
	Grid *GridAlgorithm `json:"grid,omitempty"`

	// sobol spreads the points more evenly than random does, and ignores results too.
	// +optional
	Sobol *SobolAlgorithm `json:"sobol,omitempty"`

	// tpe is the tree-structured Parzen estimator. It tries points that resemble the best so far.
	// +optional
	TPE *TPEAlgorithm `json:"tpe,omitempty"`

	// bayesian fits a Gaussian process and tries the point of highest expected improvement.
	// +optional
	Bayesian *BayesianAlgorithm `json:"bayesian,omitempty"`

	// cmaes is an evolution strategy. It moves and reshapes a normal distribution towards the best points.
	// +optional
	CMAES *CMAESAlgorithm `json:"cmaes,omitempty"`

	// hyperband tries many points with little of a resource, such as epochs, and reruns the best with more.
	// +optional
	Hyperband *HyperbandAlgorithm `json:"hyperband,omitempty"`

	// pbt is population-based training. Each trial goes on from the checkpoint of an earlier one.
	// +optional
	PBT *PBTAlgorithm `json:"pbt,omitempty"`

	// reinforce learns the odds of each choice by policy gradient, as in architecture search. All parameters are categorical.
	// +optional
	Reinforce *ReinforceAlgorithm `json:"reinforce,omitempty"`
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

// SobolAlgorithm configures search by a scrambled Sobol sequence.
type SobolAlgorithm struct {
	// seed makes the search repeatable. Unset, it is derived from the job's UID.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=4294967295
	// +optional
	Seed *int64 `json:"seed,omitempty"`
}

// TPEAlgorithm configures the tree-structured Parzen estimator.
type TPEAlgorithm struct {
	// seed makes the search repeatable. Unset, it is derived from the job's UID.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=4294967295
	// +optional
	Seed *int64 `json:"seed,omitempty"`

	// startupTrials is how many evenly spread points come before the model is
	// used. Unset, it follows the budget and the number of parameters.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=1000
	// +optional
	StartupTrials int32 `json:"startupTrials,omitempty"`
}

// BayesianAlgorithm configures search by a Gaussian process.
type BayesianAlgorithm struct {
	// seed makes the search repeatable. Unset, it is derived from the job's UID.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=4294967295
	// +optional
	Seed *int64 `json:"seed,omitempty"`

	// startupTrials is how many evenly spread points come before the model is
	// used. Unset, it follows the budget and the number of parameters.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=1000
	// +optional
	StartupTrials int32 `json:"startupTrials,omitempty"`
}

// CMAESAlgorithm configures the covariance matrix adaptation evolution strategy.
type CMAESAlgorithm struct {
	// seed makes the search repeatable. Unset, it is derived from the job's UID.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=4294967295
	// +optional
	Seed *int64 `json:"seed,omitempty"`

	// populationSize is how many results make one update. Unset, it follows the number of parameters.
	// +kubebuilder:validation:Minimum=2
	// +kubebuilder:validation:Maximum=1000
	// +optional
	PopulationSize int32 `json:"populationSize,omitempty"`
}

// HyperbandAlgorithm configures Hyperband.
type HyperbandAlgorithm struct {
	// seed makes the search repeatable. Unset, it is derived from the job's UID.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=4294967295
	// +optional
	Seed *int64 `json:"seed,omitempty"`

	// resourceParameter names the parameter that is a trial's budget. It is not
	// searched: its uniform or logUniform range gives the least and the most that
	// a trial gets, with min above 0 and max at least reductionFactor times min.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=64
	// +required
	ResourceParameter string `json:"resourceParameter,omitempty"`

	// reductionFactor n reruns the best one in n trials with n times the resource.
	// +kubebuilder:default=3
	// +kubebuilder:validation:Minimum=2
	// +kubebuilder:validation:Maximum=100
	// +optional
	ReductionFactor int32 `json:"reductionFactor,omitempty"`
}

// PBTAlgorithm configures population-based training.
type PBTAlgorithm struct {
	// seed makes the search repeatable. Unset, it is derived from the job's UID.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=4294967295
	// +optional
	Seed *int64 `json:"seed,omitempty"`

	// populationSize is the number of trials in a generation.
	// +kubebuilder:default=8
	// +kubebuilder:validation:Minimum=2
	// +kubebuilder:validation:Maximum=500
	// +optional
	PopulationSize int32 `json:"populationSize,omitempty"`

	// truncationPercent is the share of a generation, the worst, that goes on from
	// checkpoints of the same share of the best, with changed parameters.
	// +kubebuilder:default=25
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=50
	// +optional
	TruncationPercent int32 `json:"truncationPercent,omitempty"`

	// resamplePercent is the chance that such a parameter is drawn afresh rather than nudged.
	// +kubebuilder:default=25
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=100
	// +optional
	ResamplePercent *int32 `json:"resamplePercent,omitempty"`
}

// ReinforceAlgorithm configures search by policy gradient.
type ReinforceAlgorithm struct {
	// seed makes the search repeatable. Unset, it is derived from the job's UID.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=4294967295
	// +optional
	Seed *int64 `json:"seed,omitempty"`
}
