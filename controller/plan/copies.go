package plan

import (
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	api "github.com/optjob/optjob/api/v1alpha1"
)

// The server drops the status of an object that is created, so a job that is restored from a backup looks new.
// Only the mark that the original carried tells it from one that is.

// restorePeriod is how long a copy is left alone, and then how often it is looked at, since a write of its status wakes nobody.
// Velero puts the status back in a second request, which fails if anything has been written in between.
const restorePeriod = 5 * time.Second

func isMarked(job *api.OptimizationJob) bool {
	return job.Annotations[api.AnnotationHistory] == job.Name
}

func hasHistory(job *api.OptimizationJob) bool {
	return len(job.Status.Trials) > 0 || FinishedByTrainer(job)
}

// NeedsMark reports whether a job has a history, and lacks AnnotationHistory to say so.
func NeedsMark(job *api.OptimizationJob) bool {
	return hasHistory(job) && !isMarked(job)
}

// LacksHistory reports whether a job is a saved copy whose status has not been put back.
func LacksHistory(job *api.OptimizationJob) bool {
	return isMarked(job) && !hasHistory(job)
}

// AwaitHistory blocks such a copy. It sets nothing that the saved status could not replace, such as a seed or a start.
func AwaitHistory(job *api.OptimizationJob, now time.Time) Plan {
	p := newPass(Input{Job: job, Now: now})
	p.wakeAfter(restorePeriod)
	if now.Sub(job.CreationTimestamp.Time) < restorePeriod {
		return p.Plan
	}
	message := fmt.Sprintf("This is a saved copy of a job that had trials, and it has none. Put them back with kubectl optjob restore FILE, "+
		"or start afresh with kubectl annotate optjob %s --namespace %s %s-", job.Name, job.Namespace, api.AnnotationHistory)
	p.Status.State = api.JobBlocked
	p.block(api.ReasonHistoryMissing, message)
	p.setCondition(api.ConditionStalled, metav1.ConditionTrue, api.ReasonHistoryMissing, message)
	p.observeGeneration()
	return p.seal()
}

// stopWaitingForHistory ends the wait of a copy whose mark was removed.
func (p *pass) stopWaitingForHistory() {
	if created := meta.FindStatusCondition(p.Status.Conditions, api.ConditionCreated); created != nil && created.Reason == api.ReasonHistoryMissing {
		meta.RemoveStatusCondition(&p.Status.Conditions, api.ConditionCreated)
	}
}
