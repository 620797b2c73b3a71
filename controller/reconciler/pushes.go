package reconciler

import (
	"sync"

	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/optjob/optjob/controller/observed"
	"github.com/optjob/optjob/controller/workload"
)

// Pushes remembers the metrics that children have pushed, because each push
// replaces the last and a pass may come only after several. The zero value is ready.
type Pushes struct {
	mutex   sync.Mutex
	byChild map[types.UID]observed.Metrics
}

// Note takes the metrics that a version of a child holds.
func (p *Pushes) Note(child client.Object) {
	pushed := workload.Pushed(child)
	if len(pushed) == 0 {
		return
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.byChild == nil {
		p.byChild = map[types.UID]observed.Metrics{}
	}
	p.byChild[child.GetUID()] = p.byChild[child.GetUID()].Then(pushed)
}

func (p *Pushes) seen(child types.UID) observed.Metrics {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return p.byChild[child]
}

func (p *Pushes) forget(child types.UID) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	delete(p.byChild, child)
}
