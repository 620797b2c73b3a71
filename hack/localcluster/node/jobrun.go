package node

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"
)

// jobRun is the progress of an unfinished Job.
type jobRun struct {
	uid types.UID
	// pods holds those that have not been seen to end.
	pods      []*jobPod
	succeeded map[int]bool
	failed    int32
	// doomed is set once a pod has met a FailJob rule.
	doomed bool
	// refusalDelay is the time until the next try while the API server refuses a pod, and otherwise zero.
	refusalDelay time.Duration
	// written is the status on the server, which the cache may not have seen yet.
	written batchv1.JobStatus
}

// jobPod is a pod as its Job sees it. It has an index even if the Job is not Indexed.
type jobPod struct {
	*podRun
	index int
	// settled says that the pod is terminating, and that the way it ends no longer counts.
	settled bool
}

func (p *jobPod) terminating() bool {
	_, deleted := p.progress()
	return deleted || p.settled
}

// awaitsEnd tells whether a deleted pod is counted and replaced only when it has ended. The API server
// makes that the policy of every Job that has a podFailurePolicy.
func awaitsEnd(spec *batchv1.JobSpec) bool {
	return ptr.Deref(spec.PodReplacementPolicy, batchv1.TerminatingOrFailed) == batchv1.Failed
}

// reap counts the pods that have succeeded or failed, and drops those that have ended.
func (r *jobRun) reap(spec *batchv1.JobSpec) {
	var left []*jobPod
	for _, p := range r.pods {
		outcome := p.outcome()
		switch {
		case p.settled:
		case p.terminating() && !awaitsEnd(spec):
			p.settled = true
			r.failed++
		case outcome == nil:
		case outcome.Phase == corev1.PodSucceeded:
			r.succeeded[p.index] = true
		default:
			action := failureAction(spec.PodFailurePolicy, outcome)
			r.doomed = r.doomed || action == batchv1.PodFailurePolicyActionFailJob
			if action != batchv1.PodFailurePolicyActionIgnore {
				r.failed++
			}
		}
		if outcome == nil {
			left = append(left, p)
		}
	}
	r.pods = left
}

// nextIndex returns an index that needs a pod, if the Job has room for one.
func (r *jobRun) nextIndex(spec *batchv1.JobSpec) (index int, found bool) {
	taken := map[int]bool{}
	for _, p := range r.pods {
		if !p.settled || awaitsEnd(spec) {
			taken[p.index] = true
		}
	}
	if len(taken) >= int(*spec.Parallelism) {
		return 0, false
	}
	for i := range completions(spec) {
		if !taken[i] && !r.succeeded[i] {
			return i, true
		}
	}
	return 0, false
}

func completions(spec *batchv1.JobSpec) int {
	return int(ptr.Deref(spec.Completions, *spec.Parallelism))
}

func (r *jobRun) count(job *batchv1.Job, status *batchv1.JobStatus) {
	var active, ready, terminating int32
	for _, p := range r.pods {
		if p.terminating() {
			terminating++
			continue
		}
		active++
		if phase, _ := p.progress(); phase == corev1.PodRunning {
			ready++
		}
	}
	status.Active, status.Ready, status.Terminating = active, &ready, &terminating
	status.Succeeded, status.Failed = int32(len(r.succeeded)), r.failed
	if indexed(job) {
		var indexes []string
		for _, i := range slices.Sorted(maps.Keys(r.succeeded)) {
			indexes = append(indexes, strconv.Itoa(i))
		}
		status.CompletedIndexes = strings.Join(indexes, ",")
	}
}
