package reconciler

import (
	"context"
	"sync"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

// maxRest bounds what pacing adds to the time between a trial's end and the next child.
const maxRest = 500 * time.Millisecond

// paced rests a job for as long as its last pass took. So the busier the
// API server, or the longer the history, the more news each status write carries.
type paced struct {
	inner reconcile.Reconciler
	// resting holds, for each job that rests, the time until which it does.
	resting sync.Map
}

func (p *paced) Reconcile(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
	began := time.Now()
	if until, ok := p.resting.Load(request); ok && began.Before(until.(time.Time)) {
		return reconcile.Result{RequeueAfter: until.(time.Time).Sub(began)}, nil
	}
	result, err := p.inner.Reconcile(ctx, request)
	// A failure has its backoff, which putting a pass off would reset.
	if err == nil {
		rest := min(time.Since(began), maxRest)
		until := time.Now().Add(rest)
		p.resting.Store(request, until)
		time.AfterFunc(rest, func() { p.resting.CompareAndDelete(request, until) })
	}
	return result, err
}
