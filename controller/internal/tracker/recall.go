package tracker

import (
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/observed"
)

// recall is the one way to start again: it fills a new entry from what the trial's record has saved, and from its child, if any.
// The first list of the pods then shows what has become of the saved attempt, and brings those that came after it.
func (e *entry) recall(saved observed.Trial, record api.Trial, child client.Object) {
	running := record.State == api.TrialRunning
	// A record that is Pending and has progress has run before. It was suspended, or its interruption has been counted.
	requeued := !running && record.Progress != nil
	e.missed, e.child.existed = running || requeued || child != nil, running
	e.interruptions, e.stalls, e.cause, e.judgedRungs = saved.Interruptions, saved.Stalls, saved.Cause, saved.JudgedRungs
	e.bill = recallBill(record)

	saved.Gap = e.missed
	a := e.newAttempt(saved.Progress)
	e.attempt = a
	a.interrupted, a.recalledInterrupted, a.suspended = saved.Interrupted, saved.Interrupted, requeued
	// The reports of a trial that has not resumed are this attempt's. Otherwise its pod will show whether it has begun.
	a.began = !saved.Resumed && len(saved.Metrics)+len(saved.Rungs) > 0
	// A requeued trial's child is still the old one if it is older than the record. A younger one is for the next attempt.
	if child != nil && (running || requeued && child.GetCreationTimestamp().Time.Before(record.Progress.Time.Time)) {
		a.child = child.GetUID()
	}
	if saved.Attempt != "" {
		e.recallPod(saved.Attempt)
	}

	if child != nil {
		e.noteChild(child)
		// A push that is older than the record may be an earlier attempt's. It waits for the list, which says when the attempt's pod was created.
		if record.Progress == nil || !e.child.pushes.latest.Time.Before(record.Progress.Time.Time) {
			e.notePush(child)
		}
	}
}

// recallPod gives the attempt a pod that has only its UID, until the list fills that in or shows that it is gone.
func (e *entry) recallPod(attemptID string) {
	a := e.attempt
	uid, restarts, _ := strings.Cut(attemptID, "/")
	count, _ := strconv.ParseInt(restarts, 10, 32)
	a.pod, a.restarts = &pod{Pod: &corev1.Pod{ObjectMeta: metav1.ObjectMeta{UID: types.UID(uid)}}, child: a.child}, int32(count)
	e.pods = []*pod{a.pod}
	e.tracker.children.Add(a.pod.UID, childRef{name: e.name, job: e.job.key.Name, jobUID: e.job.uid})
}
