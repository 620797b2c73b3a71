package node

import (
	"context"
	"time"

	trainer "github.com/kubeflow/trainer/v2/pkg/apis/trainer/v1alpha1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/utils/ptr"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	jobset "sigs.k8s.io/jobset/api/jobset/v1alpha2"
)

// trainerName names the replicated job and the container in Trainer's runtimes.
const trainerName = "node"

// trainJobController does the work of Trainer and JobSet together: it gives a TrainJob a JobSet and an Indexed
// Job, and copies the Job's conditions back. It reads no runtime.
type trainJobController struct {
	client client.Client
	opts   Options
}

func addTrainJobController(mgr ctrl.Manager, opts Options) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&trainer.TrainJob{}).
		Watches(&batchv1.Job{}, handler.EnqueueRequestsFromMapFunc(func(_ context.Context, job client.Object) []ctrl.Request {
			name, ok := job.GetLabels()[jobset.JobSetNameKey]
			if !ok {
				return nil
			}
			return []ctrl.Request{{NamespacedName: client.ObjectKey{Namespace: job.GetNamespace(), Name: name}}}
		})).
		Complete(&trainJobController{client: mgr.GetClient(), opts: opts})
}

func (c *trainJobController) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	trainJob := &trainer.TrainJob{}
	if err := c.client.Get(ctx, req.NamespacedName, trainJob); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	conditions := trainJob.Status.Conditions
	if c.opts.Ignore(req.Namespace) || trainJob.DeletionTimestamp != nil ||
		meta.IsStatusConditionTrue(conditions, trainer.TrainJobComplete) || meta.IsStatusConditionTrue(conditions, trainer.TrainJobFailed) {
		return ctrl.Result{}, nil
	}

	job := trainerJob(trainJob)
	set := &jobset.JobSet{ObjectMeta: metav1.ObjectMeta{Namespace: req.Namespace, Name: req.Name}}
	set.Spec.ReplicatedJobs = []jobset.ReplicatedJob{{Name: trainerName, Replicas: 1, Template: batchv1.JobTemplateSpec{Spec: *job.Spec.DeepCopy()}}}
	suspend := ptr.Deref(trainJob.Spec.Suspend, false)
	job.Spec.Suspend = new(suspend)
	owned, err := ensure(ctx, c.client, set, trainJob, trainJobKind)
	if owned {
		owned, err = ensure(ctx, c.client, job, set, jobSetKind)
	}
	if err != nil {
		return ctrl.Result{}, err
	}
	if !owned {
		return ctrl.Result{RequeueAfter: 50 * time.Millisecond}, nil
	}
	if *job.Spec.Suspend != suspend {
		job.Spec.Suspend = &suspend
		return ctrl.Result{}, ignoreStale(c.client.Update(ctx, job))
	}

	before := trainJob.Status.DeepCopy()
	mirror(job, &trainJob.Status)
	if equality.Semantic.DeepEqual(before, &trainJob.Status) {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, ignoreStale(c.client.Status().Update(ctx, trainJob))
}

// ensure creates child, or replaces it with the existing one. It returns false while the cache is behind, or
// the name is still taken by the child of an earlier owner.
func ensure[T any, P interface {
	*T
	client.Object
}](ctx context.Context, c client.Client, child P, owner client.Object, ownerKind schema.GroupVersionKind) (owned bool, err error) {
	existing := P(new(T))
	if err = c.Get(ctx, client.ObjectKeyFromObject(child), existing); !apierrors.IsNotFound(err) {
		*child = *existing
		return err == nil && metav1.IsControlledBy(child, owner), err
	}
	child.SetOwnerReferences([]metav1.OwnerReference{*metav1.NewControllerRef(owner, ownerKind)})
	err = c.Create(ctx, child)
	return err == nil, client.IgnoreAlreadyExists(err)
}

func trainerJob(trainJob *trainer.TrainJob) *batchv1.Job {
	spec := ptr.Deref(trainJob.Spec.Trainer, trainer.Trainer{})
	nodes := ptr.Deref(spec.NumNodes, 1)
	labels := map[string]string{jobset.JobSetNameKey: trainJob.Name, jobset.ReplicatedJobNameKey: trainerName, jobset.JobIndexKey: "0"}
	job := &batchv1.Job{
		ObjectMeta: metav1.ObjectMeta{Namespace: trainJob.Namespace, Name: trainJob.Name + "-" + trainerName + "-0", Labels: labels},
		Spec: batchv1.JobSpec{
			CompletionMode: new(batchv1.IndexedCompletion),
			Completions:    new(nodes),
			Parallelism:    new(nodes),
			BackoffLimit:   new(int32(0)),
			Template: corev1.PodTemplateSpec{
				ObjectMeta: metav1.ObjectMeta{Labels: labels},
				Spec: corev1.PodSpec{
					RestartPolicy: corev1.RestartPolicyNever,
					Containers: []corev1.Container{{
						Name:    trainerName,
						Image:   ptr.Deref(spec.Image, trainJob.Spec.RuntimeRef.Name),
						Command: spec.Command,
						Args:    spec.Args,
						Env:     spec.Env,
					}},
				},
			},
		},
	}
	addPatchedVolumes(&job.Spec.Template.Spec, trainJob.Spec.RuntimePatches)
	if seconds := trainJob.Spec.ActiveDeadlineSeconds; seconds > 0 {
		job.Spec.ActiveDeadlineSeconds = &seconds
	}
	// The client decodes responses into the Job, which must not share anything with the TrainJob or itself.
	return job.DeepCopy()
}

// addPatchedVolumes applies the volumes and mounts that patches give the trainer, and nothing else of them.
func addPatchedVolumes(pod *corev1.PodSpec, patches []trainer.RuntimePatch) {
	for _, patch := range patches {
		runtime := patch.TrainingRuntimeSpec
		if runtime == nil || runtime.Template == nil || runtime.Template.Spec == nil {
			continue
		}
		for _, job := range runtime.Template.Spec.ReplicatedJobs {
			if job.Name != trainerName || job.Template == nil || job.Template.Spec == nil || job.Template.Spec.Template == nil {
				continue
			}
			patched := ptr.Deref(job.Template.Spec.Template.Spec, trainer.PodSpecPatch{})
			pod.Volumes = append(pod.Volumes, patched.Volumes...)
			for _, container := range patched.Containers {
				if container.Name == trainerName {
					pod.Containers[0].VolumeMounts = append(pod.Containers[0].VolumeMounts, container.VolumeMounts...)
				}
			}
		}
	}
}

// mirror gives the TrainJob the conditions and reasons that Trainer would.
func mirror(job *batchv1.Job, status *trainer.TrainJobStatus) {
	reasons := map[string]string{
		reasonSuspended:                       trainer.TrainJobSuspendedReason,
		reasonResumed:                         trainer.TrainJobResumedReason,
		batchv1.JobReasonCompletionsReached:   "AllJobsCompleted",
		batchv1.JobReasonBackoffLimitExceeded: "FailedJobs",
		batchv1.JobReasonDeadlineExceeded:     trainer.TrainJobDeadlineExceededReason,
	}
	count := func(holds bool) *int32 {
		if holds {
			return new(int32(1))
		}
		return new(int32(0))
	}
	for _, kind := range []batchv1.JobConditionType{batchv1.JobSuspended, batchv1.JobComplete, batchv1.JobFailed} {
		if c := condition(&job.Status, kind); c != nil {
			meta.SetStatusCondition(&status.Conditions, metav1.Condition{
				Type: string(kind), Status: metav1.ConditionStatus(c.Status), Reason: reasons[c.Reason], Message: c.Message,
			})
		}
	}
	status.JobsStatus = []trainer.JobStatus{{
		Name:      trainerName,
		Active:    count(job.Status.Active > 0),
		Ready:     count(ptr.Deref(job.Status.Ready, 0) > 0),
		Suspended: count(meta.IsStatusConditionTrue(status.Conditions, trainer.TrainJobSuspended)),
		Succeeded: count(meta.IsStatusConditionTrue(status.Conditions, trainer.TrainJobComplete)),
		Failed:    count(meta.IsStatusConditionTrue(status.Conditions, trainer.TrainJobFailed)),
	}}
}
