package node

import (
	"context"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/record"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/source"
)

const (
	reasonSuspended = "JobSuspended"
	reasonResumed   = "JobResumed"

	// The real Job controller doubles its wait for a refused pod between these.
	minRefusalDelay = time.Second
	maxRefusalDelay = time.Minute
)

// jobController runs Jobs. It learns of pods from the kubelet and not from a cache, so it never counts one twice.
type jobController struct {
	client     client.Client
	events     record.EventRecorder
	kubelet    *kubelet
	podChanged chan event.GenericEvent
	jobs       table[*jobRun]
}

func addJobController(mgr ctrl.Manager, k *kubelet, events record.EventRecorder) error {
	c := &jobController{client: mgr.GetClient(), events: events, kubelet: k, podChanged: make(chan event.GenericEvent)}
	return ctrl.NewControllerManagedBy(mgr).
		For(&batchv1.Job{}).
		WatchesRawSource(source.Channel(c.podChanged, &handler.EnqueueRequestForObject{})).
		Complete(c)
}

func (c *jobController) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	job := &batchv1.Job{}
	err := c.client.Get(ctx, req.NamespacedName, job)
	if client.IgnoreNotFound(err) != nil {
		return ctrl.Result{}, err
	}
	if err != nil || job.DeletionTimestamp != nil || finished(&job.Status) || c.kubelet.opts.Ignore(req.Namespace) {
		// The pods of a deleted Job are the garbage collector's to delete.
		c.jobs.remove(req.NamespacedName)
		return ctrl.Result{}, nil
	}
	run := c.jobs.get(req.NamespacedName)
	if run == nil || run.uid != job.UID {
		run = &jobRun{uid: job.UID, succeeded: map[int]bool{}, failed: job.Status.Failed, written: job.Status}
		c.jobs.put(req.NamespacedName, run)
	}
	if finished(&run.written) {
		return ctrl.Result{}, nil
	}

	status := run.written.DeepCopy()
	next, err := c.advance(ctx, job, run, status)
	run.count(job, status)
	if !equality.Semantic.DeepEqual(status, &run.written) {
		if err := replaceStatus(ctx, c.client, job, status); err != nil {
			return ctrl.Result{}, client.IgnoreNotFound(err)
		}
		run.written = *status
	}
	if err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{RequeueAfter: next}, nil
}

// advance starts and stops pods, and sets the conditions and times in status. It returns the time after which
// the Job needs another pass even if nothing happens, or zero.
func (c *jobController) advance(ctx context.Context, job *batchv1.Job, run *jobRun, status *batchv1.JobStatus) (time.Duration, error) {
	spec := &job.Spec
	run.reap(spec)
	if status.StartTime == nil {
		status.StartTime = new(metav1.Now())
	}
	hasDeadline := spec.ActiveDeadlineSeconds != nil && !*spec.Suspend
	var timeLeft time.Duration
	if hasDeadline {
		timeLeft = time.Until(status.StartTime.Add(time.Duration(*spec.ActiveDeadlineSeconds) * time.Second))
	}
	switch target := condition(status, batchv1.JobFailureTarget); {
	case target != nil:
		return 0, c.fail(ctx, run, status, target.Reason, target.Message)
	case run.doomed:
		return 0, c.fail(ctx, run, status, batchv1.JobReasonPodFailurePolicy, "A pod met a FailJob rule of podFailurePolicy")
	case run.failed > *spec.BackoffLimit:
		return 0, c.fail(ctx, run, status, batchv1.JobReasonBackoffLimitExceeded, "More pods failed than backoffLimit allows")
	case len(run.succeeded) >= completions(spec):
		complete(run, status)
		return 0, nil
	case hasDeadline && timeLeft <= 0:
		return 0, c.fail(ctx, run, status, batchv1.JobReasonDeadlineExceeded, "The Job ran for longer than activeDeadlineSeconds")
	case *spec.Suspend:
		// The deadline starts afresh on resuming, and the server lets startTime change only now.
		status.StartTime = nil
		setCondition(status, batchv1.JobSuspended, true, reasonSuspended, "Job suspended")
		_, err := c.deletePods(ctx, run)
		return 0, err
	}
	if condition(status, batchv1.JobSuspended) != nil {
		setCondition(status, batchv1.JobSuspended, false, reasonResumed, "Job resumed")
	}
	if c.createPods(ctx, job, run) {
		run.refusalDelay = 0
		return timeLeft, nil
	}
	run.refusalDelay = min(max(2*run.refusalDelay, minRefusalDelay), maxRefusalDelay)
	if hasDeadline {
		return min(timeLeft, run.refusalDelay), nil
	}
	return run.refusalDelay, nil
}

// fail announces the failure at once, but sets Failed only when the last pod has ended.
func (c *jobController) fail(ctx context.Context, run *jobRun, status *batchv1.JobStatus, reason, message string) error {
	deleted, err := c.deletePods(ctx, run)
	run.failed += deleted
	setCondition(status, batchv1.JobFailureTarget, true, reason, message)
	if len(run.pods) == 0 {
		setCondition(status, batchv1.JobFailed, true, reason, message)
	}
	return err
}

// complete announces the success at once, but sets Complete only when the last pod has ended.
func complete(run *jobRun, status *batchv1.JobStatus) {
	const message = "Enough pods succeeded"
	setCondition(status, batchv1.JobSuccessCriteriaMet, true, batchv1.JobReasonCompletionsReached, message)
	if len(run.pods) == 0 {
		setCondition(status, batchv1.JobComplete, true, batchv1.JobReasonCompletionsReached, message)
		status.CompletionTime = new(metav1.Now())
	}
}

// createPods tells whether the Job got all the pods that it needs now.
func (c *jobController) createPods(ctx context.Context, job *batchv1.Job, run *jobRun) bool {
	for {
		index, found := run.nextIndex(&job.Spec)
		if !found {
			return true
		}
		p, err := c.kubelet.create(ctx, newPod(job, index), c.notifier(job))
		if err != nil {
			// A namespace that is being deleted would refuse the Event too.
			if !apierrors.HasStatusCause(err, corev1.NamespaceTerminatingCause) {
				c.events.Eventf(job, corev1.EventTypeWarning, "FailedCreate", "Error creating: %v", err)
			}
			return false
		}
		run.pods = append(run.pods, &jobPod{podRun: p, index: index})
	}
}

// deletePods deletes the pods that are not terminating yet. The way that they end does not count.
func (c *jobController) deletePods(ctx context.Context, run *jobRun) (deleted int32, err error) {
	for _, p := range run.pods {
		if p.terminating() {
			continue
		}
		if err := c.client.Delete(ctx, p.pod.DeepCopy()); client.IgnoreNotFound(err) != nil {
			return deleted, err
		}
		p.settled = true
		deleted++
	}
	return deleted, nil
}

func (c *jobController) notifier(job *batchv1.Job) func() {
	changed := event.GenericEvent{Object: &batchv1.Job{ObjectMeta: metav1.ObjectMeta{Namespace: job.Namespace, Name: job.Name}}}
	return func() {
		select {
		case c.podChanged <- changed:
		case <-c.kubelet.life.Done():
		}
	}
}
