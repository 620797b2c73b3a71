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
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/workload"
)

// NoPodError says that a trial has no log, because it has no pod.
type NoPodError struct {
	Trial string
	// Deleted tells a pod that is gone from one that is yet to come.
	Deleted bool
}

func (e *NoPodError) Error() string {
	if e.Deleted {
		return fmt.Sprintf("the pod of trial %s has been deleted, and its log with it", e.Trial)
	}
	return fmt.Sprintf("trial %s has no pod yet", e.Trial)
}

// logClients are shared by all reads, so that the cluster's kinds are looked up once.
type logClients struct {
	reader client.Reader
	core   corev1client.PodsGetter
}

func newLogClients(config *rest.Config) (*logClients, error) {
	scheme := runtime.NewScheme()
	if err := cmp.Or(workload.AddToScheme(scheme), corev1.AddToScheme(scheme)); err != nil {
		return nil, err
	}
	reader, err := client.New(config, client.Options{Scheme: scheme})
	if err != nil {
		return nil, err
	}
	core, err := corev1client.NewForConfig(config)
	return &logClients{reader, core}, err
}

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
	options.Container = cmp.Or(options.Container, kind.Reporter(trial.TrainJobName).Container)
	return c.logs.core.Pods(pod.Namespace).GetLogs(pod.Name, &options).Stream(ctx)
}

func (c *Cluster) reportingPod(ctx context.Context, job *api.OptimizationJob, kind workload.Kind, trial api.Trial) (*corev1.Pod, error) {
	var pod *corev1.Pod
	name, child := trial.TrainJobName, kind.New()
	err := c.logs.reader.Get(ctx, client.ObjectKey{Namespace: cmp.Or(job.Namespace, c.Namespace), Name: name}, child)
	if err == nil && (job.UID == "" || metav1.IsControlledBy(child, job)) {
		pod, err = findPod(ctx, c.logs.reader, child, kind.Reporter(name))
	}
	if pod != nil || err != nil && !apierrors.IsNotFound(err) {
		return pod, err
	}
	return nil, &NoPodError{Trial: name, Deleted: trial.State.Finished()}
}
