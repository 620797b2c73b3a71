package reconciler

import (
	"context"
	"errors"
	"strconv"
	"testing"
	"testing/synctest"
	"time"

	. "github.com/onsi/gomega"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

// inFakeTime runs a test over passes that take this long, and then end with the outcome of end.
func inFakeTime(t *testing.T, length time.Duration, end func() (reconcile.Result, error), test func(*WithT, *slowPasses)) {
	synctest.Test(t, func(t *testing.T) {
		s := newSlowPasses(reconcile.Func(func(ctx context.Context, _ reconcile.Request) (reconcile.Result, error) {
			select {
			case <-time.After(length):
				return end()
			case <-ctx.Done():
				return reconcile.Result{}, ctx.Err()
			}
		}))
		s.queue = workqueue.NewTypedDelayingQueue[reconcile.Request]()
		defer s.queue.ShutDown()
		test(NewWithT(t), s)
		time.Sleep(passTimeout)
	})
}

func TestSlowPassFreesItsWorkerAndLosesNoWakeUp(t *testing.T) {
	const length, never = time.Minute, time.Hour
	succeed := func() (reconcile.Result, error) { return reconcile.Result{}, nil }
	for name, c := range map[string]struct {
		length, nextPass time.Duration
		end              func() (reconcile.Result, error)
		askedAgain       bool
	}{
		"success":         {length, never, succeed, false},
		"event meanwhile": {length, length, succeed, true},
		"timer":           {length, length + time.Second, func() (reconcile.Result, error) { return reconcile.Result{RequeueAfter: time.Second}, nil }, false},
		"error":           {length, length + maxBackoff, func() (reconcile.Result, error) { return reconcile.Result{}, errors.New("no") }, false},
		"panic":           {length, length + maxBackoff, func() (reconcile.Result, error) { panic("no") }, false},
		"no end":          {never, passTimeout + maxBackoff, succeed, false},
	} {
		t.Run(name, func(t *testing.T) {
			inFakeTime(t, c.length, c.end, func(g *WithT, s *slowPasses) {
				began := time.Now()
				g.Expect(s.Reconcile(context.Background(), reconcile.Request{})).To(BeZero())
				if c.askedAgain {
					g.Expect(s.Reconcile(context.Background(), reconcile.Request{})).To(BeZero())
				}
				g.Expect(time.Since(began)).To(Equal(passPatience))
				s.queue.AddAfter(reconcile.Request{}, never-passPatience)
				s.queue.Get()
				g.Expect(time.Since(began)).To(Equal(c.nextPass))
			})
		})
	}
}

func TestSlowPassesAreBounded(t *testing.T) {
	inFakeTime(t, time.Minute, func() (reconcile.Result, error) { return reconcile.Result{}, nil }, func(g *WithT, s *slowPasses) {
		// The second round shows that the first has given its room back.
		for range 2 {
			began, held := time.Now(), make(chan time.Duration)
			for i := range maxSlowPasses + 1 {
				go func() {
					var request reconcile.Request
					request.Name = strconv.Itoa(i)
					_, _ = s.Reconcile(context.Background(), request)
					held <- time.Since(began)
				}()
			}
			counts := map[time.Duration]int{}
			for range maxSlowPasses + 1 {
				counts[<-held]++
			}
			g.Expect(counts).To(Equal(map[time.Duration]int{passPatience: maxSlowPasses, time.Minute: 1}))
			synctest.Wait()
		}
	})
}
