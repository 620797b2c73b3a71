package tracker

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"sync/atomic"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/resourceversion"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/observed"
	"github.com/optjob/optjob/controller/workload"
)

// entry is all that is known of one unfinished trial. It outlives the trial's children.
type entry struct {
	tracker  *Tracker
	job      *job
	name     string
	index    int
	reporter atomic.Pointer[workload.Reporter]
	life     context.Context
	stop     context.CancelFunc

	// mutex guards all below, and all that it points to.
	mutex sync.Mutex
	child child
	// pods are in the order of their creation. One that is gone stays until the next attempt begins.
	pods []*pod
	// now counts the events and lists.
	now moment
	// The entry is in step while it has had a list, or never needed one, and every event of a watch since. See inStep.
	watch       *podWatch
	listVersion string
	// missed says that it has been out of step, so that a pod may have come and gone unseen. podError is why pods cannot be seen now.
	missed   bool
	podError error

	attempt *attempt
	// interruptions and stalls are those before the attempt, and cause is that of the latest.
	interruptions, stalls int32
	cause                 string
	judgedRungs           int
	failure               failure
	bill                  bill
	// shown is what the last pass has seen.
	shown signs
}

func newEntry(t *Tracker, j *job, name string, index int) *entry {
	e := &entry{tracker: t, job: j, name: name, index: index, child: child{gone: true}}
	e.life, e.stop = context.WithCancel(t.life)
	e.reporter.Store(new(j.kind.Reporter(name)))
	e.attempt = e.newAttempt(observed.Progress{})
	return e
}

// keep takes over what a pass has decided.
func (e *entry) keep(record api.Trial, watch *podWatch) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	if record.Progress != nil {
		e.judgedRungs = int(record.Progress.JudgedRungs)
	}
	if !e.hasHistory() {
		e.watch = watch
	}
}

// hasHistory reports whether the trial may have had a pod.
func (e *entry) hasHistory() bool { return e.child.existed || e.missed }

// inStep reports whether the entry has had every change of its pods, but for those that are on their way.
func (e *entry) inStep() bool { return !e.hasHistory() || e.watch != nil && !e.watch.lapsed.Load() }

// awaitsFirstList reports whether the entry has been recalled, and nothing shows yet what has become of its attempt.
func (e *entry) awaitsFirstList() bool { return e.missed && e.listVersion == "" }

func (e *entry) mayHaveMissedPods() bool {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	return e.missed || !e.inStep()
}

// update makes a change, draws its consequences, and asks for a pass if that would find news.
func (e *entry) update(change func()) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	change()
	e.advance()
	if e.life.Err() == nil && e.signs().isNewsAfter(e.shown) {
		e.tracker.wake(e.job.key, 0)
	}
}

func (e *entry) noteEvent(p *pod) {
	if isNewer(p.ResourceVersion, e.listVersion) {
		e.now++
		e.notePod(p)
	}
}

// needsList also returns the child as it is before the list.
func (e *entry) needsList() (child, bool) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	awaits, patience := e.awaitsEvents()
	return e.child, !e.inStep() || awaits && patience <= 0
}

// noteList takes all pods at one moment, which leaves the order of what happened to them unknown.
func (e *entry) noteList(list listing, watch *podWatch, before child) {
	e.now++
	e.missed = e.missed || !e.inStep()
	e.watch, e.listVersion = watch, list.version
	pods := list.pods[e]
	for _, p := range pods {
		e.notePod(p)
	}
	for _, known := range e.pods {
		if !known.gone && !isNewer(known.ResourceVersion, list.version) && !slices.ContainsFunc(pods, func(p *pod) bool { return p.UID == known.UID }) {
			e.noteVanished(known)
		}
	}
	if e.attempt.pod == nil && !slices.ContainsFunc(pods, func(p *pod) bool { return e.mayReport(p.labels()) }) {
		e.podError = list.refusal
	}
	// The list shows the pods as they were at the child's end only if that came first.
	e.child.podsListed = e.podError == nil && before.changed.Equal(e.child.changed)
	e.advance()
	e.takePush(e.child.pushes.latest, e.child.version)
}

// notePod takes a version of a pod, and stamps what is new in it with the present moment.
func (e *entry) notePod(version *pod) {
	i := slices.IndexFunc(e.pods, func(p *pod) bool { return p.UID == version.UID })
	if i < 0 {
		i, e.pods = len(e.pods), append(e.pods, &pod{Pod: &corev1.Pod{}})
	}
	p := e.pods[i]
	if p.gone || !isNewer(version.ResourceVersion, p.ResourceVersion) {
		return
	}
	before := p.Pod
	p.Pod, p.child, p.gone, p.gpus = version.Pod, version.child, version.gone, version.gpus
	p.appeared = cmp.Or(p.appeared, e.now)
	if p == e.attempt.pod {
		e.attempt.child = p.child
	}
	p.noteEnd(e.reporter.Load().Container, before, e.now)
	e.noteDisruption(p)
	e.noteFailure(p, before)
	e.bill.notePod(p, before.Name != "")
	slices.SortStableFunc(e.pods, inOrderOfCreation)
}

// isNewer compares the resource versions of two objects of one kind. Any is newer than none.
func isNewer(version, than string) bool {
	order, err := resourceversion.CompareResourceVersion(version, than)
	return order > 0 || err != nil && version != ""
}
