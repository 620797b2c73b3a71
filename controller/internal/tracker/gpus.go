package tracker

import (
	"cmp"
	"time"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/observed"
)

// bill adds up the time for which a trial's pods hold their accelerators.
type bill struct {
	// settled covers all time before since, and all pods that the entry no longer has.
	settled int64
	since   time.Time
	// sawPods says that the pods of the present child can be seen.
	sawPods bool
}

func recallBill(record api.Trial) bill {
	b := bill{settled: record.GPUSeconds}
	switch {
	case record.Progress != nil:
		b.since = record.Progress.Time.Time
	case record.GPUSeconds == 0:
	case record.StartTime != nil:
		b.since = record.StartTime.Time
	default:
		b.since = time.Now()
	}
	return b
}

// notePod finds out when a pod has released its GPUs. seenBefore says that it held them when it was last seen.
func (b *bill) notePod(p *pod, seenBefore bool) {
	b.sawPods = b.sawPods || p.isKnown()
	if p.runs() || !p.released.IsZero() {
		return
	}
	ended := lastExit(statuses(p.Pod))
	if ended.IsZero() && !seenBefore {
		// The kubelet may not know when it lost a container. The pod's conditions changed at that time.
		ended = p.CreationTimestamp.Time
		for _, c := range p.Status.Conditions {
			if c.LastTransitionTime.After(ended) {
				ended = c.LastTransitionTime.Time
			}
		}
	}
	if p.released = time.Now(); isTerminal(p.Pod) && !ended.IsZero() && ended.Before(p.released) {
		p.released = ended
	}
}

// seconds counts as the times in objects do, without fractions.
func (b *bill) seconds(from, until time.Time) int64 {
	if from.IsZero() {
		return 0
	}
	return max(0, until.Unix()-max(from.Unix(), b.since.Unix()))
}

func (b *bill) settle(p *pod) { b.settled += p.gpus * b.seconds(placedTime(p.Pod), p.released) }

// podless bills the template's GPUs to a child that shows that it runs, although its pods cannot be seen. They may be in another cluster.
func (b *bill) podless(e *entry, now time.Time) (seconds, gpus int64) {
	c := e.child
	ran := len(c.pushes.latest.Reports) > 0 || c.Phase != observed.Active && !c.PastDeadline
	if b.sawPods || c.gone || !ran {
		return 0, 0
	}
	gpus = e.job.kind.GPUs()
	return gpus * b.seconds(c.StartTime, cmp.Or(c.FinishTime, now)), gpus
}

// settlePodless comes before the child goes, or goes back into a queue.
func (b *bill) settlePodless(e *entry) {
	seconds, _ := b.podless(e, time.Now())
	b.settled += seconds
}

// gpuSeconds also returns how many are held now.
func (e *entry) gpuSeconds(now time.Time) (seconds, held int64) {
	seconds, held = e.bill.podless(e, now)
	for _, p := range e.pods {
		seconds += p.gpus * e.bill.seconds(placedTime(p.Pod), cmp.Or(p.released, now))
		if p.Spec.NodeName != "" && p.released.IsZero() {
			held += p.gpus
		}
	}
	return e.bill.settled + seconds, held
}
