package plan

import (
	"cmp"
	"hash/crc32"
	"math"

	"k8s.io/utils/ptr"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/search"
)

const (
	// modelBatch keeps a pass short where each point takes a replay of the history. Its children bring on the next pass.
	modelBatch = 8
	anyBatch   = math.MaxInt
)

// Algorithm is what spec.searchAlgorithm selects.
type Algorithm struct {
	// Name is the field that selects it.
	Name    string
	sampler search.Sampler
	// Seed is nil if the sampler takes none.
	Seed *int64
	// batch is the most records that one pass adds.
	batch int
}

// AlgorithmOf returns a job's algorithm.
func AlgorithmOf(job *api.OptimizationJob) Algorithm {
	seed := func(chosen *int64) *int64 {
		return cmp.Or(job.Status.Seed, chosen, new(int64(crc32.ChecksumIEEE([]byte(job.UID)))))
	}
	switch a := ptr.Deref(job.Spec.SearchAlgorithm, api.SearchAlgorithm{}); {
	case a.Grid != nil:
		return Algorithm{"grid", search.Grid{}, nil, anyBatch}
	case a.Sobol != nil:
		return Algorithm{"sobol", search.Sobol{}, seed(a.Sobol.Seed), modelBatch}
	case a.TPE != nil:
		return Algorithm{"tpe", search.TPE{StartupTrials: int(a.TPE.StartupTrials)}, seed(a.TPE.Seed), modelBatch}
	case a.Bayesian != nil:
		return Algorithm{"bayesian", search.Bayesian{StartupTrials: int(a.Bayesian.StartupTrials)}, seed(a.Bayesian.Seed), modelBatch}
	case a.CMAES != nil:
		return Algorithm{"cmaes", search.CMAES{PopulationSize: int(a.CMAES.PopulationSize)}, seed(a.CMAES.Seed), modelBatch}
	case a.Hyperband != nil:
		sampler := search.Hyperband{Resource: a.Hyperband.ResourceParameter, ReductionFactor: int(a.Hyperband.ReductionFactor)}
		return Algorithm{"hyperband", sampler, seed(a.Hyperband.Seed), modelBatch}
	case a.PBT != nil:
		sampler := search.PBT{
			PopulationSize: int(a.PBT.PopulationSize), TruncationPercent: int(a.PBT.TruncationPercent),
			ResamplePercent: int(ptr.Deref(a.PBT.ResamplePercent, 0)),
		}
		return Algorithm{"pbt", sampler, seed(a.PBT.Seed), anyBatch}
	case a.Reinforce != nil:
		return Algorithm{"reinforce", search.Reinforce{}, seed(a.Reinforce.Seed), modelBatch}
	case a.Random != nil || job.Spec.SearchAlgorithm == nil:
		return Algorithm{"random", search.Random{}, seed(ptr.Deref(a.Random, api.RandomAlgorithm{}).Seed), anyBatch}
	default:
		// Decoding has dropped the field of a sampler from a later version.
		return Algorithm{Name: "unknown"}
	}
}

// exhausts reports whether the study has used up a space. An algorithm that repeats points never does.
func (a Algorithm) exhausts(study search.Study) bool {
	_, repeats := a.sampler.(search.Breeder)
	return !repeats && study.Exhausted()
}
