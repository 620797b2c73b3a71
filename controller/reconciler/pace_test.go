package reconciler

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	. "github.com/onsi/gomega"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

func TestAJobRestsAsLongAsItsPassTook(t *testing.T) {
	for name, c := range map[string]struct {
		takes, rest time.Duration
		err         error
	}{
		"short":  {30 * time.Millisecond, 30 * time.Millisecond, nil},
		"long":   {time.Minute, maxRest, nil},
		"failed": {time.Second, 0, errors.New("no")},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				g, passes := NewWithT(t), 0
				p := &paced{inner: reconcile.Func(func(context.Context, reconcile.Request) (reconcile.Result, error) {
					passes++
					time.Sleep(c.takes)
					return reconcile.Result{}, c.err
				})}
				ask := func(name string) time.Duration {
					result, _ := p.Reconcile(t.Context(), reconcile.Request{NamespacedName: client.ObjectKey{Name: name}})
					return result.RequeueAfter
				}
				g.Expect(ask("a")).To(BeZero())
				if c.rest > 0 {
					time.Sleep(c.rest / 2)
					g.Expect(ask("a")).To(Equal(c.rest / 2))
					time.Sleep(c.rest / 2)
				}
				g.Expect(ask("a")).To(BeZero())
				g.Expect(ask("b")).To(BeZero())
				g.Expect(passes).To(Equal(3))

				time.Sleep(2 * maxRest)
				for request := range p.resting.Range {
					t.Errorf("%v is still remembered", request)
				}
			})
		})
	}
}
