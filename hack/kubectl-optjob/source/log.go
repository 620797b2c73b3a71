package source

import (
	"cmp"
	"context"
	"fmt"
	"io"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/reconciler/trialpod"
	"github.com/optjob/optjob/controller/workload"
)

// Log opens the log that the controller reads a trial's metrics from, unless options name another container.
func (c *Cluster) Log(ctx context.Context, job *api.OptimizationJob, trial api.Trial, options corev1.PodLogOptions) (io.ReadCloser, error) {
	kind, err := workload.For(job)
	if err != nil {
		return nil, err
	}
	pod, err := c.reportingPod(ctx, job, kind, trial)
	if err != nil {
		return nil, err
	}
	core, err := corev1client.NewForConfig(c.Config)
	if err != nil {
		return nil, err
	}
	options.Container = cmp.Or(options.Container, kind.Reporter(trial.TrainJobName).Container)
	return core.Pods(pod.Namespace).GetLogs(pod.Name, &options).Stream(ctx)
}

func (c *Cluster) reportingPod(ctx context.Context, job *api.OptimizationJob, kind workload.Kind, trial api.Trial) (*corev1.Pod, error) {
	scheme := runtime.NewScheme()
	if err := cmp.Or(workload.AddToScheme(scheme), corev1.AddToScheme(scheme)); err != nil {
		return nil, err
	}
	reader, err := client.New(c.Config, client.Options{Scheme: scheme})
	if err != nil {
		return nil, err
	}
	var pod *corev1.Pod
	name, child := trial.TrainJobName, kind.New()
	err = reader.Get(ctx, client.ObjectKey{Namespace: cmp.Or(job.Namespace, c.Namespace), Name: name}, child)
	if err == nil && (job.UID == "" || metav1.IsControlledBy(child, job)) {
		pod, err = trialpod.Find(ctx, reader, child, kind.Reporter(name))
	}
	switch {
	case pod != nil || err != nil && !apierrors.IsNotFound(err):
		return pod, err
	case !trial.State.Finished():
		return nil, fmt.Errorf("trial %s has no pod yet", name)
	default:
		return nil, fmt.Errorf("the pod of trial %s has been deleted, and its log with it", name)
	}
}
