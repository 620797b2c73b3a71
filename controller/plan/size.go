package plan

import (
	"encoding/json"

	api "github.com/optjob/optjob/api/v1alpha1"
)

// maxObjectBytes stays below etcd's default limit of 1.5 MiB for a request by
// enough for the conditions, the counters and the result.
const maxObjectBytes = 1_530_000

// room is what is left of the object's size limit once every record has grown
// to its full size. Admission bounds the history; this is the backstop for what
// it cannot foresee, such as annotations that are added later.
type room struct{ left, growth int }

func (p *pass) measureRoom() room {
	r := room{growth: growthBytes}
	for _, name := range p.spec.MetricNames() {
		r.growth += metricBytes + encodedSize(name) - len(`""`)
	}
	for _, output := range outputSpecs(p.spec) {
		r.growth += outputsBytes + outputBytes + encodedSize(output.Name) + int(output.MaxLength)
	}
	if p.spec.PruneAlgorithm != nil {
		r.growth += rungsBytes
	}
	if len(p.spec.Objectives) > 1 {
		r.growth += frontBytes
	}
	job := *p.Job
	job.Status = api.OptimizationJobStatus{Trials: p.Status.Trials, ParetoFront: p.paretoFront()}
	r.left = maxObjectBytes - encodedSize(&job) - r.growth*len(p.unfinished())
	return r
}

// take claims room for a new record, and reports whether there was enough.
func (r *room) take(trial api.Trial) bool {
	r.left -= encodedSize(trial) + r.growth
	return r.left >= 0
}

func encodedSize(value any) int {
	// API types always encode.
	encoded, _ := json.Marshal(value)
	return len(encoded)
}
