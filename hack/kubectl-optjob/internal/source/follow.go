package source

import (
	"context"
	"fmt"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/watch"

	api "github.com/optjob/optjob/api/v1alpha1"
)

const (
	minRetry = 250 * time.Millisecond
	maxRetry = 5 * time.Second
)

// Sighting is a version of a job, or else the reason that none can be had.
type Sighting struct {
	Job *api.OptimizationJob
	Err error
	// Final says that the job is gone, and nothing more will come.
	Final bool
}

// Follow sends the later versions of a job until ctx is done. Whatever breaks the watch, it reads the job afresh and
// watches again. An informer would too, but would not tell that the connection is down, nor that it is back.
func (c *Cluster) Follow(ctx context.Context, job *api.OptimizationJob) <-chan Sighting {
	sightings := make(chan Sighting)
	send := func(s Sighting) {
		select {
		case sightings <- s:
		case <-ctx.Done():
		}
	}
	gone := Sighting{Err: fmt.Errorf("OptimizationJob %s was deleted before it finished", job.Name), Final: true}
	go func() {
		for wait := minRetry; ; wait = min(2*wait, maxRetry) {
			switch current, err := c.jobs.Get(ctx, job.Name, metav1.GetOptions{}); {
			case isMissing(err), err == nil && current.UID != job.UID:
				send(gone)
				return
			case err != nil:
				send(Sighting{Err: c.Explain(err)})
			default:
				send(Sighting{Job: current})
				if c.watch(ctx, current, send) {
					wait = minRetry
				}
			}
			select {
			case <-time.After(wait):
			case <-ctx.Done():
				return
			}
		}
	}()
	return sightings
}

// watch reports whether it saw a change. It leaves errors and deletion to the next read, so that a user who may get
// the job but not watch it is served by polling.
func (c *Cluster) watch(ctx context.Context, job *api.OptimizationJob, send func(Sighting)) (worked bool) {
	watcher, err := c.jobs.Watch(ctx, metav1.ListOptions{
		FieldSelector: fields.OneTermEqualSelector(metav1.ObjectNameField, job.Name).String(), ResourceVersion: job.ResourceVersion,
	})
	if err != nil {
		return false
	}
	defer watcher.Stop()
	for event := range watcher.ResultChan() {
		if event.Type != watch.Modified {
			break
		}
		send(Sighting{Job: event.Object.(*api.OptimizationJob)})
		worked = true
	}
	return worked
}
