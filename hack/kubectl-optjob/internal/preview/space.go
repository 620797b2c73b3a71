package preview

import (
	"fmt"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/plan"
	"github.com/optjob/optjob/controller/search"
)

// draws puts a share within half a percentage point, and shows one point in 1,000 within a third.
const draws = 40_000

// describeSpace says what share of random points is legal, and how many prior trials count.
func describeSpace(job *api.OptimizationJob) (notes []string, _ error) {
	job = job.DeepCopy()
	job.Status = api.OptimizationJobStatus{}
	study, err := plan.StudyOf(job)
	if err != nil {
		return nil, err
	}
	if priors := len(job.Spec.PriorTrials); priors > 0 {
		notes = append(notes, fmt.Sprintf("%d of the %d prior trials lie in the search space.", len(study.History), priors))
	}
	if len(study.Constraints) == 0 {
		return notes, nil
	}
	legal := 0
	for seed := range uint64(draws) {
		point, err := search.Random{}.Suggest(search.Study{Space: study.Space, Seed: seed})
		if err != nil {
			return nil, err
		} else if study.Legal(point) {
			legal++
		}
	}
	switch share := 100 * float64(legal) / draws; {
	case legal == 0:
		return append(notes, fmt.Sprintf("Less than one point in %d of the search space is legal, so a sampler may miss some.", draws/4)), nil
	case share >= 10:
		return append(notes, fmt.Sprintf("About %.0f%% of the search space is legal.", share)), nil
	default:
		return append(notes, fmt.Sprintf("About %.2g%% of the search space is legal.", share)), nil
	}
}
