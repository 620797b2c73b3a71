package convert

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/optjob/optjob/api/v1alpha1"
)

const algorithmField = "spec.algorithm"

// unlessDefault leaves out what the API server would fill in.
func unlessDefault(value, fallback int32) int32 {
	if value == fallback {
		return 0
	}
	return value
}

func (c *conversion) algorithm() {
	from := c.from.Spec.Algorithm
	s := c.settingsOf(algorithmField, algorithm{from.AlgorithmName, from.AlgorithmSettings})
	name, to := s.algorithm.AlgorithmName, &v1alpha1.SearchAlgorithm{}
	switch name {
	case "random":
		to.Random = &v1alpha1.RandomAlgorithm{Seed: s.seed()}
	case "grid":
		to.Grid = &v1alpha1.GridAlgorithm{}
	case "sobol":
		to.Sobol = &v1alpha1.SobolAlgorithm{Seed: s.seed()}
	case "tpe", "multivariate-tpe":
		to.TPE = &v1alpha1.TPEAlgorithm{Seed: s.seed(), StartupTrials: s.startupTrials("n_startup_trials")}
	case "bayesianoptimization":
		to.Bayesian = &v1alpha1.BayesianAlgorithm{Seed: s.seed(), StartupTrials: s.startupTrials("n_initial_points")}
	case "cmaes":
		to.CMAES = &v1alpha1.CMAESAlgorithm{Seed: s.seed()}
	case "hyperband":
		to.Hyperband = s.hyperband()
	case "pbt":
		to.PBT = s.pbt()
	case "enas":
		to.Reinforce = &v1alpha1.ReinforceAlgorithm{}
		c.enas()
	case "darts":
		to.Grid = &v1alpha1.GridAlgorithm{}
		s.darts()
	default:
		c.refuse(algorithmField+".algorithmName", "%q has no counterpart; use random, grid, sobol, tpe, multivariate-tpe, "+
			"bayesianoptimization, cmaes, hyperband, pbt, enas or darts", name)
	}
	if c.from.Spec.NASConfig != nil && name != "enas" && name != "darts" {
		c.refuse("spec.nasConfig", "only enas and darts read it; use one of them, or remove it")
	}
	s.warnOfTheRest()
	c.spec.SearchAlgorithm = to
}

func (s settings) startupTrials(name string) int32 {
	if _, field := s.text(name); field == "" {
		return 0
	}
	// A model needs one result, and 0 would stand for the default.
	return max(s.count(0, name), 1)
}

func (s settings) hyperband() *v1alpha1.HyperbandAlgorithm {
	name, _ := s.text("resource_name")
	most, eta := int64(s.count(0, "r_l")), s.count(3, "eta")
	i := slices.IndexFunc(s.from.Spec.Parameters, func(p parameter) bool { return p.Name == name })
	if i < 0 || eta < 2 || most < int64(eta) {
		s.refuse(s.field, "hyperband needs a resource_name that is a parameter, an eta of 2 or more, and an r_l of at least eta")
		return nil
	}
	least := most
	for least >= int64(eta) {
		least /= int64(eta)
	}
	resource := &s.spec.Parameters[i]
	resource.SearchSpace = v1alpha1.SearchSpace{Uniform: &v1alpha1.UniformSpace{
		Min: rounded(float64(least)), Max: rounded(float64(most)), Type: v1alpha1.ParameterTypeInt}}
	s.warn(fmt.Sprintf("spec.parameters[%d].feasibleSpace", i), "replaced by %d to %d, the budgets that r_l and eta give", least, most)
	return &v1alpha1.HyperbandAlgorithm{ResourceParameter: resource.Name, ReductionFactor: unlessDefault(eta, 3)}
}

func (s settings) pbt() *v1alpha1.PBTAlgorithm {
	directory, _ := s.text("suggestion_trial_dir")
	population, truncation := s.count(0, "n_population"), s.percent(0, "truncation_threshold")
	if directory == "" || population == 0 || truncation == 0 {
		s.refuse(s.field, "pbt needs suggestion_trial_dir, and an n_population and a truncation_threshold above 0")
	}
	s.checkpoints = directory
	s.warn(algorithmField+".algorithmName", "the script must change, as checkpoints are not copied and all trials share %s: "+
		"save to its subdirectory $%s, and first load from $%s unless that is empty", directory, v1alpha1.EnvTrialName, v1alpha1.EnvParentTrialName)
	to := &v1alpha1.PBTAlgorithm{PopulationSize: unlessDefault(population, 8), TruncationPercent: unlessDefault(truncation, 25)}
	if _, field := s.text("resample_probability"); field != "" {
		s.warn(field, "a parameter that is not drawn afresh is nudged, where Katib keeps it")
	}
	if resample := s.percent(0, "resample_probability"); resample != 25 {
		to.ResamplePercent = &resample
	}
	return to
}

func (c *conversion) earlyStopping() {
	const field = "spec.earlyStopping"
	from := cmp.Or(c.from.Spec.EarlyStopping, &algorithm{})
	switch {
	case from.AlgorithmName == "" && len(from.AlgorithmSettings) == 0:
	case from.AlgorithmName != "medianstop":
		c.refuse(field+".algorithmName", "%q has no counterpart; use medianstop", from.AlgorithmName)
	default:
		s := c.settingsOf(field, *from)
		c.spec.PruneAlgorithm = &v1alpha1.PruneAlgorithm{Median: &v1alpha1.MedianPruner{
			MinSteps:  unlessDefault(s.count(4, "start_step"), 1),
			MinTrials: unlessDefault(max(s.count(3, "min_trials_required"), 1), 3),
		}}
		c.warn(field, "trials are held to the median of the others at start_step and at each doubling of it, where Katib uses one mean")
		s.warnOfTheRest()
	}
}
