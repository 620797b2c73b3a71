package tracker

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// jobLag is how long the Job controller may take to say why it has deleted a pod.
const jobLag = time.Second

// kueueStop is the condition with which Kueue takes its quota back from a bare Pod.
const kueueStop corev1.PodConditionType = "TerminationTarget"

// nodeReasons are the kubelet's reasons for ending or refusing a pod that has done nothing wrong.
// Evicted is not among them: it comes with DisruptionTarget, unless the pod has broken a limit of its own.
var nodeReasons = regexp.MustCompile(`^(NodeLost|Shutdown|NodeShutdown|Terminated|Preempting|NodeAffinity|UnexpectedAdmissionError|OutOf.*)$`)

// agent is who has ended a pod from outside.
type agent int

const (
	// deleter may be anyone, the trial's own operator included.
	deleter agent = iota
	// unseen stands for whoever removed a pod while no watch saw it.
	unseen
	// cluster is an eviction, a preemption or the loss of a node.
	cluster
	// kubelet says what it has done only once the pod has ended.
	kubelet
	// queue is Kueue.
	queue
)

// disruption is the first sign that a pod is being ended from outside.
type disruption struct {
	seen  moment
	by    agent
	cause string
	// inDoubt is true until the pod's Job has been asked, and byOwnJob then says that it has deleted the pod by a rule of its own.
	inDoubt, byOwnJob bool
	// inCrashLoop says that a container of the child kept crashing at the time.
	inCrashLoop bool
	// counted says that it is among the trial's interruptions.
	counted bool
}

func (d *disruption) isDeletion() bool { return d.by == deleter || d.by == unseen }

func (e *entry) noteDisruption(p *pod) {
	if p.disruption != nil {
		return
	}
	d := &disruption{seen: e.now}
	target, stop := condition(p.Pod, corev1.DisruptionTarget, corev1.ConditionTrue), condition(p.Pod, kueueStop, corev1.ConditionTrue)
	switch {
	case target != nil && target.Reason == corev1.PodReasonTerminationByKubelet:
		d.by, d.cause = kubelet, reasonWith(target.Reason, target.Message)
	case target != nil:
		d.by, d.cause = cluster, reasonWith(target.Reason, target.Message)
	case nodeReasons.MatchString(p.Status.Reason):
		d.by, d.cause = kubelet, reasonWith(p.Status.Reason, p.Status.Message)
	case stop != nil:
		d.by, d.cause = queue, reasonWith(stop.Reason, stop.Message)
	case p.DeletionTimestamp != nil || p.gone:
		d.by, d.cause = deleter, fmt.Sprintf("pod %s was deleted", p.Name)
		d.inCrashLoop = slices.ContainsFunc(e.pods, func(other *pod) bool {
			return other.child == p.child && (other == p || other.runs()) && isCrashLooping(other.Pod, time.Now())
		})
		if owner := metav1.GetControllerOfNoCopy(p); owner != nil && owner.Kind == "Job" && !p.ended.before(e.now) && !e.child.gone {
			d.inDoubt = true
			go e.askJob(*owner, d)
		}
	default:
		return
	}
	p.disruption = d
}

// noteVanished takes a pod that a list no longer has.
func (e *entry) noteVanished(p *pod) {
	p.gone = true
	p.disruption = cmp.Or(p.disruption, &disruption{seen: e.now, by: unseen, cause: "a pod went away while the controller did not watch"})
	e.bill.notePod(p, true)
}

func reasonWith(reason, message string) string {
	return strings.TrimSuffix(reason+": "+strings.TrimSpace(message), ": ")
}

// askJob finds out whether a Job has deleted its pod for its deadline or its success policy. It does so before it says so,
// and the child above it may never say.
func (e *entry) askJob(owner metav1.OwnerReference, d *disruption) {
	ctx, cancel := context.WithTimeout(e.life, requestPatience)
	defer cancel()
	var job batchv1.Job
	// A Job that cannot be read leaves the deletion an interruption, and the trial runs again.
	if sleep(ctx, jobLag, nil) {
		_ = e.tracker.client.Get(ctx, client.ObjectKey{Namespace: e.job.key.Namespace, Name: owner.Name}, &job)
	}
	e.update(func() {
		d.inDoubt = false
		d.byOwnJob = job.UID == owner.UID && slices.ContainsFunc(job.Status.Conditions, func(c batchv1.JobCondition) bool {
			return c.Reason == batchv1.JobReasonDeadlineExceeded || c.Reason == batchv1.JobReasonSuccessPolicy
		})
	})
}
