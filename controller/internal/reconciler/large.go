package reconciler

import (
	"sync"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"

	api "github.com/optjob/optjob/api/v1alpha1"
)

const (
	// A write of a job with more than smallHistory records costs the API server tens of milliseconds, and the controller megabytes.
	smallHistory = 200
	// largePasses is how many passes over such jobs run at once. One that takes longer than largePatience makes room for another.
	largePasses, largePatience = 2, 10 * time.Second
)

// largeJobs makes the jobs with long histories take turns. The zero value is ready. Batches cannot stand in for it, since every pass reads
// and writes the whole history: without turns, BenchmarkLongHistories takes nearly twice the memory.
type largeJobs struct {
	once  sync.Once
	turns chan struct{}
	// small holds the keys of the jobs that need no turn. Any other may be large.
	small sync.Map
}

// enter waits for a job's turn, if it needs one. leave may be called more than once.
func (l *largeJobs) enter(job client.ObjectKey) (leave func()) {
	if _, small := l.small.Load(job); small {
		return func() {}
	}
	l.once.Do(func() { l.turns = make(chan struct{}, largePasses) })
	l.turns <- struct{}{}
	release := sync.OnceFunc(func() { <-l.turns })
	overdue := time.AfterFunc(largePatience, release)
	return func() {
		overdue.Stop()
		release()
	}
}

// note reports whether a job is small.
func (l *largeJobs) note(job *api.OptimizationJob) bool {
	small := len(job.Status.Trials) <= smallHistory
	if key := client.ObjectKeyFromObject(job); small {
		l.small.Store(key, true)
	} else {
		l.small.Delete(key)
	}
	return small
}
