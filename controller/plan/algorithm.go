package plan

import (
	"cmp"
	"hash/crc32"

	"k8s.io/utils/ptr"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/search"
)

// Algorithm is what spec.searchAlgorithm selects.
type Algorithm struct {
	// Name is the field that selects it.
	Name    string
	sampler search.Sampler
	// seed is nil if the sampler takes none.
	seed *int64
}

// AlgorithmOf returns a job's algorithm.
func AlgorithmOf(job *api.OptimizationJob) Algorithm {
	seed := func(chosen *int64) *int64 {
		return cmp.Or(job.Status.Seed, chosen, new(int64(crc32.ChecksumIEEE([]byte(job.UID)))))
	}
	switch a := ptr.Deref(job.Spec.SearchAlgorithm, api.SearchAlgorithm{}); {
	case a.Grid != nil:
		return Algorithm{"grid", search.Grid{}, nil}
	default:
		return Algorithm{"random", search.Random{}, seed(ptr.Deref(a.Random, api.RandomAlgorithm{}).Seed)}
	}
}
