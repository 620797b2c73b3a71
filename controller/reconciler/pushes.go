package reconciler

import (
	"reflect"
	"sync"

	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/optjob/optjob/controller/observed"
	"github.com/optjob/optjob/controller/workload"
)

// maxBacklog bounds the pushes kept for a child that no pass has asked about yet.
const maxBacklog = 64

// Pushes remembers the metrics that children have pushed, because each push
// replaces the last and a pass may come only after several. The zero value is ready.
type Pushes struct {
	mutex   sync.Mutex
	byChild map[types.UID]*pushed
}

type pushed struct {
	// stale is the last push of an earlier run, which stays in the child until the next.
	last, stale observed.Push
	// Only a pass knows what the job wants, so pushes wait in the backlog until the first one makes the accumulator.
	backlog     []observed.Push
	accumulator *observed.Accumulator
}

// Note takes the push that a version of a child holds, and reports whether it calls for a pass.
func (p *Pushes) Note(child client.Object) bool {
	push := workload.Pushed(child)
	if len(push.Reports) == 0 {
		return false
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	state := p.of(child.GetUID())
	if reflect.DeepEqual(push, state.last) {
		return false
	}
	state.last = push
	if state.accumulator == nil {
		state.backlog = append(state.backlog[max(0, len(state.backlog)+1-maxBacklog):], push)
		return false
	}
	return state.accumulator.Take(push.Reports, push.Percent)
}

func (p *Pushes) seen(child types.UID, wanted observed.Wanted) observed.Progress {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	state := p.of(child)
	if state.accumulator == nil {
		state.accumulator = observed.NewAccumulator(wanted)
		for _, push := range state.backlog {
			state.accumulator.Take(push.Reports, push.Percent)
		}
		state.backlog = nil
	}
	return state.accumulator.Progress()
}

// restart forgets what a child has pushed so far.
func (p *Pushes) restart(child types.UID) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	state := p.of(child)
	*state = pushed{last: state.last, stale: state.last}
}

func (p *Pushes) isStale(child client.Object) bool {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	stale := p.of(child.GetUID()).stale
	return len(stale.Reports) > 0 && reflect.DeepEqual(stale, workload.Pushed(child))
}

func (p *Pushes) of(child types.UID) *pushed {
	if p.byChild == nil {
		p.byChild = map[types.UID]*pushed{}
	}
	if p.byChild[child] == nil {
		p.byChild[child] = &pushed{}
	}
	return p.byChild[child]
}

func (p *Pushes) forget(child types.UID) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	delete(p.byChild, child)
}
