package source

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"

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

// InitFailedError says that the reporting container has no log, because an init container has failed before it.
type InitFailedError struct{ Container string }

func (e *InitFailedError) Error() string { return "init container " + e.Container + " has failed" }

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
	if failed := failedInitContainer(pod); failed != "" && options.Container == "" {
		return nil, &InitFailedError{failed}
	}
	options.Container = cmp.Or(options.Container, kind.Reporter(trial.TrainJobName).Container)
	return c.logs.core.Pods(pod.Namespace).GetLogs(pod.Name, &options).Stream(ctx)
}

// failedInitContainer returns the one that keeps a pod's other containers from starting, if any.
func failedInitContainer(pod *corev1.Pod) string {
	if slices.ContainsFunc(pod.Status.ContainerStatuses, func(c corev1.ContainerStatus) bool { return c.State.Waiting == nil || c.RestartCount > 0 }) {
		return ""
	}
	for _, container := range pod.Status.InitContainerStatuses {
		if exit := cmp.Or(container.State.Terminated, container.LastTerminationState.Terminated); exit != nil && exit.ExitCode != 0 {
			return container.Name
		}
	}
	return ""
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
