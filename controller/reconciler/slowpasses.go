package reconciler

import (
	"context"
	"fmt"
	"runtime/debug"
	"sync"
	"time"

	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

const (
	// passPatience is how long a pass may hold a worker.
	passPatience = 2 * time.Second
	passTimeout  = 2 * time.Minute
	// maxSlowPasses bounds the memory that a stalled API server can tie up.
	maxSlowPasses = 128
)

// slowPasses lets a pass that takes long go on without its worker, so that a
// hanging webhook or a slow sampler delays only its own job.
type slowPasses struct {
	inner reconcile.Reconciler
	queue workqueue.TypedDelayingInterface[reconcile.Request]
	room  chan struct{}

	mutex sync.Mutex
	// missed has an entry for each job with a slow pass, which says whether another pass has been asked for since.
	missed map[reconcile.Request]bool
}

type passOutcome struct {
	result reconcile.Result
	err    error
}

func newSlowPasses(inner reconcile.Reconciler) *slowPasses {
	return &slowPasses{inner: inner, room: make(chan struct{}, maxSlowPasses), missed: map[reconcile.Request]bool{}}
}

// Reconcile needs a context that outlasts the call. A job never has two passes at once.
func (s *slowPasses) Reconcile(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
	if s.postpone(request) {
		return reconcile.Result{}, nil
	}
	done := make(chan passOutcome, 1)
	go func() { done <- s.run(ctx, request) }()

	overdue := time.After(passPatience)
	var room chan<- struct{}
	for {
		select {
		case outcome := <-done:
			return outcome.result, outcome.err
		case <-overdue:
			room = s.room
		case room <- struct{}{}:
			s.mutex.Lock()
			defer s.mutex.Unlock()
			s.missed[request] = false
			go func() { s.finish(ctx, request, <-done) }()
			return reconcile.Result{}, nil
		}
	}
}

func (s *slowPasses) postpone(request reconcile.Request) bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	_, busy := s.missed[request]
	if busy {
		s.missed[request] = true
	}
	return busy
}

func (s *slowPasses) run(ctx context.Context, request reconcile.Request) (outcome passOutcome) {
	// controller-runtime recovers only in its own goroutines.
	defer func() {
		if cause := recover(); cause != nil {
			outcome.err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	ctx, cancel := context.WithTimeout(ctx, passTimeout)
	defer cancel()
	outcome.result, outcome.err = s.inner.Reconcile(ctx, request)
	return outcome
}

// finish does what the worker would have done with the outcome.
func (s *slowPasses) finish(ctx context.Context, request reconcile.Request, outcome passOutcome) {
	<-s.room
	if outcome.err != nil {
		log.FromContext(ctx).Error(outcome.err, "A slow pass failed")
		outcome.result.RequeueAfter = maxBackoff
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.missed[request] {
		s.queue.Add(request)
	} else if wait := outcome.result.RequeueAfter; wait > 0 {
		s.queue.AddAfter(request, wait)
	}
	delete(s.missed, request)
}
