package plan

import (
	"encoding/json"

	"k8s.io/utils/ptr"

	api "github.com/optjob/optjob/api/v1alpha1"
)

// maxObjectBytes stays below etcd's default limit of 1.5 MiB for a request by
// enough for the conditions, the counters and a new result.
const maxObjectBytes = 1_530_000

// MaxTrials is the API's limit on numTrials.
const MaxTrials = 1000

// Admission lets numTrials be raised until the size formula gives maxHistoryBytes.
const maxHistoryBytes = 1_450_000

// room is what is left of the object's size limit once every record has grown
// to its full size. Admission bounds the history; this is the backstop for what
// it cannot foresee, such as annotations that are added later.
type room struct{ left, growth int }

// growth is the most that a record gains after it is added.
func (p *pass) growth() int {
	growth := growthBytes
	for _, name := range p.spec.MetricNames() {
		growth += metricBytes + encodedSize(name) - len(`""`)
	}
	for _, output := range outputSpecs(p.spec) {
		growth += outputsBytes + outputBytes + encodedSize(output.Name) + int(output.MaxLength)
	}
	if p.spec.PruneAlgorithm != nil {
		growth += rungsBytes
	}
	if len(p.spec.Objectives) > 1 {
		growth += frontBytes
	}
	return growth
}

// RoomForTrials returns how many more records of the largest size would fit into a job.
func RoomForTrials(job *api.OptimizationJob) int {
	p := newPass(Input{Job: job})
	return max(0, p.measureRoom().left/p.largestRecord())
}

// spareBytes is the room that is left when the rest of the budget has been spent on the largest records.
func (p *pass) spareBytes() int {
	return p.measureRoom().left - p.largestRecord()*max(0, int(p.spec.NumTrials)-len(p.Status.Trials))
}

func (p *pass) largestRecord() int {
	const longestNumber = 24
	record := recordBytes - growthBytes + parentBytes + p.growth()
	if p.spec.Repeats != nil {
		record += repeatBytes
	}
	for _, parameter := range p.spec.Parameters {
		longest := longestNumber
		for _, choice := range ptr.Deref(parameter.SearchSpace.Categorical, api.CategoricalSpace{}).Choices {
			longest = max(longest, encodedSize(choice))
		}
		record += parameterBytes + len(parameter.Name) + longest
	}
	return record
}

// takeSpare claims room for something that the size formula does not count, and reports whether there was enough.
func (p *pass) takeSpare(bytes int) bool { return p.takeSpareLeaving(bytes, 0) }

// takeRoomForCurve also leaves the room for any later raise of numTrials, since a finished record cannot give its curve back.
func (p *pass) takeRoomForCurve(bytes int) bool {
	record := p.largestRecord()
	budgeted := record * max(int(p.spec.NumTrials), len(p.Status.Trials))
	return p.takeSpareLeaving(bytes, max(0, min(MaxTrials*record, maxHistoryBytes)-budgeted))
}

func (p *pass) takeSpareLeaving(bytes, kept int) bool {
	if p.spare == nil {
		p.spare = new(p.spareBytes())
	}
	if bytes > *p.spare-kept {
		return false
	}
	*p.spare -= bytes
	return true
}

func (p *pass) measureRoom() room {
	r := room{growth: p.growth()}
	job := *p.Job
	job.Status = api.OptimizationJobStatus{Trials: p.Status.Trials, ParetoFront: p.paretoFront(), Result: p.Status.Result}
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
