package node

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/source"
)

const (
	reasonSuspended = "JobSuspended"
	reasonResumed   = "JobResumed"
)

// jobController runs Jobs. It learns of pods from the kubelet and not from a cache, so it never counts one twice.
type jobController struct {
	client   client.Client
	kubelet  *kubelet
	opts     Options
	podEnded chan event.GenericEvent
	jobs     table[*jobRun]
}

// jobRun is the progress of an unfinished Job. Pods have an index even if the Job is not Indexed.
type jobRun struct {
	uid       types.UID
	active    map[int]*podRun
	succeeded map[int]bool
	failed    int32
	// doomed is set once a pod has met a FailJob rule.
	doomed bool
	// written is the status on the server, which the cache may not have seen yet.
	written batchv1.JobStatus
}

func addJobController(mgr ctrl.Manager, k *kubelet, opts Options) error {
	c := &jobController{client: mgr.GetClient(), kubelet: k, opts: opts, podEnded: make(chan event.GenericEvent)}
	return ctrl.NewControllerManagedBy(mgr).
		For(&batchv1.Job{}).
		WatchesRawSource(source.Channel(c.podEnded, &handler.EnqueueRequestForObject{})).
		Complete(c)
}

func (c *jobController) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	job := &batchv1.Job{}
	err := c.client.Get(ctx, req.NamespacedName, job)
	if client.IgnoreNotFound(err) != nil {
		return ctrl.Result{}, err
	}
	over := err != nil || job.DeletionTimestamp != nil || finished(&job.Status)
	run := c.jobs.get(req.NamespacedName)
	if run != nil && (over || run.uid != job.UID) {
		for _, p := range run.active {
			p.kill()
		}
		c.jobs.remove(req.NamespacedName)
		run = nil
	}
	if over || c.opts.Ignore(req.Namespace) {
		return ctrl.Result{}, nil
	}
	if run == nil {
		run = &jobRun{uid: job.UID, active: map[int]*podRun{}, succeeded: map[int]bool{}, failed: job.Status.Failed, written: job.Status}
		c.jobs.put(req.NamespacedName, run)
	}
	if finished(&run.written) {
		return ctrl.Result{}, nil
	}

	status := run.written.DeepCopy()
	timeLeft, err := c.advance(ctx, job, run, status)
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
	return ctrl.Result{RequeueAfter: timeLeft}, nil
}

// advance starts and stops pods, and sets the conditions and times in status. It returns the time left until
// the deadline, if one is running.
func (c *jobController) advance(ctx context.Context, job *batchv1.Job, run *jobRun, status *batchv1.JobStatus) (time.Duration, error) {
	spec := &job.Spec
	run.reap(spec.PodFailurePolicy)
	completions := int(ptr.Deref(spec.Completions, *spec.Parallelism))
	if *spec.Suspend {
		// The deadline starts afresh on resuming, and the server lets startTime change only now.
		status.StartTime = nil
		setCondition(status, batchv1.JobSuspended, true, reasonSuspended, "Job suspended")
		return 0, c.deletePods(ctx, run)
	}
	if condition(status, batchv1.JobSuspended) != nil {
		setCondition(status, batchv1.JobSuspended, false, reasonResumed, "Job resumed")
	}
	if status.StartTime == nil {
		status.StartTime = new(metav1.Now())
	}
	var timeLeft time.Duration
	if spec.ActiveDeadlineSeconds != nil {
		timeLeft = time.Until(status.StartTime.Add(time.Duration(*spec.ActiveDeadlineSeconds) * time.Second))
	}
	fail := func(reason, message string) error {
		setCondition(status, batchv1.JobFailureTarget, true, reason, message)
		setCondition(status, batchv1.JobFailed, true, reason, message)
		run.failed += int32(len(run.active))
		return c.deletePods(ctx, run)
	}
	switch {
	case run.doomed:
		return 0, fail(batchv1.JobReasonPodFailurePolicy, "A pod met a FailJob rule of podFailurePolicy")
	case run.failed > *spec.BackoffLimit:
		return 0, fail(batchv1.JobReasonBackoffLimitExceeded, "More pods failed than backoffLimit allows")
	case spec.ActiveDeadlineSeconds != nil && timeLeft <= 0:
		return 0, fail(batchv1.JobReasonDeadlineExceeded, "The Job ran for longer than activeDeadlineSeconds")
	case len(run.succeeded) >= completions && len(run.active) == 0:
		for _, kind := range []batchv1.JobConditionType{batchv1.JobSuccessCriteriaMet, batchv1.JobComplete} {
			setCondition(status, kind, true, batchv1.JobReasonCompletionsReached, "Enough pods succeeded")
		}
		status.CompletionTime = new(metav1.Now())
		return 0, nil
	}
	for i := 0; i < completions && len(run.active) < int(*spec.Parallelism); i++ {
		if run.succeeded[i] || run.active[i] != nil {
			continue
		}
		p, err := c.kubelet.create(ctx, newPod(job, i), c.notifier(job))
		if err != nil {
			return 0, err
		}
		run.active[i] = p
	}
	return timeLeft, nil
}

func (c *jobController) notifier(job *batchv1.Job) func() {
	ended := event.GenericEvent{Object: &batchv1.Job{ObjectMeta: metav1.ObjectMeta{Namespace: job.Namespace, Name: job.Name}}}
	return func() {
		select {
		case c.podEnded <- ended:
		case <-c.kubelet.life.Done():
		}
	}
}

func (c *jobController) deletePods(ctx context.Context, run *jobRun) error {
	var errs []error
	for _, p := range run.active {
		p.kill()
		errs = append(errs, client.IgnoreNotFound(c.client.Delete(ctx, p.pod.DeepCopy())))
	}
	clear(run.active)
	return errors.Join(errs...)
}

// reap takes the pods that have ended out of active.
func (r *jobRun) reap(policy *batchv1.PodFailurePolicy) {
	for i, p := range r.active {
		switch p.outcome() {
		case corev1.PodSucceeded:
			r.succeeded[i] = true
		case corev1.PodFailed:
			action := failureAction(policy, &p.pod.Status)
			r.doomed = r.doomed || action == batchv1.PodFailurePolicyActionFailJob
			if action != batchv1.PodFailurePolicyActionIgnore {
				r.failed++
			}
		default:
			continue
		}
		delete(r.active, i)
	}
}

func (r *jobRun) count(job *batchv1.Job, status *batchv1.JobStatus) {
	status.Active, status.Ready = int32(len(r.active)), new(int32(len(r.active)))
	status.Succeeded, status.Failed = int32(len(r.succeeded)), r.failed
	if indexed(job) {
		var indexes []string
		for _, i := range slices.Sorted(maps.Keys(r.succeeded)) {
			indexes = append(indexes, strconv.Itoa(i))
		}
		status.CompletedIndexes = strings.Join(indexes, ",")
	}
}
